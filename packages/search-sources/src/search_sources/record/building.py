"""Make the record of a turn from its pages and the links of its reply."""

import hashlib
import re
import time
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, cast

from hermes_search_core import CheckedLink, parse_url, spoken_text, valid_unicode

from .links import attention_of, link_of
from .pages import Page, Pages, stored_key, stored_url
from .shapes import MAX_LABEL, MAX_QUESTION, MAX_SOURCES, Link, Record, Source
from .text import plain

_QUOTED_MESSAGE = re.compile(r'\[Replying to(?: your previous message)?: ".{0,600}?"\]\n\n', re.S)
_QUOTATION = re.compile("[\"“„«「『'‘].*", re.S)


class Reply(NamedTuple):
    question: str
    links: Sequence[CheckedLink]
    titles: Mapping[str, str]
    """Of the pages of earlier turns, by address."""


def build_record(
    session_id: str,
    turn_id: str,
    pages: Pages,
    failed: Sequence[str],
    reply: Reply,
    known: Collection[str] = (),
) -> Record:
    """The `known` secrets are masked in the question before it is cut."""
    checked = _recordable(reply.links, pages)
    cited = {key: pages.by_key[key] for key in checked if key in pages.by_key}
    kept = list((cited | pages.by_key).values())[:MAX_SOURCES]
    sources = [_source(page, page.key in cited) for page in kept]
    titles = {**reply.titles, **{source["url"]: source["title"] for source in sources}}
    links = [_link(link, titles.get(link.url, "")) for link in checked.values()]
    read = {key for key, page in pages.by_key.items() if page.read}
    failures = {key: url for url in failed[:MAX_SOURCES] if (key := stored_key(url)) not in read}
    session_id, turn_id = valid_unicode(session_id), valid_unicode(turn_id)
    digest = hashlib.sha1(f"{session_id}\0{turn_id}".encode(), usedforsecurity=False)
    return Record(
        v=1,
        id=f"ss-{digest.hexdigest()[:12]}",
        session_id=session_id,
        turn_id=turn_id,
        created=int(time.time()),
        label=label_of(sources) or _site_of([*failures.values(), *(one["url"] for one in links)]),
        question=_question(reply.question, known),
        total=len(pages.by_key),
        cited=len(cited),
        attention=attention_of(links),
        sources=sources,
        unretrieved=[link.url for link in checked.values() if _is_unretrieved(link)],
        failed=list(failures.values()),
        links=links,
    )


def label_of(sources: Sequence[Source]) -> str:
    queries = (query for source in sources for query in source["queries"])
    return plain(next(queries, sources[0]["title"] if sources else ""), MAX_LABEL)


def with_post_sentences(record: Record) -> Record:
    """An X post of which the search said nothing is described by the reply's sentence on it."""
    said = {one["url"]: one["claims"][0]["text"] for one in record["links"] if one["claims"]}
    sources: list[Source] = [
        {**one, "snippet": one["snippet"] or said.get(one["url"], "")} if "post" in one else one
        for one in record["sources"]
    ]
    return {**record, "sources": sources}


def without_chat_text(record: Record) -> Record:
    """A missing figure or date stays. Of a missing quotation, only that there was one."""

    def wordless(link: Link) -> Link:
        claims = link["claims"]
        missing = ([_QUOTATION.sub("“…”", item) for item in claim["missing"]] for claim in claims)
        pairs = zip(claims, missing, strict=True)
        return {**link, "claims": [{**claim, "text": "", "missing": m} for claim, m in pairs]}

    return {**record, "question": "", "links": [wordless(link) for link in record["links"]]}


def _recordable(links: Sequence[CheckedLink], pages: Pages) -> dict[str | None, CheckedLink]:
    """By page, and with the address as it is stored."""
    kept: dict[str | None, CheckedLink] = {}
    for link in links:
        key, url = stored_key(link.url), stored_url(link.url)
        # An address on this machine or its network is something to open, not a source.
        if key and key in pages.by_key:
            kept[key] = link._replace(url=pages.by_key[key].url)
        elif url and not url.is_private:
            kept[key] = link._replace(url=str(url))
    return kept


def _is_unretrieved(link: CheckedLink) -> bool:
    return link.state == "unretrieved" or (link.state == "failed" and not link.was_listed)


def _link(link: CheckedLink, title: str) -> Link:
    claims = (claim._asdict() for claim in link.claims)
    return link_of(link.url, link.state, link.earlier, title, claims)


def _question(message: str, known: Collection[str]) -> str:
    start = spoken_text(message, "user")[: MAX_QUESTION * 10]
    return plain(_QUOTED_MESSAGE.sub("", start), MAX_QUESTION, known)


def _site_of(urls: list[str]) -> str:
    url = parse_url(urls[0]) if urls else None
    return url.domain if url else ""


def _source(page: Page, cited: bool) -> Source:
    source = Source(
        url=page.url,
        title=page.title or _title_of_post(page) or page.domain,
        snippet=page.snippet,
        domain=page.domain,
        tools=list(page.tools),
        queries=list(page.queries),
        cited=cited,
        read=page.read,
    )
    return cast(Source, source | page.details)


def _title_of_post(page: Page) -> str:
    if post := page.details.get("post"):
        return f"@{post['author']} on X" if post["author"] else "Post on X"
    return ""
