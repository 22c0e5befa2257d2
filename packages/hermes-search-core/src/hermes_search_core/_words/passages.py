"""Find where a query's terms stand in a text, and cut out the best part."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .folding import fold, fold_with_offsets
from .stems import beginnings, stem
from .terms import Query, Term
from .tokens import WORD, identifier_parts_in, key_line

_WORD = re.compile(WORD)
_LONGEST_WORD = 256
_MOST_TRIES = 2_000
_SNAP = 24


def term_spans(text: str, query: Query, reach: int | None = None) -> list[tuple[int, int]]:
    """The matches in `text`, in order, with touching ones joined.

    Those that begin more than `reach` characters after the first may be left out.
    """
    joined: list[tuple[int, int]] = []
    for start, end, _ in _places(text, query, reach):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def passage(text: str, query: Query | None, width: int) -> str:
    """At most `width` characters of `text`, verbatim, around the most different terms."""
    if len(text) <= width:
        return text
    first = last = 0
    if query:
        is_lone = len(query.terms) == 1 and not (query.exact or query.loose)
        first, last = _densest(_places(text, query, 0 if is_lone else None), width)
    start = max(0, min(first - max(width - (last - first), 0) // 3, len(text) - width))
    end = start + width
    if start and (space := text.find(" ", start - 1, min(start + _SNAP, first))) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(end - _SNAP, last), end + 1)) > start:
        end = space
    return text[start:end]


def terms_in(text: str, terms: Sequence[Term]) -> list[Term]:
    """Those that the text holds. Looking for each is much faster than finding all its keys."""
    folded, line, held = fold(text), "", []
    for term in terms:
        tries = max(map(folded.count, needles(term)))
        # Past so many tries the search gives up, and a count must not.
        if term.kind in ("word", "run") and tries < _MOST_TRIES:
            is_held = tries > 0 and bool(_places(text, Query(terms=(term,)), 0))
        else:
            is_held = term.is_in(line := line or key_line(text))
        if is_held:
            held.append(term)
    return held


def _densest(places: list[tuple[int, int, int]], width: int) -> tuple[int, int]:
    best, window = 0, (0, 0)
    latest: dict[int, int] = {}
    for start, end, term in places:
        latest[term] = start
        if len(latest) > best:
            inside = [at for at in latest.values() if end - at <= width] or [start]
            if len(inside) > best:
                best, window = len(inside), (min(inside), end)
    return window


def _places(text: str, query: Query, reach: int | None) -> list[tuple[int, int, int]]:
    """The start, the end and the number of the term, for each match."""
    folded, offsets = fold_with_offsets(text)
    places, edge = [], len(folded)
    for number, term in enumerate((*query.exact, *query.main_terms, *query.loose)):
        for needle in needles(term):
            at, tries = folded.find(needle), _MOST_TRIES
            while 0 <= at <= edge and (tries := tries - 1):
                is_word = term.kind in ("word", "prefix") or term.stands_for
                first, last = _whole_word(folded, at) if is_word else (at, at + len(needle))
                start, end = offsets[first], offsets[last]
                if not is_word or _is_form_of(term, folded[first:last], text[start:end]):
                    places.append((start, end if end > start else start + 1, number))
                    if reach is not None and first + reach < edge:
                        edge = first + reach
                at = folded.find(needle, last if last > at else at + 1)
    places.sort()
    return places


@lru_cache(maxsize=256)
def needles(term: Term) -> tuple[str, ...]:
    """A folded text that holds the term holds one of these."""
    if term.kind == "word":
        starts = list(beginnings(fold(term.text), term.keys[0]))
        for key in sorted(term.keys + term.variants, key=len) if term.variants else ():
            starts += [s for s in beginnings(key, key) if not s.startswith(tuple(starts))]
        return tuple(starts)
    return term.keys if term.stands_for else (fold(term.text),)


def _whole_word(folded: str, at: int) -> tuple[int, int]:
    start, rest = at, _WORD.match(folded, at, at + _LONGEST_WORD)
    if at and folded[at - 1] != " ":
        before = _WORD.match(folded[max(at - _LONGEST_WORD, 0) : at][::-1])
        start -= before.end() if before else 0
    return start, rest.end() if rest else at


@lru_cache(maxsize=256)  # a word recurs in the hits of one search
def _is_form_of(term: Term, word: str, typed: str) -> bool:
    if term.kind == "prefix":
        return word.startswith(term.keys[0])
    keys = term.keys + term.variants
    return (
        word in keys
        or stem(word) in keys
        or any(part in keys for part in identifier_parts_in(typed))
    )
