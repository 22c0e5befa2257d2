"""From the hits of every store to one order."""

from collections.abc import Iterable, Sequence
from itertools import chain
from math import prod

from ..types import Hit, Request
from .fusion import fuse
from .meaning import Judge, merged, with_exactness
from .precedence import precedence_for
from .pruning import is_change, without_repeats, worth_showing
from .signals import SIGNALS
from .signals.worked import is_failed_attempt


def rank(
    request: Request, hits: Iterable[Hit], close: Sequence[Hit] = (), judge: Judge = lambda _: ()
) -> list[Hit]:
    """`hits` are what words found, and `close` what vectors did."""
    sources = _by_source(hits)
    if not request.question.has_topic:  # a list of conversations, which are already in order
        return [hit for source in sources for hit in source]
    rankings = [_ordered(request, _with_signals(request, source)) for source in sources]
    if close:
        close = _with_signals(request, with_exactness(request, close))
        rankings = _by_source(merged(request, list(chain(*rankings)), close, judge))
        rankings = [without_repeats(each) for each in rankings] if request.is_concise else rankings
    return fuse(request, [_best(request, ranking) for ranking in rankings])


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


def _ordered(request: Request, hits: list[Hit]) -> list[Hit]:
    has_full_run = any(hit.full and hit.document.is_routine for hit in hits)
    precedence = precedence_for(request, has_full_run=has_full_run)

    def order(hit: Hit) -> tuple[object, ...]:
        document = hit.document
        first = precedence(document.is_routine, document.time, hit.full, hit.share, hit.exactness)
        # A log that merely holds the words comes after a message about them.
        is_lesser = hit.full and (document.kind == "output" or is_failed_attempt(request, hit))
        is_wanted = hit.is_asked_for or (request.wants.is_change and is_change(hit))
        listed_at = (document.time or 0) * hit.is_asked_for
        rest = not is_lesser, first[3:], hit.is_verbatim, hit.strength
        return is_wanted, first[:3], listed_at, *rest

    ordered = sorted(hits, key=order, reverse=True)
    ordered = without_repeats(ordered) if request.is_concise else ordered
    return worth_showing(request, ordered)


def _best(request: Request, ranking: list[Hit]) -> list[Hit]:
    best = ranking[: request.limit]
    if request.question.period and best:
        is_inside, leads = request.counted.holds, best[0].document.is_routine
        best.sort(key=lambda h: (h.document.is_routine != leads, not is_inside(h.document.time)))
    return best
