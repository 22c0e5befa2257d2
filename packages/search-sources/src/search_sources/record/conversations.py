"""Join the records of several turns."""

from collections.abc import Collection, Iterable, Sequence

from .links import attention_of, link_of
from .pages import stored_key
from .shapes import Conversation, Link, Record, Source, Summary, details_of

_RETRIEVED = ("read", "listed", "failed")


def conversation_of(session_id: str, records: Sequence[Record]) -> Conversation:
    """All of one conversation, from its records, oldest first."""
    sources = merge_sources(
        (source for record in records for source in record["sources"]), linked_keys(records)
    )
    by_key = {stored_key(source["url"]): source for source in sources}
    links = _merge_links((link for record in records for link in record["links"]), by_key)
    unretrieved = {stored_key(url): url for record in records for url in record["unretrieved"]}
    return Conversation(
        session_id=session_id,
        records=[_summary(record) for record in reversed(records)],
        total=len(sources),
        cited=sum(source["cited"] for source in sources),
        attention=attention_of(links.values()),
        sources=sources,
        unretrieved=[
            links[key]["url"] if key in links else url
            for key, url in unretrieved.items()
            if key not in by_key and (key not in links or links[key]["attention"])
        ],
        links=list(links.values()),
    )


def linked_keys(records: Iterable[Record]) -> set[str | None]:
    """Of the retrieved pages that these turns cite, whichever turn retrieved them."""
    links = (link for record in records for link in record["links"])
    return {stored_key(link["url"]) for link in links if link["state"] in _RETRIEVED}


def merge_sources(sources: Iterable[Source], linked: Collection[str | None] = ()) -> list[Source]:
    """Each page once, cited first. A page whose key is in `linked` was cited by another turn."""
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
        merged[key] = known = {**details_of(source), **known}
        known["cited"] |= source["cited"] or key in linked
        if known["cited"]:
            cited[key] = known
    return list((cited | merged).values())


def _merge_links(
    links: Iterable[Link], sources: dict[str | None, Source]
) -> dict[str | None, Link]:
    """Each page once, with every sentence that cites it, and the state that it has by now."""
    by_key: dict[str | None, list[Link]] = {}
    for link in links:
        by_key.setdefault(stored_key(link["url"]), []).append(link)
    return {key: _joined(same, sources.get(key)) for key, same in by_key.items()}


def _joined(links: list[Link], source: Source | None) -> Link:
    state = links[-1]["state"]
    if source and source["read"]:
        state = "read"
    elif source and state not in _RETRIEVED:
        state = "listed"
    # What a summary lacked says nothing of a page that was read afterwards.
    claims = [
        {**claim, "missing": claim["missing"] if link["state"] == state else []}
        for link in links
        for claim in link["claims"]
    ]
    return link_of(
        url=source["url"] if source else links[-1]["url"],
        state=state,
        earlier=False,
        title=links[-1]["title"],
        claims={(claim["text"], claim["passage"]): claim for claim in claims}.values(),
    )


def _summary(record: Record) -> Summary:
    return Summary(
        id=record["id"],
        label=record["label"],
        question=record["question"],
        total=record["total"],
        cited=record["cited"],
        attention=record["attention"],
        created=record["created"],
        session_id=record["session_id"],
    )
