"""The terms in a message's conversation and its title, and a little more for those that recur."""

from ...chats.candidates import MaskWeights
from ...chats.gathering import Pool

WEIGHT = 0.4


def score(pool: Pool, weights: MaskWeights) -> list[float]:
    candidates = pool.candidates
    seen = {session: (mask, mask, 0) for session, mask in pool.title_masks.items()}
    for candidate in candidates:
        if candidate.id in pool.output_ids:  # a long log holds any word
            seen.setdefault(candidate.session, (0, 0, 0))
            continue
        mask, (once, twice, thrice) = candidate.mask, seen.get(candidate.session, (0, 0, 0))
        seen[candidate.session] = (once | mask, twice | once & mask, thrice | twice & mask)
    credit = {
        session: WEIGHT * (weights[once] + 0.4 * weights[twice] + 0.2 * weights[thrice])
        for session, (once, twice, thrice) in seen.items()
    }
    return [credit[candidate.session] for candidate in candidates]
