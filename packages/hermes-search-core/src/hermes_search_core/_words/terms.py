"""The terms that a question is counted and ranked by."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import stop_words
from .folding import fold
from .languages import GERMAN_SIGNS, compound_start, languages_of
from .stems import stem

_MOST_TERMS = 32
_TELLING_START = 6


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
    variants: tuple[str, ...] = ()
    """The keys of a word's other forms. A text that has any one of them holds the word."""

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
        if self.variants:
            return bool(self.holders_among([line]))
        return f" {' '.join(self.keys)} " in line

    def holders_among(self, lines: Iterable[str]) -> list[int]:
        """The positions of the key lines that hold the term. Much faster than `is_in` on each."""
        if self.variants:
            wanted = frozenset(self.keys + self.variants)
            return [n for n, line in enumerate(lines) if not wanted.isdisjoint(line.split())]
        if self.kind in ("prefix", "form"):
            return [n for n, line in enumerate(lines) if self.is_in(line)]
        keys = f" {' '.join(self.keys)} "
        return [n for n, line in enumerate(lines) if keys in line]

    def as_compound_start(self) -> list[tuple["Term", ...]]:
        """What to try if no text holds this word: Nebenkosten in Nebenkostenabrechnung.

        Each reading is a prefix, and then any terms that must be beside it for it to be believed.
        A short beginning needs a German text, or Redis would find "redistribute".
        """
        typed, readings = fold(self.text), list[tuple[Term, ...]]()
        if self.kind != "word" or not (typed.isascii() and typed.isalpha()):
            return readings
        if len(typed) >= _TELLING_START:
            readings.append((Term(typed, (typed,), "prefix"),))
        if start := compound_start(self.text):
            first, *others = map(stem, GERMAN_SIGNS.split())
            german = Term(first, (first,), variants=tuple(others))
            readings.append((Term(start, (start,), "prefix"), german))
        return readings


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

    @staticmethod
    def languages_of(text: str) -> tuple[str, ...]:
        """The ISO 639-1 codes of the text's languages, other than English and Chinese."""
        return languages_of(unicodedata.normalize("NFC", text))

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
