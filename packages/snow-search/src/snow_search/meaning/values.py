"""What goes into the vector cache, and what questions get back."""

import math
from collections.abc import Collection, Sequence
from typing import Any, Literal, NamedTuple

from .passages import MOST_PASSAGES

SET_UP = "Run `snow-search setup`."
SLOW = "The models did not answer in time."


class Entry(NamedTuple):
    """A document to embed. Everything but its text is stored."""

    id: int
    time: float
    tags: Collection[str]
    text: str
    most: int = MOST_PASSAGES
    """How many of its passages."""
    is_fine: bool = False
    """Whether to cut it sentence by sentence."""


class Put(NamedTuple):
    """Add documents to a thread. They and the mark are stored together, or not at all."""

    thread: str
    mark: Any
    """Any JSON value, by which the feed later knows how far it got."""
    documents: Sequence[Entry]
    replace: bool = False
    """Whether the thread's earlier documents go."""


class Drop(NamedTuple):
    thread: str


class Progress(NamedTuple):
    """The share of the history that is embedded once all that came before this is stored."""

    share: float


class Wanted(NamedTuple):
    """So many of the closest documents that pass every filter."""

    limit: int
    period: tuple[float, float] = (-math.inf, math.inf)
    tags: Sequence[Sequence[str]] = ()
    """A document needs one tag of each of these sets."""
    without_tags: Sequence[str] = ()
    threads: Sequence[str] | None = None
    without_threads: Sequence[str] = ()


class Neighbour(NamedTuple):
    """A document, and the one of its passages that is closest to the question."""

    id: int
    thread: str
    closeness: float
    """On one scale for all models: 0 for a typical unrelated text, and 1 for a typical answer. It
    can lie outside that range."""
    start: int
    end: int


class Status(NamedTuple):
    state: Literal["building", "ready", "off", "unavailable"]
    reason: str = ""
    progress: float = 0.0
    bytes: int = 0
