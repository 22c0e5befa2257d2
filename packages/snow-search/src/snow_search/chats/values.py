"""A conversation and a message, as the history keeps them."""

from typing import Literal, NamedTuple

from hermes_search_core import Caller

Kind = Literal["chat", "cron", "subagent", "internal"]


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


class Message(NamedTuple):
    id: int
    session_id: str
    role: str
    timestamp: float
    text: str
    """Whole and decoded."""


class IndexStatus(NamedTuple):
    state: Literal["building", "ready", "off", "unavailable"]
    reason: str = ""
    progress: float = 0.0
    """From 0 to 1."""
    messages: int = 0
    size_bytes: int = 0
