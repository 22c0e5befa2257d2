"""The words that the agent got of a page, out of whatever a tool wrapped them in."""

import html
import re
from collections.abc import Iterator
from itertools import islice

from .payload import MAX_DEPTH, TooDeepError, data_in, is_html
from .rows import is_address, simple_name

MAX_CHARS = 2_000_000
BETWEEN_TEXTS = "\n\f\n"
"""No passage runs across it."""

_MAX_VALUES = 20_000
# Field names, as `simple_name` spells them. A status of 200 is no figure of the page.
_BOOKKEEPING = re.compile(
    r"status(?:code)?|httpstatus|(?:relevance)?score|rank|position|index|(?:request|scrape|job)?id"
    r"|usage|credits\w*|cost\w*|(?:response|search)time|favicon|screenshot|(?:start|end)index"
)
_HTML_FIELDS = ("html", "rawhtml", "cleanedhtml")
_TEXT_FIELDS = ("markdown", "content", "text")
_HTML_START = re.compile(r"<!doctype html|<html[\s>]", re.I)
_UNSEEN = re.compile(r"<(style|script(?![^<>]*json)|svg)\b.*?(?:</\1\s*>|\Z)", re.I | re.S)
_BLOCK_TAG = re.compile(r"</?(?:p|div|br|li|tr|h[1-6]|title|section|script|pre)\b[^<>]*+>", re.I)
_CELL_TAG = re.compile(r"</t[dh]>", re.I)
_TAG = re.compile(r"<[/!?a-z][^<>]*+>", re.I)


def readable(raw: object, limit: int = MAX_CHARS) -> str:
    """Each value once. Of HTML, the text between its tags."""
    parts: dict[str, None] = {}
    for value in islice(_values(raw, MAX_DEPTH), _MAX_VALUES):
        text = value[:limit]
        is_markup = is_html(text) or _HTML_START.search(text, 0, 1_000)
        parts[_without_tags(text) if is_markup else text] = None
        if (limit := limit - len(text)) <= 0:
            break
    return BETWEEN_TEXTS.join(filter(str.strip, parts))


def _values(raw: object, depth: int) -> Iterator[str]:
    if depth <= 0:
        return
    if isinstance(raw, dict):
        fields = {simple_name(name): value for name, value in raw.items()}
        has_text = any(fields.get(name) for name in _TEXT_FIELDS)
        for name, value in fields.items():
            if not (_BOOKKEEPING.fullmatch(name) or (has_text and name in _HTML_FIELDS)):
                yield from _values(value, depth - 1)
    elif isinstance(raw, list | tuple):
        for item in raw:
            yield from _values(item, depth - 1)
    elif isinstance(raw, str):
        if data := _data(raw):
            yield from _values(data, depth - 1)
        elif not is_address(raw) or len(raw.split(maxsplit=1)) > 1:
            yield raw
    elif isinstance(raw, int | float) and not isinstance(raw, bool):
        yield str(raw)


def _data(text: str) -> list[object] | None:
    """Only a text that is data from end to end: a page may hold JSON among its prose."""
    if not (text[:99].lstrip().startswith(("{", "[")) and text[-99:].rstrip().endswith(("}", "]"))):
        return None
    try:
        return data_in(text)
    except TooDeepError:
        return None


def _without_tags(markup: str) -> str:
    markup = " ".join(_UNSEEN.sub(" ", markup).split())
    lines = _TAG.sub("", _BLOCK_TAG.sub("\n", _CELL_TAG.sub(" | ", markup))).split("\n")
    return html.unescape("\n".join(filter(None, map(str.strip, lines))))
