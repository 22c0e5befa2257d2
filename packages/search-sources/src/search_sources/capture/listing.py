"""The pages that a search, an answer or a crawl lists, in data of any shape."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .payload import MAX_DEPTH, Found, TooDeepError, data_in, has_failed
from .prose import Prose, listed_in_text
from .rows import as_row, is_address, is_media, simple_name, with_metadata

# Field names, as `simple_name` spells them.
_LISTS_PAGES = re.compile(
    r"\w*(?:results|citations|sources)|references|hits|items|organic|web|webpages|pages|data"
    r"|documents|articles|papers|works|records|annotations"
)
_LISTS_ADDRESSES = re.compile(
    r"\w*(?:citations|sources)|references|results?|(?:source|cited)?urls|"
)
_HOLDS_TEXT = re.compile(
    r"results?|text|content|answer|response|output|data|report|summary|markdown|preview"
    r"|sources|citations|references|"
)
_BESIDE_THE_POINT = re.compile(
    r"\w*(?:images?|imageresults|thumbnails?|icons?|logo|photos|parameters|params|pagination"
    r"|sitelinks|links)|search(?:metadata|information)|meta|metaurl|request|query|queries|ads"
    r"|related(?:searches|queries)|suggestions|filters|authors?|authorships|user|owner|profile"
    r"|provider|publisher|license|errors|failed\w*|failures|notfound|rejected\w*|dropped\w*"
    r"|unverified\w*|warnings?|usage|cost|context|media"
)


def listed_pages(result: object, prose: Prose) -> list[Found]:
    reader = _Reader(prose)
    reader.visit(result, "", 0)
    # Prose counts only where no data names the sources, since it may also link to others.
    return reader.rows or [page for text in reader.texts for page in listed_in_text(*text)]


class _Reader:
    def __init__(self, prose: Prose) -> None:
        self.prose = prose
        self.rows: list[Found] = []
        self.texts: dict[tuple[str, Prose], None] = {}

    def visit(self, value: object, field: str, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise TooDeepError
        if isinstance(value, dict):
            self._object(value, depth)
        elif isinstance(value, list | tuple):
            for item in value:
                if not is_address(item) or " " in item.strip():
                    self.visit(item, field, depth + 1)
                elif _LISTS_ADDRESSES.fullmatch(field):
                    self.rows.append(Found(item))
        elif isinstance(value, str) and _HOLDS_TEXT.fullmatch(field):
            data = data_in(value, among_prose=True)
            if data is not None:
                for item in data:
                    self.visit(item, field, depth + 1)
            else:
                self.texts[value, "answer" if field in ("answer", "report") else self.prose] = None

    def _object(self, data: Mapping[Any, Any], depth: int) -> None:
        # A hit is still listed if scraping it failed, which its metadata would say.
        is_hit = "url" in data and "title" in data
        if has_failed(data if is_hit else with_metadata(data)) or is_media(data):
            return
        data = with_metadata(data)
        row = as_row(data)
        if row.url:
            # An envelope may have an address of its own, such as that of the search.
            lists = [
                name for name in _lists_among(tuple(data)) if isinstance(data[name], list | dict)
            ]
            if lists and not (row.title and depth > 1):
                self._fields(data, lists, depth)
            else:
                self.rows.append(row)
        elif isinstance(data.get("sources"), list) and data["sources"] and "results" not in data:
            # The data beside a list of sources was drawn from them, addresses and all.
            self._fields(data, [name for name in data if name not in ("data", "output")], depth)
        elif data.get("degraded") is True or "inline_citations" in data:
            # An X search lists what it really found. Any other link in its answer is the model's.
            self._fields(data, list(_lists_among(tuple(data))), depth)
        else:
            # The links in the text of a hit that has no address are not its page.
            skips_text = row.title and row.snippet and depth > 1
            names = [name for name in data if not (skips_text and isinstance(data[name], str))]
            count = len(self.rows)
            self._fields(data, names, depth)
            if len(self.rows) == count + 1 and depth > 1 and not self.rows[-1].title:
                self.rows[-1] = row._replace(url=self.rows[-1].url)  # it was one level down

    def _fields(self, data: Mapping[Any, Any], names: list[Any], depth: int) -> None:
        for name in names:
            field = simple_name(name)
            if not _BESIDE_THE_POINT.fullmatch(field):
                self.visit(data[name], field, depth + 1)


@lru_cache(maxsize=512)
def _lists_among(names: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(name for name in names if _LISTS_PAGES.fullmatch(simple_name(name)))
