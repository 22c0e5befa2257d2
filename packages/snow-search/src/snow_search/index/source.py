"""Candidates from the index and from the messages that it has not yet taken in."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal

from tantivy import FieldType, Occur, Query
from tantivy import Order as Direction

from ..history.candidates import Candidate, Slice, weigh
from ..history.values import ALWAYS, SPOKEN, Order, Span
from ..history.view import View
from ..text import Term, fold
from ..text.stems import stem
from . import spelling
from .reader import Reader, Unindexed
from .schema import (
    CRON,
    ID_SHIFT,
    KEYS,
    LENGTH_STEP,
    LENGTHS,
    PLACE,
    SCHEMA,
    SESSION,
    TIME,
    TURN_SHIFT,
    TURNS,
    integers,
    tagged,
)

_FLOAT_BITS = 24
_FEW_SESSIONS = 100
Clause = tuple[Occur, Query]


class IndexSource:
    engine: Literal["index"] = "index"

    def __init__(self, reader: Reader, view: View, roles: Collection[str]) -> None:
        self._reader, self._view, self._roles = reader, view, roles
        self._searcher = reader.snapshot.searcher
        self._tail = [
            entry
            for entry in reader.tail
            if entry.role in roles
            and view.shows(entry.session)
            and entry.id < view.asking_turn.get(entry.session, math.inf)
        ]
        self._lines = [entry.line for entry in self._tail]
        self._holders: dict[Term, list[int]] = {}
        self._restrictions = self._restrict()

    def frequencies(self, terms: Sequence[Term]) -> tuple[int, list[int]]:
        counts = [self._frequency(term) + len(self._in_tail(term)) for term in terms]
        return self._reader.snapshot.messages + len(self._tail), counts

    def _frequency(self, term: Term) -> int:
        if len(term.keys) == 1 and term.kind != "prefix":
            return self._searcher.doc_freq(KEYS, term.keys[0])
        return _count(self._searcher.search(_query(term), 1))

    def holding_all(
        self, terms: Sequence[Term], part: Slice, order: Order, limit: int
    ) -> tuple[int, list[Candidate]]:
        filters = self._filters(part)
        query = _all_of(terms, filters)
        if order != "relevance":
            direction = Direction.Desc if order == "newest" else Direction.Asc
            result = self._searcher.search(query, limit, True, TIME, 0, direction)
            count = _count(result)
        elif (
            len(terms) == len(terms[0].keys) == 1
            and terms[0].kind != "prefix"
            and not (filters or self._reader.snapshot.has_deletions)
        ):
            # Without a count to make, Tantivy skips the blocks that cannot win.
            result, count = self._searcher.search(query, limit, False), self._frequency(terms[0])
        else:
            result = self._searcher.search(query, limit)
            count = _count(result)
        hits = result.hits
        recent = self._recent(terms, part)
        found = self._candidates(hits, [-1] * len(hits))
        return count + len(recent), found + [Candidate(*entry[:5], -1) for entry in recent]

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
        scored = [
            (Occur.Should, Query.const_score_query(_query(term, "basic"), score))
            for term, score in zip(terms, scores, strict=True)
        ]
        query = Query.boolean_query(scored)
        if filters := self._filters(part):
            query = Query.boolean_query([(Occur.Must, query), *filters])
        hits = self._searcher.search(query, limit, False).hits
        found = self._candidates(hits, [int(score) & (1 << bits) - 1 for score, _ in hits])
        masks: dict[Unindexed, int] = {}
        for bit, term in enumerate(terms):
            for entry in self._recent([term], part):
                masks[entry] = masks.get(entry, 0) | 1 << bit
        recent = [Candidate(*entry[:5], mask) for entry, mask in masks.items()]
        return found + sorted(recent, key=lambda c: -weigh(c.mask, weights))[:limit]

    def in_turn(self, candidates: Collection[Candidate]) -> Iterable[Candidate]:
        return candidates

    def sessions_holding(
        self, terms: Sequence[Term], span: Span, among: Collection[str]
    ) -> set[str]:
        query = _all_of(terms, [*self._filters(Slice(span)), _only(self._in_sessions(among))])
        grouping = {"field": SESSION, "size": len(among), "segment_size": len(among)}
        groups = self._searcher.aggregate(query, {"by": {"terms": grouping}})["by"]["buckets"]
        recent = {entry.session for entry in self._recent(terms, Slice(span))}
        return {self._reader.names[int(group["key"])] for group in groups} | recent

    def timestamps(self, terms: Sequence[Term], span: Span) -> list[float]:
        query = _all_of(terms, self._filters(Slice(span)))
        count = _count(self._searcher.search(query, 1))
        hits = self._searcher.search(query, count + 1, False, TIME).hits
        return [at for at, _ in hits] + [e.timestamp for e in self._recent(terms, Slice(span))]

    def near_spellings(self, word: Term) -> list[Term]:
        typed, key = fold(word.text), word.keys[0]
        if not (typed.isalpha() and spelling.SHORTEST <= len(typed) <= spelling.LONGEST):
            return []
        recent = {key for line in self._lines for key in line.split()}
        guesses = {stem(guess): guess for guess in spelling.one_slip_from(typed)}
        guesses.pop(key, None)
        holders = {k: n for k in guesses if (n := self._searcher.doc_freq(KEYS, k) + (k in recent))}
        keys = sorted(holders, key=lambda k: -holders[k])
        if not keys and len(typed) >= spelling.SHORTEST_WITH_TWO_SLIPS:
            alike = {k for k, _ in self._searcher.terms_with_prefix(KEYS, key[:3])}
            keys = spelling.closest(
                typed, key, (alike | {k for k in recent if k[:3] == key[:3]}) - {key}
            )
        return [Term(guesses.get(k, k), (k,)) for k in keys]

    def _restrict(self) -> list[Clause]:
        reader, view = self._reader, self._view
        clauses = [_only(tagged(role)) for role in self._roles if set(self._roles) != SPOKEN]
        if reader.masked:
            clauses.append(
                (Occur.MustNot, Query.term_set_query(SCHEMA, SESSION, list(reader.masked)))
            )
        if view.permitted is not None:
            clauses.append(_only(self._in_sessions(view.permitted)))
        for session, edge in view.asking_turn.items():
            mark = reader.snapshot.marks.get(reader.numbers.get(session, 0))
            if mark and mark.last_id >= edge:
                since = Query.range_query(SCHEMA, PLACE, FieldType.Unsigned, edge << ID_SHIFT, None)
                clauses.append((Occur.MustNot, self._in_sessions([session]).and_must_match(since)))
        return clauses

    def _filters(self, part: Slice) -> list[Clause]:
        clauses = list(self._restrictions)
        if part.cron is not None:
            clauses.append(_only(tagged(CRON)) if part.cron else (Occur.MustNot, tagged(CRON)))
        if part.sessions is not None:
            clauses.append(_only(self._in_sessions(part.sessions)))
        if part.span != ALWAYS:
            start, end = map(float, part.span)
            clauses.append(
                _only(Query.range_query(SCHEMA, TIME, FieldType.Float, start, end, True, False))
            )
        return clauses

    def _in_sessions(self, names: Collection[str]) -> Query:
        numbers = [self._reader.numbers[name] for name in names]
        if len(numbers) > _FEW_SESSIONS:
            return Query.term_set_query(SCHEMA, SESSION, numbers)
        each = [Query.term_query(SCHEMA, SESSION, number, "basic") for number in numbers]
        return Query.boolean_query([(Occur.Should, query) for query in each])

    def _recent(self, terms: Sequence[Term], part: Slice) -> list[Unindexed]:
        """The unindexed messages that hold every term."""
        positions = set(self._in_tail(terms[0]))
        for term in terms[1:]:
            if positions:  # a pasted page has thousands of terms
                positions.intersection_update(self._in_tail(term))
        return [
            entry
            for entry in map(self._tail.__getitem__, sorted(positions))
            if part.span.holds(entry.timestamp)
            and part.cron in (None, entry.session in self._view.catalog.cron)
            and (part.sessions is None or entry.session in part.sessions)
        ]

    def _in_tail(self, term: Term) -> list[int]:
        if term not in self._holders:
            self._holders[term] = term.holders_among(self._lines)
        return self._holders[term]

    def _candidates(self, hits: list[tuple[Any, Any]], masks: list[int]) -> list[Candidate]:
        searcher, names = self._searcher, self._reader.names
        found = [address for _, address in hits]
        times: list[Any] = searcher.fast_field_values(TIME, found)
        columns = (
            integers(searcher, PLACE, found),
            integers(searcher, SESSION, found),
            times,
            masks,
        )
        return [
            Candidate(
                p >> ID_SHIFT,
                names[session],
                p >> TURN_SHIFT & TURNS,
                at,
                (p & LENGTHS) * LENGTH_STEP,
                mask,
            )
            for p, session, at, mask in zip(*columns, strict=True)
        ]


def _count(result: Any) -> int:
    return int(result.count)


def _only(query: Query) -> Clause:
    """A condition that adds nothing to the score."""
    return Occur.Must, Query.const_score_query(query, 0.0)


def _all_of(terms: Sequence[Term], filters: list[Clause]) -> Query:
    clauses = [*((Occur.Must, _query(term)) for term in terms), *filters]
    return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)


def _query(term: Term, detail: str = "freq") -> Query:
    if term.kind == "prefix":
        return Query.regex_query(SCHEMA, KEYS, f"{re.escape(term.keys[0])}.*|{stem(term.keys[0])}")
    if len(term.keys) > 1 and term.kind != "form":
        return Query.phrase_query(SCHEMA, KEYS, list(term.keys))
    keys = [Query.term_query(SCHEMA, KEYS, key, detail) for key in term.keys]
    return keys[0].and_must_match(*keys[1:]) if keys[1:] else keys[0]
