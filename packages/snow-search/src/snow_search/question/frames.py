"""A frame is a stretch of a question that says how to search, and is not searched for."""

from typing import Literal, NamedTuple

from .patterns import LazyPattern

Signal = Literal[
    "user", "assistant", "oldest", "newest", "count", "resume", "activity", "origin", "profile"
]


class Frame(NamedTuple):
    pattern: LazyPattern
    """Sees lower-case text. A group named `hint` stays on as a hint."""
    signal: Signal | None
    hints: str
    """Words that an answer is likely to hold. They weigh little and are not counted."""
    cue: tuple[str, ...]
    """The pattern cannot match unless the text holds one of these."""


def frame(pattern: str, signal: Signal | None = None, *, cue: str, hints: str = "") -> Frame:
    return Frame(LazyPattern(pattern), signal, hints, tuple(cue.split("|")))
