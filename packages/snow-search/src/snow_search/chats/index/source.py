"""Candidates from the index and from the messages that it has not yet taken in."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from hermes_search_core import Term, fold, stem

from ...types import ALWAYS, SPOKEN, Order, Period
from ..candidates import Candidate, Slice, weigh
from ..hermes.view import View
from . import spelling
from .reader import Reader, Unindexed
from .remote import SEARCHER

CRON = "cron"
_FLOAT_BITS = 24


class IndexSource:
    engine: Literal["index"] = "index"

    def __init__(self, reader: Reader, view: View, roles: Collection[str]) -> None:
        self._reader, self._view, self._roles = reader, view, roles
        self._tail = [
            entry
            for entry in reader.tail
            if entry.role in roles
            and view.shows(entry.session)
            and entry.id < view.asking_turn.get(entry.session, math.inf)
        ]
        self._lines = [entry.line for entry in self._tail]
        self._holders: dict[Term, list[int]] = {}
        self._frequencies: dict[Term, int] = {}

    def _ask(self, method: str, *arguments: object) -> Any:
        return SEARCHER.ask(self._reader.snapshot.name, method, *arguments)

    def frequencies(self, terms: Sequence[Term]) -> tuple[int, list[int]]:
        indexed = self._ask("frequencies", _plain(terms)) if terms else []
        self._frequencies.update(zip(terms, indexed, strict=True))
        counts = [self._frequencies[term] + len(self._in_tail(term)) for term in terms]
        return self._reader.snapshot.messages + len(self._tail), counts

    def holding_all(
        self, terms: Sequence[Term], part: Slice, order: Order, limit: int
    ) -> tuple[int, list[Candidate]]:
        among = self._filter(part)
        is_whole = len(terms) == 1 and not (among or self._reader.snapshot.has_deletions)
        known = self._frequencies.get(terms[0]) if is_whole else None
        count, columns = self._ask("holding_all", _plain(terms), among, order, limit, known is None)
        recent = [_candidate(entry, -1) for entry in self._recent(terms, part)]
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
        sums, columns = self._ask("holding_most", _plain(terms), scores, self._filter(part), limit)
        found = self._candidates(columns, [int(score) & (1 << bits) - 1 for score in sums])
        masks: dict[Unindexed, int] = {}
        for bit, term in enumerate(terms):
            for entry in self._recent([term], part):
                masks[entry] = masks.get(entry, 0) | 1 << bit
        recent = [_candidate(entry, mask) for entry, mask in masks.items()]
        return found + sorted(recent, key=lambda c: -weigh(c.mask, weights))[:limit]

    def in_turn(self, candidates: Collection[Candidate]) -> Iterable[Candidate]:
        return candidates

    def sessions_holding(
        self, terms: Sequence[Term], period: Period, among: Collection[str]
    ) -> set[str]:
        part = Slice(period, sessions=among)
        numbers = self._ask("sessions_holding", _plain(terms), self._filter(part), len(among))
        recent = {entry.session for entry in self._recent(terms, part)}
        return {self._reader.names[number] for number in numbers} | recent

    def timestamps(self, terms: Sequence[Term], period: Period) -> list[float]:
        indexed: list[float] = self._ask("timestamps", _plain(terms), self._filter(Slice(period)))
        return indexed + [entry.timestamp for entry in self._recent(terms, Slice(period))]

    def near_spellings(self, word: Term) -> list[Term]:
        typed, key = fold(word.text), word.keys[0]
        if not (typed.isalpha() and spelling.SHORTEST <= len(typed) <= spelling.LONGEST):
            return []
        recent = {key for line in self._lines for key in line.split()}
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
        tags = [list(self._roles)] if set(self._roles) != SPOKEN else []
        groups = (names for names in (view.permitted, part.sessions) if names is not None)
        ends = ((reader.numbers.get(name, 0), edge) for name, edge in view.asking_turn.items())
        marks = reader.snapshot.marks
        among = {
            "tags": tags + [[CRON]] * (part.cron is True),
            "without_tags": [CRON] * (part.cron is False),
            "sessions": [[reader.numbers[name] for name in names] for names in groups],
            "without_sessions": list(reader.masked),
            "without_ends": [
                (n, edge) for n, edge in ends if n in marks and marks[n].last_id >= edge
            ],
            "span": part.period != ALWAYS and (float(part.period.start), float(part.period.end)),
        }
        return {name: value for name, value in among.items() if value}

    def _recent(self, terms: Sequence[Term], part: Slice) -> list[Unindexed]:
        """The unindexed messages that hold every term."""
        positions = set(self._in_tail(terms[0]))
        for term in terms[1:]:
            if positions:  # a pasted page has thousands of terms
                positions.intersection_update(self._in_tail(term))
        return [
            entry
            for entry in map(self._tail.__getitem__, sorted(positions))
            if part.period.holds(entry.timestamp)
            and part.cron in (None, entry.session in self._view.conversations.cron)
            and (part.sessions is None or entry.session in part.sessions)
        ]

    def _in_tail(self, term: Term) -> list[int]:
        if term not in self._holders:
            self._holders[term] = term.holders_among(self._lines)
        return self._holders[term]

    def _candidates(self, columns: list[list[Any]], masks: list[int]) -> list[Candidate]:
        ids, sessions, turns, times, lengths = columns
        names = map(self._reader.names.__getitem__, sessions)
        return list(map(Candidate, ids, names, turns, times, lengths, masks))


def _candidate(entry: Unindexed, mask: int) -> Candidate:
    return Candidate(entry.id, entry.session, entry.turn, entry.timestamp, entry.length, mask)


def _plain(terms: Sequence[Term]) -> list[tuple[str, tuple[str, ...]]]:
    return [
        ("prefix", (term.keys[0], stem(term.keys[0])))
        if term.kind == "prefix"
        else ("any", term.keys + term.variants)
        if term.variants
        else ("phrase" if term.keys[1:] and term.kind != "form" else "all", term.keys)
        for term in terms
    ]
