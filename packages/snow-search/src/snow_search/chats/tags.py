"""What a message can be filtered by, and what makes it a repeat of another."""

import re
from zlib import crc32

from .hermes.calls import action_of
from .values import Message

CRON, SAID, CALL = "cron", "said", "call"
KINDS = {"said": {SAID}, "command": {"command"}, "file": {"write", "read"}, "page": {"page"}}
"""The tags of each kind that a caller can ask for."""

_DIGITS = re.compile(r"\d+")
_COMPARED_CHARS = 4000


def tags_of(message: Message) -> set[str]:
    if message.role == "tool":
        return {message.role, action_of(message.tool)}
    if message.calls:
        return {message.role, CALL, *(call.action for call in message.calls)}
    return {message.role, SAID}


def likeness_of(message: Message, *, is_routine: bool) -> int:
    """The same for repeats, and 0 for what someone said. A run's numbers differ every time."""
    if not (message.is_work or is_routine):
        return 0
    text = message.text[:_COMPARED_CHARS]
    if message.calls and all(call.action == "read" for call in message.calls):
        text = " ".join(call.subject for call in message.calls)
    return crc32(f"{message.role} {_DIGITS.sub('', text) if is_routine else text}".encode()) or 1
