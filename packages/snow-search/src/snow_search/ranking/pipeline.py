"""From the hits of every store to one order."""

from collections.abc import Iterable, Sequence
from math import prod

from ..types import Hit, Request
from .fusion import fuse
from .precedence import precedence_for
from .signals import SIGNALS


def rank(request: Request, hits: Iterable[Hit]) -> list[Hit]:
    sources = _by_source(hits)
    if not request.question.has_topic:  # a list of conversations, which are already in order
        return [hit for source in sources for hit in source]
    rankings = [_best(request, _with_signals(request, source)) for source in sources]
    return fuse(request, rankings)


def _by_source(hits: Iterable[Hit]) -> list[list[Hit]]:
    """Strengths can only be compared within one source."""
    sources: dict[str, list[Hit]] = {}
    for hit in hits:
        sources.setdefault(hit.document.store, []).append(hit)
    return list(sources.values())


def _with_signals(request: Request, hits: Sequence[Hit]) -> list[Hit]:
    columns = [signal(request, hits) for signal in SIGNALS.values()]
    return [
        hit._replace(
            strength=hit.strength * prod(factors),
            signals={**hit.signals, **dict(zip(SIGNALS, factors, strict=True))},
        )
        for hit, *factors in zip(hits, *columns, strict=True)
    ]


def _best(request: Request, hits: list[Hit]) -> list[Hit]:
    precedence = precedence_for(request)

    def order(hit: Hit) -> tuple[tuple[float, ...], bool, float]:
        document = hit.document
        first = precedence(document.is_routine, document.time, hit.full, hit.share, hit.exactness)
        return first, hit.is_verbatim, hit.strength

    best = sorted(hits, key=order, reverse=True)[: request.limit]
    if request.question.period:
        counted = request.counted
        best.sort(key=lambda hit: (hit.document.is_routine, not counted.holds(hit.document.time)))
    return best
