"""Turn a text into the keys that it can be found by. The index and every store share this."""

import re
from itertools import filterfalse
from operator import add

from .folding import fold
from .stems import MAX_KEY_LENGTH, stem

# Scripts whose words no space sets apart: Thai, Lao, Myanmar, Khmer, kana, Han and Hangul.
UNSPACED = (
    "\u0e01-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17d3\u3005-\u3007\u3041-\u309a\u309d-\u309f"
    "\u30a1-\u30fa\u30fc-\u30ff\u3131-\u318e\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff"
)
_MARKS = "\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u065f\u0670\u0900-\u0963\u0966-\u0dff"
_PICTURES = "\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23e9-\u23f3\U0001f300-\U0001faff"
WORD = f"(?:[^\\W_{UNSPACED}]++|[{_MARKS}])++"
PIECE = re.compile(f"([{UNSPACED}]+)|({WORD})|([{_PICTURES}])")
"""A run of unspaced script, a word, or an emoji."""

_ASCII_WORD = re.compile("[A-Za-z0-9]+")
_ASCII_RUN = re.compile("[!-~]+")
_PART = re.compile("[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_PLURAL_ACRONYM = re.compile("[A-Z]{2,}s")
_PUNCTUATED = re.compile(
    r"(?<![a-z0-9])(?=([a-z0-9]+(?:[-_./\\:@=]{1,3}[a-z0-9]+|\+\+|[#%])))"
    r"|(?<![-a-z0-9./])(?=((?:--?|[.#$@])[a-z0-9]+))"
)
_LONGEST_KEPT_CHUNK = 40


def pairs(run: str) -> list[str]:
    """Neighbouring characters stand in for the words of an unspaced script."""
    return list(map(add, run, run[1:])) or [run]


def acronym_of(word: str) -> list[str]:
    """The key of PDF, for PDFs. A stemmer leaves the s on a word without a vowel, as DNS needs."""
    key = stem(word[:-1].lower()) if _PLURAL_ACRONYM.fullmatch(word) else None
    return [key] if key and key != stem(word.lower()) else []


def identifier_parts(word: str) -> list[str]:
    """The keys of `getUserById` or `sha256`. None for a plain word, a hash or an encoded blob."""
    if len(word) > MAX_KEY_LENGTH or (word.isalpha() and word[1:].islower()):
        return []
    if singular := acronym_of(word):
        return singular
    parts = _PART.findall(word)
    numbers = sum(part.isdigit() for part in parts)
    if len(parts) < 2 or (len(parts) > 2 and (numbers > 1 or len(word) < 2.5 * len(parts))):
        return []
    return [stem(part.lower()) for part in parts]


def identifier_parts_in(text: str) -> list[str]:
    return [part for word in _ASCII_WORD.findall(text) for part in identifier_parts(word)]


def punctuated_keys(folded: str) -> list[str]:
    """Keys that keep their punctuation: `c++`, `--force`, and each joint of `a/b.c`."""
    if not folded.isascii():  # the search is slow, and a Chinese paragraph is one chunk
        folded = " ".join(filterfalse(str.isalnum, _ASCII_RUN.findall(folded)))
    found = (joined or led for joined, led in _PUNCTUATED.findall(folded))
    return [key for key in found if len(key) <= MAX_KEY_LENGTH]


def word_keys(text: str) -> list[str]:
    """The keys of the words of `text`, in order."""
    return _keys(fold(text))[0]


def _keys(folded: str) -> tuple[list[str], list[str]]:
    """The keys in reading order, and the single characters of unspaced scripts."""
    if folded.isascii():
        return list(map(stem, _ASCII_WORD.findall(folded))), []
    keys: list[str] = []
    characters: list[str] = []
    for run, word, picture in PIECE.findall(folded):
        if len(run) > 1:
            keys += map(add, run, run[1:])
            characters += run
        else:
            keys.append(stem(word) if word else run or picture)
    return keys, characters


def _analyse(chunk: str) -> tuple[str, str]:
    """The keys in reading order, and the further keys, each followed by a space."""
    folded = fold(chunk)
    keys, further = _keys(folded)
    further += identifier_parts_in(chunk)
    if not folded.isalnum():
        further += punctuated_keys(folded)
    return " ".join([*keys, ""]), " ".join([*further, ""])


class Tokeniser(dict[str, tuple[str, str]]):
    """Remembers the keys of what stands between spaces, since most of any text repeats."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity

    def __missing__(self, chunk: str) -> tuple[str, str]:
        keys = _analyse(chunk)
        if len(chunk.encode(errors="replace")) <= _LONGEST_KEPT_CHUNK:
            if len(self) >= self._capacity:
                self.clear()
            self[chunk] = keys
        return keys

    def line(self, text: str) -> str:
        """Every key of `text` between spaces, so that `in` finds a key or a phrase."""
        chunks = list(map(self.__getitem__, text.split()))
        keys, further = "".join([c[0] for c in chunks]), "".join([c[1] for c in chunks])
        return f" {keys}| {further}" if further else f" {keys}"


key_line = Tokeniser(capacity=3_000).line
