"""Put the hits of all stores in one order."""

from collections.abc import Sequence
from itertools import takewhile

from .answer import Hit
from .history import Span


def by_relevance(
    messages: Sequence[Hit], others: Sequence[Hit], period: Span | None, *, is_ordered: bool
) -> list[Hit]:
    """Fit `others` in among `messages`, whose own order stands.

    What is written down comes before a message that matches no better. But an item without a
    date cannot be inside a period, nor the first or the latest.
    """
    merged = list(
        takewhile(lambda hit: _is_inside(hit, period) or (is_ordered and hit.full), messages)
    )
    waiting = sorted(others, key=lambda hit: (not _is_inside(hit, period), -hit.score))
    for message in messages[len(merged) :]:
        behind: list[Hit] = []
        for other in waiting:
            goes_first = _is_inside(other, period) or _beats(other, message)
            (merged if goes_first else behind).append(other)
        merged.append(message)
        waiting = behind
    return merged + waiting


def by_time(hits: Sequence[Hit], period: Span | None, *, newest: bool) -> list[Hit]:
    """Hits inside the period come first, then full matches, and those without a date last."""
    sign = -1 if newest else 1
    return sorted(
        hits,
        key=lambda hit: (
            hit.time is None,
            not _is_inside(hit, period),
            not hit.full,
            sign * (hit.time or 0),
        ),
    )


def _is_inside(hit: Hit, period: Span | None) -> bool:
    return period is not None and hit.time is not None and period.holds(hit.time)


def _beats(other: Hit, message: Hit) -> bool:
    if other.full and other.time is None:
        return other.score >= message.score
    return other.score > message.score and (other.full or not message.full)
