"""Make one answer of those of two histories, as if they had been one."""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hermes_search_core import Query, Term

from ..chats.documents import MESSAGES, SESSIONS
from ..matching import BEST_PARTIAL, coverage, rarity
from ..types import Extent, Found, Frequencies, Hit, Request
from .chats import CONVERSATIONS_LISTED

_FROM_WORST = ("building", "unavailable", "off", "ready")


def joined_search(request: Request, own: Found, imported: Found) -> Found:
    parts = (own, imported)
    found = _summed(parts)
    if request.question.intent == "resume" and MESSAGES in found.counts:
        found.hits = max((each.hits for each in parts), key=lambda hits: _end(request, hits))
        found.counts = {MESSAGES: len(found.hits)}
    elif not request.question.has_topic:
        sign = 1 if request.order == "oldest" else -1
        listed = heapq.merge(
            own.hits,
            imported.hits,
            key=lambda hit: (hit.document.is_routine, sign * (hit.document.time or 0)),
        )
        found.hits = list(listed)[: request.named_limit or CONVERSATIONS_LISTED]
    else:
        known = [each.frequencies for each in parts if each.frequencies]
        found.frequencies = Frequencies(
            sum(each.population for each in known),
            sum((Counter(each.holders) for each in known), Counter()),
        )
        found.hits, found.near = _matches(request.query, parts, found.frequencies)
        if own.absent is not None and imported.absent is not None:
            found.absent = own.absent & imported.absent
    found.engine = next(
        (each for each in parts if each.extent and each.extent.sessions), own
    ).engine
    return found


def joined_status(own: Found, imported: Found) -> Found:
    found = _summed((own, imported))
    held = [each for each in (own, imported) if each.counts.get(SESSIONS)] or [own]
    work = {name: _least_ready([e.details[name] for e in held]) for name in ("index", "meaning")}
    added = {"imported": imported.counts} if imported.counts[SESSIONS] else {}
    found.details = {**own.details, **work, **added}
    return found


def _least_ready(parts: Sequence[Any]) -> dict[str, Any]:
    worst = dict(min(parts, key=lambda each: _FROM_WORST.index(each["state"])))
    for name in worst.keys() & {"messages", "size_mb"}:
        worst[name] = round(sum(each.get(name, 0) for each in parts), 2)
    return worst


def _summed(parts: Sequence[Found]) -> Found:
    found = Found(has_failed=any(each.has_failed for each in parts))
    for each in parts:
        found.gaps += each.gaps
        found.counts |= {name: found.counts.get(name, 0) + n for name, n in each.counts.items()}
        found.available |= {
            n: found.available.get(n) or is_so for n, is_so in each.available.items()
        }
    extents = [each.extent for each in parts if each.extent]
    found.extent = Extent(
        sum(each.sessions for each in extents),
        sum(each.messages for each in extents),
        min((each.first for each in extents if each.first is not None), default=None),
        max((each.last for each in extents if each.last is not None), default=None),
        any(each.fts for each in extents),
    )
    return found


def _end(request: Request, hits: Sequence[Hit]) -> tuple[bool, float]:
    time = max((hit.document.time or 0 for hit in hits), default=0)
    return bool(hits) and request.counted.holds(time), time


def _matches(
    query: Query, parts: Sequence[Found], both: Frequencies
) -> tuple[list[Hit], list[Term]]:
    """Each history weighed the words by how rare they are in it alone."""
    # A word that the other history holds was no slip.
    spelled = {
        word
        for each in parts
        if each.frequencies
        for word in query.words
        if each.frequencies.holders.get(word) and word not in (each.absent or ())
    }
    near = [term for each in parts for term in each.near]
    hits = [
        _reweighed(query, hit, each.frequencies, both) if each.frequencies else hit
        for each in parts
        for hit in each.hits
        if not (hit.held and all(term.stands_for in spelled for term in hit.held))
    ]
    return hits, [term for term in near if term.stands_for not in spelled]


def _reweighed(query: Query, hit: Hit, alone: Frequencies, both: Frequencies) -> Hit:
    held = [term for term in hit.held if term in alone.holders]
    if not (held and hit.document.role):
        return hit
    before, after = (_rarities([*held, *query.main_terms], each) for each in (alone, both))
    strength = hit.strength * _weight(held, after) / _weight(held, before)
    if hit.full:
        return hit._replace(strength=strength)
    change = coverage(query, held, after) / (coverage(query, held, before) or 1) or 1
    return hit._replace(
        strength=strength,
        share=min(hit.share * change, 1.0),
        score=min(hit.score * change, BEST_PARTIAL),
    )


def _rarities(terms: Iterable[Term], among: Frequencies) -> dict[Term, float]:
    return {term: rarity(among.holders.get(term) or 1, among.population) for term in terms}


def _weight(terms: Iterable[Term], rarities: Mapping[Term, float]) -> float:
    return sum(rarities[term] * term.weight for term in terms)
