"""Whether a hit is sure enough to be shown to a model that did not ask."""

from collections.abc import Sequence
from math import prod

from hermes_search_core import Term

from ..types import Answer, Frequencies, Hit
from .needs import is_telling

LEAST_SCORE, LEAST_IF_REFERRED_TO = 0.52, 0.35
MOST_BY_CHANCE, MOST_IF_REFERRED_TO = 4, 30
"""How many messages may be expected to hold the same words without being about the same thing."""
_WHOLE_WORD = 0.5  # a lone Chinese character, or a part of an identifier, weighs less


def is_strong(hit: Hit, answer: Answer, *, refers_back: bool) -> bool:
    document, question = hit.document, answer.question
    if not (document.role and question.intent == "search" and answer.frequencies):
        return False
    if answer.period and not answer.period.holds(document.time):
        return False
    if document.is_routine and not hit.full:  # daily reports hold many words by chance
        return False
    # "The rclone command" asks for one that was run, and a period or a speaker for the past.
    is_wanted = bool(document.kind) and document.kind == answer.request.wants.kind
    refers_back = refers_back or is_wanted or bool(question.role or question.period)
    return (
        hit.score >= (LEAST_IF_REFERRED_TO if refers_back else LEAST_SCORE)
        and _has_enough_words(hit, answer, refers_back)
        and _by_chance(hit.held, answer.frequencies)
        <= (MOST_IF_REFERRED_TO if refers_back else MOST_BY_CHANCE)
    )


def _has_enough_words(hit: Hit, answer: Answer, refers_back: bool) -> bool:
    """Two, of which a period is one. Or the only one asked, if it is ours or an identifier."""
    asked = [term for term in answer.request.query.main_terms if is_telling(term)]
    held = [term for term in hit.held if is_telling(term) and term.weight >= _WHOLE_WORD]
    held = max(held, asked, key=len) if hit.full else held
    if len(held) + bool(answer.period) > 1:
        return True
    return bool(held) and held == asked and (refers_back or held[0].kind == "phrase")


def _by_chance(words: Sequence[Term], among: Frequencies) -> float:
    population = max(among.population, 1)
    return population * prod(among.holders.get(word, 0) / population for word in words)
