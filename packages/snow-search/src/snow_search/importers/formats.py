"""The formats, and which of them a file has. Only its shape decides."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from . import chatgpt, claude, claude_code, codex
from .conversations import Conversation, Skipped
from .files import File


class Format(NamedTuple):
    source: str
    read: Callable[[Sequence[File]], Iterator[Conversation | Skipped]]
    passes: int
    """How often it reads each file."""


_EXPORTS = {
    Format("chatgpt", chatgpt.read, passes=1): chatgpt.has_key,
    Format("claude", claude.read, passes=1): claude.has_key,
}
_LOGS = {
    Format("claude-code", claude_code.read, passes=2): claude_code.has_line,
    Format("codex", codex.read, passes=2): codex.has_line,
}


def recognise(file: File) -> Format | None:
    for path in file.leading_keys():
        if found := next((each for each, has_key in _EXPORTS.items() if has_key(path)), None):
            return found
    for line in file.leading_lines():
        if found := next((each for each, has_line in _LOGS.items() if has_line(line)), None):
            return found
    return None
