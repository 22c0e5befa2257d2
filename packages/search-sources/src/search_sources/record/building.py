"""Make the record of a turn from its pages and its reply."""

import hashlib
import time
from collections.abc import Callable, Iterable, Sequence

from hermes_search_core import document_id, match_citations, strip_credentials, valid_unicode

from .pages import Page, Pages, stored_key
from .shapes import MAX_LABEL, MAX_SOURCES, Record, Source
from .text import plain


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
        question="",
        attention=0,
        failed=[],
        links=[],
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


def label_of(sources: Sequence[Source]) -> str:
    queries = (query for source in sources for query in source["queries"])
    return plain(next(queries, sources[0]["title"] if sources else ""), MAX_LABEL)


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
