"""ChatGPT's export: for each conversation a tree of messages, of which one branch is visible."""

import re
from collections.abc import Iterator, Sequence

from .conversations import Call, Conversation, Message, Skipped, ancestry, key_of, newest_leaf
from .files import File
from .values import Record, record, record_in, seconds, string, texts

_SCOPE_CHARS = 100
_SHOWN_TYPES = ("text", "multimodal_text", "code", "execution_output", "system_error")
# Chinese sets ordinary headings in 【】 too. Only a citation has the dagger.
_CITATION = re.compile(r"【[^【】†\n]*†[^【】\n]*】|:contentReference\[oaicite:\d+\]\{index=\d+\}")
_WIDGET = re.compile("\ue200([^\ue200-\ue202]*)(?:\ue202([^\ue200\ue201]*))?\ue201")
_MARK = re.compile("[\ue200-\ue206]")
_ENTITY_NAME = re.compile(r'\[\s*"[^"]*"\s*,\s*"((?:[^"\\]|\\.)*)"')


def has_key(path: tuple[str, ...]) -> bool:
    return len(path) == 3 and path[0] == "mapping" and path[2] in ("message", "parent")


def read(files: Sequence[File]) -> Iterator[Conversation | Skipped]:
    for file in files:
        for element in file.elements():
            yield element if isinstance(element, Skipped) else _conversation(record(element))


def _conversation(chat: Record) -> Conversation | Skipped:
    name = string(chat.get("conversation_id")) or string(chat.get("id"))
    if not name or not isinstance(nodes := chat.get("mapping"), dict):
        return Skipped("damaged")
    parents = {key: string(record(node).get("parent")) for key, node in nodes.items()}
    said = {key: record(record(node).get("message")) for key, node in nodes.items()}
    times = {key: seconds(message.get("create_time")) for key, message in said.items()}
    if (leaf := string(chat.get("current_node"))) not in nodes:
        leaf = newest_leaf(parents, times)
    messages: list[Message] = []
    call, scope = None, ""
    for key in ancestry(parents, leaf):
        if message := _message(key, said[key], call):
            # "Branch in new chat" repeats the opening with its ids, so copies get the same keys.
            scope = scope or f"chatgpt:{key} {message.time} {message.text[:_SCOPE_CHARS]}"
            messages.append(message._replace(key=key_of(scope, key)))
            call = message.calls[0] if message.calls else call
    if not messages:
        return Skipped("empty")
    return Conversation(
        name,
        messages,
        title=string(chat.get("title")),
        started_at=seconds(chat.get("create_time")),
        as_of=max(seconds(chat.get("update_time")), *times.values()),
        keeps_copies=True,
    )


def _message(node: str, said: Record, last_call: Call | None) -> Message | None:
    author, content = record(said.get("author")), record(said.get("content"))
    metadata, kind = record(said.get("metadata")), string(content.get("content_type")) or "text"
    if metadata.get("is_visually_hidden_from_conversation"):
        return None
    if kind not in _SHOWN_TYPES and not kind.startswith("tether_"):
        return None
    parts = content.get("parts") or content.get("text") or content.get("result")
    if not (text := "\n".join(texts(parts))):
        return None
    blank = Message(b"", "", seconds(said.get("create_time")))
    match author.get("role"), string(said.get("recipient")) or "all":
        case "user", _:
            return blank._replace(role="user", text=text)
        case "assistant", "all":
            return blank._replace(role="assistant", text=_without_citations(text))
        case "assistant", tool:
            arguments = record_in(text) or {"code" if kind == "code" else "input": text}
            return blank._replace(role="assistant", calls=(Call(node, tool, arguments),))
        case "tool", _:
            tool = string(author.get("name"))
            # A call to `web` is answered by `web.run`.
            is_answer = last_call and last_call.name.partition(".")[0] == tool.partition(".")[0]
            status = string(record(metadata.get("aggregate_result")).get("status"))
            return blank._replace(
                role="tool",
                text=_WIDGET.sub(_shown_words, text),
                answers=last_call if is_answer else Call("", tool, {}),
                has_failed=kind == "system_error" or status.startswith("failed"),
            )
    return None


def _without_citations(text: str) -> str:
    if "【" in text or "oaicite" in text:
        text = _CITATION.sub("", text)
    return text if text.isascii() else _MARK.sub("", _WIDGET.sub(_shown_words, text))


def _shown_words(widget: re.Match[str]) -> str:
    """Most widgets are citations. Some stand for a name or a link's text in the sentence."""
    kind, values = widget[1], widget[2] or ""
    if kind.endswith("entity") and (name := _ENTITY_NAME.match(values)):
        return string(record_in(f'{{"name": "{name[1]}"}}').get("name"))
    return values.partition("\ue202")[0] if kind in ("url", "link_title", "video") else ""
