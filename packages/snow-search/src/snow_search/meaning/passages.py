"""Cut a text into passages that are short enough for one vector to stand for."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

MOST_PASSAGES = 40
# Bytes of UTF-8, as a token takes about four of them in English and in Chinese alike.
_LONGEST = 400
_SHORTEST_PARAGRAPH = 120
_SENTENCE, _FINELY_CUT = 40, range(200, 1600)

_CLOSERS = r"""["'”’»)\]）」』】]*"""
_SENTENCE_END = re.compile(rf"(?:[.!?…]{_CLOSERS}\s|[。！？｡।॥؟۔։።፧။។།]{_CLOSERS}|\n)\s*")
_CLAUSE_END = re.compile(r"[,;:]\s+|[，、；：،؛၊]\s*")
_SPACE = re.compile(r"[\s\u200b]+")
_BLANK_LINE = re.compile(r"\n\s*\n\s*\Z")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_ENCODED_DATA = re.compile(r"[\w+/=-]{200,}", re.ASCII)

Span = tuple[int, int]


def split_passages(text: str, most: int = MOST_PASSAGES, *, is_fine: bool = False) -> list[Span]:
    """Each passage's start and end. Of a text with too many, the middle is left out.

    `is_fine` gives nearly every sentence a passage of its own, unless the text is short or long.
    """
    window = most * _LONGEST
    enough = _SENTENCE if is_fine and _size(text[:window]) in _FINELY_CUT else _LONGEST
    head = list(islice(_passages(text, 0, min(len(text), window), enough), most + 1))
    if len(head) <= most and len(text) <= window:
        return head
    last = most // 5
    head = head[: most - last]
    resume = max(head[-1][1] if head else 0, len(text) - (last + 1) * _LONGEST)
    tail = list(_passages(text, resume, len(text), enough))
    return head + tail[max(0, len(tail) - last) :]


def _passages(text: str, start: int, end: int, enough: int) -> Iterator[Span]:
    for first, last in _packed(text, start, end, enough):
        passage = text[first:last]
        if _LETTER_OR_DIGIT.search(passage) and not _ENCODED_DATA.fullmatch(passage.strip()):
            yield last - len(passage.lstrip()), first + len(passage.rstrip())


def _packed(text: str, start: int, end: int, enough: int) -> Iterator[Span]:
    """Whole sentences, until they are enough, no more fit, or a paragraph ends."""
    size = 0
    for first, last in _pieces(text, start, end, (_SENTENCE_END, _CLAUSE_END, _SPACE)):
        piece = text[first:last]
        if size + _size(piece) > _LONGEST:
            yield start, first
            start, size = first, 0
        size += _size(piece)
        if size >= enough or (size >= _SHORTEST_PARAGRAPH and _BLANK_LINE.search(piece)):
            yield start, last
            start, size = last, 0
    yield start, end


def _pieces(text: str, start: int, end: int, breaks: tuple[re.Pattern[str], ...]) -> Iterator[Span]:
    """Spans that fit a passage, each cut at the first kind of break that makes it so."""
    if not breaks:
        yield from _cut_anywhere(text, start, end)
        return
    for stop in [*(found.end() for found in breaks[0].finditer(text, start, end)), end]:
        if _size(text[start:stop]) <= _LONGEST:
            yield start, stop
        else:
            yield from _pieces(text, start, stop, breaks[1:])
        start = stop


def _cut_anywhere(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        room = text[start : min(end, start + _LONGEST)].encode(errors="replace")[:_LONGEST]
        stop = start + len(room.decode(errors="ignore"))
        # A vowel sign or an accent stays with its letter.
        cuts = (at for at in range(stop, start, -1) if at == end or not _is_mark(text[at]))
        stop = next(cuts, stop)
        yield start, stop
        start = stop


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
