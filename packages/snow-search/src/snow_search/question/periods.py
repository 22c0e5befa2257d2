"""Read the bounds of a period from arguments: seconds, milliseconds, ISO dates or phrases."""

import math
import re
from contextlib import suppress
from datetime import datetime

from hermes_search_core import ArgumentError, Period, parse_period

from ..types import ALWAYS

_LAST_SECOND = 32_503_680_000  # the year 3000
_DAY = re.compile(r"\d{4}-\d\d-\d\d|20\d{6}")
_DATE_IN_DIGITS = re.compile(r"20\d\d|20\d{6}")


def read_bounds(
    start: float | str | None,
    end: float | str | None,
    now: datetime,
    *,
    through_last_day: bool = False,
) -> Period | None:
    """The period between two arguments, or None if neither is given. Raises ArgumentError."""
    first = _read("start_timestamp", start, now)
    last = _read("end_timestamp", end, now, after=first)
    if first is None and last is None:
        return None
    since, until = (first or ALWAYS).start, (last or ALWAYS).end
    # The end is exclusive, so a date stands for its midnight, unless that would leave nothing.
    if last and not through_last_day and _DAY.fullmatch(_text(end)) and last.start != since:
        until = last.start
    if since > until:
        raise ArgumentError("start_timestamp: must not be later than end_timestamp")
    return Period(since, until)


def _text(value: float | str | None) -> str:
    return " ".join(str(value).split()).removesuffix(".0")


def _read(
    name: str, value: float | str | None, now: datetime, after: Period | None = None
) -> Period | None:
    text = _text(value)
    # Models fill in an argument that they do not need with zero or a blank.
    if text.lower() in ("", "0", "none", "null"):
        return None
    period = _instant(text) or parse_period(text, now, after=after, more_languages=True)
    if period is None:
        raise ArgumentError(
            f"{name}: {text[:40]!r} is not a time. Give Unix seconds, an ISO date such as "
            "2026-03-14, or a phrase such as yesterday."
        )
    return period


def _instant(text: str) -> Period | None:
    seconds = math.nan
    with suppress(ValueError):
        seconds = float(text)
    if _DATE_IN_DIGITS.fullmatch(text) or not 0 <= seconds < _LAST_SECOND * 1e9:
        return None
    while seconds >= _LAST_SECOND * 10:  # milliseconds, microseconds or nanoseconds
        seconds /= 1000
    seconds = min(seconds, _LAST_SECOND)
    return Period(seconds, seconds)
