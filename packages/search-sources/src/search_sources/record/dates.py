"""Times as the user reads and writes them, in Hermes's time zone."""

import math
import re
from datetime import datetime

from hermes_search_core import ArgumentError, Period, hermes_timezone, parse_period

_SECONDS = re.compile(r"[0-9]{9,11}(?:\.[0-9]+)?")


def now() -> datetime:
    return datetime.now(hermes_timezone())


def between(since: str = "", until: str = "") -> Period:
    """From the start of one day or period to the end of another. Either may be empty."""
    start = _period(since).start if since.strip() else -math.inf
    return Period(start, _period(until).end if until.strip() else math.inf)


def _period(text: str) -> Period:
    if _SECONDS.fullmatch(text):
        return Period(float(text), float(text))
    if period := parse_period(text, now(), more_languages=True):
        return period
    raise ArgumentError(f"{text[:40]!r} is not a date. Write it as 2026-03-31, or in Unix seconds.")


def day(created: int) -> str:
    return f"{datetime.fromtimestamp(created, hermes_timezone()):%Y-%m-%d}"


def minute(created: int) -> str:
    return f"{datetime.fromtimestamp(created, hermes_timezone()):%Y-%m-%d %H:%M}"


def parse_moment(text: str) -> float:
    try:
        moment = datetime.fromisoformat(text.strip())
        return moment.replace(tzinfo=moment.tzinfo or hermes_timezone()).timestamp()
    except (ValueError, OverflowError, OSError):
        raise ArgumentError(f"{text!r} is not a date. Write it as 2026-03-31.") from None
