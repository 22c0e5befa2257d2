"""Records as Markdown, in which the only links are our own."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from ..record import dates, wording
from ..record.shapes import Link, Record, Source

_ACTIVE = re.compile(r"[\\`*_\[\]<>|~$&#@]|:(?=[/:])|(?<=www)\.|^[-+=]|(?<=[0-9])[.)](?= )", re.I)
_URL_SAFE = "/:?#@!$&'*+,;=%"


def markdown(records: Sequence[Record], whole: Sequence[Record] = ()) -> str:
    """Pages have the numbers that they have in `whole`, the records before they were filtered."""
    unfiltered = {record["id"]: record["sources"] for record in whole}
    return "\n".join(
        f"{block}\n"
        for record in records
        for block in _blocks(record, unfiltered.get(record["id"], record["sources"]))
        if block
    )


def _blocks(record: Record, all_sources: list[Source]) -> Iterator[str]:
    yield f"## {_text(wording.heading_of(record))} ({dates.day(record['created'])})"
    links = wording.links_by_url(record)
    place = {source["url"]: number for number, source in enumerate(all_sources, 1)}
    numbers = [place[source["url"]] for source in record["sources"]]
    # Markdown would close the gaps of a numbered list.
    marker = "{}. " if numbers == list(range(1, len(numbers) + 1)) else r"- \[{}\] "
    yield "\n".join(
        _item(marker.format(number), _source(one, links.get(one["url"])), links.get(one["url"]))
        for number, one in zip(numbers, record["sources"], strict=True)
    )
    for heading, addresses in wording.other_addresses(record, record["failed"]).items():
        yield heading
        yield "\n".join(_item("- ", _address(one), one.link) for one in addresses)


def _source(source: Source, link: Link | None) -> str:
    title = f"[{_text(source['title'])}]({_target(source['url'])})"
    snippet = f": {_text(source['snippet'])}" if source["snippet"] else ""
    return f"{title} ({_text(wording.describe(source, link))}){snippet}"


def _address(address: wording.Address) -> str:
    return f"`{quote(address.url, _URL_SAFE)}`" + (f" ({address.state})" if address.state else "")


def _item(marker: str, text: str, link: Link | None) -> str:
    indent = " " * (marker.index(" ") + 1)
    return marker + text + "".join(f"\n{indent}- {_remark(r)}" for r in wording.remarks_on(link))


def _remark(remark: wording.Remark) -> str:
    name = f"[{remark.name}]({_target(remark.url)})" if remark.url else remark.name
    return f"{name}: {_text(remark.text)}"


def _text(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def _target(url: str) -> str:
    # The host is left alone, since an IPv6 address needs its brackets.
    scheme, _, host, rest = url.split("/", 3)
    return f"{scheme}//{quote(host, ':[]')}/{quote(rest, _URL_SAFE)}"
