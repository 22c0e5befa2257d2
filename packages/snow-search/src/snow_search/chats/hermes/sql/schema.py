"""What this Hermes's tables have, and the pieces of SQL that depend on it."""

import json
import sqlite3
from collections.abc import Collection, Iterable
from typing import Any

ROLES = ("user", "assistant", "tool")

LIST = "(SELECT value FROM json_each(?))"
BYTES = "CAST(content AS BLOB)"
TIME = "CAST(timestamp AS REAL)"
# Newer Hermes marks the rows that it wrote itself with these values of `display_kind`.
_NOTICES = (
    "'hidden', 'model_switch', 'personality_switch', 'auto_continue', 'internal_notification',"
    " 'async_delegation_complete', 'process_complete', 'failed_turn'"
)


class Schema:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.run = connection.execute
        self.names = {name for (name,) in self.run("SELECT name FROM sqlite_master")}
        self.columns = {table: self.columns_of(table) for table in ("sessions", "messages")}
        self.is_empty = not self.columns.keys() <= self.names
        self.active = self.column("messages", "active", "1")
        self.compacted = self.column("messages", "compacted", "0")
        self.calls = self.column("messages", "tool_calls")
        self.kept = f"({self.active} IS NOT 0 OR {self.compacted} = 1)"
        self.has_calls = f"ifnull({self.calls}, '') NOT IN ('', '[]', 'null')"
        self.wanted = (
            f"(length({BYTES}) > 0 OR {self.has_calls})"
            f" AND ifnull({self.column('messages', 'display_kind')}, '') NOT IN ({_NOTICES})"
        )

    def columns_of(self, table: str) -> set[str]:
        return {column[1] for column in self.run(f"PRAGMA table_info({table})")}

    def column(self, table: str, name: str, otherwise: str = "NULL") -> str:
        return name if name in self.columns[table] else otherwise

    def shown(self, roles: Collection[str], calls: bool) -> str:
        plain = "" if calls else f" AND NOT {self.has_calls}"
        return f"role IN ({quoted(roles)}) AND {self.kept} AND {self.wanted}{plain}"

    def value(self, statement: str, *values: object) -> Any:
        row = self.run(statement, values).fetchone()
        return row[0] if row else None

    def ids(self, statement: str, *values: object) -> list[int]:
        # One JSON value crosses into Python several times faster than as many rows.
        ids: list[int] = json.loads(
            self.value(f"SELECT json_group_array(id) FROM ({statement})", *values)
        )
        return ids


def listed(values: Iterable[object]) -> str:
    return json.dumps(list(values))


def quoted(roles: Collection[str]) -> str:
    return ", ".join([f"'{role}'" for role in ROLES if role in roles])
