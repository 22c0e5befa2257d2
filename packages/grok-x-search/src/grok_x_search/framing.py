"""Find the response object in a body: plain JSON, padded JSON or an event stream.

Gateways mislabel what they send, so the body decides and the content type is not read.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pydantic_core import from_json

from .errors import MalformedResponseError
from .names import TOOL

Json = dict[str, Any]

_KEEP_ALIVE = re.compile(r"(?:\s++|:[^\r\n]*+)*+")
_TRAILER = re.compile(r"(?:\s++|:[^\r\n]*+|data: ?\[DONE\])*+")
_STREAM_FIELDS = ("data:", "event:", "id:", "retry:")
_TERMINAL_EVENTS = ("response.completed", "response.incomplete", "response.failed")
_MAY_END = re.compile(rb"response\.(?:completed|incomplete|failed)|error")


class StreamWatcher:
    """Notices an event stream's last event, as a gateway may keep the line open after it."""

    def __init__(self) -> None:
        self._seen = 0
        self._line_start = 0
        self._name_line = b""

    def has_ended(self, body: bytearray) -> bool:
        """Call it each time that `body` has grown. Only the new, whole lines are read."""
        end = max(body.rfind(b"\n", self._seen), body.rfind(b"\r", self._seen)) + 1
        self._seen = len(body)
        if not end:
            return False
        lines = bytes(body[self._line_start : end]).splitlines()
        self._line_start = end
        return any(map(self._ends, lines))

    def _ends(self, line: bytes) -> bool:
        if line.startswith(b"event:"):
            self._name_line = line + b"\n"
        if not line.startswith(b"data:"):
            return False
        event, self._name_line = self._name_line + line, b""
        if _MAY_END.search(event) is None:
            return line[len("data:") :].strip() == b"[DONE]"
        return any(_outcome(*pair) is not None for pair in _events(event.decode(errors="replace")))


def read_response(body: bytearray) -> Json:
    # Nearly every reply is one plain object, which this reads twice as fast.
    with suppress(ValueError):
        if isinstance(plain := from_json(body, cache_strings="keys"), dict):
            return plain
    text = body.decode("utf-8-sig", errors="replace")
    padding = _KEEP_ALIVE.match(text)
    text = text[padding.end() if padding else 0 :]
    response = _from_stream(text) if text.startswith(_STREAM_FIELDS) else _object(text)
    if response is None:
        raise MalformedResponseError(
            f"The reply is not a JSON response. Check that {TOOL}.base_url is the gateway's "
            "API, which usually ends in /v1, and not its web page."
        )
    return response


def _from_stream(text: str) -> Json:
    items: list[tuple[int, object]] = []
    for kind, event in _events(text):
        if kind == "response.output_item.done":
            index = event.get("output_index")
            items.append((index if isinstance(index, int) else len(items), event.get("item")))
        elif (response := _outcome(kind, event)) is not None:
            if items and not _has_message(response.get("output")):
                response["output"] = [item for _, item in sorted(items, key=lambda pair: pair[0])]
            return response
    # Events may only have kept the line open for a plain response or error envelope.
    if (start := text.find("\n{")) >= 0 and (plain := _object(text[start:])):
        return plain
    raise MalformedResponseError("The reply's event stream ended early. Try again later.")


def _has_message(output: object) -> bool:
    return isinstance(output, list) and any(
        isinstance(item, dict) and item.get("type") == "message" for item in output
    )


def _outcome(kind: object, event: Json) -> Json | None:
    """The response or error envelope with which this event ends its stream, if it does."""
    if kind == "error" or event.get("error"):
        return {"error": event or kind}
    response = event.get("response")
    if kind not in _TERMINAL_EVENTS or not isinstance(response, dict):
        return None
    if kind != "response.completed":
        response["status"] = str(kind).removeprefix("response.")
    return response


def _events(text: str) -> Iterator[tuple[object, Json]]:
    """Each event's type and data. What is not a JSON object, such as [DONE], is skipped."""
    # Not splitlines, which also splits at characters that JSON strings may hold.
    for block in text.replace("\r\n", "\n").replace("\r", "\n").split("\n\n"):
        name, data = None, []
        for line in block.split("\n"):
            if line.startswith("data:"):
                data.append(line.removeprefix("data:"))
            elif line.startswith("event:"):
                name = line.removeprefix("event:").strip()
        whole = _object("\n".join(data)) if data else None
        # Some gateways leave out the blank line between events.
        for event in map(_object, data) if whole is None else [whole]:
            if event is not None:
                yield event.get("type", name), event


def _object(text: str) -> Json | None:
    """The JSON object that is all of `text`, but for a stream's padding after it."""
    text = text.lstrip()
    try:
        value, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) and _TRAILER.fullmatch(text, end) else None
