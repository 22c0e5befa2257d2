"""Choose the pages of an export."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from ..record.conversations import conversation_of, merge_sources
from ..record.pages import stored_key
from ..record.shapes import Record, Source


def with_all_cited(records: Sequence[Record], others: Sequence[Record]) -> list[Record]:
    """Each turn also gets the pages that it cites from other turns of its conversation."""
    by_session: dict[str, list[Source]] = defaultdict(list)
    for record in others or records:
        by_session[record["session_id"]] += record["sources"]
    return [_with_cited(record, by_session[record["session_id"]]) for record in records]


def _with_cited(record: Record, known: list[Source]) -> Record:
    own = {source["url"] for source in record["sources"]}
    links = (link for link in record["links"] if link["earlier"] and link["url"] not in own)
    if not (wanted := {stored_key(link["url"]) for link in links}):
        return record
    earlier = merge_sources((one for one in known if stored_key(one["url"]) in wanted), wanted)
    return {**record, "sources": record["sources"] + earlier}


def as_one(records: Sequence[Record]) -> Record:
    """A conversation as if it were its first turn."""
    whole = conversation_of(records[0]["session_id"], records)
    return {
        **records[0],
        "sources": whole["sources"],
        "links": whole["links"],
        "unretrieved": whole["unretrieved"],
        "failed": [],
    }


def narrowed(records: Sequence[Record], cited: bool, urls: Collection[str] | None) -> list[Record]:
    """Without the turns of which nothing is left."""
    kept = [record.copy() for record in records]
    if urls is not None:
        kept = [_with_only(record, set(urls)) for record in kept]
        kept = [one for one in kept if one["sources"] or one["links"] or one["unretrieved"]]
    if cited:
        for record in kept:
            record["sources"] = [source for source in record["sources"] if source["cited"]]
            record["failed"] = []
        kept = [record for record in kept if record["sources"]]
    return kept


def _with_only(record: Record, urls: set[str]) -> Record:
    return {
        **record,
        "sources": [source for source in record["sources"] if source["url"] in urls],
        "links": [link for link in record["links"] if link["url"] in urls],
        "unretrieved": [url for url in record["unretrieved"] if url in urls],
        "failed": [url for url in record["failed"] if url in urls],
    }
