"""Statements that read messages."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from .schema import BYTES, LIST, ROLES, TIME, Schema, listed, quoted

# How far to walk the table for a conversation's next rows before its index is the better way.
_NEARBY = 256


class Row(NamedTuple):
    id: int
    session: str
    role: str
    timestamp: float
    content: bytes | None
    calls: bytes | None
    tool: str | None
    call_id: str | None
    key: bytes | None = None
    """Only an imported message has one: the same in every import, and in every copy."""


class Stored(NamedTuple):
    """A row as it is stored, be it rewound, hidden or Hermes's own."""

    id: int
    role: str
    content: bytes | None
    calls: bytes | None


class Messages:
    def __init__(self, schema: Schema) -> None:
        self._sql = schema
        self._call_id = schema.column("messages", "tool_call_id")
        self._key = schema.column("messages", "key")
        self.has_keys = "key" in schema.columns["messages"]
        self._rows = (
            f"SELECT id, session_id, role, {TIME}, {BYTES}, CAST({schema.calls} AS BLOB),"
            f" {schema.column('messages', 'tool_name')}, {self._call_id}, {self._key}"
        )
        self._stored = f"SELECT id, role, {BYTES}, CAST({schema.calls} AS BLOB) FROM messages"

    def newest(self) -> tuple[int, float]:
        """The last row's id and timestamp."""
        statement = f"SELECT id, {TIME} FROM messages ORDER BY id DESC LIMIT 1"
        return self._sql.run(statement).fetchone() or (0, 0.0)

    def sequence(self) -> int:
        """The highest id ever given out. Only a restored backup lowers it."""
        if "sqlite_sequence" not in self._sql.names:
            return 0
        return self._sql.value("SELECT seq FROM sqlite_sequence WHERE name = 'messages'") or 0

    def timestamp_of(self, message: int) -> float | None:
        at: float | None = self._sql.value(f"SELECT {TIME} FROM messages WHERE id = ?", message)
        return at

    def ids_in(self, session: str) -> list[int]:
        return self._sql.ids("SELECT id FROM messages WHERE session_id = ?", session)

    def keys_in(self, sessions: Iterable[str]) -> set[bytes]:
        statement = f"SELECT {self._key} FROM messages WHERE session_id IN {LIST}"
        return {key for (key,) in self._sql.run(statement, (listed(sessions),)) if key}

    def ids_shared(self, session: str, other: str) -> list[int]:
        """The rows whose key stands in the other conversation too. Only if `has_keys`."""
        statement = (
            "SELECT id FROM messages own WHERE session_id = ? AND EXISTS"
            " (SELECT 1 FROM messages WHERE key = own.key AND +session_id = ? AND active)"
        )
        return self._sql.ids(statement, session, other)

    def rows(
        self, ids: Iterable[int], roles: Collection[str] = ROLES, *, calls: bool = True
    ) -> Iterator[Row]:
        """Those of the messages that are still there and may be shown."""
        statement = (
            f"{self._rows} FROM messages WHERE id IN {LIST} AND {self._sql.shown(roles, calls)}"
        )
        return map(Row._make, self._sql.run(statement, (listed(ids),)))

    def outputs(self) -> Iterator[tuple[int, bytes]]:
        """The id and the content of every tool's result, newest first."""
        shown = f"role = 'tool' AND length({BYTES}) > 0"
        return self._sql.run(f"SELECT id, {BYTES} FROM messages WHERE {shown} ORDER BY id DESC")

    def result_edges(
        self, session: str, call: int, call_id: str, size: int
    ) -> tuple[bytes, bytes] | None:
        """The start and the end of the result of a call, which is in the row with this id."""
        found: tuple[bytes, bytes] | None = self._sql.run(
            f"SELECT substr({BYTES}, 1, :size), substr({BYTES}, -:size) FROM messages"
            f" WHERE id BETWEEN :call AND :call + {_NEARBY} AND +session_id = :session"
            f" AND role = 'tool' AND {self._call_id} = :id AND content NOT NULL"
            " ORDER BY id LIMIT 1",
            {"size": size, "call": call, "session": session, "id": call_id},
        ).fetchone()
        return found

    def stored(self, session: str, after: int, up_to: int) -> Iterator[Stored]:
        ids = "SELECT id FROM messages WHERE session_id = ? AND +id > ? AND +id <= ?"
        statement = f"{self._stored} WHERE id IN ({ids}) ORDER BY id"
        return map(Stored._make, self._sql.run(statement, (session, after, up_to)))

    def stored_rows(self, ids: Iterable[int]) -> Iterator[Stored]:
        return map(
            Stored._make, self._sql.run(f"{self._stored} WHERE id IN {LIST}", (listed(ids),))
        )

    def latest_said(self, count: int) -> list[tuple[int, str, bytes | None]]:
        """The id, session and content of the newest rows that are no tool's."""
        columns = f"id, session_id, {BYTES}"
        statement = f"SELECT {columns} FROM messages WHERE role != 'tool' ORDER BY id DESC LIMIT ?"
        return self._sql.run(statement, (count,)).fetchall()

    def stamps(self, session: str) -> list[tuple[int, float]]:
        statement = f"SELECT id, {TIME} FROM messages WHERE session_id = ?"
        return self._sql.run(statement, (session,)).fetchall()

    def next_stamp(self, message: int) -> tuple[int, float] | None:
        """The id and the timestamp of the row that was written next."""
        statement = f"SELECT id, {TIME} FROM messages WHERE id > ? ORDER BY id LIMIT 1"
        found: tuple[int, float] | None = self._sql.run(statement, (message,)).fetchone()
        return found

    def walk(
        self, session: str, roles: Collection[str], start: int, end: int, *, calls: bool = False
    ) -> Iterator[Row]:
        """A conversation's rows from one id to another, both included, in either direction."""
        step, order = (1, "ASC") if start <= end else (-1, "DESC")
        shown = f"{self._sql.shown(roles, calls)} ORDER BY id {order}"
        edge = start + step * min(_NEARBY, abs(end - start))
        near = (
            f"{self._rows} FROM messages WHERE id BETWEEN ? AND ? AND +session_id = ? AND {shown}"
        )
        yield from map(Row._make, self._sql.run(near, (*sorted((start, edge)), session)))
        if edge != end:
            far = (
                f"{self._rows} FROM messages WHERE id IN (SELECT id FROM messages"
                f" WHERE session_id = ? AND +id BETWEEN ? AND ?) AND {shown}"
            )
            yield from map(Row._make, self._sql.run(far, (session, *sorted((edge + step, end)))))

    def transcript(self, session: str, roles: Collection[str]) -> list[tuple[Row, bool, bool]]:
        """Rows in order, rewound ones too, each with whether it is kept and is compacted."""
        rows = self._sql.run(
            f"{self._rows}, {self._sql.kept}, {self._sql.compacted} = 1 FROM messages WHERE id IN"
            f" (SELECT id FROM messages WHERE session_id = ?) AND role IN ({quoted(roles)})"
            f" AND {self._sql.wanted} ORDER BY id",
            (session,),
        )
        return [(Row(*row), is_kept, is_compacted) for *row, is_kept, is_compacted in rows]

    def open_turn(self, session: str) -> int | None:
        """The id of the conversation's last question, unless it has had its final answer."""
        row = self._sql.run(
            "SELECT id, role FROM messages"
            " WHERE id IN (SELECT id FROM messages WHERE session_id = ?)"
            f" AND (role = 'user' OR role = 'assistant' AND ifnull({self._sql.calls}, '[]') = '[]'"
            f" AND length({BYTES}) > 0) AND {self._sql.active} IS NOT 0 ORDER BY id DESC LIMIT 1",
            (session,),
        ).fetchone()
        return row[0] if row and row[1] == "user" else None

    def ids_between(self, session: str, start: float, end: float) -> list[int]:
        statement = (
            "SELECT id FROM messages WHERE session_id = ? AND timestamp >= ? AND timestamp < ?"
        )
        return self._sql.ids(statement, session, start, end)
