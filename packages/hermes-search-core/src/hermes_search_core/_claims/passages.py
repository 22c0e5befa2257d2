"""Find the part of a page whose wording is nearest to a sentence's."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from .._words import Term, needles, parse_query
from .page import MAX_PASSAGE, PageText

_MOST_TERMS = 80
# A common word has too many places to visit, and says little about where to look.
_MOST_PLACES = 12
_MOST_REGIONS = 3
_CELL = 150
_SENTENCE_CHARS = 100
_NAME = re.compile(r"\b[A-Z0-9]\w+")
_NAME_IMPORTANCE = 1.6
_REPEAT_WEIGHT = 0.2
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")
_SHORT_WORD = 3
_SHORT_ENDINGS = (" ", "s ", "ed ", "ing ")


class Wording(NamedTuple):
    """The passage, and how much of the sentence's content words it and the whole page hold."""

    start: int = 0
    end: int = 0
    share_in_passage: float = 0
    share_in_page: float = 0


class _Word(NamedTuple):
    """One of the sentence's, as the page has it."""

    spellings: tuple[str, ...]
    places: tuple[int, ...]
    """The first ones."""
    rarity: int
    importance: float


class _Passage(NamedTuple):
    score: float
    start: int
    end: int
    words: frozenset[int]


def content_terms(sentence: PageText) -> tuple[Term, ...]:
    terms = parse_query(sentence.words).terms
    # A lone letter is what an apostrophe or an initial left.
    return tuple(term for term in terms if term.text not in _LETTERS)[:_MOST_TERMS]


def compare_wording(terms: tuple[Term, ...], sentence: PageText, page: PageText) -> Wording:
    names = set(PageText(" ".join(_NAME.findall(sentence.text, 1))).words.split())
    importance = {term: _NAME_IMPORTANCE if term.text in names else 1 for term in terms}
    words = [word for term in terms if (word := _find(term, page, importance[term]))]
    if not words:
        return Wording()
    passages = [
        one for start, end in _regions(words, page) for one in _passages(words, page, start, end)
    ]
    # Of two with the same words, the shorter is better.
    best = max(
        passages,
        key=lambda one: (one.score, one.start - one.end),
        default=_Passage(0, 0, 0, frozenset()),
    )
    # Where fewer sentences have every word, those around them only repeat some.
    inside = (one for one in passages if best.start <= one.start and one.end <= best.end)
    complete = (one for one in inside if len(one.words) == len(words))
    shown = min(complete, key=lambda one: one.end - one.start, default=best)
    whole = sum(importance.values())
    return Wording(
        start=shown.start,
        end=shown.end,
        share_in_passage=sum(words[n].importance for n in best.words) / whole,
        share_in_page=sum(word.importance for word in words) / whole,
    )


def _find(term: Term, page: PageText, importance: float) -> _Word | None:
    text = page.words
    spellings: set[str] = set()
    places: list[int] = []
    for needle in needles(term):
        is_in_run = term.kind == "run" or page.has_unspaced
        lead, endings = ("", ("",)) if is_in_run else (" ", _endings(needle, term))
        at, start = -1, lead + needle
        while len(places) < _MOST_PLACES and (at := text.find(start, at + 1)) >= 0:
            if text.startswith(endings, at + len(start)):
                places.append(at)
        spellings.update(start + ending for ending in endings)
    if not places:
        return None
    count = len(places) * (len(text) / (max(places) + 1) if len(places) == _MOST_PLACES else 1)
    rarity = round(100 * math.log(1 + len(text) / _SENTENCE_CHARS / count)) + 1
    return _Word(tuple(spellings), tuple(places), rarity, importance)


def _endings(start: str, term: Term) -> tuple[str, ...]:
    """A long word's beginning stands for all its forms, but "art" must not find "article"."""
    if len(start) > _SHORT_WORD and not start.isdigit():
        return ("",)
    own = term.text[len(start) :] + " " if term.text.startswith(start) else " "
    return (own, " ") if start.isdigit() else (own, *_SHORT_ENDINGS)


def _regions(words: list[_Word], page: PageText) -> Iterator[tuple[int, int]]:
    """The parts of the page in which the rarest words stand closest together."""
    if len(page.text) <= _MOST_REGIONS * MAX_PASSAGE:
        yield 0, len(page.text)
        return
    scores: dict[int, float] = defaultdict(float)
    for word in words:
        for cell in {at // _CELL + step for at in word.places for step in (0, 1)}:
            scores[cell] += word.rarity
    taken: list[int] = []
    for cell in sorted(scores, key=scores.__getitem__, reverse=True):
        if all(abs(cell - other) > 1 for other in taken):
            taken.append(cell)
            reach = _CELL + MAX_PASSAGE
            yield max(0, cell * _CELL - reach), min(len(page.text), cell * _CELL + reach)
        if len(taken) == _MOST_REGIONS:
            return


def _passages(words: list[_Word], page: PageText, start: int, end: int) -> Iterator[_Passage]:
    """Each run of sentences that fits, and that starts and ends with some of the words."""
    edges = page.sentence_edges(start, end)
    # A region begins and ends in the middle of a sentence.
    edges = edges[start > 0 : len(edges) - (end < len(page.text))]
    region = page.words[start : end + 2]
    present = [(n, one) for n, word in enumerate(words) for one in word.spellings if one in region]
    sentences = []
    for first, last in pairwise(edges):
        text = page.words[first : last + 2]
        if held := frozenset([n for n, spelling in present if spelling in text]):
            sentences.append(_Passage(sum([words[n].rarity for n in held]), first, last, held))
    for number, opening in enumerate(sentences):
        score, held = 0.0, frozenset()
        for one in sentences[number:]:
            if one.end - opening.start > MAX_PASSAGE:
                break
            if one is not opening and "\f" in page.text[opening.start : one.end]:
                break  # what follows is another text
            score += _REPEAT_WEIGHT * one.score + sum([words[n].rarity for n in one.words - held])
            held |= one.words
            yield _Passage(score, opening.start, one.end, held)
