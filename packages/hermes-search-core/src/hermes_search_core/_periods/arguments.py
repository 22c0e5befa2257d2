"""Read a text that is a period and nothing else: an ISO date, a phrase, or a day and a time."""

import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from .period import Period
from .phrases import whole_phrase
from .spans import SOON

_MAX_CHARS = 100
_LAST_SECOND = 32_503_680_000  # the year 3000
_COMPACT_DAY = re.compile(r"^(20\d\d)(\d\d)(\d\d)$")
_DAY_AND_TIME = re.compile(
    r"(?P<day>.+?),? (?:at )?(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?"
    r" ?(?P<half>[ap]m)? ?(?P<utc>utc|gmt|z)?"
)
_MONTH_AND_DAY = re.compile(
    r"^(?!last|past)[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?\b|^\d\d?月\d"
    r"|^\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9}$"
)
_DAY_NAME = re.compile(r"^[a-z]{3}, ")


def parse_period(
    text: str, now: datetime, *, after: Period | None = None, more_languages: bool = False
) -> Period | None:
    """The period that all of `text` names, in the time zone of `now`, or None.

    If `text` ends a range, `after` is its start. `more_languages` needs the `words` extra.
    """
    if len(text := " ".join(text.split())) > _MAX_CHARS:
        return None
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "'")
    text = _COMPACT_DAY.sub(r"\1-\2-\3", text)
    period = _read(text, now, more_languages)
    if period and after and period.end <= after.start and _MONTH_AND_DAY.search(text):
        # From "Dec 1" to "Dec 31", asked before the 31st, does not end a year ago.
        return _read(text, now + SOON, more_languages)
    return period


def _read(text: str, now: datetime, more_languages: bool) -> Period | None:
    if ":" not in text:
        return _phrase(text, now, more_languages)
    with suppress(ValueError, OverflowError, OSError):
        moment = _moment(text, now, more_languages)
        seconds = moment.replace(tzinfo=moment.tzinfo or now.tzinfo).timestamp()
        if seconds >= 0:
            return Period(min(seconds, _LAST_SECOND), min(seconds, _LAST_SECOND))
    return None


def _phrase(text: str, now: datetime, more_languages: bool) -> Period | None:
    periods = (whole_phrase(wording, now) for wording in _wordings(text, more_languages))
    return next(filter(None, periods), None)


def _wordings(text: str, more_languages: bool) -> Iterator[str]:
    yield text
    if more_languages:
        from .translation import LANGUAGES, whole_translation

        yield from (whole_translation(text, code) for code in LANGUAGES)


def _moment(text: str, now: datetime, more_languages: bool) -> datetime:
    """An ISO time, or any wording of a day and then a time of day. Raises ValueError."""
    with suppress(ValueError):
        return datetime.fromisoformat(text.upper())
    found = _DAY_AND_TIME.fullmatch(text)
    day = found and _phrase(_DAY_NAME.sub("", found["day"]), now, more_languages)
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
