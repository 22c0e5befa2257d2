"""Every statement that is run on `state.db`. Columns and tables are probed, never assumed.

Lists are bound as one JSON value. Content is read as bytes, since it may not be valid UTF-8.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

WORDS, TRIGRAMS = "messages_fts", "messages_fts_trigram"
KNOWN, USER, ASSISTANT, CALLS, DOUBTFUL, WIDE, COMPACTED = (1 << bit for bit in range(7))
"""The flags of `Tables.facts`. A row that is hidden or empty has no role."""
ROLE_FLAGS = {"user": USER, "assistant": ASSISTANT}
ROLES = ("user", "assistant", "tool")

_LIST = "(SELECT value FROM json_each(?))"
_BYTES = "CAST(content AS BLOB)"
_TIME = "CAST(timestamp AS REAL)"
_IS_WIDE = f"length({_BYTES}) > length(content)"
_RESETS = (
    "'session_reset', 'session_switch', 'idle', 'daily', 'suspended', 'resume_pending_expired'"
)
# Newer Hermes marks the rows that it wrote itself with these values of `display_kind`.
_NOTICES = (
    "'hidden', 'model_switch', 'personality_switch', 'auto_continue', 'internal_notification',"
    " 'async_delegation_complete', 'process_complete', 'failed_turn'"
)
_INDEXES = frozenset(
    f"idx_{name}"
    for name in (
        "messages_session_active",
        "sessions_title_unique",
        "sessions_gateway_peer",
        "sessions_session_key",
        "sessions_parent",
    )
)
_PRIME = 1_000_003
_LAST_NAME = "\U0010ffff"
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


class SessionRow(NamedTuple):
    id: str
    rowid: int
    title: bytes | None
    source: str
    user_id: str
    chat_id: str
    chat_type: str
    thread_id: str
    key: str
    parent_id: str
    is_delegated: bool
    is_continued: bool
    started_at: float


class Stored(NamedTuple):
    """A row as it is stored, be it rewound, hidden or Hermes's own."""

    id: int
    role: str
    content: bytes | None
    calls: bytes | None


class Tally(NamedTuple):
    """A conversation's rows, summed up from Hermes's index without reading one of them."""

    rows: int = 0
    inactive: int = 0
    checksum: int = 0
    first_id: int = 0
    last_id: int = 0
    last_inactive_id: int = 0
    first_at: float = 0.0
    last_at: float = 0.0
    first_active_id: int | None = None
    rewound: int = 0
    """A sum over the inactive rows, which differs for any other set of them."""

    @property
    def ids(self) -> tuple[int, int]:
        return self.first_id, self.last_id


class Tables:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self._names = {name for (name,) in self._run("SELECT name FROM sqlite_master")}
        self._readable = set(filter(self._can_read, (WORDS, TRIGRAMS)))
        self._columns = {
            table: {column[1] for column in self._run(f"PRAGMA table_info({table})")}
            for table in ("sessions", "messages", *self._readable)
        }
        self.is_empty = not {"sessions", "messages"} <= self._names
        self.is_indexed = self._names >= _INDEXES
        """Whether each change that matters to us is one to an index."""
        self.is_inline = "tool_calls" not in self._columns.get(WORDS, ())
        self._active = self._column("messages", "active", "1")
        self._compacted = self._column("messages", "compacted", "0")
        self._calls = self._column("messages", "tool_calls")
        self._tool = self._column("messages", "tool_name")
        self._rewound = f"ifnull(sum(id % {_PRIME} * (id % {_PRIME}) % {_PRIME} + 1)"
        self._rewound += f" FILTER (WHERE {self._active} IS 0), 0)"
        self._title = self._column("sessions", "title")
        self._kept = f"({self._active} IS NOT 0 OR {self._compacted} = 1)"
        self._call_id = self._column("messages", "tool_call_id")
        self._has_calls = f"ifnull({self._calls}, '') NOT IN ('', '[]', 'null')"
        self._wanted = (
            f"(length({_BYTES}) > 0 OR {self._has_calls})"
            f" AND ifnull({self._column('messages', 'display_kind')}, '') NOT IN ({_NOTICES})"
        )
        self._rows = (
            f"SELECT id, session_id, role, {_TIME}, {_BYTES}, CAST({self._calls} AS BLOB),"
            f" {self._tool}, {self._call_id}"
        )
        self._stored = f"SELECT id, role, {_BYTES}, CAST({self._calls} AS BLOB) FROM messages"

    def _column(self, table: str, name: str, otherwise: str = "NULL") -> str:
        return name if name in self._columns[table] else otherwise

    def _value(self, statement: str, *values: object) -> Any:
        row = self._run(statement, values).fetchone()
        return row[0] if row else None

    def _ids(self, statement: str, *values: object) -> list[int]:
        # One JSON value crosses into Python several times faster than as many rows.
        ids: list[int] = json.loads(
            self._value(f"SELECT json_group_array(id) FROM ({statement})", *values)
        )
        return ids

    # Conversations

    def sessions(self, ids: Iterable[str] | None = None) -> list[SessionRow]:
        owner = ("user_id", "chat_id", "chat_type", "thread_id", "session_key")
        texts = ", ".join(f"ifnull({self._column('sessions', name)}, '')" for name in owner)
        parent = self._column("sessions", "parent_session_id")
        config = self._column("sessions", "model_config")
        ended = self._column("sessions", "end_reason")

        def marked(key: str) -> str:
            value = f"json_extract({config}, '$.{key}')"
            return f"CASE WHEN json_valid({config}) THEN {value} IS NOT NULL ELSE 0 END"

        was_reset = f"(SELECT {ended} IN ({_RESETS}) FROM sessions WHERE id = s.{parent})"
        rows = self._run(
            f"SELECT id, rowid, CAST({self._title} AS BLOB), ifnull(source, ''), {texts},"
            f" ifnull({parent}, ''),"
            f" {marked('_delegate_from')}, {marked('_branched_from')} OR NOT"
            f" ({marked('_reset_from')} OR {0 if parent == 'NULL' else was_reset} IS 1),"
            " CAST(ifnull(started_at, 0) AS REAL) FROM sessions s"
            + ("" if ids is None else f" WHERE id IN {_LIST}")
            + " ORDER BY rowid",
            () if ids is None else (_json(ids),),
        )
        return list(map(SessionRow._make, rows))

    def first_part_of(self, session: str) -> str:
        """The conversation that compaction has continued, perhaps several times, as this one."""
        if not {"parent_session_id", "end_reason", "model_config"} <= self._columns["sessions"]:
            return session
        parts = self._run(
            "WITH RECURSIVE parts (id) AS (SELECT ? UNION SELECT parent.id FROM parts"
            " JOIN sessions child USING (id) JOIN sessions parent"
            " ON parent.id = child.parent_session_id AND parent.end_reason = 'compression'"
            " WHERE ifnull(child.model_config, '') NOT GLOB '*\"_*_from\"*') SELECT id FROM parts",
            (session,),
        )
        return str(parts.fetchall()[-1][0])

    def names_of(self, rowids: Iterable[int]) -> set[str]:
        statement = f"SELECT id FROM sessions WHERE rowid IN {_LIST}"
        return {name for (name,) in self._run(statement, (_json(rowids),))}

    def labels(self) -> list[bytes]:
        """For each of Hermes's indexes of conversations, its entries, each after its rowid."""
        peer = ("source", "user_id", "chat_id", "chat_type", "thread_id")
        labels = []
        for group in (("id",), ("title",), ("session_key",), ("parent_session_id",), peer):
            if names := [name for name in group if name in self._columns["sessions"]]:
                entry = " || char(31) || ".join(["rowid", *(f"ifnull({n}, '')" for n in names)])
                where = f"{names[0]} >= ''"
                if "chat_id" in names:  # most are scheduled runs, which have no owner
                    where += " AND (source != 'cron' OR chat_id NOT NULL)"
                joined = f"CAST(group_concat({entry}, char(30)) AS BLOB)"
                labels.append(self._value(f"SELECT {joined} FROM sessions WHERE {where}") or b"")
        return labels

    def widened(self, among: tuple[str, str]) -> tuple[str, str]:
        """Up to the next conversations that have rows: one that lost all of them lies between."""
        edges: tuple[str, str] = self._run(
            "SELECT ifnull((SELECT max(session_id) FROM messages WHERE session_id < ?), ''),"
            " ifnull((SELECT min(session_id) FROM messages WHERE session_id > ?), ?)",
            (*among, _LAST_NAME),
        ).fetchone()
        return edges

    def census(self, among: tuple[str, str] | None) -> tuple[int, int]:
        """The sums of `Tally.rows` and `Tally.rewound`, from one conversation's id to another."""
        sums: tuple[int, int] = self._run(
            f"SELECT count(*), {self._rewound} FROM messages{_between(among)}", among or ()
        ).fetchone()
        return sums

    def census_by_session(self, among: tuple[str, str] | None) -> list[tuple[str, int, int]]:
        statement = f"SELECT session_id, count(*), {self._rewound} FROM messages{_between(among)}"
        return self._run(f"{statement} GROUP BY session_id", among or ()).fetchall()

    def tallies(self, session: str | None = None, up_to: int = 2**62) -> dict[str, Tally]:
        inactive = f"({self._active} IS 0)"
        # Rows that were rewound, restored and then compacted differ only in `compacted`.
        rows = self._run(
            "SELECT session_id, size, inactive, checksum + (last_inactive > 0 AND"
            f" (SELECT {self._compacted} IS 1 FROM messages WHERE id = last_inactive)),"
            " first_id, last_id, last_inactive, first_at, last_at, first_active, rewound FROM"
            f" (SELECT session_id, count(*) size, sum({inactive}) inactive,"
            f" sum((id + CAST(timestamp * 1000 AS INTEGER) % {_PRIME}) << {inactive}) checksum,"
            f" min(id) first_id, max(id) last_id, max(id * {inactive}) last_inactive,"
            " CAST(min(timestamp) AS REAL) first_at, CAST(max(timestamp) AS REAL) last_at,"
            f" min(id) FILTER (WHERE NOT {inactive}) first_active, {self._rewound} rewound"
            " FROM messages"
            + ("" if session is None else " WHERE session_id = ? AND +id <= ?")
            + " GROUP BY session_id)",
            () if session is None else (session, up_to),
        )
        return {row[0]: Tally._make(row[1:]) for row in rows}

    def newest(self) -> tuple[int, float]:
        """The last row's id and timestamp."""
        statement = f"SELECT id, {_TIME} FROM messages ORDER BY id DESC LIMIT 1"
        return self._run(statement).fetchone() or (0, 0.0)

    def sequence(self) -> int:
        """The highest id ever given out. Only a restored backup lowers it."""
        if "sqlite_sequence" not in self._names:
            return 0
        return self._value("SELECT seq FROM sqlite_sequence WHERE name = 'messages'") or 0

    def timestamp_of(self, message: int) -> float | None:
        at: float | None = self._value(f"SELECT {_TIME} FROM messages WHERE id = ?", message)
        return at

    def sessions_written_after(self, message: int) -> set[str]:
        return {s for (s,) in self._run("SELECT session_id FROM messages WHERE id > ?", (message,))}

    # Messages

    def ids_in(self, session: str) -> list[int]:
        return self._ids("SELECT id FROM messages WHERE session_id = ?", session)

    def _shown(self, roles: Collection[str], calls: bool) -> str:
        plain = "" if calls else f" AND NOT {self._has_calls}"
        return f"role IN ({_roles(roles)}) AND {self._kept} AND {self._wanted}{plain}"

    def rows(
        self, ids: Iterable[int], roles: Collection[str] = ROLES, *, calls: bool = True
    ) -> Iterator[Row]:
        """Those of the messages that are still there and may be shown."""
        statement = (
            f"{self._rows} FROM messages WHERE id IN {_LIST} AND {self._shown(roles, calls)}"
        )
        return map(Row._make, self._run(statement, (_json(ids),)))

    def outputs(self) -> Iterator[tuple[int, bytes]]:
        """The id and the content of every tool's result, newest first."""
        shown = f"role = 'tool' AND length({_BYTES}) > 0"
        return self._run(f"SELECT id, {_BYTES} FROM messages WHERE {shown} ORDER BY id DESC")

    def result_edges(
        self, session: str, call: int, call_id: str, size: int
    ) -> tuple[bytes, bytes] | None:
        """The start and the end of the result of a call, which is in the row with this id."""
        found: tuple[bytes, bytes] | None = self._run(
            f"SELECT substr({_BYTES}, 1, :size), substr({_BYTES}, -:size) FROM messages"
            f" WHERE id BETWEEN :call AND :call + {_NEARBY} AND +session_id = :session"
            f" AND role = 'tool' AND {self._call_id} = :id AND content NOT NULL"
            " ORDER BY id LIMIT 1",
            {"size": size, "call": call, "session": session, "id": call_id},
        ).fetchone()
        return found

    def stored(self, session: str, after: int, up_to: int) -> Iterator[Stored]:
        ids = "SELECT id FROM messages WHERE session_id = ? AND +id > ? AND +id <= ?"
        statement = f"{self._stored} WHERE id IN ({ids}) ORDER BY id"
        return map(Stored._make, self._run(statement, (session, after, up_to)))

    def stored_rows(self, ids: Iterable[int]) -> Iterator[Stored]:
        return map(Stored._make, self._run(f"{self._stored} WHERE id IN {_LIST}", (_json(ids),)))

    def latest_said(self, count: int) -> list[tuple[int, str, bytes | None]]:
        """The id, session and content of the newest rows that are no tool's."""
        columns = f"id, session_id, {_BYTES}"
        statement = f"SELECT {columns} FROM messages WHERE role != 'tool' ORDER BY id DESC LIMIT ?"
        return self._run(statement, (count,)).fetchall()

    def stamps(self, session: str) -> list[tuple[int, float]]:
        statement = f"SELECT id, {_TIME} FROM messages WHERE session_id = ?"
        return self._run(statement, (session,)).fetchall()

    def next_stamp(self, message: int) -> tuple[int, float] | None:
        """The id and the timestamp of the row that was written next."""
        statement = f"SELECT id, {_TIME} FROM messages WHERE id > ? ORDER BY id LIMIT 1"
        found: tuple[int, float] | None = self._run(statement, (message,)).fetchone()
        return found

    def walk(
        self, session: str, roles: Collection[str], start: int, end: int, *, calls: bool = False
    ) -> Iterator[Row]:
        """A conversation's rows from one id to another, both included, in either direction."""
        step, order = (1, "ASC") if start <= end else (-1, "DESC")
        shown = f"{self._shown(roles, calls)} ORDER BY id {order}"
        edge = start + step * min(_NEARBY, abs(end - start))
        near = (
            f"{self._rows} FROM messages WHERE id BETWEEN ? AND ? AND +session_id = ? AND {shown}"
        )
        yield from map(Row._make, self._run(near, (*sorted((start, edge)), session)))
        if edge != end:
            far = (
                f"{self._rows} FROM messages WHERE id IN (SELECT id FROM messages"
                f" WHERE session_id = ? AND +id BETWEEN ? AND ?) AND {shown}"
            )
            yield from map(Row._make, self._run(far, (session, *sorted((edge + step, end)))))

    def transcript(self, session: str, roles: Collection[str]) -> list[tuple[Row, bool, bool]]:
        """Rows in order, rewound ones too, each with whether it is kept and is compacted."""
        rows = self._run(
            f"{self._rows}, {self._kept}, {self._compacted} = 1 FROM messages WHERE id IN"
            f" (SELECT id FROM messages WHERE session_id = ?) AND role IN ({_roles(roles)})"
            f" AND {self._wanted} ORDER BY id",
            (session,),
        )
        return [(Row(*row), is_kept, is_compacted) for *row, is_kept, is_compacted in rows]

    def open_turn(self, session: str) -> int | None:
        """The id of the conversation's last question, unless it has had its final answer."""
        row = self._run(
            "SELECT id, role FROM messages"
            " WHERE id IN (SELECT id FROM messages WHERE session_id = ?)"
            f" AND (role = 'user' OR role = 'assistant' AND ifnull({self._calls}, '[]') = '[]'"
            f" AND length({_BYTES}) > 0) AND {self._active} IS NOT 0 ORDER BY id DESC LIMIT 1",
            (session,),
        ).fetchone()
        return row[0] if row and row[1] == "user" else None

    def ids_between(self, session: str, start: float, end: float) -> list[int]:
        statement = (
            "SELECT id FROM messages WHERE session_id = ? AND timestamp >= ? AND timestamp < ?"
        )
        return self._ids(statement, session, start, end)

    def quarter_hours(self) -> list[tuple[str, float]]:
        """A conversation's first time in each quarter of an hour, which no midnight splits."""
        statement = (
            "SELECT session_id, min(timestamp) FROM messages WHERE typeof(timestamp) IN"
            " ('real', 'integer') GROUP BY session_id, CAST(timestamp / 900 AS INTEGER)"
        )
        return [] if self.is_empty else self._run(statement).fetchall()

    def facts(self, ids: Iterable[int] | range) -> list[tuple[int, int, str, float, int]]:
        """The id, flags, session, timestamp and length of each row that is no tool's.

        A row is doubtful if Hermes's FTS tables hold words of it that are not in its text.
        """
        doubtful = (
            f"{self._has_calls} OR hex(substr({_BYTES}, 1, 1)) IN ('00', '5B')"
            " OR content GLOB 'Cronjob Response:*' OR instr(content, '::search-sources{')"
            " OR instr(content, '[OUT-OF-BAND') OR instr(content, '<recalled-history')"
        )
        where, values = (
            ("BETWEEN :first AND :last", {"first": ids.start, "last": ids.stop - 1})
            if isinstance(ids, range)
            else ("IN (SELECT value FROM json_each(:ids))", {"ids": _json(ids)})
        )
        return self._run(
            f"SELECT id, {KNOWN} + CASE role WHEN 'user' THEN {USER} ELSE {ASSISTANT} END"
            f" + {CALLS} * ({self._has_calls}) + {DOUBTFUL} * ifnull({doubtful}, 0)"
            f" + {WIDE} * ifnull({_IS_WIDE}, 0) + {COMPACTED} * ({self._compacted} IS 1),"
            f" session_id, {_TIME}, ifnull(length(content), 0) + ifnull(length({self._calls}), 0)"
            f" FROM messages WHERE id {where} AND {self._shown(ROLE_FLAGS, True)}",
            values,
        ).fetchall()

    # Hermes's FTS5 tables, and the scan

    def has_fts(self, table: str) -> bool:
        """Whether the table is there, is kept up to date, and this SQLite can read it."""
        if "state_meta" in self._names and self._value(
            "SELECT 1 FROM state_meta WHERE key IN ('fts_stale', 'fts_rebuild_high_water')"
        ):
            return False
        return table in self._readable

    def _can_read(self, table: str) -> bool:
        try:
            self._run(f"SELECT rowid FROM {table} WHERE rowid = 0").fetchall()
        except sqlite3.DatabaseError:
            return False
        return f"{table}_insert" in self._names

    def match(self, table: str, spellings: Iterable[str], *, suffix: str = "") -> list[int]:
        """The rows that hold each spelling in turn. It is quoted, and so is never syntax."""
        # A query for each is much faster than one with OR.
        quoted = ['"' + spelling.replace('"', '""') + '"' + suffix for spelling in spellings]
        statement = f"SELECT f.rowid AS id FROM json_each(?) s CROSS JOIN {table}(s.value) f"
        return self._ids(statement, _json(quoted))

    def structured(self) -> list[int]:
        """The rows that may hold a list of parts. Such content begins with `json:`."""
        return self._ids("SELECT rowid AS id FROM messages_fts('^json')")

    def trigrams_beginning(self, start: str) -> list[int]:
        """The rows that hold one or two characters. Only the inline layout pads a text's end."""
        self._run(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.trigrams"
            " USING fts5vocab(main, messages_fts_trigram, instance)"
        )
        statement = "SELECT doc AS id FROM temp.trigrams WHERE term >= ? AND term <= ?"
        return self._ids(statement, start, start + "\U0010ffff")

    def scan(
        self,
        needles: Sequence[str],
        *,
        only_wide: bool = False,
        or_wide: bool = False,
        sessions: Iterable[str] | None = None,
    ) -> list[int]:
        """The rows that hold one of the needles, in any ASCII case. Wide ones are not ASCII."""
        holds = "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(lower(content), value))"
        if len(needles) <= 64:
            holds = " OR ".join(["CAST(content AS TEXT) LIKE ? ESCAPE '\\'"] * len(needles))
            values = ["%" + "".join("\\" + c for c in needle[:200]) + "%" for needle in needles]
        else:
            values = [_json(needles)]
        if only_wide or or_wide:
            holds = f"{_IS_WIDE} {'AND' if only_wide else 'OR'} ({holds})"
        # Calls are stored escaped, so they are all left to be read.
        holds = f"{self._has_calls} OR ({holds})"
        statement = f"SELECT id FROM messages WHERE role IN ({_roles(ROLE_FLAGS)}) AND ({holds})"
        if sessions is None:
            return self._ids(statement, *values)
        return self._ids(f"{statement} AND session_id IN {_LIST}", *values, _json(sessions))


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


def _between(among: tuple[str, str] | None) -> str:
    return " WHERE session_id BETWEEN ? AND ?" if among else ""


def _json(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def _roles(roles: Collection[str]) -> str:
    return ", ".join([f"'{role}'" for role in ROLES if role in roles])
