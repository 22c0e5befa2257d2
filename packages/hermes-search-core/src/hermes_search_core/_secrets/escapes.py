"""Search text with its escapes decoded, and report the places in the text as it was written."""

from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from urllib.parse import unquote

from .patterns import Pattern, Span

Finder = Callable[[str], list[Span]]

# JSON inside JSON doubles the backslashes at each level.
_BACKSLASH = Pattern(r"""(\\(?!n)\\{0,6}+(?:[nrt"/]|u[0-9a-fA-F]{4}))""")
_PERCENT = Pattern(r"(?i)(%(?:[0-7][0-9a-f]|[c-f][0-9a-f](?:%[89ab][0-9a-f]){1,3}))")
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


def through_backslashes(text: str, find: Finder) -> list[Span]:
    if "\\" not in text:
        return find(text)
    return _through(_BACKSLASH.split(text), _unescape, lambda rest: find(_with_breaks(rest)))


def through_percents(text: str, find: Finder) -> list[Span]:
    return _through(_PERCENT.split(text), unquote, find) if "%" in text else find(text)


def without_backslashes(text: str) -> str:
    return _with_breaks("".join(_decoded(_BACKSLASH.split(text), _unescape)))


def _with_breaks(text: str) -> str:
    """The commonest escape becomes a line break of the same length, which is far quicker."""
    return text.replace("\\n", "\r\n")


def _through(pieces: list[str], decode: Callable[[str], str], find: Finder) -> list[Span]:
    decoded = _decoded(pieces, decode)
    spans = find("".join(decoded))
    if not spans:
        return spans
    written_starts = [0, *accumulate(map(len, pieces))]
    decoded_starts = [0, *accumulate(map(len, decoded))]

    def written(position: int) -> int:
        piece = bisect_right(decoded_starts, position) - 1
        return written_starts[piece] + position - decoded_starts[piece]

    return [(written(start), written(end)) for start, end in spans]


def _decoded(pieces: list[str], decode: Callable[[str], str]) -> list[str]:
    """Every second piece is an escape."""
    decoded = pieces.copy()
    decoded[1::2] = map(decode, pieces[1::2])
    return decoded


@lru_cache(maxsize=4096)
def _unescape(escape: str) -> str:
    code = escape.lstrip("\\")
    return chr(int(code[1:], 16)) if code[0] == "u" else _CONTROLS.get(code, code)
