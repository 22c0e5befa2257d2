"""Records as BibTeX entries, one for each page."""

import hashlib
import re
from collections.abc import Sequence
from urllib.parse import quote

from ..record import dates
from ..record.conversations import merge_sources
from ..record.pages import stored_key
from ..record.shapes import Record, Source

_TEX = str.maketrans(
    {character: f"\\{character}" for character in "#$%&_"}
    | {
        "\\": r"\textbackslash{}",
        # BibTeX counts braces even after a backslash.
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        # LaTeX's default font has other signs in these places, and no \textquotedbl.
        "|": r"\textbar{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        '"': "''",
    }
)
_OPENING_QUOTE = re.compile(r'(?<![^\s(\[])"(?=\S)')
_URL_SAFE = "/:?#@!$&'*+,;=%()"
# BibTeX would split such a name, or refuse it.
_NOT_ONE_PERSON = re.compile(r"\band\b|,.*,|^,|,$|^others$", re.I)


def bibtex(records: Sequence[Record]) -> str:
    sources = [(source, record["created"]) for record in records for source in record["sources"]]
    seen = {stored_key(source["url"]): created for source, created in sources}
    return "\n".join(
        _entry(source, dates.day(seen[stored_key(source["url"])]))
        for source in merge_sources(source for source, _ in sources)
    )


def _entry(source: Source, day: str) -> str:
    url = quote(source["url"], _URL_SAFE)
    fields = {
        "title": f"{{{_tex(source['title'])}}}",
        "author": " and ".join(map(_name, source.get("authors", ()))),
        "year": str(source.get("year", "")),
        "organization": _tex(source["domain"]),
        "doi": quote(source.get("doi", ""), "/:;()<>+[]"),
        "url": url,
        "urldate": day,
        # The plain styles know neither of the two above. Some readers take a bare % for a comment.
        "howpublished": rf"\texttt{{{_tex(url)}}}" if "%" in url else rf"\url{{{url}}}",
        "note": f"Accessed {day}",
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items() if value)
    return f"@misc{{{_key(source['url'])},\n{lines}}}\n"


def _key(url: str) -> str:
    """The same for every spelling of a page and in every export, so that copies can be joined."""
    page = stored_key(url) or url
    site = re.split("[/:]", page.lstrip("/"), maxsplit=1)[0]
    name = re.sub("[^a-z0-9]+", "-", site).strip("-")
    return f"{name}:{hashlib.sha256(page.encode()).hexdigest()[:8]}"


def _name(author: str) -> str:
    return f"{{{_tex(author)}}}" if _NOT_ONE_PERSON.search(author) else _tex(author)


def _tex(text: str) -> str:
    return _OPENING_QUOTE.sub("``", text).translate(_TEX)
