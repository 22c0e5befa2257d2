"""The one ranker. It scores many candidates by their terms, then the best few by their text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ..text import Query, Term, fold
from ..text.stems import beginnings
from .candidates import Candidate, weigh
from .values import Span

_DAY = 86_400
# Hermes puts "[name] " before what is said in a group, and transcripts put "Name: ".
_SPEAKER = re.compile(r"\[([^\]\n]{1,40})\] |([^\s:]{1,20}(?: [^\s:]{1,20})?): ")
_TELLS_TIME = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) \w+"
    r"|(?:week|weekend|month|year)s?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d)\b"
)


@dataclass(frozen=True, slots=True)
class Weights:
    """Each signal's strength. 0 turns one off, as the benchmark of their worth does."""

    length: float = 0.15
    repetition: float = 0.1
    turn_before: float = 0.5
    turn_after: float = 0.3
    second_turn: float = 0.6
    echo: float = 0.1
    conversation: float = 0.6
    period: float = 1.0
    speaker: float = 0.3
    phrase: float = 0.15
    time_told: float = 0.3
    question: float = 0.15


WEIGHTS = Weights()


class Ranker:
    def __init__(
        self, query: Query, terms: Sequence[Term], worths: Sequence[float], period: Span | None
    ) -> None:
        self._query, self._terms, self._worths, self._period = query, terms, worths, period
        self._weights = WEIGHTS
        self._worth_of: dict[int, float] = {}
        self._starts = [
            beginnings(fold(term.text), term.keys[0])[0] if term.kind == "word" else fold(term.text)
            for term in terms
        ]

    def _worth(self, mask: int) -> float:
        worth = self._worth_of.get(mask)
        if worth is None:
            worth = self._worth_of[mask] = weigh(mask, self._worths)
        return worth

    def by_terms(self, candidates: Iterable[Candidate]) -> dict[int, float]:
        """Score each by what it holds, what the turns beside it add, and its conversation."""
        weights, worth = self._weights, self._worth
        sessions: dict[str, dict[int, Candidate]] = {}
        for candidate in candidates:
            sessions.setdefault(candidate.session, {})[candidate.turn] = candidate
        neighbours = (
            (-1, weights.turn_before),
            (1, weights.turn_after),
            (-2, weights.turn_before * weights.second_turn),
            (2, weights.turn_after * weights.second_turn),
        )
        scores = {}
        for turns in sessions.values():
            everything = 0
            for candidate in turns.values():
                everything |= candidate.mask
            shared = weights.conversation * worth(everything)
            for turn, (number, _, _, timestamp, length, mask) in turns.items():
                score = worth(mask) * (200 / (length + 40)) ** weights.length + shared
                for step, share in neighbours if len(turns) > 1 else ():
                    if neighbour := turns.get(turn + step):
                        score += share * (
                            worth(neighbour.mask & ~mask) + weights.echo * worth(neighbour.mask)
                        )
                        mask |= neighbour.mask
                if self._period:
                    score *= 1 + weights.period * _closeness(timestamp, self._period)
                scores[number] = score
        return scores

    def by_text(self, folded: str, mask: int) -> float:
        """A factor for what only the wording shows."""
        weights = self._weights
        held = [start for bit, start in enumerate(self._starts) if mask >> bit & 1]
        factor = 1 + weights.repetition * sum([1 - 1 / (folded.count(s) or 1) for s in held]) / (
            len(held) or 1
        )
        if len(self._terms) == 1:
            return factor
        if speaker := _SPEAKER.match(folded):
            if (speaker[1] or speaker[2]).startswith(tuple(held)):
                factor *= 1 + weights.speaker
        if self._query.asks_when and _TELLS_TIME.search(folded):
            factor *= 1 + weights.time_told
        if folded.rstrip().endswith("?"):
            factor *= 1 - weights.question
        return factor * (1 + weights.phrase * _phrases(folded, held))


def _phrases(folded: str, starts: list[str]) -> int:
    """How many of the terms stand right before the next one."""
    found = 0
    for first, second in pairwise(starts):
        at = folded.find(first)
        found += at >= 0 and second in folded[at + 1 : at + len(first) + len(second) + 5]
    return min(found, 2)


def _closeness(timestamp: float, period: Span) -> float:
    """1 inside the period. People misremember dates, and speak of a day on the days after it."""
    if period.holds(timestamp):
        return 1.0
    days = max(period.start - timestamp, timestamp - period.end) / _DAY
    return 1 / (1 + days / 7) * 0.7
