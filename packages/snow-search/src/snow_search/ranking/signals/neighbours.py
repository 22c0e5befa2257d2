"""The terms that the two turns on each side add, so that an answer gains from its question."""

from ...chats.candidates import MaskWeights
from ...chats.gathering import Pool

BEFORE, SAME_TURN, AFTER = 0.5, 0.4, 0.3


def score(pool: Pool, weights: MaskWeights) -> list[float]:
    candidates = pool.candidates
    shares = ((-1, BEFORE), (1, AFTER), (-2, BEFORE / 2), (2, AFTER / 2))
    turns: dict[str, dict[int, int]] = {}
    for candidate in candidates:
        masks = turns.setdefault(candidate.session, {})
        if candidate.id not in pool.output_ids:
            masks[candidate.turn] = masks.get(candidate.turn, 0) | candidate.mask
    credits = []
    for candidate in candidates:
        masks, mask, credit = turns[candidate.session], candidate.mask, 0.0
        if more := masks.get(candidate.turn, 0) & ~mask:  # a reply, and the work behind it
            credit, mask = SAME_TURN * weights[more], mask | more
        for step, share in shares:
            if beside := masks.get(candidate.turn + step):
                credit += share * (weights[beside & ~mask] + weights[beside] / 10)
                mask |= beside
        credits.append(credit)
    return credits
