"""What a stored row really says: its text parts, without what Hermes itself wrote into it."""

import json
from collections.abc import Iterator

from hermes_search_core import spoken_text, unwrap_tool_result, valid_unicode

from ..values import Message
from .sql import Row, Stored

STRUCTURED = "\0json:"

# A result's text is under these names, which say nothing themselves.
_UNNAMED = frozenset({"output", "content", "text", "result", "results", "data"})


def message_of(row: Row) -> Message | None:
    """Unmasked. None if nothing in the row was said by anyone."""
    number, session, role, timestamp, stored = row
    text = _text(stored)
    if role != "tool":
        text = spoken_text(text, role)
    elif '"stores_available"' in text:
        return None  # one of our own results, stored without the tool's name
    else:
        text = decoded(text)
    return Message(number, session, role, timestamp, text) if text and not text.isspace() else None


def everything_in(row: Stored) -> str:
    """All the text of a row, whether it is shown or not, since any of it may name a secret."""
    text = decoded(_text(row.content)) if row.role == "tool" else _text(row.content)
    return f"{text}\n{decoded(_text(row.calls))}" if row.calls else text


def decoded(text: str) -> str:
    """JSON as lines of `name: value`, without its escapes. Other text stays as it is."""
    return valid_unicode("\n".join(_lines(unwrap_tool_result(text), "")))


def _lines(value: object, name: str) -> Iterator[str]:
    if isinstance(value, str) and value.startswith(("{", "[")) and name in ("", "arguments"):
        value = _parsed(value) or value
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _lines(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _lines(item, name)
    elif value not in (None, ""):
        yield f"{name}: {value}" if name and name not in _UNNAMED else str(value)


def _text(stored: bytes | None) -> str:
    text = (stored or b"").decode(errors="replace")
    if not text.startswith(STRUCTURED):
        return text
    parts = _parsed(text.removeprefix(STRUCTURED))
    if isinstance(parts, dict):
        parts = parts["content"] if isinstance(parts.get("content"), list) else [parts]
    if not isinstance(parts, list):
        return ""
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return valid_unicode("\n".join(text for text in texts if isinstance(text, str)))


def _parsed(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
