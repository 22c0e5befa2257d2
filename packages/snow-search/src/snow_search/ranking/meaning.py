"""Merge what words found with what vectors found, and have the reranker judge the leaders.

A hit's merit is a weighted sum of its evidence. Vectors count for more the less of the question
any hit holds in words: a paraphrase has nothing else, and a near quotation needs nothing else.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hermes_search_core import fold

from ..matching import Wording, holds_verbatim
from ..types import Hit, Request
from .judged import judged_texts
from .signals import SIGNALS

Judge = Callable[[Sequence[str]], Sequence[float]]
"""Scores as many of the leading texts as it can."""


class Evidence(NamedTuple):
    words: float
    """Its strength by words, as a share of the strongest in its source."""
    coverage: float
    """The same, times how much of the question that source matches at best."""
    closeness: float
    """From 0 for the farthest of the vectors' candidates to 1 for the closest."""
    in_place_of_words: float
    """The same, times how much of the question no hit matches."""
    follows: float
    """The closeness of what came just before it, as a question does before its answer."""
    conversation: float
    """The best closeness elsewhere in its conversation."""
    signals: float
    """The logarithm of the signals' product."""
    routine: float
    answers: float = 0.0
    """The reranker's score."""


# Fitted to the labelled questions of docs/benchmarks.md, but for the penalty on scheduled runs.
BEFORE_JUDGING = Evidence(1.6, 2.5, 1.2, 2.3, 1.3, 0.7, 3.6, -1.0)
AFTER_JUDGING = Evidence(1.2, 0.7, 0.0, 2.4, 1.1, 0.7, 3.0, -1.0, 1.4)
NO_ANSWER = 3.5
"""The merit of a rival that stands for all that was never said."""
LEAST_CLOSENESS = 0.3
MOST_JUDGED = 24
WEAKEST_SCORE, FAIR_MERIT = 0.1, 1.5
"""A hit that only meaning found needs one of these. Beside a sure hit, any other scores little."""

_ODDS_PER_SHARE = 2.4
_COMPARED = 40
_LEAST_BYTES = 12
_LEAST_SPREAD = 0.3
_WORDS_PLACE_IT = 0.5


def needs_meaning(request: Request, hits: Sequence[Hit]) -> bool:
    """Keywords, quotations, counts and time orders need none, if words answer them in full."""
    question, query = request.question, request.query
    if not (request.asked and query and question.intent == "search"):
        return False
    full = [hit for hit in hits if hit.full and hit.exactness == 1 and _is_in_time(request, hit)]
    if not full:
        return True
    if any(hit.is_asked_for and hit.document.is_work for hit in full):
        return False
    is_literal = query.exact or question.is_count or request.order != "relevance"
    if is_literal or request.wants.is_change or not question.is_sentence:
        return False
    asked = fold(request.asked)  # an error's text may read like a question
    return not any(hit.document.is_work and holds_verbatim(fold(hit.text), asked) for hit in full)


def _is_in_time(request: Request, hit: Hit) -> bool:
    return request.question.period is None or request.counted.holds(hit.document.time)


def with_exactness(request: Request, hits: Iterable[Hit]) -> list[Hit]:
    wording = Wording(request.query)
    return [hit._replace(exactness=wording.exactness(fold(hit.text))) for hit in hits]


def merged(
    request: Request, worded: Sequence[Hit], close: Sequence[Hit], judge: Judge
) -> list[Hit]:
    """The hits of all sources, best first. Both lists have had their signals."""
    hits = _united(worded, close)
    weighed = list(zip(hits, _evidence(hits), strict=True))
    weighed.sort(key=lambda pair: -_merit(pair[1], BEFORE_JUDGING))
    scores = judge(judged_texts(request.query, [hit for hit, _ in weighed[:MOST_JUDGED]], hits))
    judged = [(h, e._replace(answers=s)) for (h, e), s in zip(weighed, scores, strict=False)]
    ranked = _ranked(judged, AFTER_JUDGING) + _ranked(weighed, BEFORE_JUDGING)[len(judged) :]
    return [hit for hit in ranked if not hit.by_meaning or _is_worth_showing(hit)]


def _is_worth_showing(hit: Hit) -> bool:
    is_judged_fair = "reranker" in hit.signals and hit.signals["merit"] >= FAIR_MERIT
    return hit.score >= WEAKEST_SCORE or is_judged_fair


def _united(worded: Sequence[Hit], close: Sequence[Hit]) -> list[Hit]:
    hits = {(hit.document.store, hit.document.ref): hit for hit in worded}
    for hit in close:
        if known := hits.get(key := (hit.document.store, hit.document.ref)):
            is_placed = known.share >= _WORDS_PLACE_IT or hit.focus not in known.text
            hits[key] = known._replace(
                closeness=hit.closeness, focus="" if is_placed else hit.focus
            )
        elif (hit.closeness or 0.0) >= LEAST_CLOSENESS and not _says_nothing(hit):
            hits[key] = hit._replace(by_meaning=True, strength=0.0, share=0.0)
    return list(hits.values())


def _says_nothing(hit: Hit) -> bool:
    """The vector of "Done." or 好的 is close to almost any question."""
    return not hit.document.is_work and len(hit.text.encode(errors="replace")) < _LEAST_BYTES


def _evidence(hits: Sequence[Hit]) -> list[Evidence]:
    strongest: dict[str, float] = {}
    best: dict[str, float] = {}
    for hit in hits:
        store = hit.document.store
        strongest[store] = max(strongest.get(store, 0.0), hit.strength)
        best[store] = max(best.get(store, 0.0), hit.score)
    unmatched = 1 - max(best.values(), default=0.0)
    closenesses, found = _relative_closeness(hits), []
    close_in: dict[str, dict[int, float]] = {}
    for hit, closeness in zip(hits, closenesses, strict=True):
        if closeness and isinstance(ref := hit.document.ref, int):
            close_in.setdefault(hit.document.thread, {})[ref] = closeness
    for hit, closeness in zip(hits, closenesses, strict=True):
        document = hit.document
        words = hit.strength / (strongest[document.store] or 1)
        beside = [
            (document.ref - ref, value)
            for ref, value in close_in.get(document.thread, {}).items()
            if isinstance(document.ref, int) and ref != document.ref
        ]
        found.append(
            Evidence(
                words,
                words * best[document.store],
                closeness,
                closeness * unmatched,
                follows=max((value / steps for steps, value in beside if steps > 0), default=0.0),
                conversation=max((value for _, value in beside), default=0.0),
                signals=sum(math.log(max(hit.signals[name], 0.01)) for name in SIGNALS),
                routine=document.is_routine,
            )
        )
    return found


def _relative_closeness(hits: Sequence[Hit]) -> list[float]:
    """The larger a history is, the closer its unrelated texts come, so the rivals set the scale."""
    known = sorted((hit.closeness for hit in hits if hit.closeness is not None), reverse=True)
    floor = max(known[:_COMPARED][-1], 0.0) if len(known) > _COMPARED // 2 else 0.0
    spread = max(max([*known, 1.0]) - floor, _LEAST_SPREAD)
    return [max((hit.closeness or 0.0) - floor, 0.0) / spread for hit in hits]


def _merit(evidence: Evidence, weights: Evidence) -> float:
    return sum(value * weight for value, weight in zip(evidence, weights, strict=True))


def _ranked(weighed: Sequence[tuple[Hit, Evidence]], weights: Evidence) -> list[Hit]:
    merits = [_merit(evidence, weights) for _, evidence in weighed]
    whole = sum(map(math.exp, [*merits, NO_ANSWER]))
    ranked = []
    for at in sorted(range(len(merits)), key=lambda at: -merits[at]):
        hit, evidence = weighed[at]
        signals = {**hit.signals, "closeness": hit.closeness or 0.0, "merit": merits[at]}
        signals |= {"reranker": evidence.answers} if weights.answers else {}
        score = hit.score if hit.full else _score(math.exp(merits[at]) / whole, hit)
        ranked.append(hit._replace(score=score, signals=signals))
    return ranked


def _score(share: float, hit: Hit) -> float:
    """The root of the chance that it is what was asked for, so `high` is even odds or better."""
    odds = _ODDS_PER_SHARE * share
    return round(math.sqrt(odds / (1 + odds)) * hit.document.weight, 3)
