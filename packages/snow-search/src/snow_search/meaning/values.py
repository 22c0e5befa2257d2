"""What goes into the vector cache, and what questions get back."""

from collections.abc import Collection, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

Value = TypeVar("Value")

SET_UP = "Run `snow-search setup`."
SLOW = "The models did not answer in time."


class Entry(NamedTuple):
    """A document to embed. Everything but its text is stored."""

    id: int
    time: float
    tags: Collection[str]
    text: str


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


class Score(NamedTuple):
    value: float
    """The model's own: a cosine, or a reranker's logit."""
    strength: float
    """The same on one scale for all models: 0 for a typical unrelated text, and 1 for a typical
    answer. It can lie outside that range."""


class Neighbour(NamedTuple):
    """A document, and the one of its passages that is closest to the question."""

    id: int
    thread: str
    similarity: float
    start: int
    end: int
    strength: float
    """As in `Score`."""


class Reply(NamedTuple, Generic[Value]):
    value: Value | None
    reason: str = ""
    """A sentence that says why there is no value. It holds nothing private."""


class Status(NamedTuple):
    state: Literal["building", "ready", "off", "unavailable"]
    reason: str = ""
    progress: float = 0.0
    passages: int = 0
    bytes: int = 0
    is_working: bool = False
    """This process has asked for a build that has not ended."""
