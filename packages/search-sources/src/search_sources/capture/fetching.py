"""Which of the pages that a fetch asked for came back. The links on them never count."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ..record.pages import stored_key
from .blocks import as_title, labelled_pages
from .failures import has_failed, is_complaint, says_failure
from .limits import ReadLimit
from .payload import MAX_DEPTH, Found, TooDeepError, data_in, is_html
from .rows import as_row, has_body, is_address, simple_name, with_metadata

# Field names, as `simple_name` spells them.
_ENVELOPE = re.compile(
    r"results?|data|responses?|output|structuredcontent|content|text|pages?|documents?|items"
    r"|article|statuses|value|detail"
)
_FAILURES = re.compile(r"errors|failed\w*|failures")
_BOOKKEEPING = re.compile(
    r"success|ok|status|operation|type|errors?|failed\w*|\w*id|\w*urls?|\w*time|\w*parameters"
    r"|usage|credits\w*|cost\w*|count|total|completed|expiresat|provider|meta|nextstep|message"
)
_PENDING = ("pending", "queued", "running", "processing", "started", "scraping", "in_progress")

_ERROR_LINE = re.compile(
    r"^\W{0,4}(?:error|failed|unable|could not)\b[^\n]{0,60}?(https?://\S+)"
    r"|^\W{0,4}(https?://\S++)\s++(?:- )?(?:error|failed)(?::| to)"
    r"|\AContents of (\S++)\s++<error>"
    r"|^URL Source: (\S++)\s++(?:Published Time:.*+\s++)?Warning: Target URL returned error",
    re.M | re.I,
)
_HEADER_LINE = re.compile(
    r"^(?P<marks>[^\w\n]{0,8}(?:[0-9]{1,4}[.)\]] )?)(?P<words>contents? (?:of|from|for):? )?"
    r"(?P<url>https?://\S++)[ =#*-]*+$",
    re.M | re.I,
)
# What a tool writes before its pages, and so all that it writes when it has none.
_PREAMBLE = re.compile(
    r"\s*+(?:\[Provider:[^\]\n]*\]|Detailed Results:|Crawl Results:\s+Base URL:.*\s+Crawled Pages:"
    r"|(?=.{0,300}\bID\b)(?P<job>Started (?:a )?(?:crawl|batch|job)"
    r"|[\w ]{1,30} (?:queued|started) with)(?s:.*))?\s*"
)
_RAW_PAGE = re.compile(r"(?:.{0,300}\n)?Contents of https?://")
_TEXT_TITLE = re.compile(r"\A(?:---\n)?title: +(.+)|(?:^#|\A##) +(.+)|\A(.+)\n={3,}$", re.M | re.I)
_HTML_TITLE = re.compile(r"<title[^<>]*>([^<]+)", re.I)
_NUMBERED = re.compile(r"[0-9]{1,4}\. |#{1,6} ")
_TITLE_WITHIN = 300
_HEAD_CHARS = 2_000
_LEAST_SHARE = 0.8
_LONG_HEAD_CHARS = 50_000


class Fetched(NamedTuple):
    pages: list[Found]
    failed: list[str]
    """The addresses that were asked for, and surely gave no page."""


def fetched_pages(asked: list[str], result: object, limit: ReadLimit) -> Fetched:
    reader = _FetchReader({key: url for url in asked if (key := stored_key(url))}, limit)
    reader.visit(result, 0)
    pages = reader.pages()
    if len(reader.asked) == 1:
        pages = [page._replace(whole=result) for page in pages]
    return Fetched(pages, reader.without_page(pages))


class _FetchReader:
    def __init__(self, asked: dict[str, str], limit: ReadLimit) -> None:
        self.asked = asked
        self.limit = limit
        self.named: dict[str, Found] = {}
        """What the result says of each address in it, asked for or not."""
        self.failed: set[str] = set()
        self.unnamed: Found | None = None
        """Content that does not say which page it is."""
        self.is_pending = False
        """A job was started, and its pages come with a later call."""

    def pages(self) -> list[Found]:
        unanswered = [key for key in self.asked if key not in self.named and key not in self.failed]
        others = [key for key in self.named if key not in self.asked]
        # As many other addresses as unanswered requests: the tool names where redirects led.
        moved = dict(zip(others, unanswered, strict=True)) if len(others) == len(unanswered) else {}
        pages = [
            row._replace(url=self.asked[moved[key]], alias=row.url) if key in moved else row
            for key, row in self.named.items()
            if key not in self.failed and (key in self.asked or key in moved)
        ]
        if len(self.asked) > 1:
            return (
                pages
                if self.named or not self.unnamed
                else [Found(self.asked[k]) for k in unanswered]
            )
        content = self.unnamed or Found("")
        if pages:
            title, snippet = pages[0].title or content.title, pages[0].snippet or content.snippet
            return [pages[0]._replace(title=title, snippet=snippet)]
        came_back = self.unnamed or set(others) - self.failed
        return [content._replace(url=self.asked[key]) for key in unanswered if came_back]

    def without_page(self, pages: list[Found]) -> list[str]:
        got = {stored_key(url) for page in pages for url in (page.url, page.alias) if url}
        # A page under an address that nobody asked for may be any of those that are unanswered.
        is_unsure = self.is_pending or self.named.keys() - self.failed - got
        return [
            url
            for key, url in self.asked.items()
            if key not in got and (key in self.failed or not is_unsure)
        ]

    def visit(self, value: object, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise TooDeepError
        if isinstance(value, dict):
            self._object(with_metadata(value), depth)
        elif isinstance(value, list):
            for item in self.limit.take(value):
                self.visit(item, depth + 1)
        elif isinstance(value, str):
            data = None if _RAW_PAGE.match(value) else data_in(value)
            if data is None:
                self._text(value)
            elif data:
                self.visit(data, depth)
            else:
                self._content(Found(""))  # data that was cut short

    def _object(self, data: Mapping[Any, Any], depth: int) -> None:
        row = as_row(data)
        if str(data.get("status")).lower() in _PENDING:
            self.is_pending = True
            return
        if _is_failure(data, row):
            self._name(self._key(row), row, failed=True)
            return
        fields = {simple_name(name): value for name, value in data.items()}
        for name in filter(_FAILURES.fullmatch, fields):
            self.failed.update(_keys_in(fields[name]))
        is_page, inner = _is_page(data, row), _enveloped(fields)
        key = self._key(row)
        if key and (is_page or not (inner or fields.keys() & {"id", "jobid"})):
            if _is_empty(data, fields, row):
                self.failed.add(key)
            else:
                self._addressed(key, row, has_body(data))
        elif is_page:
            has_content = row.title or row.snippet or _has_other_content(fields)
            if has_content and not _is_empty(data, fields, row):
                self._content(row)
        elif inner:
            self.visit(inner, depth)
        elif not self._pages_by_address(data, depth) and _has_other_content(fields):
            self._content(Found(""))
        self.is_pending |= not is_page and bool(fields.keys() & {"id", "jobid"}) and not inner

    def _addressed(self, key: str, row: Found, has_text: bool) -> None:
        if key in self.asked or has_text:
            self._name(key, row)
        else:
            self._content(Found(""))  # an item that was extracted from the page

    def _pages_by_address(self, data: Mapping[Any, Any], depth: int) -> bool:
        """Read `{url: page}`. False if the object is no such thing."""
        addresses = [name for name in data if is_address(name)]
        for url in self.limit.take(addresses):
            page = data[url] if isinstance(data[url], dict) else {"content": data[url]}
            self.visit(page | {"url": url}, depth + 1)
        return bool(addresses)

    def _text(self, text: str) -> None:
        length = len(text)
        if len(self.asked) == 1:
            text = text[:_LONG_HEAD_CHARS]  # whatever tells of the page stands at its start
        text = self.limit.cut_text(text, for_links=False)
        for line in self.limit.take(_ERROR_LINE.finditer(text), are_links=True):
            self.failed.add(self._asked_as(line[line.lastindex or 0]))
        rows = self._labelled(text) or list(self._under_headers(text))
        for row in rows:
            if len(text) < length * _LEAST_SHARE:
                row = row._replace(raw=None)  # a part of a page would seem to lack its figures
            self._name(self._key(row), row, failed=row.title == "Error" and _is_error_text(row))
        preamble = _PREAMBLE.match(text)
        body = text[preamble.end() if preamble else 0 :]
        self.is_pending |= bool(preamble and preamble["job"])
        if body and not (rows or says_failure(body) or is_complaint(body)):
            self._content(Found("", "", body))

    def _labelled(self, text: str) -> list[Found]:
        """A block that names another address is part of the page before it."""
        blocks: list[list[Found]] = []
        for row in self.limit.take(labelled_pages(text, every=True), are_links=True):
            if self._key(row) in self.asked:
                blocks.append([row])
            elif blocks:
                blocks[-1].append(row)
        return [rows[0]._replace(raw="".join(str(row.raw) for row in rows)) for rows in blocks]

    def _under_headers(self, text: str) -> Iterator[Found]:
        """Pages that start with their address on a line, perhaps under a numbered title."""
        headers: dict[str, tuple[re.Match[str], str]] = {}
        for line in self.limit.take(_HEADER_LINE.finditer(text), are_links=True):
            above = text[max(0, line.start() - _HEAD_CHARS) : line.start()][:-1].rpartition("\n")[2]
            title = as_title(above) if _NUMBERED.match(above) else ""
            is_header = title or line["marks"].strip("-* ") or line["words"] or not above
            if is_header and (key := self._asked_as(line["url"])):
                headers.setdefault(key, (line, title))
        starts = [*(line.start() for line, _ in headers.values()), len(text)]
        for (key, (line, title)), end in zip(headers.items(), starts[1:], strict=True):
            body = text[line.end() : line.end() + _HEAD_CHARS].strip()
            snippet = body.partition("\n\n")[0] if title else body
            yield Found(self.asked[key], title, snippet, raw=f"{title}{text[line.end() : end]}")

    def _name(self, key: str, row: Found, failed: bool = False) -> None:
        if failed:
            self.failed.add(key)
        known = self.named.get(key)
        if key and (known is None or (row.title and not known.title)):
            self.named[key] = _without_markup(row)

    def _content(self, row: Found) -> None:
        if self.unnamed is None or not self.unnamed.title:
            row = _without_markup(row)
            self.unnamed = row if row.title else self.unnamed or row

    def _key(self, row: Found) -> str:
        keys = [stored_key(url) or "" for url in (row.url, row.alias) if url]
        return next((key for key in keys if key in self.asked), keys[0] if keys else "")

    def _asked_as(self, written: str) -> str:
        """The key of a request, after which prose may have put punctuation. Else empty."""
        spellings = (written, written.rstrip(":,."), written.rstrip(":,.'\")>"))
        return next((key for key in map(stored_key, spellings) if key and key in self.asked), "")


def _is_failure(data: Mapping[Any, Any], row: Found) -> bool:
    only_errors = bool(row.url and data.get("errors")) and not (row.title or row.snippet)
    return has_failed(data) or only_errors or _is_error_text(row)


def _is_page(data: Mapping[Any, Any], row: Found) -> bool:
    is_envelope = data.get("type") == "text" or isinstance(data.get("content"), list | dict)
    return bool(row.title) or (has_body(data) and not is_envelope)


def _is_empty(data: Mapping[Any, Any], fields: Mapping[str, object], row: Found) -> bool:
    """It has a field for the page's text or for an error, and nothing there or beside it."""
    values = (value for name, value in fields.items() if name != "metadata")
    has_data = any(value and isinstance(value, list | dict) for value in values)
    is_expected = has_body(data) or ("error" in fields and not row.title)
    return is_expected and not (row.snippet.strip() or has_data)


def _enveloped(fields: Mapping[str, object]) -> list[object]:
    return [
        value
        for name, value in fields.items()
        if _ENVELOPE.fullmatch(name) and isinstance(value, str | list | dict)
    ]


def _has_other_content(fields: Mapping[str, object]) -> bool:
    """Such as the data that a scraper extracted, under names of the caller's choice."""
    return any(
        value and not _ENVELOPE.fullmatch(name) and not _BOOKKEEPING.fullmatch(name)
        for name, value in fields.items()
    )


def _is_error_text(row: Found) -> bool:
    is_short = len(row.snippet) < _TITLE_WITHIN
    return row.title in ("", "Error") and is_short and says_failure(row.snippet)


def _keys_in(failures: object) -> Iterator[str]:
    for item in failures if isinstance(failures, list | dict) else ():
        url = as_row(item).url if isinstance(item, dict) else item
        if is_address(url) and (key := stored_key(url)):
            yield key


def _without_markup(row: Found) -> Found:
    """Take a missing title from the page's text, and no summary from HTML."""
    if is_html(row.snippet):
        found = _HTML_TITLE.search(row.snippet, 0, _LONG_HEAD_CHARS)
        return row._replace(title=row.title or (found[1] if found else ""), snippet="")
    found = _TEXT_TITLE.search(row.snippet, 0, _HEAD_CHARS)
    if found is None or found.start() > _TITLE_WITHIN:
        return row
    return row._replace(
        title=row.title or found[found.lastindex or 0], snippet=row.snippet[found.end() :]
    )
