"""Find what a conversation was branched from, where only the messages that both hold tell it."""

import json
import sqlite3
from collections.abc import Collection


def link(connection: sqlite3.Connection, sessions: Collection[str]) -> None:
    """A parent is the older conversation that shares the most messages, and of those the oldest.

    Their relatives are linked too, as an export may list a branch before its original.
    """
    run = connection.execute
    related = run(
        "SELECT id, started_at, rowid FROM sessions WHERE id IN (SELECT session_id FROM messages"
        " WHERE key IN (SELECT key FROM messages own"
        " WHERE session_id IN (SELECT value FROM json_each(?)) AND EXISTS"
        " (SELECT 1 FROM messages WHERE key = own.key AND id != own.id)))",
        [json.dumps(list(sessions))],
    ).fetchall()
    for name, *age in related:
        if parent := run(
            "SELECT relative.id FROM messages own JOIN messages other USING (key)"
            " JOIN sessions relative ON relative.id = other.session_id WHERE own.session_id = ?"
            " AND (relative.started_at, relative.rowid) < (?, ?) GROUP BY relative.id"
            " ORDER BY count(DISTINCT key) DESC, relative.started_at, relative.rowid LIMIT 1",
            [name, *age],
        ).fetchone():
            run(
                "UPDATE sessions SET parent_session_id = :parent"
                " WHERE id = :id AND parent_session_id IS NOT :parent",
                {"parent": parent[0], "id": name},
            )
