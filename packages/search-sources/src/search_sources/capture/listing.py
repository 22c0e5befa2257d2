"""The pages that a search, an answer or a crawl lists, in data of any shape."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .failures import has_failed
from .limits import ReadLimit
from .payload import MAX_DEPTH, Found, TooDeepError, data_in
from .prose import Prose, listed_in_text
from .rows import as_row, is_address, is_media, is_only_an_id, simple_name, with_metadata

# Field names, as `simple_name` spells them.
_LISTS_HITS = re.compile(r"\w*results|hits|matches|organic|web|webpages|news")
_LISTS_PAGES = re.compile(
    rf"{_LISTS_HITS.pattern}|\w*(?:citations|sources)|references|items|pages|data|documents"
    r"|articles|papers|works|records|annotations"
)
_LISTS_ADDRESSES = re.compile(
    r"\w*(?:citations|sources)|references|results?|data|(?:source|cited)?urls|"
)
_HOLDS_TEXT = re.compile(
    r"results?|text|content|answer|response|output|data|report|summary|markdown|preview"
    r"|sources|citations|references|"
)
_NEVER_HOLDS_PAGES = re.compile(
    r"\w*(?:images?|imageresults|thumbnails?|icons?|logo|photos|parameters|params|pagination"
    r"|sitelinks|links)|search(?:metadata|information)|meta(?:data|url)?|request|query|queries|ads"
    r"|related(?:searches|queries)|suggestions|filters|authors?|authorships|user|owner|profile"
    r"|provider|publisher|license|errors|failed\w*|failures|notfound|rejected\w*|dropped\w*"
    r"|unverified\w*|warnings?|usage|cost|context|media|attribution|next|previous|paging|help"
    r"|ranking\w*"
)
_OUTERMOST = ("", "result", "structuredcontent", "text")


def listed_pages(result: object, prose: Prose, limit: ReadLimit) -> list[Found]:
    reader = _ListReader(prose, limit)
    reader.visit(result, "", 0)
    # Prose counts only where no data names the sources, since it may also link to others.
    return reader.rows or [
        page
        for text, kind in reader.texts
        for page in listed_in_text(limit.cut_text(text, for_links=True), kind)
    ]


class _ListReader:
    def __init__(self, prose: Prose, limit: ReadLimit) -> None:
        self.prose = prose
        self.limit = limit
        self.rows: list[Found] = []
        self.texts: dict[tuple[str, Prose], None] = {}

    def visit(self, value: object, field: str, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise TooDeepError
        if isinstance(value, dict):
            if value and all(str(name).isdecimal() for name in value):  # a list, numbered
                self.visit(list(value.values()), field, depth + 1)
            elif not is_media(value):
                self._object(value, field, depth)
        elif isinstance(value, list | tuple):
            for item in self.limit.take(value):
                if not is_address(item) or " " in item.strip():
                    self.visit(item, field, depth + 1)
                elif _LISTS_ADDRESSES.fullmatch(field):
                    self.rows.append(Found(item))
        elif isinstance(value, str) and (_HOLDS_TEXT.fullmatch(field) or value.startswith('{"')):
            data = data_in(value, among_prose=True)
            if data is not None:
                for item in self.limit.take(data):
                    self.visit(item, field, depth + 1)
            else:
                self.texts[value, "answer" if field in ("answer", "report") else self.prose] = None

    def _object(self, data: Mapping[Any, Any], field: str, depth: int) -> None:
        lists = _lists_in(data, _LISTS_PAGES)
        has_hits = bool(lists and _lists_in(data, _LISTS_HITS))
        merged = data if has_hits else with_metadata(data)
        row = as_row(merged)
        if is_only_an_id(row):
            row = row._replace(url="")
        # A hit's status is its subject's, and it is still listed if scraping it failed.
        is_hit = row.url and row.title and self.prose != "page"
        if has_failed(data, by_status=False) if is_hit else has_failed(merged):
            return
        if not row.url:
            self._envelope(merged, row, lists, depth)
        elif not lists or (
            row.title and (field not in _OUTERMOST or (row.snippet and not has_hits))
        ):
            self.rows.append(row)
        else:
            self._page_or_envelope(merged, None if has_hits else row, lists, depth)

    def _page_or_envelope(
        self, data: Mapping[Any, Any], row: Found | None, lists: list[Any], depth: int
    ) -> None:
        """An envelope may have an address of its own, such as that of the search."""
        count = len(self.rows)
        self._fields(data, lists, depth)
        if row and (row.title or row.snippet) and len(self.rows) == count:
            self.rows.append(row)

    def _envelope(self, data: Mapping[Any, Any], row: Found, lists: list[Any], depth: int) -> None:
        if "query" in data and not lists and isinstance(data.get("links"), list):
            self.visit(data["links"], "results", depth + 1)
        elif isinstance(data.get("sources"), list) and data["sources"] and "results" not in data:
            # The data beside a list of sources was drawn from them, addresses and all.
            self._fields(data, [name for name in data if name not in ("data", "output")], depth)
        elif data.get("degraded") is True or "inline_citations" in data:
            # An X search lists what it really found. Any other link in its answer is the model's.
            self._fields(data, lists, depth)
        else:
            self._without_address(data, row, depth)

    def _without_address(self, data: Mapping[Any, Any], row: Found, depth: int) -> None:
        # The links in the text of a hit that has no address are not its page.
        skips_text = row.title and row.snippet and depth > 1
        names = [name for name in data if not (skips_text and isinstance(data[name], str))]
        count = len(self.rows)
        self._fields(data, names, depth)
        if len(self.rows) == count + 1 and depth > 1 and not self.rows[-1].title:
            inner = self.rows[-1]  # the address was one level down
            self.rows[-1] = row._replace(url=inner.url) if row.title or row.snippet else inner

    def _fields(self, data: Mapping[Any, Any], names: list[Any], depth: int) -> None:
        for name in self.limit.take(names):
            field = simple_name(name)
            if is_address(name) and isinstance(data[name], dict):
                self.visit({"url": name, **data[name]}, "results", depth + 1)
            elif not _NEVER_HOLDS_PAGES.fullmatch(field):
                self.visit(data[name], field, depth + 1)


def _lists_in(data: Mapping[Any, Any], kind: re.Pattern[str]) -> list[Any]:
    return [name for name in _among(tuple(data), kind) if isinstance(data[name], list | dict)]


@lru_cache(maxsize=512)
def _among(names: tuple[Any, ...], kind: re.Pattern[str]) -> tuple[Any, ...]:
    return tuple(name for name in names if kind.fullmatch(simple_name(name)))
