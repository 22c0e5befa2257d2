"""Full-text search over sources: English by stem, Chinese by pairs of characters."""

import math
import operator
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import unquote

from sqlite_utils import Database

from hermes_search_core import ArgumentError

MAX_QUERY_CHARS = 1_000

_UNSPACED = "\u3041-\u30fa\u30fc\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff"
_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\s{_UNSPACED}]+")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_POSSESSIVE = re.compile(r"['’]s\b")
_FILLER = re.compile(
    r"(?:a|an|the|of|in|on|at|to|for|from|by|with|about|and|or|that|this|it|i|we|you|me|my|is|are"
    r"|was|were|be|do|does|did|which|what|where|when|who|how|why|said|say|says|mentioned)\W*"
)
_ASKING = re.compile(
    r"\b(?:which|what) (?:page|site|article|source)\b|\blast (?:week|month|year)\b"
)
_CHINESE_FILLER = re.compile(
    "哪[个個一篇]+(?:网页|網頁|页面|文章)?|上[个個]月|什[么麼]|[关關][于於]|提到|[的了吗嗎呢]"
)
_MAX_TERMS = 16
# Scoring is the cost of a search, so more matches than this go by title, then by age.
_MAX_RANKED = 1_000


def add(db: Database, record: int) -> None:
    db.conn.executemany(
        "INSERT INTO sources_fts (rowid, title, snippet, url, queries) VALUES (?, ?, ?, ?, ?)",
        _entries(db, record),
    )


def remove(db: Database, record: int) -> None:
    db.conn.executemany(
        "INSERT INTO sources_fts (sources_fts, rowid, title, snippet, url, queries) "
        "VALUES ('delete', ?, ?, ?, ?, ?)",
        _entries(db, record),
    )


def purge(db: Database) -> None:
    """Until the index is merged, the words of a removed source stay in the file."""
    db.execute("INSERT INTO sources_fts (sources_fts) VALUES ('optimize')")


def rebuild(db: Database) -> None:
    db.execute("INSERT INTO sources_fts (sources_fts) VALUES ('delete-all')")
    for (record,) in db.execute("SELECT number FROM records").fetchall():
        add(db, record)


def find(db: Database, query: str) -> list[int]:
    """The numbers of the sources that match, best first."""
    if len(query) > MAX_QUERY_CHARS:
        raise ArgumentError(f"A search may have at most {MAX_QUERY_CHARS:,} characters.")
    query = unicodedata.normalize("NFKC", query).lower()
    phrases = [_phrase(text) for text in _QUOTED.findall(query) if _has_letters(text)]
    words = _words(_QUOTED.sub(" ", query))
    terms = [*phrases, *map(_phrase, words)][:_MAX_TERMS]
    if not terms:
        return []
    found = _with_all(db, terms)
    if not found and words and len(words[-1]) > 2 and words[-1].isascii():
        found = _with_all(db, [*terms[:-1], terms[-1].rstrip("*") + "*"])  # still being typed
    if found or phrases:
        return found
    parts = (part for word in _words(_CHINESE_FILLER.sub(" ", query)) for part in _parts(word))
    return _with_most(db, list(dict.fromkeys(map(_phrase, parts)))[:_MAX_TERMS])


def _entries(db: Database, record: int) -> Iterator[tuple[int | str, ...]]:
    # The index keeps no text, so removing needs the very words that were added:
    # any change to what this yields takes a migration that rebuilds the index.
    query = "SELECT number, title, snippet, url, queries FROM sources WHERE record = ?"
    for number, title, snippet, url, queries in db.execute(query, [record]).fetchall():
        address = unquote(url.partition("://")[2])
        yield number, *map(_segmented, (title, snippet, address, queries))


def _segmented(text: str) -> str:
    """Each pair of a run, then its last character, so that every character starts a token."""
    if text.isascii():
        return text
    text = unicodedata.ucd_3_2_0.normalize("NFKC", text)  # the same on every Python
    return _RUN.sub(lambda run: f" {' '.join(_pairs(run[0]))} {run[0][-1]} ", text)


def _pairs(run: str) -> list[str]:
    return list(map(operator.add, run, run[1:]))


def _parts(word: str) -> list[str]:
    return _pairs(word) if _RUN.fullmatch(word) else [word]


def _has_letters(text: str) -> bool:
    return any(map(str.isalnum, text))


def _words(query: str) -> list[str]:
    query = re.sub(r"https?://(?:www\.)?", "", _POSSESSIVE.sub("", query))
    telling = [w for w in _WORD.findall(_ASKING.sub(" ", query)) if not _FILLER.fullmatch(w)]
    return [*filter(_has_letters, telling)] or [*filter(_has_letters, _WORD.findall(query))]


def _phrase(text: str) -> str:
    """`text` as one FTS5 phrase, in which nothing is an operator."""
    tokens = _segmented(text).replace('"', " ").replace("\0", " ").split()
    ends_in_run = _RUN.fullmatch(tokens[-1]) is not None
    if ends_in_run and _RUN.fullmatch(text.rstrip()[-2:]) and len(tokens) > 1:
        return f'"{" ".join(tokens[:-1])}"'  # the run may go on in the source
    return f'"{" ".join(tokens)}"' + ("*" if ends_in_run else "")


def _with_all(db: Database, terms: list[str]) -> list[int]:
    expression = " AND ".join(terms)
    newest = _newest(db, expression)
    if len(newest) == _MAX_RANKED:
        return list(dict.fromkeys(_newest(db, f"title: ({expression})") + newest))
    query = (
        "SELECT rowid FROM sources_fts WHERE sources_fts MATCH ? "
        "ORDER BY bm25(sources_fts, 5, 2, 1, 1), rowid DESC"
    )
    return [number for (number,) in db.execute(query, [expression])] if newest else []


def _with_most(db: Database, terms: list[str]) -> list[int]:
    """For a question or a half-remembered phrase: two terms or more, the rarer the better."""
    matches = {term: _newest(db, term) for term in terms}
    rare = " OR ".join(term for term in terms if 0 < len(matches[term]) < _MAX_RANKED)
    weights: dict[int, list[float]] = defaultdict(list)
    for term, numbers in matches.items():
        weight = math.log(1 + _MAX_RANKED / (1 + len(numbers)))
        if rare and len(numbers) == _MAX_RANKED:
            numbers = _newest(db, f"{term} AND ({rare})")
        for number in numbers:
            weights[number].append(weight)
    enough = [n for n, found in weights.items() if len(found) >= min(2, len(terms))]
    return sorted(enough, key=lambda number: (sum(weights[number]), number), reverse=True)


def _newest(db: Database, expression: str) -> list[int]:
    query = "SELECT rowid FROM sources_fts WHERE sources_fts MATCH ? ORDER BY rowid DESC LIMIT ?"
    return [number for (number,) in db.execute(query, [expression, _MAX_RANKED])]
