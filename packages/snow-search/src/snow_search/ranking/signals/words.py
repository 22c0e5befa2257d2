"""The rarity of a message's own terms, and less for a message that is very short or long."""

from ...chats.candidates import FULL_LENGTH, MaskWeights
from ...chats.gathering import Pool

LENGTH_WEIGHT = 0.18


def score(pool: Pool, weights: MaskWeights) -> list[float]:
    candidates = pool.candidates
    fits = ((candidate.length + 10) / FULL_LENGTH for candidate in candidates)
    return [
        weights[candidate.mask] * (fit if fit < 1 else 1 / fit) ** LENGTH_WEIGHT
        for candidate, fit in zip(candidates, fits, strict=True)
    ]
