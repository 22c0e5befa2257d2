"""One search of the messages: gather candidates, count, rank, and re-read what is shown."""

from ..text import Query, Term, fold, spans
from ..text.matching import Wording, coverage, match_score, rarity
from . import browse
from .candidates import MOST_TERMS, Candidate, Slice, Source
from .content import message_of
from .ranking import Ranker
from .values import ALWAYS, Found, MessageHit, Request
from .view import View

POOL = 250
"""How many partial matches are ranked."""
SHORTLIST = 4
"""How many messages are read for each one shown. Half as many for a single term."""
TIMELY_SHARE = 0.3
"""So much of the question, inside the period, beats all of it outside."""
NEAR_WEIGHT = 0.6
_MOST_RESPELLED = 3
_MOST_EXACT = 60
_DIRECTIONS = {"relevance": 0, "newest": 1, "oldest": -1}


class MessageSearch:
    def __init__(self, view: View, source: Source, request: Request) -> None:
        self._view, self._source, self._request, self._query = view, source, request, request.query
        self._counted = request.bounds.within(request.period or ALWAYS)
        self._pool: dict[int, Candidate] = {}
        self._full: set[int] = set()
        self._exact: set[int] = set()
        self._near: list[Term] = []
        self._shares: dict[int, float] = {}

    def run(self, found: Found) -> None:
        request = self._request
        self._choose_terms()
        spans_in_turn = dict.fromkeys([self._counted, request.bounds])
        for cron in (False, True) if self._view.catalog.cron else (None,):
            for span in spans_in_turn:
                # Later parts rank lower, so they are searched only while there is room.
                has_room = len(self._pool if cron else self._full) < request.limit
                if span.start < span.end and (has_room or span == self._counted):
                    count = self._gather(Slice(span, cron), has_room)
                    found.message_total += count if span == self._counted else 0
        for hit in self._rank():
            before, after = browse.context(self._view, hit.message)
            found.messages.append(MessageHit(*hit[:4], before, after))
        found.near_spellings = self._spellings_found(found.messages) if self._near else {}
        found.engine = self._source.engine

    def _choose_terms(self) -> None:
        query = self._query
        terms = [*query.terms, *query.loose]
        population, holders = self._source.frequencies(terms)
        self._near = self._near_spellings(dict(zip(terms, holders, strict=True)))
        if self._near:
            terms += self._near
            holders += self._source.frequencies(self._near)[1]
        present = {t: rarity(n, population) for t, n in zip(terms, holders, strict=True) if n}
        self._rarities = {t: present.get(t, rarity(1, population)) for t in query.terms}
        worths = {term: term.weight * present[term] for term in present}
        rarest = set(sorted(worths, key=worths.__getitem__, reverse=True)[:MOST_TERMS])
        self._terms = [term for term in worths if term in rarest]
        self._worths = [worths[term] for term in self._terms]
        self._own = sum(1 << bit for bit, term in enumerate(self._terms) if term in self._rarities)
        self._can_be_full = all(term in present for term in query.terms)

    def _near_spellings(self, holders: dict[Term, int]) -> list[Term]:
        def is_absent(term: Term) -> bool:
            return not self._source.holding_all([term], Slice(ALWAYS), "relevance", 1)[0]

        # A word is also absent if only the asking turn holds it, or somebody else's chats.
        doubt = float("inf") if self._view.permitted is not None else 5
        words = [w for w in self._query.words if w.kind == "word" and holders[w] <= doubt]
        absent = [word for word in words[:MOST_TERMS] if not holders[word] or is_absent(word)]
        near = []
        for word in absent[:_MOST_RESPELLED]:
            spellings = (term for term in self._source.near_spellings(word) if not is_absent(term))
            if (term := next(spellings, None)) and all(term.keys != t.keys for t in holders):
                near.append(term._replace(weight=NEAR_WEIGHT, stands_for=word))
        return near

    def _gather(self, part: Slice, has_room: bool) -> int:
        """Add a part's candidates to the pool, and return how many of its messages match fully."""
        source, query, order = self._source, self._query, self._request.order
        wanted = self._shortlist_size() if has_room else 1
        count, full = (
            (0, [])
            if not self._can_be_full
            else source.holding_all(query.words, part, order, wanted)
        )
        if not has_room:
            return count
        if query.exact and count:
            exact = source.holding_all([*query.words, *query.exact], part, order, _MOST_EXACT)[1]
            self._exact.update(candidate.id for candidate in exact)
            full += exact
        self._full.update(candidate.id for candidate in full)
        is_enough = count >= self._request.limit and (order != "relevance" or len(query.terms) == 1)
        if not is_enough and self._terms and (len(self._terms) > 1 or not count):
            for candidate in source.holding_most(self._terms, self._worths, part, POOL):
                self._pool.setdefault(candidate.id, candidate)
        for candidate in full:
            if candidate.id not in self._pool:
                self._pool[candidate.id] = Candidate(*candidate[:5], self._own)
        return count

    def _shortlist_size(self) -> int:
        if self._request.order != "relevance":
            return self._request.limit
        return self._request.limit * (SHORTLIST if len(self._terms) > 1 else SHORTLIST // 2)

    def _held(self, mask: int) -> list[Term]:
        return [term for bit, term in enumerate(self._terms) if mask >> bit & 1]

    def _share(self, mask: int) -> float:
        if mask not in self._shares:
            self._shares[mask] = coverage(self._query, self._held(mask), self._rarities)
        return self._shares[mask]

    def _standing(self, candidate: Candidate, exactness: float) -> tuple[float, ...]:
        """What no score makes up for."""
        is_full = candidate.id in self._full
        is_timely = self._request.period is not None and (
            self._counted.holds(candidate.timestamp)
            and (is_full or self._share(candidate.mask) >= TIMELY_SHARE)
        )
        return (
            candidate.session not in self._view.catalog.cron,
            is_timely,
            is_full,
            is_full * exactness,
            is_full * candidate.timestamp * _DIRECTIONS[self._request.order],
        )

    def _rank(self) -> list[MessageHit]:
        request, pool = self._request, self._pool
        ranker = Ranker(self._query, self._terms, self._worths, request.period)
        scores = ranker.by_terms(pool.values())
        shortlist = sorted(
            pool, key=lambda n: (self._standing(pool[n], n in self._exact), scores[n]), reverse=True
        )[: self._shortlist_size() + min(len(self._exact), _MOST_EXACT)]
        wording, sessions = Wording(self._query), self._view.catalog.sessions
        ranked = []
        for message in filter(None, map(message_of, self._view.tables.rows(shortlist))):
            candidate, folded = pool[message.id], fold(message.text)
            is_full, exactness = message.id in self._full, wording.exactness(folded)
            is_verbatim = is_full and wording.is_verbatim(folded)
            score = scores[message.id] * ranker.by_text(folded, candidate.mask) * (1 + exactness)
            share = 1.0 if is_full else self._share(candidate.mask)
            quality = match_score(share, is_full, exactness, is_verbatim)
            hit = MessageHit(message, sessions[message.session_id], quality, is_full)
            tie = message.id * (_DIRECTIONS[request.order] or 1)
            ranked.append((self._standing(candidate, exactness), is_verbatim, score, tie, hit))
        hits = [entry[-1] for entry in sorted(ranked, reverse=True)[: request.limit]]
        if request.period:
            inside = self._counted.holds
            hits.sort(key=lambda h: (h.session.kind == "cron", not inside(h.message.timestamp)))
        return hits

    def _spellings_found(self, hits: list[MessageHit]) -> dict[str, str]:
        found: dict[str, str] = {}
        for term in self._near:
            alone = Query(terms=(term._replace(stands_for=None),))
            for text in (hit.message.text for hit in hits):
                if term.stands_for and (places := spans(text, alone)):
                    found[term.stands_for.text] = text[slice(*places[0])]
                    break
        return found
