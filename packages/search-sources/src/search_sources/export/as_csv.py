"""Records as CSV: a row for each page, and for each other link. No cell is a formula."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ..record import dates, wording
from ..record.shapes import Link, Record, Source
from ..record.text import plain

_FORMULA = re.compile(r"[\s\ufeff\u200b]*[-=+@＝＋－＠]|[\t\r]")
_COLUMNS = (
    *("url", "title", "domain", "snippet", "cited", "read", "tools", "queries"),
    *("created", "record", "session", "question", "state", "earlier"),
    *("claims", "passages", "matches", "missing", "doi", "authors", "year"),
)


def spreadsheet(records: Sequence[Record]) -> str:
    output = io.StringIO()
    writer = csv.DictWriter(output, _COLUMNS, quoting=csv.QUOTE_ALL)
    writer.writeheader()
    for record in records:
        turn = {
            "created": dates.minute(record["created"]),
            "record": record["id"],
            "session": plain(record["session_id"], 512),
            "question": record["question"],
        }
        for row in _rows(record):
            cells = (row | turn).items()
            writer.writerow({name: f"'{c}" if _FORMULA.match(c) else c for name, c in cells})
    return output.getvalue()


def _rows(record: Record) -> Iterator[dict[str, str]]:
    links = wording.links_by_url(record)
    for source in record["sources"]:
        link = links.pop(source["url"], None)
        yield _source_cells(source) | (_link_cells(link) if link else {})
    for link in links.values():
        yield {"url": link["url"], "title": link["title"], **_link_cells(link)}


def _source_cells(source: Source) -> dict[str, str]:
    return {
        "url": source["url"],
        "title": source["title"],
        "domain": source["domain"],
        "snippet": source["snippet"],
        "cited": str(source["cited"]).lower(),
        "read": str(source["read"]).lower(),
        "tools": " | ".join(source["tools"]),
        "queries": " | ".join(source["queries"]),
        "state": "read" if source["read"] else "listed",
        "doi": source.get("doi", ""),
        "authors": " | ".join(source.get("authors", ())),
        "year": str(source.get("year", "")),
    }


def _link_cells(link: Link) -> dict[str, str]:
    claims = link["claims"]
    return {
        "state": link["state"],
        "earlier": str(link["earlier"]).lower(),
        "claims": " | ".join(claim["text"] for claim in claims),
        "passages": " | ".join(claim["shown"] for claim in claims),
        "matches": " | ".join(claim["match"] for claim in claims),
        "missing": " | ".join(item for claim in claims for item in claim["missing"]),
    }
