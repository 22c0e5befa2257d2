"""What Hermes still has of its conversations. Its database is only read."""

import json
import sqlite3
from contextlib import closing, suppress
from typing import NamedTuple

from hermes_search_core import StoreError, hermes_home, read_only_address

_MAX_COMPACTED_CHARS = 2_000_000
_TURN_TIMEOUT = 0.2
_JSON_MARK = "\0json:"
# Compaction keeps the replaced rows in the conversation, or leaves them in its parent.
_COMPACTED = """
    WITH RECURSIVE parts (id) AS (
        SELECT :id UNION SELECT parent.id FROM parts JOIN sessions child USING (id)
        JOIN sessions parent ON parent.id = child.parent_session_id
        WHERE parent.end_reason = 'compression'
    )
    SELECT role, content, tool_calls, tool_call_id, tool_name FROM messages WHERE id IN (
        SELECT id FROM messages WHERE session_id IN parts
        AND CASE active WHEN 0 THEN compacted ELSE session_id != :id END
    ) ORDER BY id DESC
"""


class Compacted(NamedTuple):
    messages: list[dict[str, object]]
    """Oldest first, as Hermes hands a conversation to a turn."""
    is_whole: bool


def session_ids() -> set[str]:
    """Raises StoreError if they cannot be known, which is not the same as there being none."""
    try:
        with _opened() as connection:
            return {one for (one,) in connection.execute("SELECT id FROM sessions")}
    except sqlite3.Error as error:
        message = f"Hermes's state.db cannot be read ({error}), so nothing was forgotten."
        raise StoreError(message) from error


def compacted(session_id: str) -> Compacted:
    """The latest messages that a summary has replaced, as far as they can be read."""
    messages: list[dict[str, object]] = []
    room, is_whole = _MAX_COMPACTED_CHARS, False
    with suppress(sqlite3.Error, ValueError), _opened(_TURN_TIMEOUT) as connection:
        connection.row_factory = sqlite3.Row
        for row in connection.execute(_COMPACTED, {"id": session_id}):
            if (room := room - sum(len(one) for one in row if isinstance(one, str))) < 0:
                break
            messages.append(_as_message(row))
        is_whole = room >= 0
    return Compacted(messages[::-1], is_whole)


def _as_message(row: sqlite3.Row) -> dict[str, object]:
    content = row["content"]
    if isinstance(content, str) and content.startswith(_JSON_MARK):
        content = json.loads(content.removeprefix(_JSON_MARK))
    return {**row, "content": content, "tool_calls": json.loads(row["tool_calls"] or "[]")}


def _opened(timeout: float = 5) -> closing[sqlite3.Connection]:
    address = read_only_address(hermes_home() / "state.db")
    return closing(sqlite3.connect(address, timeout=timeout, uri=True))
