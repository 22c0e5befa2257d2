"""The database's format. A released migration never changes: add another."""

from sqlite_utils import Database, Migrations

migrations = Migrations("search-sources")


@migrations(name="001_records")
def _records(db: Database) -> None:
    db.execute(
        """CREATE TABLE records (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            session_id TEXT NOT NULL,
            turn_id TEXT NOT NULL,
            created INTEGER NOT NULL,
            label TEXT NOT NULL,
            total INTEGER NOT NULL,
            cited INTEGER NOT NULL,
            unretrieved TEXT NOT NULL,
            chat TEXT NOT NULL,
            imported INTEGER NOT NULL
        )"""
    )
    db.execute(
        """CREATE TABLE sources (
            number INTEGER PRIMARY KEY,
            record INTEGER NOT NULL REFERENCES records (number),
            url TEXT NOT NULL,
            title TEXT NOT NULL,
            snippet TEXT NOT NULL,
            domain TEXT NOT NULL,
            tools TEXT NOT NULL,
            queries TEXT NOT NULL,
            cited INTEGER NOT NULL,
            read INTEGER NOT NULL
        )"""
    )
    db.execute(
        """CREATE VIRTUAL TABLE sources_fts USING fts5 (
            title, snippet, url, queries,
            content = '', tokenize = 'porter unicode61 remove_diacritics 2'
        )"""
    )
    for columns in (["created"], ["session_id"], ["chat", "created"], ["imported", "created"]):
        db.table("records").create_index(columns)
    db.table("sources").create_index(["record"])
