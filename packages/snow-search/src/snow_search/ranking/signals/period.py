"""Favour the question's period, and less so the days around it."""

from collections.abc import Sequence

from ...types import Hit, Period, Request

WEIGHT = 2.0
_WEEK = 7 * 86_400


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    named = request.question.period
    times = (hit.document.time for hit in hits)
    return [closeness(time, named) if named and time is not None else 1.0 for time in times]


def closeness(time: float, named: Period) -> float:
    """People misremember dates, and speak of a day on the days after it."""
    if named.holds(time):
        return 1 + WEIGHT
    return 1 + WEIGHT * 0.7 / (1 + max(named.start - time, time - named.end) / _WEEK)
