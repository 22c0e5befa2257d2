"""Codex's logs, which tell most turns twice: as the model saw them, and as the user did."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from .conversations import Call, Conversation, Message, Skipped, key_of
from .files import File
from .values import Record, record, record_in, records, seconds, string, texts

_ROLES = {
    "user_message": "user",
    "UserMessage": "user",
    "agent_message": "assistant",
    "AgentMessage": "assistant",
}
# Such a line repeats the history, and may be most of the file.
_COMPACTED = re.compile(r'\{[^{]*"type":\s*"compacted"')
_INJECTED_TAGS = (
    "environment_context|user_instructions|recommended_plugins|turn_aborted|skill"
    "|subagent_notification|user_shell_command|INSTRUCTIONS"
)
_INJECTED = re.compile(rf"<({_INJECTED_TAGS})>(?:[^<]++|<(?!/?\1>))*+</\1>")
_ONLY_INJECTED = re.compile(r"\s*(?:# AGENTS\.md instructions|</?image\b[^>]*>\s*$)")
_REQUEST_HEADING = "## My request for Codex:"
_EXIT_CODE = re.compile(r"^(?:Exit code:|Process exited with code) (-?\d+)$", re.MULTILINE)
_HEADER_CHARS = 300


class _Line(NamedTuple):
    number: int
    time: float
    stream: str
    payload: Record
    said: Message | None


class _Outline(NamedTuple):
    """What must be known of a whole log before its first message can be given."""

    meta: Record
    family: str
    """The thread from which it was forked, by however many steps, or else itself."""
    title: str
    last_at: float
    streams: dict[str, str]
    """For each role, the one to read."""
    rolled_back: list[range]


def has_line(line: Record) -> bool:
    if line.get("type") in ("session_meta", "response_item", "event_msg"):
        return isinstance(line.get("payload"), dict)
    if line.get("type") == "message":
        return any(part.get("type") == "input_text" for part in records(line.get("content")))
    return line.keys() >= {"id", "thread_name", "updated_at"}


def read(files: Sequence[File]) -> Iterator[Conversation | Skipped]:
    titles: dict[str, str] = {}
    # A name begins with the time, so a thread goes before its forks, archived or not.
    for file in sorted(files, key=lambda file: PurePath(file.name).name):
        if "thread_name" in next(file.leading_lines(), {}):
            titles |= {string(x.get("id")): string(x.get("thread_name")) for x in file.lines()}
        else:
            yield _conversation(file)
    yield from (Conversation(name, title=title) for name, title in titles.items())


def _conversation(file: File) -> Conversation | Skipped:
    outline = _outline(file)
    meta = outline.meta
    if not (name := _id_of(meta)):
        return Skipped("damaged")
    if meta.get("parent_thread_id") or "subagent" in record(meta.get("source")):
        return Skipped("subagent")
    messages = _messages(file, outline)
    if not (first := next(messages, None)):
        return Skipped("empty")
    return Conversation(
        name,
        chain([first], messages),
        title=outline.title,
        started_at=seconds(meta.get("timestamp")),
        as_of=None if file.fault else outline.last_at,
        parent=string(meta.get("forked_from_id")),
    )


def _lines(file: File) -> Iterator[_Line]:
    twin = None
    for number, line in enumerate(file.lines(lambda start: not _COMPACTED.match(start))):
        time, stream = seconds(line.get("timestamp")), string(line.get("type"))
        if "payload" not in line:  # early logs have no envelope
            stream = "response_item" if number or stream else "session_meta"
        payload = record(line.get("payload", line))
        said = _said(stream, payload, time)
        if said and stream == "event_msg":
            # The older and the newer kind of event may both tell one message.
            is_newer = payload["type"] == "item_completed"
            if twin == (said.role, said.text, is_newer):
                twin = None
                continue
            twin = (said.role, said.text, not is_newer)
        yield _Line(number, time, stream, payload, said)


def _outline(file: File) -> _Outline:
    metas: list[Record] = []
    title, last_at = "", 0.0
    streams: dict[str, str] = {}
    turns: dict[str, list[int]] = {"event_msg": [], "response_item": []}
    rolled_back = []
    for line in _lines(file):
        last_at, kind = max(last_at, line.time), line.payload.get("type")
        if line.stream == "session_meta":
            metas.append(line.payload)
        elif kind == "thread_name_updated":
            title = string(line.payload.get("thread_name"))
        elif kind == "thread_rolled_back":
            count = line.payload.get("num_turns")
            if isinstance(count, int) and count > 0 and "user" in streams:
                start = min(turns[streams["user"]][-count:], default=line.number)
                rolled_back.append(range(start, line.number))
                turns = {name: starts[:-count] for name, starts in turns.items()}
        elif said := line.said:
            if streams.get(said.role) != "event_msg":
                streams[said.role] = line.stream
            if said.role == "user":
                turns[line.stream].append(line.number)
    # A fork's copy of its parent's history has the parent's `session_meta` too.
    names = [name for meta in metas for name in (_id_of(meta), string(meta.get("forked_from_id")))]
    family = next(reversed(dict.fromkeys(filter(None, names))), "")
    return _Outline(metas[0] if metas else {}, family, title, last_at, streams, rolled_back)


def _id_of(meta: Record) -> str:
    return string(meta.get("id")) or string(meta.get("session_id"))


def _messages(file: File, outline: _Outline) -> Iterator[Message]:
    """Lines have no ids, so a key is made of all that led to it. A fork's copies get the same."""
    key = b""
    for line in _lines(file):
        if line.said and outline.streams.get(line.said.role) != line.stream:
            continue
        message = line.said or _tool_message(line)
        if message and not any(line.number in span for span in outline.rolled_back):
            calls = (*message.calls, *filter(None, [message.answers]))
            key = key_of(outline.family, key.hex(), message.text, *(call.id for call in calls))
            yield message._replace(key=key)


def _said(stream: str, payload: Record, time: float) -> Message | None:
    role = None
    if stream == "event_msg":
        if payload.get("type") == "item_completed":
            payload = record(payload.get("item"))
        role = _ROLES.get(string(payload.get("type")))
    elif stream == "response_item" and payload.get("type", "message") == "message":
        role = payload.get("role")
    if role not in ("user", "assistant"):
        return None
    parts = texts(payload.get("message") or payload.get("content") or payload.get("text"))
    text = "\n".join(texts([_typed(part) for part in parts]) if role == "user" else parts)
    # An image alone is a turn too, and a rollback counts it.
    is_turn = role == "user" and stream == "event_msg"
    return Message(b"", str(role), time, text) if text or is_turn else None


def _typed(text: str) -> str:
    if _ONLY_INJECTED.match(text):
        return ""
    return _INJECTED.sub("", text).split(_REQUEST_HEADING, 1)[-1].strip()


def _tool_message(line: _Line) -> Message | None:
    if line.stream != "response_item":
        return None
    item, kind = line.payload, string(line.payload.get("type"))
    number = string(item.get("call_id")) or string(item.get("id"))
    if kind.endswith("_call"):
        given = item.get("arguments") or item.get("input") or item.get("action")
        arguments = record(given) or record_in(string(given))
        if not arguments and string(given).strip() not in ("", "{}"):
            arguments = {"input": given}
        name = string(item.get("name")) or kind.removesuffix("_call")
        return Message(b"", "assistant", line.time, calls=(Call(number, name, arguments),))
    if kind.endswith("_call_output"):
        text, has_failed = _result(item.get("output"))
        call = Call(number, "", {})
        return Message(b"", "tool", line.time, text, answers=call, has_failed=has_failed)
    return None


def _result(output: object) -> tuple[str, bool]:
    """Its text, and whether the call failed. Codex has had several ways to say so."""
    if isinstance(output, dict):
        return "\n".join(texts(output.get("content"))), output.get("success") is False
    text = "\n".join(texts(output))
    wrapped = record_in(text)
    if "output" in wrapped and "exit_code" in (metadata := record(wrapped.get("metadata"))):
        return string(wrapped["output"]), bool(metadata["exit_code"])
    code = _EXIT_CODE.search(text[:_HEADER_CHARS].partition("Output:")[0])
    return text, code is not None and code[1] != "0"
