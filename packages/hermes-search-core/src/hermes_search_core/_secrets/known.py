"""Find values again that were recognised as secrets somewhere else."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from .escapes import through_backslashes, through_percents, without_backslashes
from .patterns import Pattern, Span
from .values import is_jargon, is_placeholder
from .vocabulary import COMMON_PASSWORDS, describes_a_password

_ORDINARY_NUMBER = Pattern(r"(\d)\1*|\d\d?0+|(?:19|20)\d\d")
_COUNTING = "01234567890 9876543210"


class _Sought(NamedTuple):
    text: str
    only_whole: bool


def known_values(text: str, values: Iterable[str]) -> list[Span]:
    sought = [spelling for value in values for spelling in _spellings(value)]
    if not sought:
        return []

    def find(text: str) -> list[Span]:
        return [span for value in sought if value.text in text for span in _places(text, value)]

    # As written too, since a value may itself hold what looks like an escape.
    spans = find(text)
    if "\\" in text or "%" in text:
        spans += through_backslashes(text, lambda decoded: through_percents(decoded, find))
    return spans


@lru_cache(maxsize=1024)
def _spellings(value: str) -> tuple[_Sought, ...]:
    plain = without_backslashes(value)
    spellings = {value, plain, unquote(plain), plain.replace("\\\\", "\\")}
    spellings |= {plain.replace(" ", "+"), plain.replace("\\", "\\\\")}
    if not _is_distinctive(plain):
        return ()
    return tuple(
        _Sought(text, len(text) < 8 or (len(text) < 16 and (text.isalpha() or text.isdigit())))
        for text in spellings
    )


def _is_distinctive(value: str) -> bool:
    """Whether a bare `value` is far likelier to be the secret than an ordinary word or number."""
    if len(value) < 4 or value.lower() in COMMON_PASSWORDS or is_placeholder(value):
        return False
    if value.isdigit():
        return value not in _COUNTING and not _ORDINARY_NUMBER.fullmatch(value)
    if value.isalpha() and value.isascii() and (value[1:].islower() or value.isupper()):
        return len(value) >= 16 or (len(value) >= 8 and not describes_a_password(value))
    return not is_jargon(value[:200])


def _places(text: str, value: _Sought) -> Iterator[Span]:
    end = 0
    while (start := text.find(value.text, end)) >= 0:
        end = start + len(value.text)
        if not (value.only_whole and _is_joined(text[start - 1 : start] + text[end : end + 1])):
            yield start, end


def _is_joined(neighbours: str) -> bool:
    return any(char.isascii() and char.isalnum() for char in neighbours)
