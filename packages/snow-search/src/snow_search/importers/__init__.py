"""Other assistants' histories, read into a database of the shape that Hermes's has."""

from pathlib import PurePath

from ..names import PLUGIN_ID

IMPORTS_FOLDER = PurePath("plugin-data", PLUGIN_ID, "imports")
"""Relative to the home. It holds a `state.db`, and so can be read as a home itself."""

FIRST_ID = 10**12
"""No imported message has a lower id, and none of Hermes's comes near it."""

SOURCES = {
    "chatgpt": "ChatGPT",
    "claude": "Claude.ai",
    "claude-code": "Claude Code",
    "codex": "Codex",
}
"""Each value of `sessions.source`, and what people call it."""


def is_imported(ref: int | str) -> bool:
    """Whether it is the id of an imported message or conversation."""
    return ref >= FIRST_ID if isinstance(ref, int) else bool(imported_from(ref))


def imported_from(session_id: str) -> str:
    """The assistant's name. Empty for a conversation of Hermes's."""
    source, colon, _ = session_id.partition(":")
    return SOURCES.get(source, "") if colon else ""
