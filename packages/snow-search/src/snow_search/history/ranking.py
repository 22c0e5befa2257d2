"""The one ranker. It scores many candidates by their terms, then the best few by their text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from hermes_search_core import Query, Term, needles

from .candidates import Candidate, weigh
from .values import Span

FULL_LENGTH = 200
"""A shorter message says less, and a longer one holds more of any question by chance."""
_WEEK = 7 * 86_400
# Hermes puts "[name] " before what is said in a group, and transcripts put "Name: ".
_SPEAKER = re.compile(r"\[([^\]\n]{1,40})\] |([^\s:]{1,20}(?: [^\s:]{1,20})?): ")
_TELLS_TIME = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) \w+"
    r"|(?:week|weekend|month|year)s?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d)\b"
)
_OPENING = 600


@dataclass(frozen=True, slots=True)
class Weights:
    """Each signal's strength. 0 turns one off, as the benchmark of their worth does."""

    length: float = 0.18
    turns_before: float = 0.5
    turns_after: float = 0.3
    conversation: float = 0.4
    period: float = 2.0
    speaker: float = 0.4
    phrase: float = 0.07
    time_told: float = 0.5


WEIGHTS = Weights()


class _Worths(dict[int, float]):
    """Of the terms in a mask."""

    def __init__(self, worths: Sequence[float]) -> None:
        self._worths = worths

    def __missing__(self, mask: int) -> float:
        worth = self[mask] = weigh(mask, self._worths)
        return worth


class Ranker:
    def __init__(
        self, query: Query, terms: Sequence[Term], worths: Sequence[float], period: Span | None
    ) -> None:
        self._asks_when, self._period = query.asks_when, period
        self._weights, self._worth = WEIGHTS, _Worths(worths)
        self._starts = [needles(term)[0] for term in terms]

    def by_terms(self, candidates: Iterable[Candidate]) -> dict[int, float]:
        """Score each by what it holds, what the turns beside it add, and its conversation."""
        weights, worth = self._weights, self._worth
        before, after = weights.turns_before, weights.turns_after
        shares = ((-1, before), (1, after), (-2, before / 2), (2, after / 2))
        sessions: dict[str, list[Candidate]] = {}
        for candidate in candidates:
            sessions.setdefault(candidate.session, []).append(candidate)
        scores = {}
        for members in sessions.values():
            masks = {candidate.turn: candidate.mask for candidate in members}
            shared = weights.conversation * self._conversation_worth(masks.values())
            for number, _, turn, timestamp, length, mask in members:
                fit = (length + 10) / FULL_LENGTH
                score = worth[mask] * (fit if fit < 1 else 1 / fit) ** weights.length + shared
                for step, share in shares if len(members) > 1 else ():
                    if beside := masks.get(turn + step):
                        score += share * (worth[beside & ~mask] + worth[beside] / 10)
                        mask |= beside
                if self._period:
                    score *= 1 + weights.period * _closeness(timestamp, self._period)
                scores[number] = score
        return scores

    def _conversation_worth(self, masks: Iterable[int]) -> float:
        """Each term that it holds, and a little more if two or three messages do."""
        once = twice = thrice = 0
        for mask in masks:
            thrice |= twice & mask
            twice |= once & mask
            once |= mask
        return self._worth[once] + 0.4 * self._worth[twice] + 0.2 * self._worth[thrice]

    def by_text(self, folded: str, mask: int) -> float:
        """A factor for what only the wording shows."""
        weights, factor = self._weights, 1.0
        if self._asks_when and _TELLS_TIME.search(folded, 0, _OPENING):
            factor *= 1 + weights.time_told
        if len(self._starts) == 1:
            return factor
        held = tuple(start for bit, start in enumerate(self._starts) if mask >> bit & 1)
        if (speaker := _SPEAKER.match(folded)) and (speaker[1] or speaker[2]).startswith(held):
            factor *= 1 + weights.speaker
        return factor * (1 + weights.phrase * _phrases(folded, held))


def _phrases(folded: str, starts: Sequence[str]) -> int:
    """How many of the terms stand right before the next one, up to two."""
    found = 0
    for first, second in pairwise(starts):
        at = folded.find(first)
        found += at >= 0 and second in folded[at + 1 : at + len(first) + len(second) + 5]
    return min(found, 2)


def _closeness(timestamp: float, period: Span) -> float:
    """1 inside the period. People misremember dates, and speak of a day on the days after it."""
    if period.holds(timestamp):
        return 1.0
    return 0.7 / (1 + max(period.start - timestamp, timestamp - period.end) / _WEEK)
