"""Favour terms that stand side by side, as they do in the question."""

from collections.abc import Sequence
from itertools import pairwise

from hermes_search_core import fold, needles

from ...types import Hit, Request

WEIGHT = 0.07
_MOST_PAIRS = 2


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    return [1 + WEIGHT * min(_pairs(hit), _MOST_PAIRS) if hit.held[1:] else 1.0 for hit in hits]


def _pairs(hit: Hit) -> int:
    folded, found = fold(hit.text), 0
    for first, second in pairwise([needles(term)[0] for term in hit.held]):
        at = folded.find(first)
        found += at >= 0 and second in folded[at + 1 : at + len(first) + len(second) + 5]
    return found
