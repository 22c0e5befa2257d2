"""What the terms in a candidate's mask weigh together."""

from collections.abc import Sequence

from ...chats.candidates import weigh


class MaskWeights(dict[int, float]):
    def __init__(self, weights: Sequence[float]) -> None:
        self._weights = weights

    def __missing__(self, mask: int) -> float:
        weight = self[mask] = weigh(mask, self._weights)
        return weight
