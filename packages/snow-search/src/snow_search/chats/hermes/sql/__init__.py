"""Every statement that is run on `state.db`. Columns and tables are probed, never assumed.

Lists are bound as one JSON value. Content is read as bytes, since it may not be valid UTF-8.
"""

import sqlite3
from collections.abc import Iterable

from .full_text import FullText
from .messages import Messages, Row, Stored
from .schema import ROLES, Schema
from .sessions import SessionRow, Sessions, Tally

__all__ = ["ROLES", "Row", "SessionRow", "Stored", "Tables", "Tally", "fill"]


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        schema = Schema(connection)
        self.is_empty = schema.is_empty
        self.sessions, self.messages = Sessions(schema), Messages(schema)
        self.full_text = FullText(schema)


def fill(
    connection: sqlite3.Connection,
    sessions: Iterable[tuple[str, str, float, int]],
    messages: Iterable[tuple[str, str, str, str | None, float]],
) -> None:
    """Give an empty database in memory the least of Hermes's tables."""
    connection.executescript(
        "CREATE TABLE sessions (id TEXT PRIMARY KEY, source, started_at, message_count);"
        "CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id TEXT, role, content, tool_name,"
        " timestamp REAL); CREATE INDEX by_session ON messages (session_id, timestamp);"
    )
    connection.executemany("INSERT INTO sessions VALUES (?, ?, ?, ?)", sessions)
    connection.executemany("INSERT INTO messages VALUES (NULL, ?, ?, ?, ?, ?)", messages)
