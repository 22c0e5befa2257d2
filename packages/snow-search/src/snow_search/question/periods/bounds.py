"""Read the bounds of a period from arguments: seconds, milliseconds, ISO dates or phrases."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime

from hermes_search_core import ArgumentError

from ...types import ALWAYS, Period
from .phrases import whole_phrase
from .spans import SOON

_LAST_SECOND = 32_503_680_000  # the year 3000
_MAX_CHARS = 100
_DAY = re.compile(r"\d{4}-\d\d-\d\d|20\d{6}")
_DAY_AND_TIME = re.compile(
    r"(?P<day>.+?),? (?:at )?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r" ?(?P<half>[ap]m)? ?(?P<utc>utc|gmt|z)?"
)
_MONTH_AND_DAY = re.compile(r"^(?!last|past)[a-z]{3,9}\.? \d\d?\b|^\d\d?月\d")
_DAY_NAME = re.compile(r"^[a-z]{3}, ")


def read_bounds(
    start: float | str | None,
    end: float | str | None,
    now: datetime,
    *,
    through_last_day: bool = False,
) -> Period | None:
    """The period between two arguments, or None if neither is given. Raises ArgumentError."""
    first, last = _read("start_timestamp", start, now), _read("end_timestamp", end, now)
    if first is None and last is None:
        return None
    if first and last and _is_before(last, first) and _MONTH_AND_DAY.search(_text(end).lower()):
        # From "Dec 1" to "Dec 31", asked before the 31st, does not end a year ago.
        last = _read("end_timestamp", end, now + SOON)
    since, until = (first or ALWAYS).start, (last or ALWAYS).end
    # The end is exclusive, so a date stands for its midnight, unless that would leave nothing.
    if last and not through_last_day and _DAY.fullmatch(_text(end)) and last.start != since:
        until = last.start
    if since > until:
        raise ArgumentError("start_timestamp: must not be later than end_timestamp")
    return Period(since, until)


def _is_before(one: Period, other: Period) -> bool:
    return one.end <= other.start


def _text(value: float | str | None) -> str:
    return " ".join(str(value).split()).removesuffix(".0")


def _read(name: str, value: float | str | None, now: datetime) -> Period | None:
    text = _text(value)
    # Models fill in an argument that they do not need with zero or a blank.
    if text.lower() in ("", "0", "none", "null"):
        return None
    period = _understand(text, now) if len(text) <= _MAX_CHARS else None
    if period is None:
        raise ArgumentError(
            f"{name}: {text[:40]!r} is not a time. Give Unix seconds, an ISO date such as "
            "2026-03-14, or a phrase such as yesterday."
        )
    return period


def _understand(text: str, now: datetime) -> Period | None:
    if re.fullmatch(r"20\d{6}", text):
        text = f"{text[:4]}-{text[4:6]}-{text[6:]}"
    if not re.fullmatch(r"20\d\d", text):
        with suppress(ValueError):
            return _instant(float(text))
    if ":" in text:
        with suppress(ValueError, OverflowError, OSError):
            moment = _moment(text, now)
            return _instant(moment.replace(tzinfo=moment.tzinfo or now.tzinfo).timestamp())
        return None
    return whole_phrase(text.lower(), now)


def _moment(text: str, now: datetime) -> datetime:
    """An ISO time, or any wording of a day and then a time of day. Raises ValueError."""
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    found = _DAY_AND_TIME.fullmatch(text.lower())
    day = found and whole_phrase(_DAY_NAME.sub("", found["day"]), now)
    if not (found and day and math.isfinite(day.start)):
        raise ValueError(text)
    hour = int(found["hour"])
    if found["half"]:
        hour = hour % 12 + 12 * (found["half"] == "pm")
    return datetime.fromtimestamp(day.start, now.tzinfo).replace(
        hour=hour,
        minute=int(found["minute"]),
        second=int(found["second"] or 0),
        tzinfo=UTC if found["utc"] else None,
    )


def _instant(seconds: float) -> Period | None:
    if not math.isfinite(seconds) or not 0 <= seconds < _LAST_SECOND * 1e9:
        return None
    while seconds >= _LAST_SECOND * 10:  # milliseconds, microseconds or nanoseconds
        seconds /= 1000
    seconds = min(seconds, _LAST_SECOND)
    return Period(seconds, seconds)
