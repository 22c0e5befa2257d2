"""See what has been imported, and remove it."""

from pathlib import Path
from typing import NamedTuple

from . import database

_BATCH = 2_000


class Imported(NamedTuple):
    """What came from one assistant by one path."""

    source: str
    path: str
    conversations: int
    messages: int
    first_at: float
    last_at: float


class Removed(NamedTuple):
    conversations: int = 0
    messages: int = 0


def imported(home: Path) -> list[Imported]:
    with database.reading(home) as connection:
        if connection is None:
            return []
        rows = connection.execute(
            "SELECT source, origin, count(*), sum(message_count), min(first), max(last) FROM"
            " (SELECT session_id, min(timestamp) first, max(timestamp) last FROM messages"
            " GROUP BY session_id) JOIN sessions ON id = session_id GROUP BY source, origin"
        )
        return list(map(Imported._make, rows))


def remove(
    home: Path, *, source: str | None = None, path: str | None = None, session: str | None = None
) -> Removed:
    """The conversations that fit all that is given. None of their text stays in the file."""
    if not database.path_in(home).exists():
        return Removed()
    with database.writing(home) as connection:
        run = connection.execute
        chosen = run(
            "SELECT id, message_count FROM sessions WHERE source = ifnull(:source, source)"
            " AND id = ifnull(:session, id) AND origin = ifnull(:path, origin)",
            {"source": source, "session": session, "path": path},
        ).fetchall()
        # Deleting overwrites every page that it frees, which is too much to hold in memory.
        run("PRAGMA cache_spill = ON")
        pending = 0
        for name, messages in chosen:
            if not connection.in_transaction:
                run("BEGIN IMMEDIATE")
            run("DELETE FROM messages WHERE session_id = ?", [name])
            run("DELETE FROM sessions WHERE id = ?", [name])
            if (pending := pending + messages) > _BATCH:
                connection.commit()
                pending = 0
        connection.commit()
        # Pages that are in use can hold pieces of rows that were once moved out of them.
        if chosen or run("PRAGMA freelist_count").fetchone()[0]:
            run("VACUUM")
    return Removed(len(chosen), sum(messages for _, messages in chosen))
