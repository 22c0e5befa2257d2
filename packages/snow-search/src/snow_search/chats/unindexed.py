"""Messages that are searched in memory, by their keys."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hermes_search_core import Term

from .candidates import Candidate, Slice, weigh
from .tags import likeness_of, tags_of
from .values import Message


class Entry(NamedTuple):
    candidate: Candidate
    tags: frozenset[str]
    is_routine: bool
    line: str


def entry_of(message: Message, turn: int, line: str, *, is_routine: bool) -> Entry:
    likeness = likeness_of(message, is_routine=is_routine)
    candidate = Candidate(
        message.id, message.session_id, turn, message.timestamp, len(message.text), -1, likeness
    )
    return Entry(candidate, frozenset(tags_of(message)), is_routine, line)


class Unindexed:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._lines = [entry.line for entry in self.entries]
        self._holders: dict[Term, list[int]] = {}

    def holders(self, term: Term) -> list[int]:
        if term not in self._holders:
            self._holders[term] = term.holders_among(self._lines)
        return self._holders[term]

    def holding_all(self, terms: Sequence[Term], part: Slice) -> list[Candidate]:
        positions = set(self.holders(terms[0]))
        for term in terms[1:]:
            if positions:  # a pasted page has thousands of terms
                positions.intersection_update(self.holders(term))
        return [
            entry.candidate
            for entry in map(self.entries.__getitem__, sorted(positions))
            if part.period.holds(entry.candidate.timestamp)
            and part.cron in (None, entry.is_routine)
            and (part.sessions is None or entry.candidate.session in part.sessions)
            and all(tags & entry.tags for tags in part.tags)
        ]

    def holding_most(
        self, terms: Sequence[Term], weights: Sequence[float], part: Slice, limit: int
    ) -> list[Candidate]:
        masks: dict[Candidate, int] = {}
        for bit, term in enumerate(terms):
            for candidate in self.holding_all([term], part):
                masks[candidate] = masks.get(candidate, 0) | 1 << bit
        found = [candidate._replace(mask=mask) for candidate, mask in masks.items()]
        return sorted(found, key=lambda candidate: -weigh(candidate.mask, weights))[:limit]

    def keys(self) -> set[str]:
        return {key for line in self._lines for key in line.split()}
