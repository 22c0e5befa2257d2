"""The terms that the two turns on each side add, so that an answer gains from its question."""

from collections.abc import Sequence

from ...chats.candidates import Candidate
from .weights import MaskWeights

BEFORE, AFTER = 0.5, 0.3


def score(candidates: Sequence[Candidate], weights: MaskWeights) -> list[float]:
    shares = ((-1, BEFORE), (1, AFTER), (-2, BEFORE / 2), (2, AFTER / 2))
    turns: dict[str, dict[int, int]] = {}
    for candidate in candidates:
        turns.setdefault(candidate.session, {})[candidate.turn] = candidate.mask
    credits = []
    for candidate in candidates:
        masks, mask, credit = turns[candidate.session], candidate.mask, 0.0
        for step, share in shares if len(masks) > 1 else ():
            if beside := masks.get(candidate.turn + step):
                credit += share * (weights[beside & ~mask] + weights[beside] / 10)
                mask |= beside
        credits.append(credit)
    return credits
