"""What goes into a search of the chat history, and what comes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hermes_search_core import Caller, Query

Order = Literal["relevance", "newest", "oldest"]
Kind = Literal["chat", "cron", "subagent", "internal"]
SPOKEN = frozenset({"user", "assistant"})


class Span(NamedTuple):
    """Unix seconds: the start is inside, the end is not."""

    start: float = float("-inf")
    end: float = float("inf")

    def holds(self, timestamp: float) -> bool:
        return self.start <= timestamp < self.end

    def within(self, other: "Span") -> "Span":
        start = max(self.start, other.start)
        return Span(start, max(start, min(self.end, other.end)))


ALWAYS = Span()


class Session(NamedTuple):
    """A conversation and its owner. An unknown part is empty."""

    id: str
    owner: Caller = Caller()
    parent_id: str = ""
    kind: Kind = "chat"
    inherits: bool = False
    """It began with a copy of its parent's messages: a branch, or a compaction's continuation."""
    title: str = ""
    started_at: float = 0.0

    @property
    def is_searched(self) -> bool:
        return self.kind in ("chat", "cron")


@dataclass(frozen=True, slots=True)
class Viewer:
    """Who is asking."""

    session_id: str = ""
    """The asking conversation. Its current turn is never found."""
    may_see: Callable[[Session], bool] | None = None
    """None stands for every conversation."""


@dataclass(frozen=True, slots=True)
class Request:
    query: Query
    viewer: Viewer = Viewer()
    roles: frozenset[str] = SPOKEN
    bounds: Span = ALWAYS
    """Nothing outside is listed or counted."""
    period: Span | None = None
    """Hits inside come first, and only they are counted."""
    order: Order = "relevance"
    """A time order applies to the full matches. Partial ones follow, best first."""
    limit: int = 10
    """For messages and for titles, each."""
    bodies: bool = True
    """False searches the titles alone."""
    previews: bool = False
    """Match a conversation by its first question too."""
    title_limit: int | None = None
    """Search the titles of only so many conversations, the newest."""

    @property
    def counted_span(self) -> Span:
        return self.bounds.within(self.period) if self.period else self.bounds


class Message(NamedTuple):
    id: int
    session_id: str
    role: str
    timestamp: float
    text: str
    """Whole and decoded. Cut it with `text.passage`."""


class MessageHit(NamedTuple):
    message: Message
    session: Session
    score: float
    """How much of the question it answers, from 0 to 1. Hits are not sorted by this alone."""
    full: bool
    """It holds every content word."""
    before: tuple[Message, ...] = ()
    after: tuple[Message, ...] = ()


class TitleHit(NamedTuple):
    session: Session
    last_active: float
    score: float
    full: bool
    preview: str = ""


class Conversation(NamedTuple):
    """A conversation's part in a period."""

    session: Session
    message_count: int
    last_active: float
    digest: tuple[Message, ...]
    """A few messages in order: what the user asked, spread over the period, and the last reply."""


class Listing(NamedTuple):
    conversations: list[Conversation]
    total: int


class Excerpt(NamedTuple):
    """Consecutive messages of one conversation."""

    session: Session
    messages: tuple[Message, ...]
    next_id: int | None = None
    """Where to read on from, if more follows."""


class Extent(NamedTuple):
    """How much history there is. `messages` counts stored rows, of any role."""

    sessions: int = 0
    messages: int = 0
    first: float | None = None
    last: float | None = None
    fts: bool = False


@dataclass(slots=True)
class Found:
    messages: list[MessageHit] = field(default_factory=list)
    """In their final order."""
    titles: list[TitleHit] = field(default_factory=list)
    message_total: int = 0
    title_total: int = 0
    """Conversations whose title holds every word, and none of whose messages was counted."""
    near_spellings: Mapping[str, str] = field(default_factory=dict)
    """A word that no message holds, and the one that was found in its place."""
    extent: Extent = field(default_factory=Extent)
    engine: Literal["index", "fts5", "scan", "none"] = "none"
    warnings: list[str] = field(default_factory=list)
    """Any warning means that the coverage is not full."""


class IndexStatus(NamedTuple):
    state: Literal["building", "ready", "off", "unavailable"]
    reason: str = ""
    progress: float = 0.0
    """From 0 to 1."""
    messages: int = 0
    size_bytes: int = 0
