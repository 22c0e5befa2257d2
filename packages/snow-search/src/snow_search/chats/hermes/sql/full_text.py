"""Statements for a search without our index: on Hermes's FTS5 tables, or else a scan."""

import sqlite3
from collections.abc import Iterable, Sequence

from .schema import BYTES, LIST, TIME, Schema, listed, quoted

WORDS, TRIGRAMS = "messages_fts", "messages_fts_trigram"
KNOWN, USER, ASSISTANT, CALLS, DOUBTFUL, WIDE, COMPACTED = (1 << bit for bit in range(7))
"""The flags of `facts`. A row that is hidden or empty has no role."""
ROLE_FLAGS = {"user": USER, "assistant": ASSISTANT}

_IS_WIDE = f"length({BYTES}) > length(content)"


class FullText:
    def __init__(self, schema: Schema) -> None:
        self._sql = schema
        self._readable = set(filter(self._can_read, (WORDS, TRIGRAMS)))
        columns = schema.columns_of(WORDS) if WORDS in self._readable else ()
        self.is_inline = "tool_calls" not in columns

    def has(self, table: str) -> bool:
        """Whether the table is there, is kept up to date, and this SQLite can read it."""
        if "state_meta" in self._sql.names and self._sql.value(
            "SELECT 1 FROM state_meta WHERE key IN ('fts_stale', 'fts_rebuild_high_water')"
        ):
            return False
        return table in self._readable

    def _can_read(self, table: str) -> bool:
        try:
            self._sql.run(f"SELECT rowid FROM {table} WHERE rowid = 0").fetchall()
        except sqlite3.DatabaseError:
            return False
        return f"{table}_insert" in self._sql.names

    def match(self, table: str, spellings: Iterable[str], *, suffix: str = "") -> list[int]:
        """The rows that hold each spelling in turn. It is quoted, and so is never syntax."""
        # A query for each is much faster than one with OR.
        quoted = ['"' + spelling.replace('"', '""') + '"' + suffix for spelling in spellings]
        statement = f"SELECT f.rowid AS id FROM json_each(?) s CROSS JOIN {table}(s.value) f"
        return self._sql.ids(statement, listed(quoted))

    def structured(self) -> list[int]:
        """The rows that may hold a list of parts. Such content begins with `json:`."""
        return self._sql.ids("SELECT rowid AS id FROM messages_fts('^json')")

    def trigrams_beginning(self, start: str) -> list[int]:
        """The rows that hold one or two characters. Only the inline layout pads a text's end."""
        self._sql.run(
            "CREATE VIRTUAL TABLE IF NOT EXISTS temp.trigrams"
            " USING fts5vocab(main, messages_fts_trigram, instance)"
        )
        statement = "SELECT doc AS id FROM temp.trigrams WHERE term >= ? AND term <= ?"
        return self._sql.ids(statement, start, start + "\U0010ffff")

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
            values = [listed(needles)]
        if only_wide or or_wide:
            holds = f"{_IS_WIDE} {'AND' if only_wide else 'OR'} ({holds})"
        # Calls are stored escaped, so they are all left to be read.
        holds = f"{self._sql.has_calls} OR ({holds})"
        statement = f"SELECT id FROM messages WHERE role IN ({quoted(ROLE_FLAGS)}) AND ({holds})"
        if sessions is None:
            return self._sql.ids(statement, *values)
        return self._sql.ids(f"{statement} AND session_id IN {LIST}", *values, listed(sessions))

    def facts(self, ids: Iterable[int] | range) -> list[tuple[int, int, str, float, int]]:
        """The id, flags, session, timestamp and length of each row that is no tool's.

        A row is doubtful if Hermes's FTS tables hold words of it that are not in its text.
        """
        doubtful = (
            f"{self._sql.has_calls} OR hex(substr({BYTES}, 1, 1)) IN ('00', '5B')"
            " OR content GLOB 'Cronjob Response:*' OR instr(content, '::search-sources{')"
            " OR instr(content, '[OUT-OF-BAND') OR instr(content, '<recalled-history')"
        )
        where, values = (
            ("BETWEEN :first AND :last", {"first": ids.start, "last": ids.stop - 1})
            if isinstance(ids, range)
            else ("IN (SELECT value FROM json_each(:ids))", {"ids": listed(ids)})
        )
        return self._sql.run(
            f"SELECT id, {KNOWN} + CASE role WHEN 'user' THEN {USER} ELSE {ASSISTANT} END"
            f" + {CALLS} * ({self._sql.has_calls}) + {DOUBTFUL} * ifnull({doubtful}, 0)"
            f" + {WIDE} * ifnull({_IS_WIDE}, 0) + {COMPACTED} * ({self._sql.compacted} IS 1),"
            f" session_id, {TIME},"
            f" ifnull(length(content), 0) + ifnull(length({self._sql.calls}), 0)"
            f" FROM messages WHERE id {where} AND {self._sql.shown(ROLE_FLAGS, True)}",
            values,
        ).fetchall()
