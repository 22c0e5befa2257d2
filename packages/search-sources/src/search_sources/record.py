"""The record of one turn, in the shape that routes, events and exports share."""

import hashlib
import re
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypedDict

from hermes_search_core import document_id, match_citations, strip_credentials, valid_unicode

from .pages import Page, Pages, plain, stored_key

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


def build_record(
    session_id: str,
    turn_id: str,
    pages: Pages,
    reply: str,
    from_nowhere: Callable[[Sequence[str]], list[str]],
) -> Record:
    """`from_nowhere` picks, among the reply's other links, those that nothing accounts for."""
    by_url = {page.url: page for page in pages.by_key.values()}
    aliases = {alias: page.key for page in by_url.values() for alias in page.aliases}

    def key(url: str) -> str | None:
        found = by_url[url].key if url in by_url else stored_key(url)
        if found is None or found in pages.by_key:
            return found
        return aliases.get(found) or _key_by_identifier(url, by_url.values()) or found

    match = match_citations(reply, by_url, key=key)
    kept = (match.cited + match.uncited)[:MAX_SOURCES]
    sources = [_source(by_url[url], n < len(match.cited)) for n, url in enumerate(kept)]
    others = [url for url in map(strip_credentials, match.unretrieved[:MAX_SOURCES]) if url]
    session_id, turn_id = valid_unicode(session_id), valid_unicode(turn_id)
    digest = hashlib.sha1(f"{session_id}\0{turn_id}".encode(), usedforsecurity=False)
    return Record(
        v=1,
        id=f"ss-{digest.hexdigest()[:12]}",
        session_id=session_id,
        turn_id=turn_id,
        created=int(time.time()),
        label=label_of(sources),
        total=len(by_url),
        cited=len(match.cited),
        sources=sources,
        unretrieved=from_nowhere(others) if others else [],
    )


def _key_by_identifier(link: str, pages: Iterable[Page]) -> str | None:
    """A paper's abstract and its PDF, say, are one source to a reader."""
    if not (wanted := document_id(link)):
        return None
    same = (p for p in pages if wanted in p.url.lower() and document_id(p.url) == wanted)
    return next((page.key for page in same), None)


def marks_of(source: Source) -> str:
    return ("cited, " if source["cited"] else "") + ("read" if source["read"] else "listed")


def label_of(sources: Sequence[Source]) -> str:
    queries = (query for source in sources for query in source["queries"])
    return plain(next(queries, sources[0]["title"] if sources else ""), MAX_LABEL)


def conversation_of(session_id: str, records: Sequence[Record]) -> Conversation:
    """All of one conversation, from its records, oldest first."""
    sources = merge_sources(source for record in records for source in record["sources"])
    retrieved = {stored_key(source["url"]) for source in sources}
    links = {stored_key(url): url for record in records for url in record["unretrieved"]}
    return Conversation(
        session_id=session_id,
        records=[_summary(record) for record in reversed(records)],
        total=len(sources),
        cited=sum(source["cited"] for source in sources),
        sources=sources,
        unretrieved=[url for key, url in links.items() if key not in retrieved],
    )


def merge_sources(sources: Iterable[Source]) -> list[Source]:
    """Each page once, cited first."""
    merged: dict[str | None, Source] = {}
    cited: dict[str | None, Source] = {}
    for source in sources:
        key = stored_key(source["url"])
        known = merged.setdefault(key, source.copy())
        if known["title"] == known["domain"]:
            known["title"] = source["title"]
        known["snippet"] = known["snippet"] or source["snippet"]
        known["tools"] = list(dict.fromkeys(known["tools"] + source["tools"]))
        known["queries"] = list(dict.fromkeys(known["queries"] + source["queries"]))
        known["read"] |= source["read"]
        known["cited"] |= source["cited"]
        if source["cited"]:
            cited[key] = known
    return list((cited | merged).values())


def _source(page: Page, cited: bool) -> Source:
    return Source(
        url=page.url,
        title=page.title or page.domain,
        snippet=page.snippet,
        domain=page.domain,
        tools=list(page.tools),
        queries=list(page.queries),
        cited=cited,
        read=page.read,
    )


def _summary(record: Record) -> Summary:
    return Summary(
        id=record["id"],
        label=record["label"],
        total=record["total"],
        cited=record["cited"],
        created=record["created"],
        session_id=record["session_id"],
    )
