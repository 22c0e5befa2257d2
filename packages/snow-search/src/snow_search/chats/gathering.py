"""Gather the messages that may answer a request, and count those that match in full."""

from collections.abc import Iterator
from functools import cached_property

from ..types import SPOKEN, Request
from .candidates import Candidate, Slice, Source
from .engine import OpenHistory
from .fts5.outputs import OutputScan
from .tags import KINDS
from .terms import SearchTerms

POOL = 120
"""How many partial matches are ranked, and how many more from the leading conversations."""
OUTPUT_POOL = 30
LEADING_CONVERSATIONS = 6
_MOST_EXACT = 60
_AMONG_REPEATS = 20


class Pool:
    """Candidates are known by their terms alone. Only the shortlist's texts are read."""

    def __init__(self, history: OpenHistory, request: Request) -> None:
        self._history, self._request = history, request
        view, roles = history.view, request.named_roles
        self.messages = history.messages()
        self.counts_output = "tool" in (roles or ())
        includes_work = request.viewer.profile.settings.include_work and request.kinds != {"said"}
        self._lists_output = self.counts_output or (roles is None and includes_work)
        self.terms = SearchTerms(view, request.query, self.messages, lambda: self.outputs)
        self.routine = view.conversations.cron
        self.full: set[int] = set()
        self.exact: set[int] = set()
        self.output_ids: set[int] = set()
        self.total = 0
        self._found: dict[int, Candidate] = {}
        # The text changes the order of a question's matches more than that of a keyword's.
        reread = 3 if request.order == "relevance" and self.terms.terms[1:] else 1
        self.shortlist_size = request.limit * reread
        self._gather_messages()
        said = list(self.messages.in_turn(self._found.values()))
        self._found = {}
        if (self.counts_output or len(self.full) < request.limit) and self.outputs:
            self._gather_parts(self.outputs, self.whole_part(), is_counted=self.counts_output)
        self.output_ids = set(self._found)
        self.candidates = said + list(self._found.values())

    @cached_property
    def outputs(self) -> Source | None:
        query = self._request.query
        terms = list(dict.fromkeys([*query.words, *query.main_terms, *query.loose, *query.exact]))
        return (
            self._history.outputs(terms, is_asked_for=self.counts_output)
            if self._lists_output
            else None
        )

    @property
    def has_all_output(self) -> bool:
        source = self.__dict__.get("outputs")
        return not isinstance(source, OutputScan) or source.is_whole

    @cached_property
    def title_masks(self) -> dict[str, int]:
        sessions = {candidate.session for candidate in self.candidates}
        return (
            self._history.titles().masks(self.terms.terms, sessions) if self.terms.terms[1:] else {}
        )

    def whole_part(self) -> Slice:
        part, kinds = Slice(self._request.bounds), self._request.kinds
        return part.having(tag for kind in kinds for tag in KINDS[kind]) if kinds else part

    def counted_parts(self) -> Iterator[tuple[Source, Slice]]:
        part, roles = self.whole_part()._replace(period=self._request.counted), self._request.roles
        if roles & SPOKEN:
            yield self.messages, part if roles >= SPOKEN else part.having(roles & SPOKEN)
        if self.counts_output and self.outputs:
            yield self.outputs, part

    def _gather_messages(self) -> None:
        request, part = self._request, self.whole_part()
        if not (roles := request.roles & SPOKEN):
            return
        self._gather_parts(
            self.messages, part if roles == SPOKEN else part.having(roles), is_counted=True
        )
        # Asked what the assistant said, the user's words for it may be all there is to go by.
        if request.asks_who_said and (roles == {"assistant"} or not self.full):
            self._gather_parts(self.messages, part.having(SPOKEN - roles), is_counted=False)
        if request.wants.is_change and self.terms.can_be_full:
            self._gather(self.messages, part.having({"write"}))

    def _gather_parts(self, source: Source, whole: Slice, *, is_counted: bool) -> None:
        request, found, full = self._request, len(self._found), len(self.full)
        counts = []
        for cron in (False, True) if self.routine else (None,):
            for period in dict.fromkeys([request.counted, request.bounds]):
                # Later parts rank lower, so they are searched only while there is room.
                has_room = len(self.full) - full < request.limit
                takes_partial = not cron or len(self._found) - found < request.limit
                if period.start >= period.end:
                    continue
                part = whole._replace(period=period, cron=cron)
                if has_room:
                    count = self._gather(source, part, partial=takes_partial)
                    counts += [count] * (period == request.counted)
                elif is_counted and period == request.counted:
                    # The whole is quicker to count than what is left of it.
                    counts = [source.count(request.query.words, part._replace(cron=None))]
        self.total += sum(counts) * is_counted

    def _gather(self, source: Source, part: Slice, *, partial: bool = True) -> int:
        """Add a part's candidates, and return how many of its messages match fully."""
        terms, request = self.terms, self._request
        words, exact, order = request.query.words, request.query.exact, request.order
        count, full = 0, list[Candidate]()
        if terms.can_be_full:
            count, full = source.holding_all(words, part, order, self.shortlist_size)
        if count > len(full) and len({each.likeness or -each.id for each in full}) < request.limit:
            _, full = source.holding_all(words, part, order, self.shortlist_size * _AMONG_REPEATS)
        if exact and count:
            _, as_typed = source.holding_all([*words, *exact], part, order, _MOST_EXACT)
            self.exact.update(candidate.id for candidate in as_typed)
            full += as_typed
        for candidate in full:
            self.full.add(candidate.id)
            self._found[candidate.id] = candidate._replace(mask=terms.full_mask)
        is_enough = count >= request.limit and (order != "relevance" or not request.query.terms[1:])
        if partial and not is_enough and terms.finders > (count > 0):
            self._gather_partial(source, part)
        return count

    def _gather_partial(self, source: Source, part: Slice) -> None:
        terms, weights, finders = self.terms.terms, self.terms.weights, self.terms.finders
        size = max(POOL, self.shortlist_size) if source is self.messages else OUTPUT_POOL
        found = source.holding_most(terms[:finders], weights[:finders], part, size)
        was_cut = len(terms) > finders or (len(found) >= size and finders > 1)
        if found and was_cut and source is self.messages:
            # A reply may hold little of the question itself, and so have missed the cut.
            leading = list(dict.fromkeys(each.session for each in found))[:LEADING_CONVERSATIONS]
            found += source.holding_most(terms, weights, part._replace(sessions=leading), size)
        self._found.update({candidate.id: candidate for candidate in found})
