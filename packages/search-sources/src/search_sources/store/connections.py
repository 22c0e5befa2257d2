"""Connect to a database file, and tell SQLite's errors apart."""

import os
import sqlite3
from pathlib import Path
from urllib.parse import quote


def connect(path: Path, timeout: float = 0, options: str = "") -> sqlite3.Connection:
    """`options` are those of an SQLite URI, such as `mode=ro`. Nothing is read yet."""
    # Not Path.as_uri, which gives a Windows network path a host that SQLite refuses.
    uri = f"file:{quote(os.fsencode(path), safe='')}?{options}"
    connection = sqlite3.connect(uri, uri=True, timeout=timeout, isolation_level=None)
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA mmap_size = 0")
    return connection


def is_damage(error: sqlite3.Error) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_busy(error: sqlite3.Error) -> bool:
    return _primary_code(error) == sqlite3.SQLITE_BUSY


def _primary_code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
