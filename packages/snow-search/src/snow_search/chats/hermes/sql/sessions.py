"""Statements about whole conversations. Most read only Hermes's indexes."""

from collections.abc import Iterable
from typing import NamedTuple

from .schema import LIST, Schema, listed

_RESETS = (
    "'session_reset', 'session_switch', 'idle', 'daily', 'suspended', 'resume_pending_expired'"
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


class Sessions:
    def __init__(self, schema: Schema) -> None:
        self._sql = schema
        self.is_indexed = schema.names >= _INDEXES
        """Whether each change that matters to us is one to an index."""
        self._title = schema.column("sessions", "title")
        self._rewound = f"ifnull(sum(id % {_PRIME} * (id % {_PRIME}) % {_PRIME} + 1)"
        self._rewound += f" FILTER (WHERE {schema.active} IS 0), 0)"

    def rows(self, ids: Iterable[str] | None = None) -> list[SessionRow]:
        owner = ("user_id", "chat_id", "chat_type", "thread_id", "session_key")
        texts = ", ".join(f"ifnull({self._sql.column('sessions', name)}, '')" for name in owner)
        parent = self._sql.column("sessions", "parent_session_id")
        config = self._sql.column("sessions", "model_config")
        ended = self._sql.column("sessions", "end_reason")

        def marked(key: str) -> str:
            value = f"json_extract({config}, '$.{key}')"
            return f"CASE WHEN json_valid({config}) THEN {value} IS NOT NULL ELSE 0 END"

        was_reset = f"(SELECT {ended} IN ({_RESETS}) FROM sessions WHERE id = s.{parent})"
        rows = self._sql.run(
            f"SELECT id, rowid, CAST({self._title} AS BLOB), ifnull(source, ''), {texts},"
            f" ifnull({parent}, ''),"
            f" {marked('_delegate_from')}, {marked('_branched_from')} OR NOT"
            f" ({marked('_reset_from')} OR {0 if parent == 'NULL' else was_reset} IS 1),"
            " CAST(ifnull(started_at, 0) AS REAL) FROM sessions s"
            + ("" if ids is None else f" WHERE id IN {LIST}")
            + " ORDER BY rowid",
            () if ids is None else (listed(ids),),
        )
        return list(map(SessionRow._make, rows))

    def first_part_of(self, session: str) -> str:
        """The conversation that compaction has continued, perhaps several times, as this one."""
        if not {"parent_session_id", "end_reason", "model_config"} <= self._sql.columns["sessions"]:
            return session
        parts = self._sql.run(
            "WITH RECURSIVE parts (id) AS (SELECT ? UNION SELECT parent.id FROM parts"
            " JOIN sessions child USING (id) JOIN sessions parent"
            " ON parent.id = child.parent_session_id AND parent.end_reason = 'compression'"
            " WHERE ifnull(child.model_config, '') NOT GLOB '*\"_*_from\"*') SELECT id FROM parts",
            (session,),
        )
        return str(parts.fetchall()[-1][0])

    def names_of(self, rowids: Iterable[int]) -> set[str]:
        statement = f"SELECT id FROM sessions WHERE rowid IN {LIST}"
        return {name for (name,) in self._sql.run(statement, (listed(rowids),))}

    def labels(self) -> list[bytes]:
        """For each of Hermes's indexes of conversations, its entries, each after its rowid."""
        peer = ("source", "user_id", "chat_id", "chat_type", "thread_id")
        labels = []
        for group in (("id",), ("title",), ("session_key",), ("parent_session_id",), peer):
            if names := [name for name in group if name in self._sql.columns["sessions"]]:
                entry = " || char(31) || ".join(["rowid", *(f"ifnull({n}, '')" for n in names)])
                where = f"{names[0]} >= ''"
                if "chat_id" in names:  # most are scheduled runs, which have no owner
                    where += " AND (source != 'cron' OR chat_id NOT NULL)"
                joined = f"CAST(group_concat({entry}, char(30)) AS BLOB)"
                labels.append(
                    self._sql.value(f"SELECT {joined} FROM sessions WHERE {where}") or b""
                )
        return labels

    def widened(self, among: tuple[str, str]) -> tuple[str, str]:
        """Up to the next conversations that have rows: one that lost all of them lies between."""
        edges: tuple[str, str] = self._sql.run(
            "SELECT ifnull((SELECT max(session_id) FROM messages WHERE session_id < ?), ''),"
            " ifnull((SELECT min(session_id) FROM messages WHERE session_id > ?), ?)",
            (*among, _LAST_NAME),
        ).fetchone()
        return edges

    def census(self, among: tuple[str, str] | None) -> tuple[int, int]:
        """The sums of `Tally.rows` and `Tally.rewound`, from one conversation's id to another."""
        sums: tuple[int, int] = self._sql.run(
            f"SELECT count(*), {self._rewound} FROM messages{_between(among)}", among or ()
        ).fetchone()
        return sums

    def census_by_session(self, among: tuple[str, str] | None) -> list[tuple[str, int, int]]:
        statement = f"SELECT session_id, count(*), {self._rewound} FROM messages{_between(among)}"
        return self._sql.run(f"{statement} GROUP BY session_id", among or ()).fetchall()

    def tallies(self, session: str | None = None, up_to: int = 2**62) -> dict[str, Tally]:
        inactive = f"({self._sql.active} IS 0)"
        # Rows that were rewound, restored and then compacted differ only in `compacted`.
        rows = self._sql.run(
            "SELECT session_id, size, inactive, checksum + (last_inactive > 0 AND"
            f" (SELECT {self._sql.compacted} IS 1 FROM messages WHERE id = last_inactive)),"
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

    def written_after(self, message: int) -> set[str]:
        return {
            s for (s,) in self._sql.run("SELECT session_id FROM messages WHERE id > ?", (message,))
        }

    def quarter_hours(self) -> list[tuple[str, float]]:
        """A conversation's first time in each quarter of an hour, which no midnight splits."""
        statement = (
            "SELECT session_id, min(timestamp) FROM messages WHERE typeof(timestamp) IN"
            " ('real', 'integer') GROUP BY session_id, CAST(timestamp / 900 AS INTEGER)"
        )
        return [] if self._sql.is_empty else self._sql.run(statement).fetchall()


def _between(among: tuple[str, str] | None) -> str:
    return " WHERE session_id BETWEEN ? AND ?" if among else ""
