"""Records as a chat's plain text, in which nothing from a page can link, ping or attach."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from hermes_search_core import inert_text

from ..record import dates, wording
from ..record.shapes import Hit, Link, Record
from ..record.text import plain

_SHOWN = 20
_SENTENCES_A_LINK = 2
_SENTENCES = 12
_MAX_TITLE = 120
_MAX_REMARK = 400


def turn(record: Record, is_local: bool) -> str:
    heading, when = _inert(wording.heading_of(record)), dates.minute(record["created"])
    counts = ", ".join(filter(None, [wording.counts_of(record), wording.to_check(record)]))
    lines = [f"Sources for “{heading}” ({when}): {counts}"]
    if is_local:
        lines.append(f"Conversation {_inert(record['session_id'])}, record {record['id']}")
    shown, left_out = _with_fewer_claims(record)
    links = wording.links_by_url(shown)
    lines += [""] if record["sources"] else []
    for number, source in enumerate(record["sources"][:_SHOWN], 1):
        link = links.get(source["url"])
        marks = _inert(wording.describe(source, link))
        lines += [f"{number}. {_inert(source['title'])} ({marks})", f"   {_address(source['url'])}"]
        lines += _remarks(link)
    rest = f": hermes search-sources show {record['id']}" if is_local else "."
    if record["total"] > _SHOWN:
        lines.append(f"And {record['total'] - _SHOWN:,} more{rest}")
    for title, addresses in wording.other_addresses(shown, record["failed"]).items():
        lines += ["", title]
        for url, state, link in addresses[:_SHOWN]:
            lines += [f"- {_address(url)}" + (f" ({state})" if state else ""), *_remarks(link)]
        if len(addresses) > _SHOWN:
            lines.append(f"And {len(addresses) - _SHOWN:,} more{rest}")
    if left_out:
        lines += ["", f"Cited sentences not shown: {left_out:,}{rest}"]
    return "\n".join(lines)


def hits(found: Sequence[Hit], date: str, is_local: bool) -> str:
    if not found:
        return (
            f"No source matches, with “{_inert(date)}” as the date."
            if date
            else "No source matches."
        )
    lines = []
    for number, hit in enumerate(found, 1):
        origin = f"{dates.minute(hit['created'])}, for “{_inert(hit['question'] or hit['label'])}”"
        lines += [
            f"{number}. {_inert(hit['title'])} ({_inert(wording.describe(hit))})",
            f"   {_address(hit['url'])}",
            f"   {origin}" + (f", record {hit['record_id']}" if is_local else ""),
        ]
    return "\n".join(lines)


def _with_fewer_claims(record: Record) -> tuple[Record, int]:
    """Those with something missing are kept first. Also how many were left out."""
    room, kept = _SENTENCES, {}
    for link in sorted(record["links"], key=lambda link: not link["attention"]):
        claims = sorted(link["claims"], key=lambda claim: not claim["missing"])
        kept[link["url"]] = claims[: min(room, _SENTENCES_A_LINK)]
        room -= len(kept[link["url"]])
    links: list[Link] = [{**link, "claims": kept[link["url"]]} for link in record["links"]]
    total = sum(len(link["claims"]) for link in record["links"])
    return {**record, "links": links}, total - (_SENTENCES - room)


def _remarks(link: Link | None) -> Iterator[str]:
    for name, text, needs_attention, _ in wording.remarks_on(link):
        yield f"   {'⚠️ ' if needs_attention else ''}{name}: {_inert(text, _MAX_REMARK)}"


def _inert(text: str, limit: int = _MAX_TITLE) -> str:
    return inert_text(plain(text, limit))


def _address(url: str) -> str:
    return quote(url, "/:?#@!$&'()+,;=%").replace("MEDIA:", "MEDIA%3A")
