"""Times as people read them, in Hermes's time zone."""

from datetime import datetime, tzinfo

from .types import Extent, Period

_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def moment(timestamp: float | None, zone: tzinfo | None) -> datetime | None:
    """None also for a stored time that no calendar holds."""
    try:
        return None if timestamp is None else datetime.fromtimestamp(timestamp, zone)
    except (ValueError, OverflowError, OSError):
        return None


def readable(timestamp: float | None, zone: tzinfo | None) -> str:
    """Such as "2026-03-14 09:30 Sat", whatever the machine's locale."""
    at = moment(timestamp, zone)
    return f"{at.isoformat(' ')[:16]} {_WEEKDAYS[at.weekday()]}" if at else ""


def iso(timestamp: float | None, zone: tzinfo | None) -> str | None:
    at = moment(timestamp, zone)
    try:
        return at.astimezone(zone).isoformat(timespec="seconds") if at else None
    except (ValueError, OverflowError, OSError):  # Windows, near 1970
        return None


def date_range(extent: Extent, zone: tzinfo | None) -> str:
    first, last = readable(extent.first, zone)[:10], readable(extent.last, zone)[:10]
    return f"{first} ~ {last}" if first and last else ""


def period_words(period: Period, zone: tzinfo | None) -> str:
    """Such as "from 2026-03-01 until 2026-03-31". An end at midnight names the day before."""
    start, end = readable(period.start, zone)[:16], readable(period.end, zone)[:16]
    if end.endswith("00:00"):
        end = readable(period.end - 1, zone)[:10]
    start = start.removesuffix(" 00:00")
    if start == end:
        return f"on {start}"
    return " ".join(filter(None, (start and f"from {start}", end and f"until {end}")))
