"""The record of one turn, in the shape that routes, events and exports share."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict, cast

MAX_SOURCES = 1_000
MAX_LABEL = 120
MAX_QUESTION = 200
RECORD_ID = re.compile(r"ss-[0-9a-f]{12}")

LinkState = Literal["read", "failed", "listed", "mentioned", "given", "unretrieved"]
Match = Literal["close", "loose", "none", "unknown"]


class Post(TypedDict):
    author: str
    posted_at: str
    flags: list[str]


class Details(TypedDict, total=False):
    """What a tool said of a paper, an article or an X post."""

    doi: str
    authors: list[str]
    year: int
    post: Post


class Source(Details):
    url: str
    title: str
    snippet: str
    domain: str
    tools: list[str]
    queries: list[str]
    cited: bool
    read: bool


class Claim(TypedDict):
    text: str
    passage: str
    match: Match
    missing: list[str]
    shown: str
    """The passage without Markdown."""
    open: str
    """The page's address, leading to the passage."""


class Link(TypedDict):
    url: str
    state: LinkState
    earlier: bool
    title: str
    attention: bool
    claims: list[Claim]


class Summary(TypedDict):
    id: str
    label: str
    question: str
    total: int
    cited: int
    attention: int
    created: int
    session_id: str


class Record(Summary):
    v: int
    turn_id: str
    sources: list[Source]
    unretrieved: list[str]
    failed: list[str]
    links: list[Link]


class Sighting(TypedDict):
    """A turn that saw a page."""

    record_id: str
    session_id: str
    created: int
    label: str
    question: str
    cited: bool
    read: bool


class Hit(Source, Sighting):
    turns: list[Sighting]
    turn_count: int


class Conversation(TypedDict):
    session_id: str
    records: list[Summary]
    total: int
    cited: int
    attention: int
    sources: list[Source]
    unretrieved: list[str]
    links: list[Link]


class EarlierPage(NamedTuple):
    url: str
    state: Literal["read", "failed", "listed"]
    title: str = ""
    snippet: str = ""
    doi: str = ""


class EarlierTurns(NamedTuple):
    """What the records of a conversation tell its next reply."""

    recorded: int = 0
    pages: Sequence[EarlierPage] = ()
    links: Sequence[tuple[str, LinkState]] = ()

    def linked_as(self, state: LinkState) -> str:
        """The addresses, one on each line."""
        return "\n".join(url for url, own in self.links if own == state)


def details_of(source: Source) -> Details:
    details = {name: value for name, value in source.items() if name in Details.__optional_keys__}
    return cast(Details, details)


def marks_of(source: Source) -> str:
    return ("cited, " if source["cited"] else "") + ("read" if source["read"] else "listed")
