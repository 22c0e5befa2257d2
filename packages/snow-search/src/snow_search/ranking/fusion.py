"""Put the rankings of all sources in one order."""

from collections.abc import Sequence
from itertools import takewhile

from ..types import ALWAYS, Hit, Period, Request


def fuse(request: Request, rankings: Sequence[Sequence[Hit]]) -> list[Hit]:
    period = None if request.counted == ALWAYS else request.counted
    said = [hit for ranking in rankings for hit in ranking if hit.document.role]
    others = [hit for ranking in rankings for hit in ranking if not hit.document.role]
    if request.asks_who_said and any(hit.full for hit in said):
        others = []
    if request.is_concise:  # its messages already lead there
        threads = {hit.document.thread for hit in said}
        others = [hit for hit in others if hit.document.thread not in threads]
    others.sort(key=lambda hit: -hit.score)
    if request.sort in ("newest", "oldest"):
        return _by_time(said + others, period, newest=request.sort == "newest")
    is_ordered = request.sort is None and request.question.order is not None
    hits = _by_relevance(said, others, period, is_ordered=is_ordered)
    wants_notes = request.question.intent in ("rules", "profile")
    hits.sort(key=lambda h: (not h.is_asked_for, wants_notes and h.document.time is not None))
    return hits


def _by_relevance(
    said: Sequence[Hit], others: Sequence[Hit], period: Period | None, *, is_ordered: bool
) -> list[Hit]:
    """Fit `others` in among what was said, whose own order stands.

    What is written down comes before a message that matches no better. But an item without a
    date cannot be inside a period, nor the first or the latest.
    """
    merged = list(takewhile(lambda hit: _is_inside(hit, period) or (is_ordered and hit.full), said))
    waiting = sorted(others, key=lambda hit: not _is_inside(hit, period))
    for message in said[len(merged) :]:
        behind: list[Hit] = []
        for other in waiting:
            goes_first = _is_inside(other, period) or _beats(other, message)
            (merged if goes_first else behind).append(other)
        merged.append(message)
        waiting = behind
    return merged + waiting


def _by_time(hits: Sequence[Hit], period: Period | None, *, newest: bool) -> list[Hit]:
    """Hits inside the period come first, then full matches, and those without a date last."""
    sign = -1 if newest else 1
    return sorted(
        hits,
        key=lambda hit: (
            hit.document.time is None,
            not _is_inside(hit, period),
            not hit.full,
            sign * (hit.document.time or 0),
        ),
    )


def _is_inside(hit: Hit, period: Period | None) -> bool:
    return period is not None and period.holds(hit.document.time)


def _beats(other: Hit, message: Hit) -> bool:
    if other.full and other.document.time is None:
        return other.score >= message.score
    return other.score > message.score and (other.full or not message.full)
