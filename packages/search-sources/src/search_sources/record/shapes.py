"""The record of one turn, in the shape that routes, events and exports share."""

import re
from typing import TypedDict

MAX_SOURCES = 1_000
MAX_LABEL = 120
RECORD_ID = re.compile(r"ss-[0-9a-f]{12}")


class Source(TypedDict):
    url: str
    title: str
    snippet: str
    domain: str
    tools: list[str]
    queries: list[str]
    cited: bool
    read: bool


class Summary(TypedDict):
    id: str
    label: str
    total: int
    cited: int
    created: int
    session_id: str


class Record(Summary):
    v: int
    turn_id: str
    sources: list[Source]
    unretrieved: list[str]


class Hit(Source):
    record_id: str
    session_id: str
    created: int
    label: str


class Conversation(TypedDict):
    session_id: str
    records: list[Summary]
    total: int
    cited: int
    sources: list[Source]
    unretrieved: list[str]


def marks_of(source: Source) -> str:
    return ("cited, " if source["cited"] else "") + ("read" if source["read"] else "listed")
