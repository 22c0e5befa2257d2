"""The sessions that a newer Hermes has copied into its own store, with `hermes sessions import`."""

import sqlite3
from contextlib import closing
from pathlib import Path

from hermes_search_core import StoreError, read_only_address

from .values import record, record_in, string

_SOURCES = {"claude-code": "claude-code", "codex-cli": "codex"}


def copied_by_hermes(home: Path) -> set[tuple[str, str]]:
    """Our name for the source of each, and the other assistant's id for it."""
    if not (path := home / "state.db").exists():
        return set()
    try:
        with closing(sqlite3.connect(read_only_address(path), uri=True)) as connection:
            columns = {column[1] for column in connection.execute("PRAGMA table_info(sessions)")}
            if "origin_json" not in columns:
                return set()
            rows = connection.execute(
                "SELECT source, origin_json FROM sessions WHERE source IN (?, ?)", list(_SOURCES)
            ).fetchall()
    except sqlite3.Error as error:
        raise StoreError(
            f"Hermes's state.db cannot be read ({error}), so a session that Hermes has imported"
            " itself may now be there twice."
        ) from error
    return {(_SOURCES[source], _foreign_id(string(origin))) for source, origin in rows}


def _foreign_id(origin: str) -> str:
    return string(record(record_in(origin).get("imported_from")).get("foreign_session_id"))
