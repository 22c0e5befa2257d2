"""A frame is a stretch of a question that says how to search, and is not searched for."""

import re
from typing import Literal, NamedTuple

Signal = Literal["user", "assistant", "oldest", "newest", "count", "resume", "activity", "origin"]


class Frame(NamedTuple):
    pattern: re.Pattern[str]
    """Sees lower-case text. A group named `hint` stays on as a hint."""
    signal: Signal | None
    hints: str
    """Words that an answer is likely to hold. They weigh little and are not counted."""
    cue: tuple[str, ...]
    """The pattern cannot match unless the text holds one of these."""


def frame(pattern: str, signal: Signal | None = None, *, cue: str, hints: str = "") -> Frame:
    return Frame(re.compile(pattern), signal, hints, tuple(cue.split("|")))
