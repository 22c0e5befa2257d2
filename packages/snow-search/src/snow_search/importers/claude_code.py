"""Claude Code's logs: a line for each part of a message, read in the order of the file."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from operator import itemgetter

from .conversations import Call, Conversation, Message, Skipped, key_of
from .files import File
from .values import Record, record, records, seconds, string, texts

# A resumed session repeats lines of another, so a key is the same in all of them.
_SCOPE = "claude-code"
_TITLE_FIELDS = {"ai-title": "aiTitle", "custom-title": "customTitle"}
_TITLE_LINE = re.compile(r'"(?:summary|leafUuid|ai-title|custom-title)"')
_INJECTED_TAGS = (
    "system-reminder|command-name|command-message|local-command-(?:stdout|stderr|caveat)"
    "|bash-stdout|bash-stderr|ide_opened_file|ide_selection|task-notification"
    "|user-prompt-submit-hook"
)
_INJECTED = re.compile(rf"<({_INJECTED_TAGS})>(?:[^<]++|<(?!/?\1>))*+</\1>")
_REMINDER = re.compile(r"<(system-reminder)>(?:[^<]++|<(?!/?\1>))*+</\1>")
_AROUND_TYPED = re.compile(r"</?(?:command-args|bash-input)>")
_INTERRUPTION = re.compile(r"\[Request interrupted by user[^\]\n]*\]")
_NOT_CHAT = ("isMeta", "isCompactSummary", "isApiErrorMessage", "isSidechain")
_MAX_HELD = 100


def has_line(line: Record) -> bool:
    if line.get("type") in ("user", "assistant"):
        return "sessionId" in line and "content" in record(line.get("message"))
    return line.get("type") == "summary" and "leafUuid" in line


def read(files: Sequence[File]) -> Iterator[Conversation | Skipped]:
    titles = _Titles(line for file in files for line in file.lines(_TITLE_LINE.search))
    for file in sorted(files, key=_age):
        yield from _conversations(file, titles)
    for session, title in titles.by_session().items():
        yield Conversation(session, title=title)


def _age(file: File) -> tuple[float, float, int]:
    """A session goes before one that resumes it, and so keeps the lines that both have."""
    times = (seconds(line.get("timestamp")) for line in file.leading_lines() if has_line(line))
    return next(filter(None, times), 0), file.modified, file.size


class _Titles:
    """A summary names the line at which its chain ends, and that is often in another file."""

    def __init__(self, lines: Iterable[Record]) -> None:
        self._summaries: dict[str, str] = {}
        self._summarised: dict[str, str] = {}
        self._named: dict[str, dict[str, str]] = {kind: {} for kind in _TITLE_FIELDS}
        for line in lines:
            kind = string(line.get("type"))
            if kind == "summary" and (leaf := string(line.get("leafUuid"))):
                self._summaries[leaf] = string(line.get("summary"))
            elif kind in _TITLE_FIELDS and (title := string(line.get(_TITLE_FIELDS[kind]))):
                self._named[kind][string(line.get("sessionId"))] = title

    def note(self, line: Record) -> None:
        if summary := self._summaries.get(string(line.get("uuid"))):
            self._summarised[string(line.get("sessionId"))] = summary

    def by_session(self) -> Mapping[str, str]:
        return self._summarised | self._named["ai-title"] | self._named["custom-title"]


def _conversations(file: File, titles: _Titles) -> Iterator[Conversation | Skipped]:
    has_subagent = has_chat = False

    def chat_lines() -> Iterator[Record]:
        nonlocal has_subagent
        for line in file.lines():
            titles.note(line)
            has_subagent |= line.get("isSidechain") is True
            if string(line.get("sessionId")) and not any(map(line.get, _NOT_CHAT)):
                yield line

    for session, lines in groupby(chat_lines(), key=itemgetter("sessionId")):
        messages = _messages(lines)
        if first := next(messages, None):
            has_chat = True
            yield Conversation(session, chain([first], messages))
    if not has_chat:
        yield Skipped("subagent" if has_subagent else "empty")


def _messages(lines: Iterable[Record]) -> Iterator[Message]:
    """A reply's lines are merged, even with results between them."""
    held: list[Message] = []  # a reply, and the results that have followed it
    held_reply = ""
    for line in lines:
        reply = string(record(line.get("message")).get("id"))
        for message in _parts(line):
            if message.role == "assistant" and reply and reply == held_reply:
                held[0] = _merged(held[0], message)
            elif message.role == "tool" and len(held) < _MAX_HELD:
                held.append(message)
            else:
                yield from held
                held, held_reply = [message], reply if message.role == "assistant" else ""
    yield from held


def _merged(reply: Message, more: Message) -> Message:
    """A line can be there twice."""
    is_repeated = f"\n\n{more.text}\n\n" in f"\n\n{reply.text}\n\n"
    return reply._replace(
        text=reply.text if is_repeated else "\n\n".join(texts([reply.text, more.text])),
        calls=(*reply.calls, *(call for call in more.calls if call not in reply.calls)),
    )


def _parts(line: Record) -> Iterator[Message]:
    said, time = record(line.get("message")), seconds(line.get("timestamp"))
    uuid = string(line.get("uuid")) or f"{line['sessionId']} {time}"
    blocks = records(said.get("content"))
    if line.get("type") == "assistant" and said.get("model") != "<synthetic>":
        text = "\n\n".join(texts(said.get("content")))
        calls = tuple(_call(block) for block in blocks if block.get("type") == "tool_use")
        if text or calls:
            key = key_of(_SCOPE, uuid, text, *(call.id for call in calls))
            yield Message(key, "assistant", time, text, calls)
    elif line.get("type") == "user":
        yield from (_result(uuid, time, b) for b in blocks if b.get("type") == "tool_result")
        yield from _typed(uuid, time, line, said.get("content"))
    elif (queued := record(line.get("attachment"))).get("type") == "queued_command":
        # What is typed while a reply is being written has no `user` line.
        yield from _typed(uuid, time, queued, queued.get("prompt"))


def _call(block: Record) -> Call:
    return Call(string(block.get("id")), string(block.get("name")), record(block.get("input")))


def _result(uuid: str, time: float, block: Record) -> Message:
    call = Call(string(block.get("tool_use_id")), "", {})
    text = _REMINDER.sub("", "\n".join(texts(block.get("content"))))
    key = key_of(_SCOPE, uuid, call.id, text)
    return Message(key, "tool", time, text, answers=call, has_failed=block.get("is_error") is True)


def _typed(uuid: str, time: float, envelope: Record, content: object) -> Iterator[Message]:
    if envelope.get("isMeta") or record(envelope.get("origin")).get("kind", "human") != "human":
        return
    parts = (_AROUND_TYPED.sub("", _INJECTED.sub("", part)).strip() for part in texts(content))
    if text := "\n\n".join(part for part in parts if part and not _INTERRUPTION.fullmatch(part)):
        yield Message(key_of(_SCOPE, uuid, text), "user", time, text)
