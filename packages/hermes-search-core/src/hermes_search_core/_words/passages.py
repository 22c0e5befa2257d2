"""Find where a query's terms stand in a text, and cut out the best part."""

import re
from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from heapq import merge

from .folding import fold, offsets_in
from .stems import beginnings, stem
from .terms import Query, Term
from .tokens import WORD, identifier_parts_in, key_line

_WORD = re.compile(WORD)
_LONGEST_WORD = 256
_MOST_TRIES = 2_000
_SNAP = 24

Span = tuple[int, int]


def term_spans(text: str, query: Query, reach: int | None = None) -> list[Span]:
    """The matches in `text`, in order, with touching ones joined.

    Those that begin more than `reach` characters after the first may be left out.
    """
    finder, spans = _Finder(text), []
    for term in _marked(query):
        for needle in filter(finder.folded.__contains__, needles(term)):
            for first, last in finder.places(term, needle):
                spans.append(finder.span(first, last))
                if reach is not None and first + reach < finder.latest:
                    finder.latest = first + reach
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def passage(text: str, query: Query | None, width: int) -> str:
    """At most `width` characters of `text`, verbatim, around the most different terms."""
    if len(text) <= width:
        return text
    first, last = _densest(_Finder(text), _marked(query), width) if query else (0, 0)
    start = max(0, min(first - max(width - (last - first), 0) // 3, len(text) - width))
    end = start + width
    if start and (space := text.find(" ", start - 1, min(start + _SNAP, first))) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(end - _SNAP, last), end + 1)) > start:
        end = space
    return text[start:end]


def terms_in(text: str, terms: Sequence[Term]) -> list[Term]:
    """Those that the text holds. Looking for each is much faster than finding all its keys."""
    finder, line, held = _Finder(text), "", []
    for term in terms:
        is_sought = term.kind in ("word", "run")
        is_held = is_sought and finder.finds(term)
        if not is_held and (finder.has_given_up or not is_sought):
            is_held = term.is_in(line := line or key_line(text))
        if is_held:
            held.append(term)
    return held


def _marked(query: Query) -> tuple[Term, ...]:
    return (*query.exact, *query.main_terms, *query.loose)


def _densest(finder: "_Finder", terms: Sequence[Term], width: int) -> Span:
    """The first stretch that holds the most terms. It skips whatever lies too far from the rest."""
    rests = list(filter(None, map(finder.all_places, terms)))
    ahead = sorted([(*place, n) for n, rest in enumerate(rests) if (place := next(rest, None))])
    best = ahead[:1]
    while ahead[len(best) :] or (best[1:] and ahead == best):
        size = len(best)
        if ahead[size:]:
            start, end = finder.span(ahead[0][0], ahead[size][1])
            if end - start <= width:
                best = ahead[: size + 1]
                continue
        # The best stretch's first term may recur within it, which makes it shorter.
        may_shrink = size > 1 and ahead[:size] == best
        if not may_shrink:
            finder.earliest = ahead[size][1] - width
        number = ahead.pop(0)[2]
        if place := next(rests[number], None):
            insort(ahead, (*place, number))
        if may_shrink and ahead[size - 1 : size] == best[-1:]:
            best = ahead[:size]
    return finder.span(best[0][0], best[-1][1]) if best else (0, 0)


class _Finder:
    """Its places are those of the folded text. The bounds may be narrowed while it searches."""

    def __init__(self, text: str) -> None:
        self._text, self.folded = text, fold(text)
        self._origin: Callable[[int], int] | None = None
        self.earliest, self.latest = 0, len(self.folded)
        self.has_given_up = False

    def span(self, first: int, last: int) -> Span:
        """The same stretch of the text as it was written."""
        if len(self.folded) != len(self._text):
            origin = self._origin = self._origin or offsets_in(self._text)
            first, last = origin(first), origin(last)
        return first, last if last > first else first + 1

    def finds(self, term: Term) -> bool:
        for needle in needles(term):
            if needle in self.folded and next(self.places(term, needle), None):
                return True
        return False

    def all_places(self, term: Term) -> Iterator[Span] | None:
        each = [self.places(term, needle) for needle in needles(term) if needle in self.folded]
        return merge(*each) if each[1:] else each[0] if each else None

    def places(self, term: Term, needle: str) -> Iterator[Span]:
        folded, at = self.folded, 0
        is_word = term.kind in ("word", "prefix") or term.stands_for
        for _ in range(_MOST_TRIES):
            at = folded.find(needle, at if at > self.earliest else self.earliest)
            if not 0 <= at <= self.latest:
                return
            first, last = _whole_word(folded, at) if is_word else (at, at + len(needle))
            start, end = self.span(first, last)
            if not is_word or _is_form_of(term, folded[first:last], self._text[start:end]):
                yield first, last
            at = last if last > at else at + 1
        self.has_given_up = True


@lru_cache(maxsize=256)
def needles(term: Term) -> tuple[str, ...]:
    """A folded text that holds the term holds one of these."""
    if term.kind == "word":
        starts = list(beginnings(fold(term.text), term.keys[0]))
        for key in sorted(term.keys + term.variants, key=len) if term.variants else ():
            starts += [s for s in beginnings(key, key) if not s.startswith(tuple(starts))]
        return tuple(starts)
    return term.keys if term.stands_for else (fold(term.text),)


def _whole_word(folded: str, at: int) -> Span:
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
