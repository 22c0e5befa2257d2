"""Measure how well a text answers a query, and search a small collection of texts."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from hermes_search_core import Query, Term, Tokeniser, fold, key_line

VAGUE_WEIGHT = 0.6

# Short of a full match, however little is missing.
BEST_PARTIAL = 0.9
_INEXACT = 0.65
_OTHER_FORM = 0.95
_KEPT_CHUNKS = 100_000


def rarity(holders: int, population: int) -> float:
    """BM25's inverse document frequency."""
    return math.log(1 + (max(population - holders, 0) + 0.5) / (holders + 0.5))


def pieces_of(word: Term) -> list[Term]:
    """A run of unspaced script is several words, so it is absent only if all its pairs are."""
    return [Term(key, (key,), "run") for key in word.keys] if word.kind == "run" else [word]


def holds_verbatim(folded: str, form: str) -> bool:
    """Whether `form` stands in the folded text, and not as a piece of a longer word."""
    at = folded.find(form)
    while at >= 0:
        end = at + len(form)
        if not _joins(folded[at - 1 : at], form[0]) and not _joins(folded[end : end + 1], form[-1]):
            return True
        at = folded.find(form, at + 1)
    return False


def _joins(outer: str, inner: str) -> bool:
    return outer.isalnum() and inner.isalnum() and max(outer, inner) < "\u0e00"


class Wording:
    """Checks a text for the query's own spellings, which keys do not keep."""

    def __init__(self, query: Query) -> None:
        self._forms = [fold(form.text) for form in query.exact]
        self.has_forms = bool(self._forms)
        self._words = [fold(word.text) for word in query.words if word.kind != "prefix"]

    def exactness(self, folded: str) -> float:
        """The share of the exact forms that the text holds. 1 if the query has none."""
        if not self._forms:
            return 1.0
        spaced = " ".join(folded.split())
        return sum(holds_verbatim(spaced, form) for form in self._forms) / len(self._forms)

    def is_verbatim(self, folded: str) -> bool:
        return all(holds_verbatim(folded, word) for word in self._words)


def coverage(query: Query, held: Iterable[Term], rarities: dict[Term, float]) -> float:
    """The share of the question in the `held` terms. A rare word counts for more, within reason."""
    worth = {
        term: math.sqrt(rarities.get(term, 1.0)) * (VAGUE_WEIGHT if term.is_vague else 1)
        for term in query.main_terms
    }
    whole = sum(worth.values())
    credit: dict[Term, float] = {}
    synonyms = 0.0
    for term in held:
        word = term.stands_for or term
        if word in worth:
            credit[word] = max(credit.get(word, 0.0), term.weight * worth[word])
        else:
            synonyms += term.weight / len(worth)
    share = sum(credit.values()) / whole
    return share + min(synonyms, 0.6 * (1 - share))


def match_score(share: float, full: bool, exactness: float, verbatim: bool) -> float:
    """From 0 to 1. Only a full match in the query's own spelling reaches 1."""
    whole = 1.0 if verbatim else _OTHER_FORM
    share = whole if full else min(share, 1.0) * BEST_PARTIAL
    return round(share * (_INEXACT + (1 - _INEXACT) * exactness), 3)


class Match(NamedTuple):
    """A place in a collection. A store makes a hit of it."""

    position: int
    score: float
    full: bool
    held: Sequence[Term]


class KeyIndex:
    """An inverted index in memory, for up to some tens of thousands of texts. It keeps no text."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._lines: list[str] = []
        self._holders: dict[str, list[int]] = {}
        line_of = Tokeniser(_KEPT_CHUNKS).line  # the usual one keeps too few words for so much text
        for text in texts:
            self.add(text, line_of)

    def __len__(self) -> int:
        return len(self._lines)

    def add(self, text: str, line_of: Callable[[str], str] = key_line) -> None:
        line, position = line_of(text), len(self._lines)
        for key in set(line.split()):
            if holders := self._holders.get(key):
                holders.append(position)
            else:
                self._holders[key] = [position]  # most keys have one, and this list has no spare
        self._lines.append(line)

    def remove(self, position: int) -> None:
        """Forget a text. The others keep their positions."""
        for key in set(self._lines[position].split()):
            self._holders[key].remove(position)
        self._lines[position] = ""

    def holders(self, term: Term) -> Sequence[int]:
        """The positions of the texts that hold `term`, in order."""
        if term.kind == "prefix":
            return term.holders_among(self._lines)
        if term.variants:
            keys = term.keys + term.variants
            return sorted({position for key in keys for position in self._holders.get(key, ())})
        holders = self._holders.get(term.keys[0], ())
        return (
            holders if len(term.keys) == 1 else [n for n in holders if term.is_in(self._lines[n])]
        )

    def full_matches(self, words: Sequence[Term]) -> set[int]:
        return set(self.holders(words[0])).intersection(*map(self.holders, words[1:]))


class Collection(KeyIndex):
    """Short texts, which are kept so that their matches can be scored."""

    def __init__(self, texts: Iterable[str] = ()) -> None:
        self._texts: list[str] = []
        super().__init__(texts)

    def add(self, text: str, line_of: Callable[[str], str] = key_line) -> None:
        super().add(text, line_of)
        self._texts.append(text)

    def remove(self, position: int) -> None:
        super().remove(position)
        self._texts[position] = ""

    def search(self, query: Query) -> list[Match]:
        """Every text that holds a term, best first. Of equals, the shorter and the later."""
        return list(self.ranked(query))

    def ranked(self, query: Query, among: Iterable[int] | None = None) -> Iterator[Match]:
        """As `search`, but the weaker matches cost little until they are reached."""
        if not query:
            return
        terms = (*query.main_terms, *query.loose)
        wanted = None if among is None else set(among)
        rarities: dict[Term, float] = {}
        masks: dict[int, int] = {}
        for bit, term in enumerate(terms):
            holders = self.holders(term)
            rarities[term] = rarity(max(len(holders), 1), len(self) + 1)
            for position in holders if wanted is None else wanted.intersection(holders):
                masks[position] = masks.get(position, 0) | 1 << bit
        full, wording = self.full_matches(query.words), Wording(query)
        held = {m: [t for n, t in enumerate(terms) if m >> n & 1] for m in set(masks.values())}
        shares = {mask: coverage(query, held[mask], rarities) for mask in held}
        # Exact forms can lift a text above one that holds more, so then all are scored at once.
        levels: dict[float, list[int]] = {}
        for position, mask in masks.items():
            level = 2 if position in full else 0 if query.exact else shares[mask]
            levels.setdefault(level, []).append(position)
        for _, positions in sorted(levels.items(), reverse=True):
            matches = [
                Match(
                    n,
                    self._score(n, shares[masks[n]], n in full, wording),
                    n in full,
                    held[masks[n]],
                )
                for n in positions
            ]
            yield from sorted(matches, key=lambda m: (-m.score, len(self._lines[m[0]]), -m[0]))

    def _score(self, position: int, share: float, full: bool, wording: Wording) -> float:
        folded = fold(self._texts[position]) if full or wording.has_forms else ""
        exactness = wording.exactness(folded)
        return match_score(share, full, exactness, full and wording.is_verbatim(folded))
