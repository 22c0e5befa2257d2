"""Times as the user reads and writes them, in Hermes's time zone."""

from datetime import datetime

from hermes_search_core import ArgumentError, hermes_timezone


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
