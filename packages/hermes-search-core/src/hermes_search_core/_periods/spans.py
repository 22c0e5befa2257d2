"""Stretches of the calendar, in wall-clock time. The time zone is applied afterwards."""

import calendar
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

EARLIEST_YEAR = 2020
"""An earlier year in a question is its subject ("the 1998 final"), not the date of a chat."""

SOON = timedelta(days=45)
"""A day named without a year may be the coming one if that is no further off than this."""

_DAY = timedelta(days=1)
_FIXED_UNITS = {
    "minute": timedelta(minutes=1),
    "hour": timedelta(hours=1),
    "day": _DAY,
    "week": 7 * _DAY,
    "fortnight": 14 * _DAY,
}
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_HOURS_OF = {"morning": (0, 12), "noon": (11, 14), "afternoon": (12, 18), "evening": (17, 29)}
_HOURS_OF["night"] = _HOURS_OF["evening"]


class Closed(NamedTuple):
    """What the grammar reads, before it becomes a `Period`."""

    start: datetime
    end: datetime


class Rule(NamedTuple):
    """One way to word a period. `read` gives None, or raises ValueError, for a false match."""

    pattern: str
    """Compiled when first needed, which for most is never."""
    read: Callable[[re.Match[str], datetime], Closed | None]
    named: bool = False
    """Whether the words name a date, and so may also stand in the message that is wanted."""


def shift(moment: datetime, unit: str, count: int) -> datetime:
    if unit in _FIXED_UNITS:
        return moment + count * _FIXED_UNITS[unit]
    year, month = divmod(moment.year * 12 + moment.month - 1 + count * _MONTHS_IN[unit], 12)
    last_day = calendar.monthrange(year, month + 1)[1]
    return moment.replace(year=year, month=month + 1, day=min(moment.day, last_day))


def whole(unit: str, moment: datetime, back: int = 0) -> Closed:
    """The calendar day, week (from Monday), month, quarter or year of `moment`, or one before."""
    start = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    if unit == "week":
        start -= start.weekday() * _DAY
    elif months := _MONTHS_IN.get(unit):
        start = start.replace(month=(start.month - 1) // months * months + 1, day=1)
    start = shift(start, unit, -back)
    return Closed(start, shift(start, unit, 1))


def past(unit: str, count: int, now: datetime) -> Closed:
    """The last `count` units up to now, in whole days unless the unit is shorter."""
    start = shift(now, unit, -count)
    if unit not in ("minute", "hour"):
        start = whole("day", start).start
    return Closed(start, whole("day", now).end)


def ago(unit: str, count: int, now: datetime, *, roughly: bool = False) -> Closed:
    """The time around `count` units before now. "A few" units reach from one to twice as many."""
    if unit == "fortnight":
        unit, count = "week", count * 2
    if unit in ("minute", "hour"):
        slack = count if roughly or unit == "minute" else 1
        return Closed(shift(now, unit, -count - slack), shift(now, unit, slack - count))
    if roughly:
        return Closed(whole(unit, now, count * 2).start, whole(unit, now, 1).end)
    return whole(unit, now, count)


def weekday(number: int, now: datetime, *, weeks_back: int) -> Closed:
    return whole("day", whole("week", now, weeks_back).start + number * _DAY)


def latest_weekday(number: int, now: datetime, *, before_today: bool) -> Closed:
    return whole("day", now, (now.weekday() - number) % 7 or 7 * before_today)


def weekend(now: datetime, *, before_this: bool) -> Closed:
    """The latest weekend that has begun, or with `before_this`, that has ended."""
    saturday = weekday(5, now, weeks_back=int(before_this or now.weekday() < 5)).start
    return Closed(saturday, saturday + 2 * _DAY)


def part_of_day(day: Closed, part: str | None) -> Closed:
    """An evening runs on into the small hours."""
    if part is None:
        return day
    first, last = _HOURS_OF[part]
    return Closed(day.start + timedelta(hours=first), day.start + timedelta(hours=last))


def days_back(back: int, part: str | None, now: datetime) -> Closed:
    """In the small hours, "tonight" is the evening that is still going on."""
    latest = part_of_day(whole("day", now, 1), part)
    return latest if not back and now < latest.end else part_of_day(whole("day", now, back), part)


def date(now: datetime, year: int | None, month: int, day: int | None = None) -> Closed:
    """A day or a month. Without a year, the latest one that has begun."""
    if year is None:
        year = now.year - ((month, day or 1) > (now.month, now.day))
        while (month, day) == (2, 29) and not calendar.isleap(year):
            year -= 1
    return whole(
        "day" if day is not None else "month", datetime(year, month, 1 if day is None else day)
    )


def months(now: datetime, year: int | None, first: int, count: int) -> Closed:
    start = date(now, year, first).start
    return Closed(start, shift(start, "month", count))


def calendar_starts(unit: str, first: datetime, last: datetime) -> list[datetime]:
    """The start of each day, week, month, quarter or year that `first` to `last` touches."""
    starts = [whole(unit, first).start]
    while (following := shift(starts[-1], unit, 1)) <= last:
        starts.append(following)
    return starts
