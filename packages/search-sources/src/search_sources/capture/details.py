"""What a bibliography needs of a page: its DOI, authors and year, where the tool gave them."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

from hermes_search_core import doi_url

from ..record.shapes import Details
from ..record.text import plain
from .rows import is_address, simple_name

# In order of preference, as `simple_name` spells them.
_DOI = ("doi", "externalids", "ids")
_AUTHORS = ("authors", "author", "authorships", "authorstring", "creators", "byline")
_YEAR = (
    *("year", "publicationyear", "pubyear", "published", "publishedon", "publisheddate"),
    *("publicationdate", "pubdate", "publishedat", "publishedtime", "datepublished", "issued"),
    "date",
)
_LINE = re.compile(
    r"\n[ \t*-]*+(doi|authors?|year|publi(?:shed|cation)(?: date| time| year)?|date)"
    r"(?:\*{0,2}:\*{0,2}|(?<=published) on) *+(.+)",
    re.I,
)
_A_YEAR = re.compile(r"(?<![0-9])(?:1[5-9]|20)[0-9]{2}(?![0-9])")
_BETWEEN_NAMES = re.compile(r",? (?:and|&) |[,，、]")
_INITIALS = re.compile(r"(?:[A-Z]\.[ -]?)+")
_NO_NAME = re.compile(r"n/a|none|null|unknown|undefined|et al\.?|[0-9]+ more.*", re.I)
_MAX_AUTHORS = 50
_MAX_NAME = 100
_HEAD_CHARS = 3_000


def details_in(raw: object, url: str, known: Collection[str]) -> Details:
    """`raw` is the object or the labelled lines in which a tool described the page."""
    if isinstance(raw, str):
        raw = dict(reversed(_LINE.findall(f"\n{raw[:_HEAD_CHARS]}")))
    data = raw if isinstance(raw, dict) else {}
    details, fields = Details(), _fields(tuple(data))
    if not (any(fields) or "doi.org/" in url):
        return details
    dois, authors, years = ([data[name] for name in names] for names in fields)
    if doi := next(filter(None, map(_doi, [*dois, url] if "doi.org/" in url else dois)), ""):
        details["doi"] = plain(doi, 200, known)
    if names := next(filter(None, (_names(value, known) for value in authors)), None):
        details["authors"] = names
    if year := next(filter(None, (_A_YEAR.search(str(value)[:99]) for value in years)), None):
        details["year"] = int(year[0])
    return details


@lru_cache(maxsize=512)
def _fields(names: tuple[Any, ...]) -> tuple[tuple[Any, ...], ...]:
    spelled = {simple_name(name): name for name in names}
    return tuple(
        tuple(spelled[n] for n in kind if n in spelled) for kind in (_DOI, _AUTHORS, _YEAR)
    )


def _doi(value: object) -> str:
    if isinstance(value, Mapping):
        value = value.get("doi") or value.get("DOI")
    return unquote((doi_url(value) or "").removeprefix("https://doi.org/"))


def _names(value: object, known: Collection[str]) -> list[str]:
    written = _split(value) if isinstance(value, str) else _listed(value)
    names = (plain(name, _MAX_NAME, known) for name in written[:_MAX_AUTHORS])
    return [name for name in names if name and not (_NO_NAME.fullmatch(name) or is_address(name))]


def _split(text: str) -> list[str]:
    text = text[: _MAX_AUTHORS * _MAX_NAME]
    if ";" in text:
        return text.split(";")
    parts = [part.strip() for part in _BETWEEN_NAMES.split(text)]
    # "Marsh, Ada" and "Marsh, A., Lind, B." put the surname first.
    is_one = len(parts) == 2 and ", " in text and " " not in parts[0]
    if is_one or (len(parts) % 2 == 0 and all(map(_INITIALS.fullmatch, parts[1::2]))):
        return [f"{last}, {first}" for last, first in zip(parts[::2], parts[1::2], strict=True)]
    return parts


def _listed(value: object) -> list[str]:
    people = value[:_MAX_AUTHORS] if isinstance(value, list) else [value]
    return [name for person in people for name in _name(person)]


def _name(person: object) -> Iterator[str]:
    if isinstance(person, Mapping):
        person = person.get("author", person)
    if isinstance(person, Mapping):
        fields = {simple_name(name): str(value) for name, value in person.items() if value}
        last = fields.get("family") or fields.get("lastname")
        first = fields.get("given") or fields.get("firstname") or fields.get("forename")
        whole = fields.get("name") or fields.get("displayname") or fields.get("fullname")
        person = whole or ", ".join(filter(None, [last, first]))
    if isinstance(person, str):
        yield person
