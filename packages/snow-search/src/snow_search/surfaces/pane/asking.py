"""The bodies of the pane's requests."""

from contextlib import suppress
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import BaseModel, Field, StrictInt

from ...arguments import MAX_QUERY_CHARS
from ...recall import Recall
from ...types import Order

MOST_ENTRIES = 300

Seconds = Annotated[float, Field(gt=0, lt=32_503_680_000)]
Name = Annotated[str, Field(max_length=512)]
Query = Annotated[str, Field(max_length=MAX_QUERY_CHARS)]
Ref = Annotated[StrictInt, Field(gt=-(2**53), lt=2**53)] | Annotated[Name, Field(min_length=1)]


class Search(BaseModel):
    query: Query = ""
    ignore: list[Literal["intent", "role", "order", "period", "kind"]] = []
    store: Literal["sessions", "facts", "memory", "skills", "soul"] | None = None
    speaker: Literal["user", "assistant", "tool"] | None = None
    platform: Name | None = None
    kind: Literal["said", "command", "file", "page"] | None = None
    order: Order | None = None
    since: Seconds | None = None
    until: Seconds | None = None
    zone: Name = ""
    """The window's, such as Europe/Paris."""
    limit: int = Field(20, ge=1, le=MOST_ENTRIES)
    words_only: bool = False

    def in_its_zone(self, recall: Recall) -> Recall:
        with suppress(ZoneInfoNotFoundError, ValueError, OSError):  # Hermes's own then serves
            return recall.in_zone(ZoneInfo(self.zone))
        return recall


class Read(BaseModel):
    ref: Ref
    """A message's id, a conversation's, or an entry's `ref`."""
    direction: Literal["around", "earlier", "later", "whole"] = "around"
    """`whole` gives that message alone, uncut."""
    reveal: bool = False
    """Only with `whole`."""
    query: Query = ""
    """What to mark."""


class Forget(BaseModel):
    ref: Ref
    """A message's id, or a conversation's."""
    undo: bool = False
