"""Write records as Markdown, CSV, BibTeX or JSON. A page's words stay text in each."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Sequence
from urllib.parse import quote

from .record import dates
from .record.conversations import merge_sources
from .record.shapes import Record, marks_of
from .record.text import plain

_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~$&#@]|:(?=[/:])|(?<=www)\.|^[-+=]|(?<=[0-9])[.)](?= )", re.I)
_FORMULA = re.compile(r"[\s\ufeff\u200b]*[-=+@＝＋－＠]|[\t\r]")
_TEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {
        "\\": r"\textbackslash{}",
        # BibTeX counts braces even after a backslash.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
    }
)
_URL_SAFE = "/:?#@!$&'*+,;=%"
_COLUMNS = ("url", "title", "domain", "snippet")


def markdown(records: Sequence[Record]) -> str:
    blocks = []
    for record in records:
        blocks.append(f"## {_markdown(record['label'])} ({dates.day(record['created'])})")
        entries = []
        for number, source in enumerate(record["sources"], 1):
            link = f"[{_markdown(source['title'])}]({_target(source['url'])})"
            entry = f"{number}. {link} ({marks_of(source)})"
            entries.append(
                entry + (f": {_markdown(source['snippet'])}" if source["snippet"] else "")
            )
        blocks.append("\n".join(entries))
        if record["unretrieved"]:
            blocks.append("Linked in the reply, but not checked:")
            blocks.append(
                "\n".join(f"- `{quote(url, _URL_SAFE)}`" for url in record["unretrieved"])
            )
    return "\n".join(f"{block}\n" for block in blocks)


def spreadsheet(records: Sequence[Record]) -> str:
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_ALL)
    writer.writerow(
        [*_COLUMNS, "cited", "read", "tools", "queries", "created", "record", "session"]
    )
    for record in records:
        turn = [dates.minute(record["created"]), record["id"], plain(record["session_id"], 512)]
        for one in record["sources"]:
            page = [one["url"], one["title"], one["domain"], one["snippet"]]
            marks = [str(one["cited"]).lower(), str(one["read"]).lower()]
            cells = [*page, *marks, " | ".join(one["tools"]), " | ".join(one["queries"]), *turn]
            writer.writerow(f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells)
    return output.getvalue()


def bibtex(records: Sequence[Record]) -> str:
    seen = {source["url"]: record["created"] for record in records for source in record["sources"]}
    used: Counter[str] = Counter()
    entries = []
    for source in merge_sources(source for record in records for source in record["sources"]):
        site = re.sub(r"[^a-z0-9]+", "-", source["domain"]).strip("-")
        used[site] += 1
        url, day = quote(source["url"], _URL_SAFE + "()"), dates.day(seen[source["url"]])
        entries.append(
            f"@misc{{{site}:{used[site]},\n"
            f"  title = {{{{{source['title'].translate(_TEX)}}}}},\n"
            f"  organization = {{{source['domain'].translate(_TEX)}}},\n"
            f"  url = {{{url}}},\n"
            f"  urldate = {{{day}}},\n"
            "}\n"
        )
    return "\n".join(entries)


def as_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


FORMATS: dict[str, Callable[[Sequence[Record]], str]] = {
    "markdown": markdown,
    "csv": spreadsheet,
    "bibtex": bibtex,
    "json": as_json,
}


def _markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", text)


def _target(url: str) -> str:
    # The host is left alone, since an IPv6 address needs its brackets.
    scheme, _, host, rest = url.split("/", 3)
    return f"{scheme}//{quote(host, ':[]')}/{quote(rest, _URL_SAFE)}"
