"""What a stored row really says: its text parts, without what Hermes itself wrote into it."""

import json
import re

from .sql import Row
from .values import Message

STRUCTURED = "\0json:"

_SUMMARY = ("[CONTEXT COMPACTION", "[CONTEXT SUMMARY]")
_SUMMARY_END = re.compile(r"--- END OF CONTEXT SUMMARY[^\n]*")
_MERGED = re.compile(r"\[PRIOR CONTEXT[^\n]*\n(.*?)\s*\[END OF PRIOR CONTEXT", re.DOTALL)
_SKILL = "[IMPORTANT: The user has invoked the "
_SKILL_INSTRUCTION = re.compile(
    r"(?:alongside the skill invocation: |\nUser instruction: )"
    r"(.*?)(?=\n\n\[(?:Runtime note:|Loaded as part of)|\Z)",
    re.DOTALL,
)
_REPORTS = ("[ASYNC DELEGATION", "[IMPORTANT: Background process", "[Your active task list")
_NOTE = re.compile(
    r"\[(?:IMPORTANT|SYSTEM|System|System note): .*?(?:\][ \t]*(?:\n\s*|\Z)|\Z)", re.DOTALL
)


def message_of(row: Row) -> Message | None:
    """None if nothing in the row was said by anyone."""
    number, session, role, timestamp, stored = row
    text = (stored or b"").decode(errors="replace")
    if text.startswith(STRUCTURED):
        text = _text_parts(text.removeprefix(STRUCTURED))
    if role == "tool":
        if '"stores_available"' in text:
            return None  # one of our own results, stored without the tool's name
    elif text.startswith("["):
        text = _without_machine_text(text, role)
    return Message(number, session, role, timestamp, text) if text and not text.isspace() else None


def _text_parts(encoded: str) -> str:
    try:
        parts = json.loads(encoded)
    except (ValueError, RecursionError):
        return ""
    if isinstance(parts, dict):
        parts = parts["content"] if isinstance(parts.get("content"), list) else [parts]
    if not isinstance(parts, list):
        return ""
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    joined = "\n".join(text for text in texts if isinstance(text, str))
    return joined.encode(errors="replace").decode()


def _without_machine_text(text: str, role: str) -> str:
    if text.startswith(_SUMMARY):
        end = _SUMMARY_END.search(text)
        return text[end.end() :].lstrip() if end else ""
    if merged := _MERGED.match(text):
        return merged[1]
    if role != "user":
        return text
    if text.startswith(_SKILL):
        instructions: list[str] = _SKILL_INSTRUCTION.findall(text)
        return instructions[-1].strip() if instructions else ""
    if text.startswith(_REPORTS):
        return ""
    while note := _NOTE.match(text):
        text = text[note.end() :]
    return text
