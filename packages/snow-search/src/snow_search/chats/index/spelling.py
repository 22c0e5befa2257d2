"""The words that a mistyped one may have been meant for."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher

SHORTEST, LONGEST = 5, 24
SHORTEST_WITH_TWO_SLIPS = 8
_ALIKE, _TWO_SLIPS_ALIKE = 0.82, 0.81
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


def closest(word: str, key: str, keys: Iterable[str]) -> list[str]:
    """The keys about two slips away, nearest first. A slip in its ending keeps a word unstemmed."""

    def likeness(other: str) -> float:
        is_stem = len(other) >= SHORTEST_WITH_TWO_SLIPS - 1 and 0 < len(word) - len(other) <= 4
        typed = word[: len(other)] if is_stem else key
        if not other.isalpha() or abs(len(other) - len(typed)) > 2:
            return 0.0
        return SequenceMatcher(None, typed, other).ratio()

    rated = sorted(((likeness(other), other) for other in keys), reverse=True)
    return [other for rating, other in rated[:3] if rating >= _ALIKE]


def is_slip_for(typed: str, written: str) -> bool:
    """In a short word, most changes of one letter make another real word: thing, think, thin."""
    if len(typed) >= SHORTEST_WITH_TWO_SLIPS:
        forms = (written, written[: len(typed)], written[: len(typed) + 1])
        alike = max(SequenceMatcher(None, typed, form).ratio() for form in forms)
        return len(written) >= len(typed) - 2 and alike >= _TWO_SLIPS_ALIKE
    slips = {written[:at] + written[at] * 2 + written[at + 1 :] for at in range(len(written))}
    for at in range(1, len(written)):
        slips.add(written[: at - 1] + written[at] + written[at - 1] + written[at + 1 :])
        slips.add(written[: at - 1] + written[at:])
    # The written word may have an ending that the typed one lacks.
    endings = ("", "s", "es", "ed", "d", "ing")
    return any(typed + ending in slips for ending in endings) or (
        len(typed) == SHORTEST_WITH_TWO_SLIPS - 1 and written in one_slip_from(typed)
    )
