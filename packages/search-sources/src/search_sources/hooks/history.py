"""Read the conversation that Hermes hands to a turn, and the request that it sends."""

from collections.abc import Iterator, Mapping
from typing import Any

from hermes_search_core import spoken_text

from ..chat.notes import without_note
from ..record.calls import Call
from ..record.text import strings_in

_TEXT_BLOCKS = (None, "text", "input_text")


def calls_in(history: object) -> list[Call]:
    """In order. A result whose call is gone has no arguments."""
    asked: dict[str, Mapping[Any, Any]] = {}
    calls = []
    for message in _objects(history):
        for call in _objects(message.get("tool_calls")):
            if isinstance(function := call.get("function"), Mapping):
                asked[str(call.get("id"))] = function
        if message.get("role") == "tool":
            function = asked.get(str(message.get("tool_call_id")), {})
            name = function.get("name") or message.get("name") or message.get("tool_name") or ""
            result = "\n".join(texts_of(message.get("content")))
            calls.append(Call(str(name), function.get("arguments"), result))
    return calls


def user_texts(history: object) -> Iterator[str]:
    """Newest first, with what Hermes and plugins added to them, but for summaries."""
    for message in reversed(_objects(history)):
        if message.get("role") == "user":
            for content in (message.get("content"), message.get("api_content")):
                yield from map(_without_summary, texts_of(content))


def own_words(history: object) -> Iterator[str]:
    """What the model wrote, in replies and calls."""
    for message in _objects(history):
        if message.get("role") == "assistant":
            yield from map(_without_summary, texts_of(message.get("content")))
            yield from strings_in(message.get("tool_calls"))


def summaries_in(history: object) -> Iterator[str]:
    """What compaction put into the messages of either side."""
    for message in _objects(history):
        if message.get("role") in ("user", "assistant"):
            for text in map(without_note, texts_of(message.get("content"))):
                if rest := text.replace(_without_summary(text), "").strip():
                    yield rest


def _without_summary(text: str) -> str:
    # As the user's, it would also lose what was added to it.
    return spoken_text(text, "assistant")


def prompt_texts(request: object) -> Iterator[str]:
    """The system prompt and the latest user message, in any provider's format."""
    if not isinstance(request, Mapping):
        return
    yield from strings_in([request.get("system"), request.get("instructions")])
    messages = _objects(request.get("messages") or request.get("input"))
    for message in messages:
        if message.get("role") in ("system", "developer"):
            yield from texts_of(message.get("content"))
    said = (
        list(texts_of(one.get("content"))) for one in messages[::-1] if one.get("role") == "user"
    )
    yield from next(filter(None, said), ())


def _objects(value: object) -> list[Mapping[Any, Any]]:
    return [one for one in value if isinstance(one, Mapping)] if isinstance(value, list) else []


def texts_of(content: object) -> Iterator[str]:
    """Without pictures, or the tool results that some providers put in a user's message."""
    if isinstance(content, str):
        yield content
    for block in _objects(content):
        if block.get("type") in _TEXT_BLOCKS and isinstance(text := block.get("text"), str):
            yield text
