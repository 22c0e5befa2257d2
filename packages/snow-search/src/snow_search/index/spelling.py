"""The words that a mistyped one may have been meant for."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

SHORTEST, LONGEST = 5, 24
SHORTEST_WITH_TWO_SLIPS = 8
_ALPHABETS = (
    "abcdefghijklmnopqrstuvwxyz",
    "абвгдежзийклмнопрстуфхцчшщъыьэюя",
    "αβγδεζηθικλμνξοπρστυφχψω",
)


def one_slip_from(word: str) -> Iterator[str]:
    """A letter swapped, added, dropped or changed. Another first letter makes another word."""
    letters = next((alphabet for alphabet in _ALPHABETS if word[0] in alphabet), word)
    for at in range(len(word) + 1):
        head, rest = word[:at], word[at:]
        if rest[1:]:
            yield head + rest[1] + rest[0] + rest[2:]
        if head:
            yield head + rest[1:]
            for letter in letters:
                yield head + letter + rest
                yield head + letter + rest[1:]


def closest(key: str, keys: Iterable[str]) -> list[str]:
    """Those about two slips away, nearest first."""
    alike = [other for other in keys if other.isalpha() and abs(len(other) - len(key)) <= 2]
    return get_close_matches(key, alike, n=3, cutoff=0.82)
