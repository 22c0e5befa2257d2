"""Count matches over time, in bars of a day, a week, a month, a quarter or a year."""

from bisect import bisect_left
from collections.abc import Iterable
from datetime import datetime, tzinfo

from hermes_search_core import calendar_starts

from ..dates import moment

_MOST_BARS = 16


def bars(timestamps: Iterable[float], zone: tzinfo | None) -> tuple[str, list[tuple[str, int]]]:
    """The unit, and each bar's label and count. Empty bars between the first and last are kept."""
    moments = (moment(timestamp, zone) for timestamp in timestamps)
    times = sorted(at.replace(tzinfo=None) for at in moments if at and at.year < 9999)
    if not times:
        return "day", []
    for unit in ("day", "week", "month", "quarter", "year"):
        starts = calendar_starts(unit, times[0], times[-1])
        if len(starts) <= _MOST_BARS:
            break
    edges = [bisect_left(times, start) for start in starts] + [len(times)]
    return unit, [(_label(at, unit), edges[n + 1] - edges[n]) for n, at in enumerate(starts)]


def _label(start: datetime, unit: str) -> str:
    if unit == "quarter":
        return f"{start.year} Q{start.month // 3 + 1}"
    return start.isoformat()[: {"year": 4, "month": 7}.get(unit, 10)]
