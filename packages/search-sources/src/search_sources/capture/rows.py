"""Read one JSON object as a page, whatever its tool calls the fields."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from hermes_search_core import doi_url

from .identifiers import ID_NAMES, address_of_id
from .payload import Found

# In order of preference, as `simple_name` spells them.
_URL_NAMES = (
    *("sourceurl", "url", "link", "href", "uri", "pageurl", "weburl", "contenturl", "permalink"),
    *("oaurl", "landingpageurl", "absurl", "website", "doi", "entryid", "id", "source"),
)
_TITLE_NAMES = ("title", "name", "displayname", "headline", "pagetitle", "ogtitle", "storytitle")
_SNIPPET_NAMES = (
    *("snippet", "description", "summary", "abstract", "excerpt", "excerpts", "highlights"),
    *("snippets", "ogdescription", "usedtext", "citedtext", "desc", "extract"),
)
_BODY_NAMES = (
    "content",
    "text",
    "markdown",
    "rawcontent",
    "body",
    "fullcontent",
    "html",
    "rawhtml",
)
_OTHER_URL_NAME = re.compile(
    "(?:pdf|html|product|article|post|video|story|paper|doc|document|canonical|original|full"
    "|detail|details|share|homepage|site|target|destination|source|result|news|wiki|pubmed|arxiv)"
    "(?:url|link)"
)
_WITHOUT_SCHEME = re.compile(r"//[a-z0-9-]+(?:\.[a-z0-9-]+)+/", re.I)
_MEDIA_TYPES = ("image", "image_result", "images", "image_url", "icon")


class _Fields(NamedTuple):
    urls: tuple[Any, ...]
    titles: tuple[Any, ...]
    snippets: tuple[Any, ...]
    bodies: tuple[Any, ...]
    other_urls: tuple[Any, ...]
    dois: tuple[Any, ...]
    ids: tuple[Any, ...]


def simple_name(name: object) -> str:
    return str(name).lower().replace("_", "").replace("-", "").replace(" ", "")


def is_address(value: object) -> bool:
    return isinstance(value, str) and value.lstrip()[:8].lower().startswith(("http://", "https://"))


def with_metadata(data: Mapping[Any, Any]) -> Mapping[Any, Any]:
    """Scrapers keep a page's address, title and status one level down."""
    metadata = data.get("metadata")
    if not isinstance(metadata, dict):
        return data
    return metadata | {name: value for name, value in data.items() if value or name not in metadata}


def as_row(data: Mapping[Any, Any]) -> Found:
    """Its `url` is empty if the object names no page."""
    fields = _fields(tuple(data))
    title = _first_text(data, fields.titles)
    addresses = [url for name in fields.urls if (url := _address(data[name], name in fields.dois))]
    if not addresses and title:
        addresses = [data[name] for name in fields.other_urls if is_address(data[name])]
        addresses += filter(None, (address_of_id(data[name], str(name)) for name in fields.ids))
    snippet = _first_text(data, fields.snippets) or _first_text(data, fields.bodies)
    url, alias = (addresses[n] if n < len(addresses) else "" for n in (0, 1))
    return Found(url=url, title=title, snippet=snippet, alias=alias, raw=data)


def has_body(data: Mapping[Any, Any]) -> bool:
    """Whether the object has a field for the text of a page, even an empty one."""
    return bool(_fields(tuple(data)).bodies)


def is_only_an_id(row: Found) -> bool:
    """Whether the address is the name of a part of the result, by which other parts refer to it."""
    is_id = isinstance(row.raw, Mapping) and row.raw.get("id") == row.url and not row.alias
    return is_id and ("#" in row.url or not (row.title or row.snippet))


def is_media(data: Mapping[Any, Any]) -> bool:
    return data.get("type") in _MEDIA_TYPES


@lru_cache(maxsize=512)
def _fields(names: tuple[Any, ...]) -> _Fields:
    """The rows of a result share their names, so these are sorted out once."""
    spelled = {simple_name(name): name for name in names}

    def among(wanted: tuple[str, ...]) -> tuple[Any, ...]:
        return tuple(spelled[name] for name in wanted if name in spelled)

    others = tuple(filter(_OTHER_URL_NAME.fullmatch, spelled))
    return _Fields(
        urls=among(_URL_NAMES),
        titles=among(_TITLE_NAMES),
        snippets=among(_SNIPPET_NAMES),
        bodies=among(_BODY_NAMES),
        other_urls=among(others),
        dois=among(("doi",)),
        ids=among((*ID_NAMES, "id") if spelled.keys() & {"abstract", "authors"} else ID_NAMES),
    )


def _address(value: object, is_doi: bool) -> str | None:
    if isinstance(value, str) and is_address(value):
        return value
    if isinstance(value, str) and _WITHOUT_SCHEME.match(value):
        return f"https:{value}"
    return doi_url(value) if is_doi else None


def _first_text(data: Mapping[Any, Any], names: tuple[Any, ...]) -> str:
    for name in names:
        value = data[name]
        if isinstance(value, list) and value:
            value = value[0]
        if isinstance(value, str) and value:
            return value
    return ""
