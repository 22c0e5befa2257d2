"""The database's format. A released migration never changes: add another."""

from sqlite_utils import Database, Migrations

from . import fulltext

migrations = Migrations("search-sources")


def is_current(db: Database) -> bool:
    return not migrations.pending(db) and fulltext.is_current(db)


def upgrade(db: Database) -> None:
    migrations.apply(db)
    if not fulltext.is_current(db):
        fulltext.empty(db)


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


@migrations(name="002_words")
def _words(db: Database) -> None:
    # Under a new name, so that version 0.3.0 cannot write its own words into it. If that is still
    # running, its records go to `waiting/`.
    db.execute("DROP TABLE sources_fts")
    # Core has split the text into keys, so only spaces may divide them.
    db.execute(
        r"""CREATE VIRTUAL TABLE source_words USING fts5 (
            title, snippet, url, queries,
            content = '', tokenize = "ascii tokenchars '-_./\:@=+#%$^|'"
        )"""
    )
    db.execute("CREATE TABLE words_version (version TEXT NOT NULL)")
    db.execute("CREATE TABLE unindexed (record INTEGER PRIMARY KEY)")


@migrations(name="003_links")
def _links(db: Database) -> None:
    db.execute("ALTER TABLE records ADD COLUMN question TEXT NOT NULL DEFAULT ''")
    db.execute("ALTER TABLE records ADD COLUMN attention INTEGER NOT NULL DEFAULT 0")
    db.execute("ALTER TABLE records ADD COLUMN failed TEXT NOT NULL DEFAULT '[]'")
    db.execute("ALTER TABLE sources ADD COLUMN details TEXT NOT NULL DEFAULT ''")
    db.execute(
        """CREATE TABLE links (
            number INTEGER PRIMARY KEY,
            record INTEGER NOT NULL REFERENCES records (number),
            url TEXT NOT NULL,
            state TEXT NOT NULL,
            earlier INTEGER NOT NULL,
            title TEXT NOT NULL,
            claims TEXT NOT NULL
        )"""
    )
    for table, column in (("links", "record"), ("links", "url"), ("sources", "url")):
        db.table(table).create_index([column])
