"""Candidates from the index and from the messages that it has not yet taken in."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any, Literal

from hermes_search_core import Term, fold, stem

from ...types import ALWAYS, Order
from ..candidates import Candidate, Slice
from ..hermes.view import View
from ..tags import CALL, CRON, SAID
from ..unindexed import Entry, Unindexed
from . import spelling
from .errors import DamagedIndexError
from .reader import Reader
from .remote import SEARCHER

_FLOAT_BITS = 24


class IndexSource:
    engine: Literal["index"] = "index"

    def __init__(self, reader: Reader, view: View, on_damage: Callable[[], None]) -> None:
        self._reader, self._view, self._on_damage = reader, view, on_damage
        self._tail = Unindexed(entry for entry in reader.tail if self._shows(entry))
        self._frequencies: dict[Term, int] = {}

    def _shows(self, entry: Entry) -> bool:
        view, session = self._view, entry.candidate.session
        return (
            view.shows(session)
            and entry.candidate.id < view.asking_turn.get(session, math.inf)
            and (SAID in entry.tags or session not in view.spoken_only)
        )

    def _plain(self, terms: Sequence[Term]) -> list[tuple[str, tuple[str, ...]]]:
        # In output, only a run of unspaced script keeps its order.
        unordered = ("form", "phrase") if self._reader.has_outputs else ("form",)
        return [
            ("prefix", (term.keys[0], stem(term.keys[0])))
            if term.kind == "prefix"
            else ("any", term.keys + term.variants)
            if term.variants
            else ("phrase" if term.keys[1:] and term.kind not in unordered else "all", term.keys)
            for term in terms
        ]

    def _ask(self, method: str, *arguments: object) -> Any:
        try:
            return SEARCHER.ask(self._reader.snapshot.name, method, *arguments)
        except DamagedIndexError:
            self._on_damage()
            raise

    def frequencies(self, terms: Sequence[Term]) -> tuple[int, list[int]]:
        indexed = self._ask("frequencies", self._plain(terms)) if terms else []
        self._frequencies.update(zip(terms, indexed, strict=True))
        counts = [self._frequencies[term] + len(self._tail.holders(term)) for term in terms]
        return self._reader.snapshot.messages + len(self._tail.entries), counts

    def count(self, terms: Sequence[Term], part: Slice) -> int:
        among = self._filter(part)
        if (count := self._known_count(terms, among)) is None:
            count = int(self._ask("count", self._plain(terms), among))
        return count + len(self._tail.holding_all(terms, part))

    def _known_count(self, terms: Sequence[Term], among: dict[str, object]) -> int | None:
        is_whole = len(terms) == 1 and not (among or self._reader.snapshot.has_deletions)
        return self._frequencies.get(terms[0]) if is_whole else None

    def holding_all(
        self, terms: Sequence[Term], part: Slice, order: Order, limit: int
    ) -> tuple[int, list[Candidate]]:
        among = self._filter(part)
        known = self._known_count(terms, among)
        count, columns = self._ask(
            "holding_all", self._plain(terms), among, order, limit, known is None
        )
        recent = self._tail.holding_all(terms, part)
        found = self._candidates(columns, [-1] * len(columns[0]))
        return (known or count) + len(recent), found + recent

    def holding_most(
        self, terms: Sequence[Term], weights: Sequence[float], part: Slice, limit: int
    ) -> list[Candidate]:
        # Each term scores its weight, shifted left, plus its own bit. The sum is then both the
        # rank and the list of the terms that matched, and a float holds it exactly.
        bits = len(terms)
        scale = ((1 << _FLOAT_BITS - bits) - 1 - bits) / sum(weights)
        scores = [
            math.ceil(weight * scale) << bits | 1 << bit for bit, weight in enumerate(weights)
        ]
        sums, columns = self._ask(
            "holding_most", self._plain(terms), scores, self._filter(part), limit
        )
        found = self._candidates(columns, [int(score) & (1 << bits) - 1 for score in sums])
        return found + self._tail.holding_most(terms, weights, part, limit)

    def in_turn(self, candidates: Collection[Candidate]) -> Iterable[Candidate]:
        return candidates

    def sessions_holding(self, terms: Sequence[Term], part: Slice) -> set[str]:
        most = len(part.sessions or ())
        numbers = self._ask("sessions_holding", self._plain(terms), self._filter(part), most)
        recent = {candidate.session for candidate in self._tail.holding_all(terms, part)}
        return {self._reader.names[number] for number in numbers} | recent

    def timestamps(self, terms: Sequence[Term], part: Slice) -> list[float]:
        indexed: list[float] = self._ask("timestamps", self._plain(terms), self._filter(part))
        return indexed + [candidate.timestamp for candidate in self._tail.holding_all(terms, part)]

    def near_spellings(self, word: Term) -> list[Term]:
        typed, key = fold(word.text), word.keys[0]
        if not (typed.isalpha() and spelling.SHORTEST <= len(typed) <= spelling.LONGEST):
            return []
        recent = self._tail.keys()
        guesses = {stem(guess): guess for guess in spelling.one_slip_from(typed)}
        guesses.pop(key, None)
        counts = self._ask("frequencies", [("all", (k,)) for k in guesses])
        holders = {k: n + (k in recent) for k, n in zip(guesses, counts, strict=True)}
        keys = sorted(filter(holders.get, holders), key=lambda k: -holders[k])
        if not keys and len(typed) >= spelling.SHORTEST_WITH_TWO_SLIPS:
            alike = {
                *self._ask("keys_beginning", key[:3]),
                *(k for k in recent if k[:3] == key[:3]),
            }
            keys = spelling.closest(typed, key, alike - {key})
        return [Term(guesses.get(k, k), (k,)) for k in keys]

    def _filter(self, part: Slice) -> dict[str, object]:
        """What `searcher` takes. It is empty if every indexed message passes."""
        reader, view = self._reader, self._view
        tags = [list(tags) for tags in part.tags]
        groups = (names for names in (view.permitted, part.sessions) if names is not None)
        ends = ((reader.numbers.get(name, 0), edge) for name, edge in view.asking_turn.items())
        marks, spoken_only = reader.snapshot.marks, [reader.numbers[n] for n in view.spoken_only]
        among = {
            "tags": tags + [[CRON]] * (part.cron is True),
            "without_tags": [CRON] * (part.cron is False),
            "sessions": [[reader.numbers[name] for name in names] for names in groups],
            "without_sessions": list(reader.masked),
            "without_ends": [
                (n, edge) for n, edge in ends if n in marks and marks[n].last_id >= edge
            ],
            "without_tagged_in": [(tag, spoken_only) for tag in (CALL, "tool") if spoken_only],
            "span": part.period != ALWAYS and (float(part.period.start), float(part.period.end)),
        }
        return {name: value for name, value in among.items() if value}

    def _candidates(self, columns: list[list[Any]], masks: list[int]) -> list[Candidate]:
        ids, sessions, turns, times, lengths, likenesses = columns
        names = map(self._reader.names.__getitem__, sessions)
        return list(map(Candidate, ids, names, turns, times, lengths, masks, likenesses))
