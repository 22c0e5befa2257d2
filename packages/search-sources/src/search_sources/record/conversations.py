"""Join the records of several turns."""

from collections.abc import Iterable, Sequence

from .pages import stored_key
from .shapes import Conversation, Record, Source, Summary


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


def _summary(record: Record) -> Summary:
    return Summary(
        id=record["id"],
        label=record["label"],
        total=record["total"],
        cited=record["cited"],
        created=record["created"],
        session_id=record["session_id"],
    )
