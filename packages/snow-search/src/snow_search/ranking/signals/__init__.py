"""The signals, one to a file. A new one is a file and a line here."""

from collections.abc import Callable, Sequence

from ...chats.candidates import MaskWeights
from ...chats.gathering import Pool
from ...types import Hit, Request
from . import (
    conversation,
    exact_forms,
    kind,
    neighbours,
    period,
    phrase,
    role,
    speaker,
    time_told,
    words,
    worked,
)

Signal = Callable[[Request, Sequence[Hit]], Sequence[float]]
"""Gives each hit a factor for its strength. 1 changes nothing."""

SIGNALS: dict[str, Signal] = {
    "period": period.score,
    "time_told": time_told.score,
    "speaker": speaker.score,
    "phrase": phrase.score,
    "exact_forms": exact_forms.score,
    "kind": kind.score,
    "worked": worked.score,
    "role": role.score,
}

BEFORE_READING: dict[str, Callable[[Pool, MaskWeights], Sequence[float]]] = {
    "words": words.score,
    "conversation": conversation.score,
    "neighbours": neighbours.score,
}
"""These add up to a message's first strength. They need no text, so hundreds can be scored."""
