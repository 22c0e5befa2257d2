"""One search of the messages: gather candidates, count, rank, and re-read what is shown."""

from collections.abc import Iterator
from typing import NamedTuple

from hermes_search_core import Query, fold, term_spans

from ..text.matching import Wording, match_score
from . import browse
from .candidates import Candidate, Slice, Source
from .plan import Plan
from .ranking import Ranker
from .values import Found, Message, MessageHit, Request
from .view import View

POOL = 120
"""How many partial matches are ranked, and how many more from the leading conversations."""
LEADING_CONVERSATIONS = 6
TIMELY_SHARE = 0.3
"""So much of the question, inside the period, beats all of it outside."""
_MOST_EXACT = 60
_DIRECTIONS = {"relevance": 0, "newest": 1, "oldest": -1}


class _Ranked(NamedTuple):
    """Sorts from the worst to the best."""

    standing: tuple[float, ...]
    is_verbatim: bool
    score: float
    tie_breaker: int
    exactness: float
    message: Message


class MessageSearch:
    def __init__(self, view: View, source: Source, request: Request) -> None:
        self._view, self._source, self._request = view, source, request
        self._plan = Plan(request.query, source, sees_all=view.permitted is None)
        self._counted = request.counted_span
        self._direction = _DIRECTIONS[request.order]
        self._pool: dict[int, Candidate] = {}
        self._full: set[int] = set()
        self._exact: set[int] = set()
        # The text changes the order of a question's matches more than that of a keyword's.
        reread = 1 if self._direction else 1.5 if len(self._plan.terms) == 1 else 3
        self._shortlist_size = int(request.limit * reread)

    def run(self, found: Found) -> None:
        request = self._request
        for cron in (False, True) if self._view.catalog.cron else (None,):
            for span in dict.fromkeys([self._counted, request.bounds]):
                # Later parts rank lower, so they are searched only while there is room.
                has_room = len(self._pool if cron else self._full) < request.limit
                if span.start < span.end and (has_room or span == self._counted):
                    count = self._gather(Slice(span, cron), has_room)
                    found.message_total += count if span == self._counted else 0
        best = self._best()
        contexts = browse.contexts(self._view, [ranked.message for ranked in best])
        found.messages = list(map(self._hit, best, contexts))
        found.near_spellings = dict(self._spellings_in(found.messages))
        found.engine = self._source.engine

    def _gather(self, part: Slice, has_room: bool) -> int:
        """Add a part's candidates to the pool, and return how many of its messages match fully."""
        source, plan, request = self._source, self._plan, self._request
        words, exact, order = request.query.words, request.query.exact, request.order
        count, full = 0, list[Candidate]()
        if plan.can_be_full:
            count, full = source.holding_all(
                words, part, order, self._shortlist_size if has_room else 1
            )
        if not has_room:
            return count
        if exact and count:
            as_typed = source.holding_all([*words, *exact], part, order, _MOST_EXACT)[1]
            self._exact.update(candidate.id for candidate in as_typed)
            full += as_typed
        for candidate in full:
            self._full.add(candidate.id)
            self._pool[candidate.id] = Candidate(*candidate[:5], plan.full_mask)
        is_enough = count >= request.limit and (self._direction or len(request.query.terms) == 1)
        if not is_enough and plan.finders > (count > 0):
            self._gather_partial(part)
        return count

    def _gather_partial(self, part: Slice) -> None:
        terms, worths, finders = self._plan.terms, self._plan.worths, self._plan.finders
        size = max(POOL, self._shortlist_size)
        found = self._source.holding_most(terms[:finders], worths[:finders], part, size)
        if found and (len(terms) > finders or (len(found) >= size and finders > 1)):
            # A reply may hold little of the question itself, and so have missed the cut.
            leading = list(dict.fromkeys(each.session for each in found))[:LEADING_CONVERSATIONS]
            found += self._source.holding_most(terms, worths, part._replace(sessions=leading), size)
        self._pool.update({candidate.id: candidate for candidate in found})

    def _standing(self, candidate: Candidate, exactness: float) -> tuple[float, ...]:
        """What no score makes up for."""
        is_full = candidate.id in self._full
        is_timely = (
            self._request.period is not None
            and self._counted.holds(candidate.timestamp)
            and (is_full or self._plan.share(candidate.mask) >= TIMELY_SHARE)
        )
        is_chat = candidate.session not in self._view.catalog.cron
        if not is_full:
            return is_chat, is_timely, False
        return is_chat, is_timely, True, exactness, candidate.timestamp * self._direction

    def _best(self) -> list[_Ranked]:
        request, pool, plan = self._request, self._pool, self._plan
        ranker = Ranker(request.query, plan.terms, plan.worths, request.period)
        scores = ranker.by_terms(self._source.in_turn(pool.values()))
        shortlist = list(pool)
        if len(pool) > (size := self._shortlist_size + len(self._exact)):
            shortlist.sort(key=lambda n: (self._standing(pool[n], n in self._exact), scores[n]))
            shortlist = shortlist[-size:]
        wording, ranked = Wording(request.query), []
        for message in self._view.messages(shortlist):
            candidate, folded = pool[message.id], fold(message.text)
            exactness = wording.exactness(folded)
            score = scores[message.id] * ranker.by_text(folded, candidate.mask) * (1 + exactness)
            is_verbatim = message.id in self._full and wording.is_verbatim(folded)
            standing, tie = (
                self._standing(candidate, exactness),
                message.id * (self._direction or 1),
            )
            ranked.append(_Ranked(standing, is_verbatim, score, tie, exactness, message))
        best = sorted(ranked, reverse=True)[: request.limit]
        if request.period:
            best.sort(
                key=lambda r: (not r.standing[0], not self._counted.holds(r.message.timestamp))
            )
        return best

    def _hit(self, ranked: _Ranked, context: browse.Context) -> MessageHit:
        message, is_full = ranked.message, ranked.message.id in self._full
        share = 1.0 if is_full else self._plan.share(self._pool[message.id].mask)
        score = match_score(share, is_full, ranked.exactness, ranked.is_verbatim)
        session = self._view.session(message.session_id)
        return MessageHit(message, session, score, is_full, *context)

    def _spellings_in(self, hits: list[MessageHit]) -> Iterator[tuple[str, str]]:
        for term in self._plan.near:
            alone = Query(terms=(term._replace(stands_for=None),))
            for text in (hit.message.text for hit in hits):
                if term.stands_for and (places := term_spans(text, alone)):
                    yield term.stands_for.text, text[slice(*places[0])]
                    break
