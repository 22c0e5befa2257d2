"""Tool output without the index: a scan, newest first.

Hermes's own tables cannot stand in. They hold output as escaped JSON, or only its start.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from hermes_search_core import Term, terms_in

from ...deadline import is_overdue
from ...types import Order
from ..candidates import Candidate, Slice
from ..hermes.view import View
from ..unindexed import Entry, Unindexed, entry_of
from .postings import escaped, spellings_of

# What a search that did not ask for output spends on it.
_SCANNED_BYTES, _SCANNED_ROWS = 8_000_000, 1500
_NO_TURN = -10


class OutputScan:
    engine: Literal["scan"] = "scan"

    def __init__(self, view: View, terms: Sequence[Term], *, is_asked_for: bool) -> None:
        self._view, self._terms = view, terms
        self.is_whole = True
        self._found = Unindexed(self._scan(is_asked_for))

    def _scan(self, is_asked_for: bool) -> Iterable[Entry]:
        view, terms, scanned = self._view, self._terms, 0
        spellings = {
            each
            for term in terms
            for needle in spellings_of(term)
            for each in (needle, *escaped(needle))
        }
        plain = [needle.encode() for needle in spellings if needle.isascii()]
        wide = [needle for needle in spellings if not needle.isascii()]
        for count, (number, content) in enumerate(view.tables.messages.outputs()):
            is_spent = scanned > _SCANNED_BYTES or count > _SCANNED_ROWS
            if is_overdue() or (is_spent and not is_asked_for):
                self.is_whole = False
                return
            scanned += len(content)
            lower = content.lower()
            if any(map(lower.__contains__, plain)) or (
                wide and any(map(content.decode(errors="replace").lower().__contains__, wide))
            ):
                yield from self._entries(number)

    def _entries(self, number: int) -> Iterable[Entry]:
        view = self._view
        for unmasked in filter(view.stands, view.messages([number], masked=False)):
            if terms_in(unmasked.text, self._terms):
                message = view.transcripts.secrets.masked(view.tables, unmasked)
                keys = (" ".join(term.keys) for term in terms_in(message.text, self._terms))
                is_routine = message.session_id in view.conversations.cron
                yield entry_of(message, _NO_TURN, f" {' | '.join(keys)} ", is_routine=is_routine)

    def frequencies(self, terms: Sequence[Term]) -> tuple[int, list[int]]:
        return len(self._found.entries), [len(self._found.holders(term)) for term in terms]

    def count(self, terms: Sequence[Term], part: Slice) -> int:
        return len(self._found.holding_all(terms, part))

    def holding_all(
        self, terms: Sequence[Term], part: Slice, order: Order, limit: int
    ) -> tuple[int, list[Candidate]]:
        found = self._found.holding_all(terms, part)
        if order != "relevance":
            found.sort(key=lambda candidate: candidate.timestamp, reverse=order == "newest")
        return len(found), found[:limit]

    def holding_most(
        self, terms: Sequence[Term], weights: Sequence[float], part: Slice, limit: int
    ) -> list[Candidate]:
        return self._found.holding_most(terms, weights, part, limit)

    def in_turn(self, candidates: Collection[Candidate]) -> Iterable[Candidate]:
        return candidates

    def sessions_holding(self, terms: Sequence[Term], part: Slice) -> set[str]:
        return {candidate.session for candidate in self._found.holding_all(terms, part)}

    def timestamps(self, terms: Sequence[Term], part: Slice) -> list[float]:
        return [candidate.timestamp for candidate in self._found.holding_all(terms, part)]

    def near_spellings(self, word: Term) -> list[Term]:
        return []
