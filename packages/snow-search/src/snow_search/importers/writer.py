"""Add conversations to the database, in short transactions, leaving out what it already has."""

import sqlite3
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hermes_search_core import StoreError

from . import branches
from .conversations import Conversation, Message, storable, stored_calls, stored_content
from .forgotten import ForgottenKeys

_COMMIT_CHARS = 8_000_000
_COMMIT_SECONDS = 2.0
_MAX_TITLE_CHARS = 500


class _Row(NamedTuple):
    """The columns that a message fills."""

    key: bytes
    size: int
    role: str
    timestamp: float
    tool_call_id: str | None
    tool_name: str | None
    tool_calls: str | None
    content: str


class _Stored(NamedTuple):
    id: int
    size: int
    is_active: bool


class _Holder(NamedTuple):
    """The conversation under which a message is stored."""

    id: str
    parent: str | None


class Writer:
    """Stored text is never edited. As in Hermes, a message that no longer stands is rewound."""

    def __init__(
        self, connection: sqlite3.Connection, path: Path, forgotten: ForgottenKeys
    ) -> None:
        self._connection, self._run, self._path = connection, connection.execute, path
        self._forgotten = forgotten
        self._unlinked: list[str] = []
        (self._first_new,) = self._run(
            "SELECT seq + 1 FROM sqlite_sequence WHERE name = 'messages'"
        ).fetchone()
        self.known = 0
        """How many messages were there already."""
        self._begin()

    def add(self, source: str, chat: Conversation, origin: str, otherwise_at: float) -> None:
        """`otherwise_at` is the time of a conversation that gives none."""
        session = f"{source}:{storable(chat.id)}"
        known = self._run("SELECT as_of FROM sessions WHERE id = ?", [session]).fetchone()
        if known and chat.messages:
            self._note_origin(session, origin)
        if known and chat.as_of is not None and chat.as_of < known[0]:
            self.known += sum(1 for _ in chat.messages)  # an older copy
            return
        stored = self._stored(session) if known else {}
        seen, last_id = set(), 0
        parent = chat.parent and f"{source}:{storable(chat.parent)}"
        for row in _rows(chat.messages, chat.started_at or chat.as_of or otherwise_at):
            if row.key in seen:
                continue
            seen.add(row.key)
            old = stored.get(row.key)
            # Ids must rise through a conversation, so what follows an addition is stored anew.
            if old and old.id > last_id and old.size >= row.size:
                self._set_active(session, old, True)
                self.known, last_id = self.known + 1, old.id
            elif not (old or chat.keeps_copies) and (holder := self._holder(row.key)):
                self.known += 1
                if not (chat.parent or last_id or holder.parent == session):
                    parent = holder.id
            else:
                if not known:
                    known = self._run(
                        "INSERT INTO sessions (id, source, started_at) VALUES (?, ?, ?)",
                        [session, source, chat.started_at or row.timestamp],
                    )
                    self._note_origin(session, origin)
                    self._set_title(session, chat.title)
                if old:
                    self._set_active(session, old, False)
                last_id = self._insert(session, row)
            self._commit_if_due()
        self._set_title(session, chat.title)
        if parent:
            self._set(session, "parent_session_id", parent)
        elif chat.keeps_copies:
            self._unlinked.append(session)
        if chat.as_of is not None:
            for key in stored.keys() - seen:
                self._set_active(session, stored[key], False)
            self._set(session, "as_of", chat.as_of)

    def commit(self) -> None:
        branches.link(self._connection, self._unlinked)
        self._unlinked.clear()
        # A restore takes no lock, and our pages would corrupt the file that it has put there.
        if self._stamp() != self._stamped:
            raise StoreError(f"{self._path} was replaced during the import. Import again.")
        self._connection.commit()

    def added(self) -> list[tuple[str, int, int, int]]:
        """By source, what was committed: new conversations, longer ones, and messages."""
        self._connection.rollback()
        return self._run(
            "SELECT source, sum(first >= :new), sum(first < :new), sum(added) FROM"
            " (SELECT session_id, min(id) first, sum(id >= :new) added FROM messages"
            " GROUP BY session_id HAVING added) JOIN sessions ON id = session_id GROUP BY source",
            {"new": self._first_new},
        ).fetchall()

    def _begin(self) -> None:
        self._run("BEGIN IMMEDIATE")
        self._stamped, self._chars, self._began = self._stamp(), 0, time.monotonic()

    def _commit_if_due(self) -> None:
        if self._chars > _COMMIT_CHARS or time.monotonic() - self._began > _COMMIT_SECONDS:
            self.commit()
            self._begin()

    def _stamp(self) -> tuple[int, int, int]:
        status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _stored(self, session: str) -> dict[bytes, _Stored]:
        """The newest row of each key."""
        rows = self._run(
            "SELECT key, id, size, active FROM messages WHERE session_id = ? ORDER BY id", [session]
        )
        return {key: _Stored(number, size, active) for key, number, size, active in rows}

    def _holder(self, key: bytes) -> _Holder | None:
        """A resumed or forked session starts with a copy of another."""
        rows = self._run(
            "SELECT session_id, parent_session_id FROM messages"
            " JOIN sessions ON sessions.id = session_id WHERE key = ? AND active LIMIT 1",
            [key],
        ).fetchall()
        return _Holder(*rows[0]) if rows else None

    def _note_origin(self, session: str, path: str) -> None:
        self._run("INSERT OR IGNORE INTO origins VALUES (?, ?)", [session, path])

    def _insert(self, session: str, row: _Row) -> int:
        self._forgotten.follow(row.key, session)
        cursor = self._run(_INSERT, (*row, session))
        self._run("UPDATE sessions SET message_count = message_count + 1 WHERE id = ?", [session])
        self._chars += row.size
        return cursor.lastrowid or 0

    def _set_active(self, session: str, message: _Stored, is_active: bool) -> None:
        if message.is_active != is_active:
            self._run("UPDATE messages SET active = ? WHERE id = ?", [is_active, message.id])
            self._run(
                "UPDATE sessions SET message_count = message_count + ?,"
                " rewind_count = rewind_count + 1 WHERE id = ?",
                [1 if is_active else -1, session],
            )
            self._chars += message.size

    def _set_title(self, session: str, title: str) -> None:
        if title := " ".join(storable(title).split())[:_MAX_TITLE_CHARS]:
            self._set(session, "title", title)

    def _set(self, session: str, column: str, value: object) -> None:
        statement = f"UPDATE sessions SET {column} = ? WHERE id = ? AND {column} IS NOT ?"
        self._run(statement, [value, session, value])


_INSERT = (
    f"INSERT INTO messages ({', '.join(_Row._fields)}, session_id)"
    f" VALUES ({'?, ' * len(_Row._fields)}?)"
)


def _rows(messages: Iterable[Message], at: float) -> Iterator[_Row]:
    """A message without a time has that of the one before it, and a result its call's name."""
    tools: dict[str, str] = {}
    for message in messages:
        at = message.time or at
        content, calls, call = stored_content(message), stored_calls(message), message.answers
        tools |= {each.id: each.name for each in message.calls}
        if content or calls or call:
            yield _Row(
                key=message.key,
                size=len(content) + len(calls or ""),
                role=message.role,
                timestamp=at,
                tool_call_id=storable(call.id) or None if call else None,
                tool_name=storable(call.name or tools.pop(call.id, "")) or None if call else None,
                tool_calls=calls,
                content=content,
            )
