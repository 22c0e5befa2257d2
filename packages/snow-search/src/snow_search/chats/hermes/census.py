"""Find the conversations that changed in another way than by a new message."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping

from .sql import Tables, Tally
from .write_log import Span

_MESSAGE_COLUMNS = 3
"""The fewest that an index of messages has: the conversation, something else and the id."""
_ROWID = re.compile(rb"\d+")

Range = tuple[str, str]


class Census:
    """It reads Hermes's indexes alone, since a conversation's row lies behind its system prompt."""

    def __init__(self, tables: Tables, tallies: Mapping[str, Tally]) -> None:
        self._tallies, self._names = tallies, sorted(tallies)
        self._labels = tables.sessions.labels()

    def note(self, names: Iterable[str]) -> None:
        """Call it with the conversations whose tallies were read again."""
        for name in names:
            at = bisect_left(self._names, name)
            is_listed = self._names[at : at + 1] == [name]
            self._names[at : at + is_listed] = [name] * (name in self._tallies)

    def recounted(self, tables: Tables, spans: set[Span] | None) -> set[str]:
        """Those that lost a row, or in which one was rewound or brought back."""
        if (
            spans is None
            or not tables.sessions.is_indexed
            or any(not span.columns for span in spans)
        ):
            return self._differing(tables, None)
        wide = (span for span in spans if span.columns >= _MESSAGE_COLUMNS)
        ranges = _merged((s.first, s.last) for s in wide if s.first and s.last)
        return {
            name
            for each in ranges
            for name in self._differing(tables, tables.sessions.widened(each))
        }

    def _differing(self, tables: Tables, among: Range | None) -> set[str]:
        names = self._names
        if among:
            names = names[bisect_left(names, among[0]) : bisect_right(names, among[1])]
        tallies = list(map(self._tallies.__getitem__, names))
        known = (sum([each.rows for each in tallies]), sum([each.rewound for each in tallies]))
        if tables.sessions.census(among) == known:
            return set()
        before = {
            (name, each.rows, each.rewound) for name, each in zip(names, tallies, strict=True)
        }
        return {
            name
            for name, *_ in before.symmetric_difference(tables.sessions.census_by_session(among))
        }

    def relabelled(self, tables: Tables, spans: set[Span] | None) -> set[int]:
        """The rowids of those that were made or deleted, or got another title, owner or parent."""
        if (
            spans is not None
            and tables.sessions.is_indexed
            and all(map(self._is_of_messages, spans))
        ):
            return set()
        before, self._labels = self._labels, tables.sessions.labels()
        changed = (
            set(old.split(b"\x1e")).symmetric_difference(new.split(b"\x1e"))
            for old, new in zip(before, self._labels, strict=True)
            if old != new
        )
        return {int(found[0]) for each in changed for found in map(_ROWID.match, each) if found}

    def _is_of_messages(self, span: Span) -> bool:
        is_named = span.first in self._tallies and span.last in self._tallies
        return is_named and span.columns >= _MESSAGE_COLUMNS


def _merged(ranges: Iterable[Range]) -> list[Range]:
    merged: list[Range] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(merged[-1][1], last))
        else:
            merged.append((first, last))
    return merged
