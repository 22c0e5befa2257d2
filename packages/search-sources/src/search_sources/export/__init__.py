"""Write records as Markdown, CSV, BibTeX or JSON. A page's words stay text in each."""

import json
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..record.shapes import Record
from .as_bibtex import bibtex
from .as_csv import spreadsheet
from .as_markdown import markdown
from .selection import as_one, narrowed, with_all_cited

__all__ = ["FORMATS", "Document", "as_json", "bibtex", "document", "markdown", "spreadsheet"]


def as_json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False) + "\n"


FORMATS: dict[str, Callable[[Sequence[Record]], str]] = {
    "markdown": markdown,
    "csv": spreadsheet,
    "bibtex": bibtex,
    "json": as_json,
}
_FILES = {
    "markdown": ("md", "text/markdown"),
    "csv": ("csv", "text/csv"),
    "bibtex": ("bib", "application/x-bibtex"),
    "json": ("json", "application/json"),
}


class Document(NamedTuple):
    format: str
    text: str
    filename: str
    media_type: str
    turns: int


def document(
    name: str,
    records: Sequence[Record],
    others: Sequence[Record] = (),
    cited: bool = False,
    urls: Collection[str] | None = None,
) -> Document:
    """`records` in the format `name`. `others` hold the earlier pages that they cite.

    `cited` keeps only the cited pages, and `urls` only those that it names.
    """
    if name == "markdown" and urls is not None and len(records) > 1:
        records = [as_one(records)]  # as the list that was filtered
    elif name == "bibtex" or (cited and name != "json"):
        records = with_all_cited(records, others)
    kept = narrowed(records, cited, urls)
    text = markdown(kept, whole=records) if name == "markdown" else FORMATS[name](kept)
    extension, media_type = _FILES[name]
    return Document(name, text, f"sources.{extension}", media_type, len(kept))
