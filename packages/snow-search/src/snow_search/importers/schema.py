"""The database's format. A released migration never changes: add another.

`sessions` and `messages` have the columns that are read from Hermes's tables of those names. There
is no FTS5 table: it would make an import several times slower.
"""

from sqlite_utils import Database, Migrations

from . import FIRST_ID

migrations = Migrations("snow-search-imports")


@migrations(name="001_chats")
def _chats(db: Database) -> None:
    db.execute(
        """CREATE TABLE sessions (
            id TEXT PRIMARY KEY,
            source TEXT NOT NULL,
            started_at REAL NOT NULL,
            title TEXT,
            message_count INTEGER NOT NULL DEFAULT 0,
            rewind_count INTEGER NOT NULL DEFAULT 0,
            origin TEXT NOT NULL, -- the path from which it was first imported
            as_of REAL NOT NULL DEFAULT 0 -- the time of the newest whole copy that was imported
        )"""
    )
    db.execute(
        """CREATE TABLE messages (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            session_id TEXT NOT NULL REFERENCES sessions (id),
            key BLOB NOT NULL, -- by which a later import knows it
            size INTEGER NOT NULL, -- of its content and calls
            role TEXT NOT NULL,
            timestamp REAL NOT NULL,
            active INTEGER NOT NULL DEFAULT 1,
            compacted INTEGER NOT NULL DEFAULT 0,
            tool_call_id TEXT,
            tool_name TEXT,
            tool_calls TEXT,
            content TEXT
        )"""
    )
    db.execute("CREATE INDEX messages_by_session ON messages (session_id, active, timestamp)")
    db.execute("CREATE INDEX messages_by_key ON messages (key)")
    db.execute("INSERT INTO sqlite_sequence (name, seq) VALUES ('messages', ?)", [FIRST_ID - 1])


@migrations(name="002_origins_and_parents")
def _origins_and_parents(db: Database) -> None:
    db.execute(
        """CREATE TABLE origins (
            session_id TEXT NOT NULL,
            path TEXT NOT NULL, -- one of those from which it was imported
            PRIMARY KEY (session_id, path)
        ) WITHOUT ROWID"""
    )
    db.execute("INSERT INTO origins SELECT id, origin FROM sessions")
    db.table("sessions").transform(drop={"origin"})
    db.execute("ALTER TABLE sessions ADD COLUMN parent_session_id TEXT")
