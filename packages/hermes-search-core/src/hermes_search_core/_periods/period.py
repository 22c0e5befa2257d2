"""A stretch of time."""

import math
from typing import NamedTuple


class Period(NamedTuple):
    """Unix seconds, from `start` up to but not including `end`. An open side is infinite."""

    start: float = -math.inf
    end: float = math.inf

    def holds(self, timestamp: float | None) -> bool:
        return timestamp is not None and self.start <= timestamp < self.end

    def within(self, other: "Period") -> "Period":
        """If the two do not meet, it is empty, not backwards."""
        start = max(self.start, other.start)
        return Period(start, max(start, min(self.end, other.end)))
