"""Claude.ai's export: for each conversation one list of messages, with all branches in it."""

import re
from collections.abc import Iterator, Sequence

from .conversations import Call, Conversation, Message, Skipped, ancestry, key_of, newest_leaf
from .files import File
from .values import Record, record, records, seconds, string, texts

_ROLES = {"human": "user", "user": "user", "assistant": "assistant"}
_NOTICE = re.compile(r"```\n[^`\n]*not (?:yet )?supported on your current device[^`\n]*\n```")


def has_key(path: tuple[str, ...]) -> bool:
    return path == ("chat_messages",)


def is_manifest(file: File) -> bool:
    """Newer exports come as a file that only links to the archives."""
    is_named = re.search(r"(?:^|[/\\])manifest-[^/\\]*\.json$", file.name) is not None
    return is_named or ("data_files", "export_url") in file.leading_keys()


def read(files: Sequence[File]) -> Iterator[Conversation | Skipped]:
    for file in files:
        for element in file.elements():
            yield element if isinstance(element, Skipped) else _conversation(record(element))


def _conversation(chat: Record) -> Conversation | Skipped:
    name = string(chat.get("uuid"))
    if not name or not isinstance(chat.get("chat_messages"), list):
        return Skipped("damaged")
    listed = enumerate(records(chat["chat_messages"]))
    said = {string(each.get("uuid")) or f"#{place}": each for place, each in listed}
    times = {key: seconds(each.get("created_at")) for key, each in said.items()}
    # A message that names no parent follows the one before it.
    parents = {
        key: string(each.get("parent_message_uuid")) or before
        for before, (key, each) in zip(["", *said], said.items(), strict=False)
    }
    branch = ancestry(parents, newest_leaf(parents, times))
    messages = [each for key in branch for each in _messages(name, key, said[key], times[key])]
    if not messages:
        return Skipped("empty")
    return Conversation(
        name,
        messages,
        title=string(chat.get("name")),
        started_at=seconds(chat.get("created_at")),
        as_of=max(seconds(chat.get("updated_at")), *times.values()),
    )


def _messages(chat: str, uuid: str, said: Record, time: float) -> Iterator[Message]:
    """Each call and its result, and then all that was written around them."""
    if not (role := _ROLES.get(string(said.get("sender")))):
        return
    scope, blocks = f"claude:{chat}", records(said.get("content"))
    calls: dict[str, Call] = {}  # by id; the latest also answers to none, as older results have
    for place, block in enumerate(blocks):
        key, tool = key_of(scope, uuid, str(place)), string(block.get("name"))
        if block.get("type") == "tool_use":
            number = string(block.get("id")) or f"{uuid}-{place}"
            calls[number] = calls[""] = Call(number, tool, record(block.get("input")))
            yield Message(key, "assistant", time, calls=(calls[number],))
        elif block.get("type") == "tool_result":
            number = string(block.get("tool_use_id"))
            yield Message(
                key,
                "tool",
                time,
                _result(block.get("content")),
                answers=calls.get(number) or Call(number, tool, {}),
                has_failed=block.get("is_error") is True,
            )
    written = texts([block for block in blocks if block.get("type") == "text"])
    written = written or texts(_flat_text(said, blocks))
    for attachment in records(said.get("attachments")):
        if pasted := string(attachment.get("extracted_content")):
            written.append("\n".join(texts([attachment.get("file_name"), pasted])))
    if written:
        yield Message(key_of(scope, uuid), role, time, "\n\n".join(map(str.strip, written)))


def _flat_text(said: Record, blocks: list[Record]) -> str:
    text = string(said.get("text"))
    for block in blocks:
        text = text.replace(string(block.get("thinking")), "", 1)
    return _NOTICE.sub("", text)


def _result(content: object) -> str:
    """A page that a search found has a title and an address beside its text."""
    parts = [each.get(name) for each in records(content) for name in ("title", "url", "text")]
    return "\n".join(texts(parts or content))
