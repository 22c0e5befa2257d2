"""Read a question into the terms to count by and to rank by. No text is ever query syntax."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import stop_words
from .folding import fold
from .stems import MAX_KEY_LENGTH, stem
from .tokens import PIECE, identifier_parts, pairs, punctuated_keys, word_keys

ALSO_WEIGHT = 0.5
PARTS_WEIGHT = 0.7
BARE_WEIGHT = 0.3
_MOST_TERMS, _MOST_EXTRAS = 32, 24

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_UNWRITABLE = re.compile("[\0\ud800-\udfff]")
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|「([^「」]+)」|`([^`]+)`')
_ASCII_CHUNK = re.compile(r"[!#-&*-+\--:=@-Z\\^_a-z~]+")
# A short name or title may hold a stop word: 我的世界.
_CHINESE_NAME = re.compile(r"[^\x00-\u3400]{1,2}的[^\x00-\u3400]{2}")
_ASKS_WHEN = re.compile(r"\b(?:when|how long|(?:what|which) (?:year|month|date|day))\b", re.I)


class Term(NamedTuple):
    """Something to look for."""

    text: str
    """As it was typed."""
    keys: tuple[str, ...]
    kind: Literal["word", "run", "phrase", "symbol", "prefix", "form"] = "word"
    """A form needs its keys anywhere, a prefix any key that it begins, the rest theirs in order."""
    weight: float = 1.0
    stands_for: "Term | None" = None
    """The content word that this is a looser reading of."""

    @property
    def is_vague(self) -> bool:
        """Whether it is a word such as "get", which a question often has and its answer not."""
        return self.keys[0] in stop_words.VAGUE_KEYS

    def is_in(self, line: str) -> bool:
        """Whether the text with this key line holds the term."""
        if self.kind == "prefix":
            return f" {self.keys[0]}" in line or f" {stem(self.keys[0])} " in line
        if self.kind == "form":
            return all(f" {key} " in line for key in self.keys)
        return f" {' '.join(self.keys)} " in line

    def holders_among(self, lines: Iterable[str]) -> list[int]:
        """The positions of the key lines that hold the term. Much faster than `is_in` on each."""
        if self.kind in ("prefix", "form"):
            return [n for n, line in enumerate(lines) if self.is_in(line)]
        keys = f" {' '.join(self.keys)} "
        return [n for n, line in enumerate(lines) if keys in line]


@dataclass(frozen=True, slots=True)
class Query:
    words: tuple[Term, ...] = ()
    """The content words. A full match holds them all."""
    terms: tuple[Term, ...] = ()
    """What a match is measured by: the words, with unspaced runs cut into pairs."""
    loose: tuple[Term, ...] = ()
    """Synonyms and looser readings. They find and rank, and are never counted."""
    exact: tuple[Term, ...] = ()
    """Quoted phrases and punctuated forms. A text that holds them as typed comes first."""
    asks_when: bool = False

    def __bool__(self) -> bool:
        return bool(self.words)

    @property
    def main_terms(self) -> tuple[Term, ...]:
        """The terms, or of a pasted page the longest, since each one costs a look-up."""
        if len(self.terms) <= _MOST_TERMS:
            return self.terms
        longest = set(sorted(self.terms, key=lambda term: -len(term.text))[:_MOST_TERMS])
        return tuple(term for term in self.terms if term in longest)

    @property
    def content_words(self) -> list[str]:
        return [word.text + "*" * (word.kind == "prefix") for word in self.words]


def parse_query(text: str, also: Iterable[str] = (), *, keep_stop_words: bool = False) -> Query:
    text = _UNWRITABLE.sub(" ", text if text.isascii() else text.translate(_NARROW))
    quoted = [" ".join("".join(groups).split()) for groups in _QUOTED.findall(text)]
    words = _distinct(_words(text, keep_stop_words))
    if not words:
        words = _distinct(word for phrase in quoted for word in _words(phrase, True))
    terms = _distinct(term for word in words for term in _ranking_terms(word))
    synonyms = (
        term._replace(weight=ALSO_WEIGHT)
        for phrase in also
        for word in _words(phrase, False)
        for term in _ranking_terms(word)
    )
    loose = _distinct([*terms, *_looser_readings(words), *synonyms])[len(terms) :][:_MOST_EXTRAS]
    exact = _distinct(_exact_forms(text, quoted))[:_MOST_EXTRAS]
    return Query(words, terms, loose, exact, _ASKS_WHEN.search(text) is not None)


def _distinct(terms: Iterable[Term]) -> tuple[Term, ...]:
    first: dict[object, Term] = {}
    for term in terms:
        first.setdefault((term.keys, term.kind == "prefix"), term)
    return tuple(first.values())


def _words(text: str, keep_stop_words: bool) -> Iterator[Term]:
    nouns = set()
    if not keep_stop_words:
        nouns = {found.split()[-1].lower() for found in stop_words.MODAL_AS_NOUN.findall(text)}
        text = stop_words.ENGLISH_PHRASES.sub(" ", text)
    shouted = text.isupper() and " " in text.strip()
    for piece in PIECE.finditer(text):
        typed, folded = piece[0], fold(piece[0])
        following = text[piece.end() : piece.end() + 2]
        if piece[1]:
            yield from _runs(typed if len(typed) == len(folded) else None, folded, keep_stop_words)
        elif piece[3]:
            yield Term(typed, (folded,), "symbol")
        elif not (keys := tuple(word_keys(typed))):
            continue
        elif typed.isascii() and (sign := _sign(following)):
            yield Term(typed + sign, (folded + sign,), "symbol")
        elif (
            following.rstrip() == "*"
            and len(folded) > 1
            and not text.endswith("*", 0, piece.start())
        ):
            yield Term(typed, (folded[:MAX_KEY_LENGTH],), "prefix")
        elif keep_stop_words or folded in nouns or not _is_stop_word(text, piece, folded, shouted):
            yield Term(typed, keys, "word" if len(keys) == 1 else "phrase")


def _sign(following: str) -> str:
    if following == "++":
        return following
    return "#" if following[:1] == "#" and not following[1:].encode().isalnum() else ""


def _is_stop_word(text: str, piece: re.Match[str], folded: str, shouted: bool) -> bool:
    if folded not in stop_words.ENGLISH:
        return False
    typed, before = piece[0], text[max(piece.start() - 3, 0) : piece.start()]
    if shouted or typed in ("I", "OR", "AND", "NOT"):
        return True
    if before.endswith(("--", " -")) or before == "-":
        return False  # a flag, such as --all
    if typed.isupper() and len(typed) > 1:
        return False  # US, IT, WHO
    is_name = typed in ("May", "Will", "A") and before.rstrip()[-1:].isalnum()
    return not is_name


def _runs(typed: str | None, folded: str, keep_stop_words: bool) -> Iterator[Term]:
    """What is left of a run of unspaced script between its stop words."""
    edges = [0]
    if not keep_stop_words:
        for match in stop_words.CHINESE.finditer(folded):
            if match["stop"]:
                edges += match.span()
    edges.append(len(folded))
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        run = folded[start:end]
        if run and (keep_stop_words or run not in stop_words.CHINESE_ALONE):
            yield Term((typed or folded)[start:end], tuple(pairs(run)), "run")


def _ranking_terms(word: Term) -> Iterator[Term]:
    if word.kind != "run":
        yield word
        return
    for typed, key in zip(pairs(word.text), word.keys, strict=False):
        yield Term(typed, (key,), "run")


def _looser_readings(words: tuple[Term, ...]) -> Iterator[Term]:
    for word in words:
        if word.kind == "symbol" and word.text.isascii():
            bare = word.text.rstrip("+#")
            yield Term(bare, (stem(bare.lower()),), "word", BARE_WEIGHT, word)
        elif word.kind == "word" and word.text.isascii() and (parts := identifier_parts(word.text)):
            yield Term(word.text, tuple(parts), "phrase", PARTS_WEIGHT, word)


def _exact_forms(text: str, quoted: list[str]) -> Iterator[Term]:
    for phrase in quoted:
        if len(keys := word_keys(phrase)) > 1:
            yield Term(phrase, tuple(keys), "phrase")
    for chunk in _ASCII_CHUNK.findall(text):
        form = chunk.strip("*!").rstrip(".:-")
        if not form.isalnum() and (keys := punctuated_keys(form.lower())):
            yield Term(form, tuple(keys), "form")
    if name := _CHINESE_NAME.fullmatch(text.strip()):
        yield Term(name[0], tuple(pairs(fold(name[0]))), "run")
