"""Choose the terms that one search ranks by, from what the history holds."""

import math
from collections.abc import Callable, Iterator, Sequence

from hermes_search_core import Query, Term, fold, term_spans

from ..matching import VAGUE_WEIGHT, coverage, pieces_of, rarity
from ..types import ALWAYS, Frequencies
from .candidates import MOST_TERMS, Slice, Source
from .hermes.view import View
from .index.spelling import is_slip_for

NEAR_WEIGHT = 0.6
CHARACTER_WEIGHT = 0.2
_MOST_RESPELLED = 3
_SPELLINGS_TRIED, _MESSAGES_READ = 4, 3
# The asking turn, and what was rewound or deleted since the last clean-up, add to a frequency.
_PERHAPS_ABSENT = 5
_COMMON = 100


class SearchTerms:
    def __init__(
        self, view: View, query: Query, messages: Source, outputs: Callable[[], Source | None]
    ) -> None:
        self._view, self._query = view, query
        self._sources = [messages]
        self._shares: dict[int, float] = {}
        own = query.main_terms
        terms = [*own, *query.loose]
        population, counts = messages.frequencies(terms)
        # One common word needs no rarity, so output is left unopened unless hits are lacking.
        if (terms[1:] or counts[0] < _COMMON) and (output := outputs()):
            self._sources.append(output)
            more, in_output = output.frequencies(terms)
            population, counts = (
                population + more,
                list(map(sum, zip(counts, in_output, strict=True))),
            )
        holders = dict(zip(terms, counts, strict=True))
        self._perhaps_absent = _PERHAPS_ABSENT if view.permitted is None else population
        self.absent = [word for word in query.words[:MOST_TERMS] if self._is_absent(word, holders)]
        """The content words that no message holds, of those that the caller may see."""
        self.near = self._near_spellings({(term.keys, term.kind) for term in terms})
        if self.near:
            holders.update(zip(self.near, messages.frequencies(self.near)[1], strict=True))
        self.frequencies = Frequencies(population, holders)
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
        for term, count in zip(characters, messages.frequencies(characters)[1], strict=True):
            if count and len(self.terms) < MOST_TERMS:
                self.terms.append(term)
                self.weights.append(term.weight * rarity(count, population))
        self.full_mask = self.mask_of(list(self._rarities))

    def in_mask(self, mask: int) -> list[Term]:
        return [term for bit, term in enumerate(self.terms) if mask >> bit & 1]

    def mask_of(self, held: Sequence[Term]) -> int:
        return sum([1 << bit for bit, term in enumerate(self.terms) if term in held])

    def share(self, mask: int) -> float:
        """How much of the question the terms in the mask are."""
        if mask not in self._shares:
            self._shares[mask] = coverage(self._query, self.in_mask(mask), self._rarities)
        return self._shares[mask]

    def _is_absent(self, word: Term, holders: dict[Term, int]) -> bool:
        counts = {term.keys: count for term, count in holders.items()}
        return not any(
            count > self._perhaps_absent or (count and self._is_present(piece))
            for piece in pieces_of(word)
            for count in [counts.get(piece.keys, math.inf)]
        )

    def _is_present(self, *terms: Term) -> bool:
        return any(each.count(terms, Slice(ALWAYS)) for each in self._sources)

    def _near_spellings(self, taken: set[tuple[tuple[str, ...], str]]) -> list[Term]:
        near = []
        words = [word for word in self.absent if word.kind == "word" and not word.is_vague]
        for word in words[:_MOST_RESPELLED]:
            term = next(self._in_place_of(word), None)
            if term and (term.keys, term.kind) not in taken:
                taken.add((term.keys, term.kind))
                near.append(term._replace(weight=NEAR_WEIGHT, stands_for=word))
        return near

    def _in_place_of(self, word: Term) -> Iterator[Term]:
        for start, *beside in word.as_compound_start():
            if self._is_present(start) and (not beside or self._is_present(start, *beside)):
                yield start
        for guess in self._sources[0].near_spellings(word)[:_SPELLINGS_TRIED]:
            yield from self._meant(word, guess)

    def _meant(self, word: Term, guess: Term) -> Iterator[Term]:
        """A guess is only a stem. It counts if a word that someone wrote is a slip away."""
        _, found = self._sources[0].holding_all([guess], Slice(ALWAYS), "relevance", _MESSAGES_READ)
        for message in self._view.messages(candidate.id for candidate in found):
            for start, end in term_spans(message.text, Query(terms=(guess,))):
                if is_slip_for(fold(word.text), written := fold(message.text[start:end])):
                    yield guess._replace(text=written)


def _characters(query: Query) -> Iterator[Term]:
    """In a Chinese question each character is nearly a word: 叶 answers to 叶子."""
    if len(query.words) > 1 and len(query.terms) < MOST_TERMS:
        runs = (fold(word.text) for word in query.words if word.kind == "run" and word.text[1:])
        for character in dict.fromkeys("".join(runs)):
            if "\u4e00" <= character <= "\u9fff":
                yield Term(character, (character,), "run", CHARACTER_WEIGHT)
