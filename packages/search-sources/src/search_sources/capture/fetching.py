"""Which of the pages that a fetch asked for came back. The links on them never count."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ..pages import stored_key
from .blocks import as_title, labelled_pages
from .payload import MAX_DEPTH, Found, TooDeepError, data_in, has_failed, is_html, says_failure
from .rows import as_row, has_body, is_address, simple_name, with_metadata

# Field names, as `simple_name` spells them.
_ENVELOPES = frozenset(
    {"result", "results", "data", "response", "output", "structuredcontent", "content", "text"}
    | {"page", "pages", "document", "documents", "items", "article", "responses", "statuses"}
)
_FAILURES = re.compile(r"errors|failed\w*|failures")
_BOOKKEEPING = re.compile(
    r"success|ok|status|operation|type|error|errors|failed\w*|\w*id|\w*urls?|\w*time|\w*parameters"
    r"|usage|credits\w*|cost\w*|count|total|provider|meta|nextstep|message"
)
_PENDING = ("pending", "queued", "running", "processing", "started", "scraping", "in_progress")
_ERROR_LINE = re.compile(
    r"^\W{0,4}(?:error|failed|unable|could not)\b[^\n]{0,60}?(https?://\S+)"
    r"|^\W{0,4}(https?://\S+?):?\s++(?:- )?(?:error|failed)(?::| to)",
    re.M | re.I,
)
_HEADER_LINE = re.compile(
    r"^(?:\W{0,8}(?:[0-9]{1,4}\W{1,2})?(?:contents? (?:of|from|for)|source|page)?:? ?)"
    r"(https?://\S+)[ =#*-]*$",
    re.M | re.I,
)
_PREAMBLE = re.compile(r"\s*(?:\[Provider:[^\]\n]*\]|Detailed Results:)?\s*")
_TITLE = re.compile(r"^(?:title:|#) +(.+)|<title[^<>]*>([^<]+)", re.M | re.I)
_NUMBERED = re.compile(r"[0-9]{1,4}\. |#{1,6} ")
_HEAD_CHARS = 2_000


def fetched_pages(asked: list[str], result: object) -> list[Found]:
    keys = {key: url for url in asked if (key := stored_key(url))}
    reader = _Reader(set(keys))
    reader.visit(result, 0)
    pages = [row for key, row in reader.confirmed.items() if key not in reader.failed]
    unanswered = [
        url for key, url in keys.items() if key not in reader.confirmed.keys() | reader.failed
    ]
    if unanswered and len(reader.elsewhere) == len(unanswered):
        # Redirects: the tool names where each request ended.
        moved = zip(unanswered, reader.elsewhere.values(), strict=True)
        return pages + [row._replace(url=url, alias=row.url) for url, row in moved if row]
    if len(keys) > 1 and (reader.confirmed or reader.elsewhere):
        return pages + [row for row in reader.elsewhere.values() if row and unanswered]
    if reader.unnamed is None:
        return pages
    if len(keys) > 1:
        return [Found(url) for url in unanswered]
    title, snippet = reader.unnamed.title, reader.unnamed.snippet
    if pages:
        return [
            pages[0]._replace(title=pages[0].title or title, snippet=pages[0].snippet or snippet)
        ]
    return [Found(url, title, snippet) for url in unanswered]


class _Reader:
    def __init__(self, asked: set[str]) -> None:
        self.asked = asked
        self.confirmed: dict[str, Found] = {}
        self.failed: set[str] = set()
        self.elsewhere: dict[str, Found | None] = {}
        """Pages under an address that was not asked for. None for one that failed."""
        self.unnamed: Found | None = None
        """Content that does not say which page it is."""

    def visit(self, value: object, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise TooDeepError
        if isinstance(value, dict):
            self._object(with_metadata(value), depth)
        elif isinstance(value, list):
            for item in value:
                self.visit(item, depth + 1)
        elif isinstance(value, str):
            data = data_in(value)
            if data is None:
                self._text(value.replace("\r\n", "\n"))
            elif data:
                self.visit(data, depth)
            else:
                self._content(Found(""))

    def _object(self, data: Mapping[Any, Any], depth: int) -> None:
        row = as_row(data)
        key = self._key(row)
        if has_failed(data) or data.get("status") in _PENDING:
            if key in self.asked:
                self.failed.add(key)
            elif key:
                self.elsewhere[key] = None
            return
        fields = {simple_name(name): value for name, value in data.items()}
        for name in filter(_FAILURES.fullmatch, fields):
            self.failed.update(_keys_in(fields[name]))
        is_text_part = data.get("type") == "text"
        inner = [
            v for n, v in fields.items() if n in _ENVELOPES and isinstance(v, str | list | dict)
        ]
        is_page = not is_text_part and (
            bool(row.title) or (has_body(data) and not isinstance(data.get("content"), list | dict))
        )
        says_more = any(
            value and name not in _ENVELOPES and not _BOOKKEEPING.fullmatch(name)
            for name, value in fields.items()
        )
        if is_page and not row.title and says_failure(row.snippet):
            self.failed.update({key} & self.asked)
        elif key in self.asked and (is_page or not inner):
            self._confirm(key, row)
        elif is_page and key and has_body(data):
            self.elsewhere[key] = row
        elif is_page:
            if row.title or row.snippet or says_more:
                self._content(row)
        elif inner:
            for value in inner:
                self.visit(value, depth + 1)
        elif says_more:
            self._content(Found(""))

    def _text(self, text: str) -> None:
        for line in _ERROR_LINE.finditer(text):
            self.failed.update(self._asked_in(line[1] or line[2]))
        named = False
        for row in labelled_pages(text):
            if (key := self._key(row)) in self.asked:
                named = True
                self._confirm(key, row)
        for line in _HEADER_LINE.finditer(text):
            for key in self._asked_in(line[1]) - self.confirmed.keys():
                named = True
                above = text[max(0, line.start() - _HEAD_CHARS) : line.start()].split("\n")[-2:][0]
                body = text[line.end() : line.end() + _HEAD_CHARS].strip()
                title = as_title(above) if _NUMBERED.match(above) else _title_in(body)
                url = line[1] if stored_key(line[1]) == key else line[1].rstrip(":,.")
                self._confirm(
                    key,
                    Found(
                        url, title, body.partition("\n\n")[0] if title == as_title(above) else body
                    ),
                )
        preamble = _PREAMBLE.match(text)
        body = text[preamble.end() if preamble else 0 :][: _HEAD_CHARS * 10]
        if body and not named and not says_failure(body):
            self._content(Found("", _title_in(body), body))

    def _confirm(self, key: str, row: Found) -> None:
        if says_failure(row.snippet) and (not row.title or row.snippet.startswith("Error:")):
            self.failed.add(key)
        known = self.confirmed.get(key)
        if known is None or (row.title and not known.title):
            self.confirmed[key] = _without_markup(row)

    def _content(self, row: Found) -> None:
        if self.unnamed is None or (row.title and not self.unnamed.title):
            self.unnamed = _without_markup(row)

    def _key(self, row: Found) -> str:
        keys = [stored_key(url) or "" for url in (row.url, row.alias) if url]
        return next((key for key in keys if key in self.asked), keys[0] if keys else "")

    def _asked_in(self, written: str) -> set[str]:
        """Prose may have put punctuation after the address."""
        keys = (
            stored_key(url) for url in (written, written.rstrip(":,."), written.rstrip(":,.'\")>"))
        )
        return next(({key} for key in keys if key in self.asked), set())


def _keys_in(failures: object) -> Iterator[str]:
    for item in failures if isinstance(failures, list | dict) else ():
        url = as_row(item).url if isinstance(item, dict) else item
        if is_address(url) and (key := stored_key(url)):
            yield key


def _title_in(body: str) -> str:
    found = _TITLE.search(body if is_html(body) else body[:300])
    return (found[1] or found[2]) if found else ""


def _without_markup(row: Found) -> Found:
    title = row.title or _title_in(row.snippet[: _HEAD_CHARS * 10])
    return row._replace(title=title, snippet="" if is_html(row.snippet) else row.snippet)
