"""What the ranker asks of a way to find messages: Hermes's FTS5 tables, or our own index."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from hermes_search_core import Term

from ..types import Order, Period

FULL_LENGTH = 200
"""A shorter message says less, and a longer one holds more of any question by chance."""
MOST_TERMS = 16
"""The index packs a bit for each term, and the weights' sum, into a 32-bit float."""


class Candidate(NamedTuple):
    id: int
    session: str
    turn: int
    """Its place in the conversation. Only small differences have to be right."""
    timestamp: float
    length: int
    mask: int
    """A bit for each of the terms that it holds."""
    likeness: int = 0
    """Shared by repeats. 0 if it is known to be none, or if that is not known."""


class Slice(NamedTuple):
    """A part of what the caller may see."""

    period: Period
    cron: bool | None = None
    """Only the scheduled runs, only the rest, or both."""
    sessions: Collection[str] | None = None
    """Only these conversations."""
    tags: tuple[frozenset[str], ...] = ()
    """A message must have one of each of these sets of tags."""

    def having(self, tags: Iterable[str]) -> "Slice":
        return self._replace(tags=(*self.tags, frozenset(tags)))


class Source(Protocol):
    """The messages and calls of one search, or else its tool output."""

    @property
    def engine(self) -> Literal["index", "fts5", "scan"]: ...

    def frequencies(self, terms: Sequence[Term]) -> tuple[int, list[int]]:
        """About how many messages there are, and how many hold each term: 0 only if none does."""

    def count(self, terms: Sequence[Term], part: Slice) -> int:
        """Exactly how many messages hold every term."""

    def holding_all(
        self, terms: Sequence[Term], part: Slice, order: Order, limit: int
    ) -> tuple[int, list[Candidate]]:
        """That count, and the first of those messages, with all bits set."""

    def holding_most(
        self, terms: Sequence[Term], weights: Sequence[float], part: Slice, limit: int
    ) -> list[Candidate]:
        """The messages whose terms weigh most."""

    def in_turn(self, candidates: Collection[Candidate]) -> Iterable[Candidate]:
        """The same, in the same order, with turns that can be compared among them."""

    def sessions_holding(self, terms: Sequence[Term], part: Slice) -> set[str]:
        """Those of the part's conversations in which one message holds every term."""

    def timestamps(self, terms: Sequence[Term], part: Slice) -> list[float]:
        """Of the messages that hold every term."""

    def near_spellings(self, word: Term) -> list[Term]:
        """Words in the history that `word` may be a slip for, the commonest first."""


def weigh(mask: int, weights: Sequence[float]) -> float:
    return sum([weight for bit, weight in enumerate(weights) if mask >> bit & 1])


class MaskWeights(dict[int, float]):
    """What the terms in each mask weigh together."""

    def __init__(self, weights: Sequence[float]) -> None:
        self._weights = weights

    def __missing__(self, mask: int) -> float:
        weight = self[mask] = weigh(mask, self._weights)
        return weight
