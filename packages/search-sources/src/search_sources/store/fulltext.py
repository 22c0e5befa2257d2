"""The index of each source's words. What a word is, core decides.

The index keeps no text, so removing a source takes the very keys that were added. It is therefore
emptied when core's words change. Its records are then listed in `unindexed`, and the next search
indexes them again, so that no reply waits for that.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from urllib.parse import unquote

from sqlite_utils import Database

from hermes_search_core import key_line, words_version

SITE_MARK = "^"
"""Starts the keys that are parts of a site's name. No word's key has it."""
SHORTEST_SITE_PART = 4

_RULES = 1
"""Raise it when `_entries` changes."""
_COLUMNS = "rowid, title, snippet, url, queries"
_VALUES = ":number, :title, :snippet, :url, :queries"
_SITE_NAME = re.compile("[a-z]{7,40}")


def is_current(db: Database) -> bool:
    return db.execute("SELECT version FROM words_version").fetchall() == [(_version(),)]


def empty(db: Database) -> None:
    db.execute("INSERT INTO source_words (source_words) VALUES ('delete-all')")
    db.execute("INSERT OR IGNORE INTO unindexed SELECT number FROM records")
    db.execute("DELETE FROM words_version")
    db.execute("INSERT INTO words_version VALUES (?)", [_version()])


def add(db: Database, record: int) -> None:
    insert = f"INSERT INTO source_words ({_COLUMNS}) VALUES ({_VALUES})"
    db.conn.executemany(insert, _entries(db, record))


def remove(db: Database, record: int) -> None:
    if not db.execute("DELETE FROM unindexed WHERE record = ?", [record]).rowcount:
        delete = f"INSERT INTO source_words (source_words, {_COLUMNS}) VALUES ('delete', {_VALUES})"
        db.conn.executemany(delete, _entries(db, record))


def unindexed(db: Database, limit: int) -> list[int]:
    query = "SELECT record FROM unindexed ORDER BY record LIMIT ?"
    return [record for (record,) in db.execute(query, [limit])]


def add_unindexed(db: Database, limit: int) -> None:
    records = unindexed(db, limit)
    # All at once: any other statement between two records would start a new part of the index.
    entries = [entry for record in records for entry in _entries(db, record)]
    db.conn.executemany(f"INSERT INTO source_words ({_COLUMNS}) VALUES ({_VALUES})", entries)
    db.conn.executemany("DELETE FROM unindexed WHERE record = ?", [[one] for one in records])


def purge(db: Database) -> None:
    """Until the index is merged, the words of a removed source stay in the file."""
    db.execute("INSERT INTO source_words (source_words) VALUES ('optimize')")


def _version() -> str:
    return f"{_RULES}-{words_version()}"


def _entries(db: Database, record: int) -> Iterator[dict[str, object]]:
    query = "SELECT number, title, snippet, url, domain, queries FROM sources WHERE record = ?"
    for row in list(db.query(query, [record])):
        address = unquote(row["url"].partition("://")[2])
        yield {
            "number": row["number"],
            "title": key_line(row["title"]),
            "snippet": key_line(row["snippet"]),
            "url": key_line(address) + _site_keys(row["domain"]),
            "queries": key_line(row["queries"]),
        }


@lru_cache(maxsize=256)
def _site_keys(domain: str) -> str:
    """Every ending of a name such as kingarthurbaking, so that each word in it starts a key."""
    return " ".join(
        SITE_MARK + name[start:]
        for name in _SITE_NAME.findall(domain.rpartition(".")[0])
        for start in range(len(name) - SHORTEST_SITE_PART + 1)
    )
