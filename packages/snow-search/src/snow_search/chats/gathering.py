"""Gather the messages that may answer a request, and count those that match in full."""

from collections.abc import Iterable

from hermes_search_core import fold

from ..matching import Wording, match_score
from ..types import Hit, Request
from .candidates import Candidate, Slice, Source
from .documents import message_document
from .hermes.view import View
from .terms import SearchTerms

POOL = 120
"""How many partial matches are ranked, and how many more from the leading conversations."""
LEADING_CONVERSATIONS = 6
_MOST_EXACT = 60


class Pool:
    """Candidates are known by their terms alone. Only the shortlist's texts are read."""

    def __init__(self, view: View, source: Source, request: Request) -> None:
        self._view, self._source, self._request = view, source, request
        self.terms = SearchTerms(request.query, source, sees_all=view.permitted is None)
        self.routine = view.conversations.cron
        self.full: set[int] = set()
        self.exact: set[int] = set()
        self.total = 0
        self._found: dict[int, Candidate] = {}
        # The text changes the order of a question's matches more than that of a keyword's.
        reread = 1 if request.order != "relevance" else 1.5 if len(self.terms.terms) == 1 else 3
        self.shortlist_size = int(request.limit * reread)
        for cron in (False, True) if self.routine else (None,):
            for period in dict.fromkeys([request.counted, request.bounds]):
                # Later parts rank lower, so they are searched only while there is room.
                has_room = len(self._found if cron else self.full) < request.limit
                is_counted = period == request.counted
                if period.start < period.end and (has_room or is_counted):
                    self.total += self._gather(Slice(period, cron), has_room) * is_counted
        self.candidates = list(source.in_turn(self._found.values()))

    def _gather(self, part: Slice, has_room: bool) -> int:
        """Add a part's candidates, and return how many of its messages match fully."""
        source, terms, request = self._source, self.terms, self._request
        words, exact, order = request.query.words, request.query.exact, request.order
        count, full = 0, list[Candidate]()
        if terms.can_be_full:
            size = self.shortlist_size if has_room else 1
            count, full = source.holding_all(words, part, order, size)
        if not has_room:
            return count
        if exact and count:
            _, as_typed = source.holding_all([*words, *exact], part, order, _MOST_EXACT)
            self.exact.update(candidate.id for candidate in as_typed)
            full += as_typed
        for candidate in full:
            self.full.add(candidate.id)
            self._found[candidate.id] = candidate._replace(mask=terms.full_mask)
        is_enough = count >= request.limit and (order != "relevance" or not request.query.terms[1:])
        if not is_enough and terms.finders > (count > 0):
            self._gather_partial(part)
        return count

    def _gather_partial(self, part: Slice) -> None:
        terms, weights, finders = self.terms.terms, self.terms.weights, self.terms.finders
        size = max(POOL, self.shortlist_size)
        found = self._source.holding_most(terms[:finders], weights[:finders], part, size)
        if found and (len(terms) > finders or (len(found) >= size and finders > 1)):
            # A reply may hold little of the question itself, and so have missed the cut.
            leading = list(dict.fromkeys(each.session for each in found))[:LEADING_CONVERSATIONS]
            found += self._source.holding_most(
                terms, weights, part._replace(sessions=leading), size
            )
        self._found.update({candidate.id: candidate for candidate in found})

    def read(self, shortlist: Iterable[tuple[Candidate, dict[str, float]]]) -> list[Hit]:
        """Hits for the candidates, each given with the parts of its strength."""
        chosen = {candidate.id: (candidate.mask, parts) for candidate, parts in shortlist}
        wording, hits = Wording(self._request.query), []
        for message in self._view.messages(chosen):
            mask, parts = chosen[message.id]
            is_full, folded = message.id in self.full, fold(message.text)
            share = 1.0 if is_full else self.terms.share(mask)
            exactness = wording.exactness(folded)
            is_verbatim = is_full and wording.is_verbatim(folded)
            hit = Hit(
                message_document(message, self._view.session(message.session_id)),
                match_score(share, is_full, exactness, is_verbatim),
                is_full,
                strength=sum(parts.values()),
                signals=parts,
                held=self.terms.in_mask(mask),
                share=share,
                exactness=exactness,
                is_verbatim=is_verbatim,
            )
            hits.append(hit)
        # Of equals, the later comes first, unless the earliest is wanted.
        return hits if self._request.order == "oldest" else hits[::-1]
