"""The terms in a message's whole conversation, and a little more for those that recur."""

from collections.abc import Sequence

from ...chats.candidates import Candidate
from .weights import MaskWeights

WEIGHT = 0.4


def score(candidates: Sequence[Candidate], weights: MaskWeights) -> list[float]:
    seen: dict[str, tuple[int, int, int]] = {}
    for candidate in candidates:
        mask, (once, twice, thrice) = candidate.mask, seen.get(candidate.session, (0, 0, 0))
        seen[candidate.session] = (once | mask, twice | once & mask, thrice | twice & mask)
    credit = {
        session: WEIGHT * (weights[once] + 0.4 * weights[twice] + 0.2 * weights[thrice])
        for session, (once, twice, thrice) in seen.items()
    }
    return [credit[candidate.session] for candidate in candidates]
