"""Rows that a wrong clock stamped in the future, placed by the order in which they were written."""

import time
from collections.abc import Iterable

from .sql import Tables

_SKEW_SECONDS = 60
_MOMENT = 0.001


def future() -> float:
    """Any later stamp is wrong."""
    return time.time() + _SKEW_SECONDS


def redate(tables: Tables, sessions: Iterable[str]) -> dict[str, dict[int, float]]:
    """New times, by conversation and id: no such row is later than the one written after it."""
    limit = future()
    ahead = [
        (n, at, name) for name in sessions for n, at in tables.messages.stamps(name) if at > limit
    ]
    times: dict[int, float] = {}
    redated: dict[str, dict[int, float]] = {}
    for number, stamp, name in sorted(ahead, reverse=True):
        following, its_stamp = tables.messages.next_stamp(number) or (0, stamp)
        if (latest := times.get(following, its_stamp)) < stamp:
            times[number] = redated.setdefault(name, {})[number] = latest - _MOMENT
    return redated
