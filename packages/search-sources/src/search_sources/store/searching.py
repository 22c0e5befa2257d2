"""Find the sources that a few words, or a half-remembered question, describe."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlite_utils import Database

from hermes_search_core import Query, Term, fold, parse_query, stem, word_forms

from .fulltext import SHORTEST_SITE_PART, SITE_MARK
from .scope import EVERYTHING, Scope

_SCHEME = re.compile(r"https?://(?:www\.)?", re.I)
# Every source is a page, so "sourdough article" asks only for sourdough.
_NAMES_FOR_A_PAGE = frozenset(
    term.keys
    for term in parse_query("page site website article source link 网页 网站 页面 文章").terms
)
_MAX_TERMS = 16
_LONGEST_ENDING = 7
# Scoring is the cost of a search, so more matches than this go by title, then by age.
_MAX_RANKED = 1_000
_MAX_LISTED = 10_000
_LEAST_SHARE_OF_BEST = 0.5
_CHARACTER_WEIGHT = 0.3
_WITHIN = """AND EXISTS (
    SELECT 1 FROM sources CROSS JOIN records ON records.number = record
    WHERE sources.number = source_words.rowid AND {}
)"""


def read_query(text: str) -> Query:
    text = _SCHEME.sub("", text)
    return parse_query(text) or parse_query(text, keep_stop_words=True)


def has_topic(text: str) -> bool:
    """False for what a date leaves of "the pages from yesterday"."""
    return any(word.keys not in _NAMES_FOR_A_PAGE for word in parse_query(text).words)


def all_sources(db: Database, scope: Scope) -> Iterator[int]:
    """Those of the newest turn first."""
    condition, values = scope.condition()
    query = (
        f"SELECT sources.number FROM records JOIN sources ON records.number = record "
        f"WHERE {condition} ORDER BY created DESC, record DESC, sources.number LIMIT ?"
    )
    return (number for (number,) in db.execute(query, [*values, _MAX_LISTED]).fetchall())


class Search:
    def __init__(self, db: Database, query: Query, scope: Scope = EVERYTHING) -> None:
        self._db = db
        self._scope = scope
        self._query = query
        self._quoted = [_quotation(term) for term in query.exact if term.kind == "phrase"]

    def with_every_word(self) -> list[int]:
        words = self._query.words[:_MAX_TERMS]
        return self._with_all([_as_typed(word) for word in words]) if words else []

    def sources(self) -> Iterator[int]:
        """Their numbers, best first. A looser reading is tried only when more are wanted."""
        words = self._query.words[:_MAX_TERMS]
        if not words:
            return
        found = self.with_every_word()
        yield from found
        topic = [word for word in words if word.keys not in _NAMES_FOR_A_PAGE] or list(words)
        clauses = [self._also_in_site(word) for word in topic]
        if clauses != [_as_typed(word) for word in words]:
            more = self._with_all(clauses)
            yield from more
            found += more
        if not found and (unfinished := _as_unfinished(topic[-1])):
            found = self._with_all([*clauses[:-1], unfinished])
            yield from found
        if not found and not self._quoted:
            yield from self._with_most()

    def _also_in_site(self, word: Term) -> str:
        typed = fold(word.text)
        if word.kind == "word" and len(typed) >= SHORTEST_SITE_PART:
            in_site = _phrase([SITE_MARK + typed]) + "*"
            if self._newest(in_site, limit=1):
                return f"({_as_typed(word)} OR {in_site})"
        return _as_typed(word)

    def _with_all(self, clauses: list[str]) -> list[int]:
        expression = " AND ".join([*self._quoted, *clauses])
        newest = self._newest(expression)
        if len(newest) == _MAX_RANKED:
            return list(dict.fromkeys(self._newest(f"title: ({expression})") + newest))
        order = "bm25(source_words, 5, 2, 1, 1), rowid DESC"
        return self._matches(expression, order, _MAX_RANKED) if newest else []

    def _with_most(self) -> list[int]:
        """Sources with two of the terms or more, the rarer the better.

        One is enough where the terms are pairs of characters, half of which are no words.
        """
        terms = [t for t in self._query.terms if not t.is_vague and t.keys not in _NAMES_FOR_A_PAGE]
        terms = terms[:_MAX_TERMS]
        matches = {clause: self._newest(clause) for clause in map(self._also_in_site, terms)}
        rare = " OR ".join(c for c, numbers in matches.items() if 0 < len(numbers) < _MAX_RANKED)
        weights: dict[int, list[float]] = defaultdict(list)
        for clause, numbers in matches.items():
            weight = _rarity(numbers)
            if rare and len(numbers) == _MAX_RANKED:
                numbers = self._newest(f"{clause} AND ({rare})")
            for number in numbers:
                weights[number].append(weight)
        has_pairs = any(word.kind == "run" and len(word.keys) > 1 for word in self._query.words)
        needed = 1 if has_pairs else min(2, len(terms))
        scores = {number: sum(found) for number, found in weights.items() if len(found) >= needed}
        least = max(scores.values(), default=0) * _LEAST_SHARE_OF_BEST
        scores = {number: score for number, score in scores.items() if score >= least}
        # A word of one character is in no pair: 猫 in 猫呕吐.
        alone = {
            c for t in terms if t.kind == "run" and not matches[_as_typed(t)] for c in t.keys[0]
        }
        for character in sorted(alone) if rare and len(scores) > 1 else ():
            for number in scores.keys() & self._newest(f"{_phrase([character])} AND ({rare})"):
                scores[number] += _CHARACTER_WEIGHT
        return sorted(scores, key=lambda number: (scores[number], number), reverse=True)

    def _newest(self, expression: str, limit: int = _MAX_RANKED) -> list[int]:
        return self._matches(expression, "rowid DESC", limit)

    def _matches(self, expression: str, order: str, limit: int) -> list[int]:
        condition, values = self._scope.condition()
        within = _WITHIN.format(condition) if values else ""
        query = (
            f"SELECT rowid FROM source_words WHERE source_words MATCH ? {within} "
            f"ORDER BY {order} LIMIT ?"
        )
        return [number for (number,) in self._db.execute(query, [expression, *values, limit])]


def _rarity(holders: list[int]) -> float:
    return math.log(1 + _MAX_RANKED / (1 + len(holders)))


def _phrase(keys: Sequence[str]) -> str:
    """One FTS5 phrase, in which nothing is an operator."""
    return '"' + " ".join(keys).replace('"', " ") + '"'


def _as_typed(term: Term) -> str:
    return _as_beginning(term.keys[0]) if term.kind == "prefix" else _phrase(term.keys)


def _as_unfinished(word: Term) -> str:
    return _as_beginning(fold(word.text)) if word.kind == "word" and len(word.text) > 2 else ""


def _as_beginning(typed: str) -> str:
    """A key can be shorter than what was typed of its word: "revivi" begins reviving, or reviv."""
    shorter = {stem(typed[:end]) for end in range(max(3, len(typed) - _LONGEST_ENDING), len(typed))}
    keys = [key for key in shorter if any(form.startswith(typed) for form in word_forms(key))]
    return "(" + " OR ".join([_phrase([typed]) + "*", *(_phrase([key]) for key in keys)]) + ")"


def _quotation(term: Term) -> str:
    """A lone Chinese character at its edge belongs to a pair in the source, so it is left out."""
    is_lone = [len(key) == 1 and not key.isascii() and key.isalpha() for key in term.keys]
    return _phrase(term.keys[int(is_lone[0]) : len(term.keys) - is_lone[-1]] or term.keys)
