"""Tantivy's side of a search, in a process of its own. It imports next to nothing else.

Tantivy maps its files into memory, and a mapped file that is cut short, as by `cp` over it, kills
the process that reads it. That must not be Hermes. Requests and answers are plain values.
"""

import marshal
import os
import re
import sys
import threading
import time
from typing import Any

from tantivy import FieldType, Occur, Order, Query, Searcher

from .errors import DamagedIndexError, IndexUnavailableError, tantivy_faults
from .schema import (
    ID,
    KEYS,
    LENGTH,
    LIKENESS,
    SCHEMA,
    SESSION,
    TIME,
    TURN,
    open_index,
    read_marks,
    tagged,
)

_FEW_SESSIONS = 100
_ORDERS = {"newest": Order.Desc, "oldest": Order.Asc}

Term = tuple[str, tuple[str, ...]]
"""How its keys are matched (`all`, `any`, `phrase` or `prefix`), and the keys."""
Filter = dict[str, Any]
Clause = tuple[Occur, Query]


class Commit:
    """One commit of an index. Each public method is a request."""

    def __init__(self, folder: str, stamp: tuple[int, int]) -> None:
        self._searcher: Searcher = open_index(folder).searcher()
        status = os.stat(f"{folder}/meta.json")  # noqa: PTH116
        if stamp != (status.st_size, status.st_mtime_ns):
            raise IndexUnavailableError("it was written to meanwhile")
        self.used_at = 0.0

    def marks(self) -> object:
        return read_marks(self._searcher)

    def frequencies(self, terms: list[Term]) -> list[int]:
        return [
            self._searcher.doc_freq(KEYS, keys[0])
            if kind == "all" and len(keys) == 1
            else self._count(_query((kind, keys)))
            for kind, keys in terms
        ]

    def count(self, terms: list[Term], among: Filter) -> int:
        return self._count(_all_of(terms, among))

    def holding_all(
        self, terms: list[Term], among: Filter, order: str, limit: int, counts: bool
    ) -> tuple[int, list[Any]]:
        """Without a count to make, Tantivy skips the blocks that cannot win."""
        query = _all_of(terms, among)
        if order in _ORDERS:
            found: Any = self._searcher.search(query, limit, counts, TIME, 0, _ORDERS[order])
        else:
            found = self._searcher.search(query, limit, counts)
        return found.count or 0, self._columns(found.hits)

    def holding_most(
        self, terms: list[Term], scores: list[int], among: Filter, limit: int
    ) -> tuple[list[float], list[Any]]:
        """The messages whose terms' scores add up to most, and those sums."""
        scored = [
            (Occur.Should, Query.const_score_query(_query(term, "basic"), score))
            for term, score in zip(terms, scores, strict=True)
        ]
        query = Query.boolean_query(scored)
        if filters := _filters(among):
            query = Query.boolean_query([(Occur.Must, query), *filters])
        hits = self._searcher.search(query, limit, False).hits
        return [score for score, _ in hits], self._columns(hits)

    def sessions_holding(self, terms: list[Term], among: Filter, most: int) -> list[int]:
        grouping = {"field": SESSION, "size": most, "segment_size": most}
        groups = self._searcher.aggregate(_all_of(terms, among), {"by": {"terms": grouping}})
        return [int(group["key"]) for group in groups["by"]["buckets"]]

    def timestamps(self, terms: list[Term], among: Filter) -> list[float]:
        query = _all_of(terms, among)
        hits = self._searcher.search(query, self._count(query) + 1, False, TIME).hits
        return [at for at, _ in hits]

    def keys_beginning(self, start: str) -> list[str]:
        return [key for key, _ in self._searcher.terms_with_prefix(KEYS, start)]

    def _count(self, query: Query) -> int:
        found: Any = self._searcher.search(query, 1)
        return int(found.count)

    def _columns(self, hits: list[Any]) -> list[Any]:
        found = [address for _, address in hits]
        fields = (ID, SESSION, TURN, TIME, LENGTH, LIKENESS)
        return [self._searcher.fast_field_values(field, found) for field in fields]


def _only(query: Query) -> Clause:
    """A condition that adds nothing to the score."""
    return Occur.Must, Query.const_score_query(query, 0.0)


def _filters(among: Filter) -> list[Clause]:
    clauses = [_only(_any_of([tagged(tag) for tag in tags])) for tags in among.get("tags", ())]
    clauses += [(Occur.MustNot, tagged(tag)) for tag in among.get("without_tags", ())]
    clauses += [_only(_in_sessions(numbers)) for numbers in among.get("sessions", ())]
    if masked := among.get("without_sessions"):
        clauses.append((Occur.MustNot, _in_sessions(masked)))
    for session, edge in among.get("without_ends", ()):
        since = Query.range_query(SCHEMA, ID, FieldType.Unsigned, edge, None)
        clauses.append((Occur.MustNot, _in_sessions([session]).and_must_match(since)))
    for tag, sessions in among.get("without_tagged_in", ()):
        clauses.append((Occur.MustNot, _in_sessions(sessions).and_must_match(tagged(tag))))
    if span := among.get("span"):
        start, end = span
        clauses.append(
            _only(Query.range_query(SCHEMA, TIME, FieldType.Float, start, end, True, False))
        )
    return clauses


def _in_sessions(numbers: list[int]) -> Query:
    if len(numbers) > _FEW_SESSIONS:
        return Query.term_set_query(SCHEMA, SESSION, numbers)
    return _any_of([Query.term_query(SCHEMA, SESSION, number, "basic") for number in numbers])


def _any_of(queries: list[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _all_of(terms: list[Term], among: Filter) -> Query:
    clauses = [*((Occur.Must, _query(term)) for term in terms), *_filters(among)]
    return clauses[0][1] if len(clauses) == 1 else Query.boolean_query(clauses)


def _query(term: Term, detail: str = "freq") -> Query:
    kind, keys = term
    if kind == "prefix":
        return Query.regex_query(SCHEMA, KEYS, f"{re.escape(keys[0])}.*|{re.escape(keys[1])}")
    if kind == "phrase":
        return Query.phrase_query(SCHEMA, KEYS, list(keys))
    if kind == "any":
        return _any_of([Query.term_query(SCHEMA, KEYS, key, detail) for key in keys])
    first, *rest = (Query.term_query(SCHEMA, KEYS, key, detail) for key in keys)
    return first.and_must_match(*rest) if rest else first


def main(idle_seconds: float) -> None:
    commits: dict[tuple[str, tuple[int, int]], Commit] = {}

    def close_idle_commits() -> None:
        while True:
            time.sleep(idle_seconds / 4)
            idle_since = time.monotonic() - idle_seconds
            for name in [name for name, c in commits.copy().items() if c.used_at < idle_since]:
                commits.pop(name, None)

    def answer(name: Any, method: str, arguments: Any) -> Any:
        if method == "close":
            return commits.pop(name, None) is not None
        commit = commits.get(name) or Commit(*name)
        commit.used_at, commits[name] = time.monotonic(), commit
        return getattr(commit, method)(*arguments)

    threading.Thread(target=close_idle_commits, daemon=True).start()
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    while size := int.from_bytes(requests.read(4)):
        try:
            with tantivy_faults():
                reply = ("", answer(*marshal.loads(requests.read(size))))
        except (IndexUnavailableError, OSError) as error:
            reply = ("damaged" if isinstance(error, DamagedIndexError) else "busy", str(error))
        encoded = marshal.dumps(reply)
        answers.write(len(encoded).to_bytes(4) + encoded)
        answers.flush()
