"""A conversation and a message, as the history keeps them."""

from typing import Literal, NamedTuple

from hermes_search_core import Caller

Kind = Literal["chat", "cron", "subagent", "internal"]
Action = Literal["command", "write", "read", "page", "other"]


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
    is_hidden: bool = False
    """It was forgotten, or a setting excludes it."""

    @property
    def is_searched(self) -> bool:
        return self.kind in ("chat", "cron") and not self.is_hidden


class Call(NamedTuple):
    id: str
    tool: str
    action: Action
    subject: str
    """The command, the path, the address or the query."""
    text: str
    """The subject, then the other arguments."""


class Message(NamedTuple):
    id: int
    session_id: str
    role: str
    timestamp: float
    text: str
    """Whole and decoded: what was said, then each call's text."""
    calls: tuple[Call, ...] = ()
    tool: str = ""
    """The tool whose result it is."""
    call_id: str = ""
    has_failed: bool = False

    @property
    def is_work(self) -> bool:
        return self.role == "tool" or bool(self.calls)


class IndexStatus(NamedTuple):
    state: Literal["building", "ready", "off", "unavailable"]
    reason: str = ""
    progress: float = 0.0
    """From 0 to 1."""
    messages: int = 0
    size_bytes: int = 0
