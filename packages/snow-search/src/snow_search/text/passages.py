"""Find where a query's terms stand in a text, and cut out the best part."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from .folding import fold, fold_with_offsets
from .query import Query, Term
from .stems import beginnings, stem
from .tokens import identifier_parts

_MOST_PLACES = 200
_SNAP = 24


def spans(text: str, query: Query) -> list[tuple[int, int]]:
    """The matches in `text`, in order, with touching ones joined."""
    joined: list[tuple[int, int]] = []
    for start, end, _ in _places(text, query):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def passage(text: str, query: Query | None, width: int) -> str:
    """At most `width` characters of `text`, verbatim, around the most different terms."""
    if len(text) <= width:
        return text
    first, last = _densest(_places(text, query), width) if query else (0, 0)
    start = max(0, min(first - max(width - (last - first), 0) // 3, len(text) - width))
    end = start + width
    if start and (space := text.find(" ", start - 1, min(start + _SNAP, first))) >= 0:
        start = space + 1
    if end < len(text) and (space := text.rfind(" ", max(end - _SNAP, last), end + 1)) > start:
        end = space
    return text[start:end]


def _densest(places: list[tuple[int, int, int]], width: int) -> tuple[int, int]:
    best, window = 0, places[0][:2] if places else (0, 0)
    inside: Counter[int] = Counter()
    left = 0
    for right, (_, end, term) in enumerate(places):
        inside[term] += 1
        while left < right and (end - places[left][0] > width or inside[places[left][2]] > 1):
            inside[places[left][2]] -= 1
            if not inside[places[left][2]]:
                del inside[places[left][2]]
            left += 1
        if len(inside) > best:
            best, window = len(inside), (places[left][0], end)
    return window


def _places(text: str, query: Query) -> list[tuple[int, int, int]]:
    """The start, the end and the number of the term, for each match."""
    folded, offsets = fold_with_offsets(text)
    places = []
    for number, term in enumerate((*query.exact, *query.terms, *query.loose)):
        for needle in needles(term):
            for start, end in _occurrences(folded, needle):
                if term.kind in ("word", "prefix") or term.stands_for:
                    first, last = _whole_word(folded, start, end)
                    if _is_form_of(term, folded[first:last], text[offsets[first] : offsets[last]]):
                        places.append((offsets[first], offsets[last], number))
                else:
                    places.append((offsets[start], max(offsets[end], offsets[start] + 1), number))
    return sorted(places)


@lru_cache(maxsize=256)
def needles(term: Term) -> tuple[str, ...]:
    """A folded text that holds the term holds one of these."""
    if term.kind == "word":
        return beginnings(fold(term.text), term.keys[0])
    return term.keys if term.stands_for else (fold(term.text),)


def _occurrences(folded: str, needle: str) -> Iterator[tuple[int, int]]:
    at = -1
    for _ in range(_MOST_PLACES * (1 if len(needle) > 3 else 20)):
        if (at := folded.find(needle, at + 1)) < 0:
            return
        yield at, at + len(needle)


def _whole_word(folded: str, start: int, end: int) -> tuple[int, int]:
    floor, ceiling = max(start - 128, 0), min(end + 128, len(folded))
    while start > floor and _is_letter(folded[start - 1]):
        start -= 1
    while end < ceiling and _is_letter(folded[end]):
        end += 1
    return start, end


def _is_letter(character: str) -> bool:
    if character < "\u0900":
        return character.isalnum()
    return (character < "\u0e00" and character not in "।॥") or "\u10a0" <= character <= "\u10ff"


def _is_form_of(term: Term, word: str, typed: str) -> bool:
    if term.kind == "prefix":
        return word.startswith(term.keys[0])
    return stem(word) in term.keys or any(part in term.keys for part in identifier_parts(typed))
