"""Choose the terms that one search ranks by, from what the history holds."""

import math
from collections.abc import Iterator

from hermes_search_core import Query, Term, fold

from ..matching import coverage, rarity
from ..types import ALWAYS
from .candidates import MOST_TERMS, Slice, Source

NEAR_WEIGHT = 0.6
VAGUE_WEIGHT = 0.6
CHARACTER_WEIGHT = 0.2
_MOST_RESPELLED = 3
# The asking turn, and what was rewound or deleted since the last clean-up, add to a frequency.
_PERHAPS_ABSENT = 5


class SearchTerms:
    def __init__(self, query: Query, source: Source, *, sees_all: bool) -> None:
        self._query, self._source = query, source
        self._shares: dict[int, float] = {}
        own = query.main_terms
        terms = [*own, *query.loose]
        population, counts = source.frequencies(terms)
        holders = dict(zip(terms, counts, strict=True))
        self.near = self._near_spellings(holders, _PERHAPS_ABSENT if sees_all else population)
        if self.near:
            holders.update(zip(self.near, source.frequencies(self.near)[1], strict=True))
        self.can_be_full = all(holders[term] for term in own)
        self._rarities = {term: rarity(holders[term] or 1, population) for term in own}
        weights = {
            term: rarity(count, population) * term.weight * (VAGUE_WEIGHT if term.is_vague else 1)
            for term, count in holders.items()
            if count
        }
        rarest = set(sorted(weights, key=weights.__getitem__, reverse=True)[:MOST_TERMS])
        self.terms = [term for term in weights if term in rarest]
        """In the question's order. A mask has a bit for each."""
        self.weights = [weights[term] for term in self.terms]
        self.finders = len(self.terms)
        """So many of the terms find messages. The rest only rank, in conversations so found."""
        characters = list(_characters(query))
        for term, count in zip(characters, source.frequencies(characters)[1], strict=True):
            if count and len(self.terms) < MOST_TERMS:
                self.terms.append(term)
                self.weights.append(term.weight * rarity(count, population))
        self.full_mask = sum(1 << n for n, term in enumerate(self.terms) if term in self._rarities)

    def in_mask(self, mask: int) -> list[Term]:
        return [term for bit, term in enumerate(self.terms) if mask >> bit & 1]

    def share(self, mask: int) -> float:
        """How much of the question the terms in the mask are."""
        if mask not in self._shares:
            self._shares[mask] = coverage(self._query, self.in_mask(mask), self._rarities)
        return self._shares[mask]

    def _near_spellings(self, holders: dict[Term, int], perhaps_absent: int) -> list[Term]:
        """For the words that no message holds, of those that the caller may see."""
        absent = (
            word
            for word in self._query.words[:MOST_TERMS]
            if word.kind == "word" and holders.get(word, math.inf) <= perhaps_absent
            if not (holders[word] and self._is_present(word))
        )
        near, taken = [], {(term.keys, term.kind) for term in holders}
        for _, word in zip(range(_MOST_RESPELLED), absent, strict=False):
            term = next(self._in_place_of(word), None)
            if term and (term.keys, term.kind) not in taken:
                taken.add((term.keys, term.kind))
                near.append(term._replace(weight=NEAR_WEIGHT, stands_for=word))
        return near

    def _in_place_of(self, word: Term) -> Iterator[Term]:
        for start, *beside in word.as_compound_start():
            if self._is_present(start) and (not beside or self._is_present(start, *beside)):
                yield start
        yield from filter(self._is_present, self._source.near_spellings(word))

    def _is_present(self, *terms: Term) -> bool:
        return self._source.holding_all(terms, Slice(ALWAYS), "relevance", 1)[0] > 0


def _characters(query: Query) -> Iterator[Term]:
    """In a Chinese question each character is nearly a word: 叶 answers to 叶子."""
    if len(query.words) > 1 and len(query.terms) < MOST_TERMS:
        runs = (fold(word.text) for word in query.words if word.kind == "run" and word.text[1:])
        for character in dict.fromkeys("".join(runs)):
            if "\u4e00" <= character <= "\u9fff":
                yield Term(character, (character,), "run", CHARACTER_WEIGHT)
