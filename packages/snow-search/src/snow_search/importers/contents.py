"""See what has been imported, and remove it."""

from pathlib import Path
from typing import NamedTuple

from . import database

_BATCH = 2_000


class Imported(NamedTuple):
    """What came from one assistant by one path. Several paths may bring one conversation."""

    source: str
    path: str
    conversations: int
    messages: int
    first_at: float
    last_at: float


class Removed(NamedTuple):
    conversations: int = 0
    messages: int = 0
    kept: int = 0
    """Conversations that stay, since another path brought them too."""


def imported(home: Path) -> list[Imported]:
    with database.reading(home) as connection:
        if connection is None:
            return []
        rows = connection.execute(
            "SELECT source, path, count(*), sum(message_count), min(first), max(last) FROM"
            " (SELECT session_id, min(timestamp) first, max(timestamp) last FROM messages"
            " GROUP BY session_id) JOIN origins USING (session_id)"
            " JOIN sessions ON id = session_id GROUP BY source, path"
        )
        return list(map(Imported._make, rows))


def remove(
    home: Path, *, source: str | None = None, path: str | None = None, session: str | None = None
) -> Removed:
    """The conversations that fit all that is given. None of their text stays in the file.

    With a path, those that another path brought too only lose that path.
    """
    if not database.path_in(home).exists():
        return Removed()
    with database.writing(home) as connection:
        run = connection.execute
        fitting = run(
            "SELECT id, message_count, sum(path != ifnull(:path, path))"
            " FROM sessions JOIN origins ON session_id = id"
            " WHERE source = ifnull(:source, source) AND id = ifnull(:session, id)"
            " GROUP BY id HAVING sum(path = ifnull(:path, path)) ORDER BY sessions.rowid",
            {"source": source, "session": session, "path": path},
        ).fetchall()
        sizes = [messages for _, messages, other_paths in fitting if not other_paths]
        # Deleting overwrites every page that it frees, which is too much to hold in memory.
        run("PRAGMA cache_spill = ON")
        pending = 0
        for name, messages, other_paths in fitting:
            if not connection.in_transaction:
                run("BEGIN IMMEDIATE")
            run("DELETE FROM origins WHERE session_id = ? AND path = ifnull(?, path)", [name, path])
            if other_paths:
                continue
            run("DELETE FROM messages WHERE session_id = ?", [name])
            run("DELETE FROM sessions WHERE id = ?", [name])
            if (pending := pending + messages) > _BATCH:
                connection.commit()
                pending = 0
        connection.commit()
        # Pages that are in use can hold pieces of rows that were once moved out of them.
        if sizes or run("PRAGMA freelist_count").fetchone()[0]:
            run("VACUUM")
    return Removed(len(sizes), sum(sizes), kept=len(fitting) - len(sizes))
