"""A retrieved text, prepared so that a sentence can be held against it without tokenising it."""

import re
import string
from functools import cached_property, lru_cache
from itertools import pairwise

from .._sentences import SENTENCE_END
from .._text import UNSPACED
from .._words import fold
from .languages import languages_of
from .numbers import Number, Numbers
from .spelled import chinese_numbers, english_numbers
from .times import times_in

MAX_CHARS = 2_000_000
MAX_PASSAGE = 400

UNSPACED_LETTER = re.compile(f"[{UNSPACED}]")
_ASCII = bytes(range(128))
_MARKS = (string.punctuation + string.whitespace).encode()
_TO_SPACES = bytes.maketrans(_MARKS, b" " * len(_MARKS))
_MOST_REPLACED = 60
_SAMPLE_CHARS = 400
_FOOTNOTE_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹①②③④⑤⑥⑦⑧⑨"
_HAN = re.compile("[\u4e00-\u9fff]+")
_NOT_HAN = re.compile("[^\u4e00-\u9fff]")
_CLAUSE_ENDS = ("; ", "；", ", ", "，", " ")
_LINK_TARGET = re.compile(r"\]\([^\s()]*+(?:\([^\s()]*+\)[^\s()]*+)*+(?: \"[^\"\n]*+\")?\)")


class PageText:
    def __init__(self, text: str) -> None:
        self.text = text[:MAX_CHARS]
        encoded = self.text.encode(errors="replace")
        others = _characters_to_fold(encoded.translate(None, _ASCII).decode())
        self.folded = _folded(encoded.lower().decode(), others)
        """Like `fold`'s result, but far faster to make, and every character keeps its position."""
        self.has_unspaced = UNSPACED_LETTER.search("".join(others)) is not None

    @cached_property
    def words(self) -> str:
        """`folded` with spaces for punctuation and at both ends, so positions are one higher."""
        return f" {_without_marks(self.folded)} "

    @cached_property
    def letters(self) -> str:
        """Only the letters and digits that a reader sees."""
        return letters_of(self.folded)

    @cached_property
    def numbers(self) -> Numbers:
        return Numbers(self.folded)

    @cached_property
    def spelled(self) -> set[Number]:
        chinese = chinese_numbers(self.words) if self.has_unspaced else ()
        return {*english_numbers(self.words), *chinese}

    @cached_property
    def times(self) -> set[tuple[int, int]]:
        return {time.on_dial for time in times_in(self.folded)}

    @cached_property
    def languages(self) -> set[str]:
        return languages_of(self.words)

    def sentence_edges(self, start: int, end: int) -> list[int]:
        """Where the sentences between two positions start and end. None is too long to quote."""
        ends = [found.end() for found in SENTENCE_END.finditer(self.text, start, end)]
        edges = [start]
        for first, last in pairwise([start, *ends, end]):
            while last - first > MAX_PASSAGE:
                first = self._clause_end(first + MAX_PASSAGE // 4, first + MAX_PASSAGE // 2)
                edges.append(first)
            if last > first:
                edges.append(last)
        return edges

    def _clause_end(self, earliest: int, latest: int) -> int:
        for mark in _CLAUSE_ENDS:
            if (at := self.text.rfind(mark, earliest, latest)) >= 0:
                return at + len(mark)
        return latest


def _characters_to_fold(non_ascii: str) -> set[str]:
    """Listing all of a long Chinese text's is slow, and needless if a sample is simplified."""
    sample = set(non_ascii[:: 1 + len(non_ascii) // _SAMPLE_CHARS])
    han = "".join(_HAN.findall("".join(sample)))
    if len(han) * 2 > len(sample) and len(non_ascii) > _SAMPLE_CHARS and fold(han) == han:
        return {han[0], *_NOT_HAN.findall(non_ascii)}
    return set(non_ascii)


def _folded(lowered: str, characters: set[str]) -> str:
    changes = {one: plain for one in characters if (plain := _plain_character(one)) != one}
    if len(changes) > _MOST_REPLACED:
        return lowered.translate(str.maketrans(changes))
    for character, plain in changes.items():
        lowered = lowered.replace(character, plain)
    return lowered


def letters_of(folded: str) -> str:
    return _without_marks(_LINK_TARGET.sub("", folded)).replace(" ", "")


def without_link_targets(text: str) -> str:
    return _LINK_TARGET.sub("]", text)


def _without_marks(folded: str) -> str:
    return folded.encode(errors="replace").translate(_TO_SPACES).decode()


@lru_cache(maxsize=8_192)
def _plain_character(character: str) -> str:
    """Punctuation becomes ASCII, so that one pass over the bytes can take it out."""
    if character == "，":
        return ";"  # or "2019，120" would be one number
    if character in _FOOTNOTE_DIGITS:
        return "|"  # or "499³" would be 4993
    plain = fold(character)
    if len(plain) != 1:
        return character
    if plain.isascii() or plain.isalnum() or "\u0900" <= plain <= "\u0eff":
        return plain
    return "-" if plain in "–—−" else " " if plain.isspace() else "|"
