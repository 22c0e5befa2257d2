"""One kept, read-only connection to a home's history, and what has happened to its file.

The file is only ever `stat`ed: opening it outside SQLite would drop Hermes's own locks.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from hermes_search_core import StoreError, read_only_address

from ... import deadline
from . import legacy
from .sql import Tables

BUSY_SECONDS = 1.0
_HURRIED_SECONDS = 0.05
# Any write by Hermes empties SQLite's cache, so a larger one would seldom be used.
_CACHE_KIB = 1000
_STEPS_BETWEEN_LOOKS = 20_000

_is_hurried = ContextVar("is_hurried", default=False)


@contextmanager
def in_a_hurry() -> Iterator[None]:
    """Within this, a locked database is reported at once and not waited for."""
    token = _is_hurried.set(True)
    try:
        yield
    finally:
        _is_hurried.reset(token)


class Database:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._path = home / "state.db"
        self._connection: sqlite3.Connection | None = None
        self._tables: Tables | None = None
        self._identity: object = None
        self._modified = 0
        self._schema = self._data_version = 0
        self._patience: float | None = None
        self.opened = 0
        """Goes up when the file may be another one. Nothing known of the last still holds."""
        self.version = 0
        """Changes when any process has written."""
        self.is_legacy = False
        self.warnings: list[str] = []

    def exists(self) -> bool:
        return self._path.exists() or bool(self._transcripts())

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
        self._connection = self._tables = self._identity = self._patience = None

    def release(self) -> None:
        """Close the file. What is known of it still holds, if it turns out to be the same one."""
        if self._connection is not None and not self.is_legacy:
            self._connection.close()
            self._connection = self._tables = self._patience = None

    @contextmanager
    def snapshot(self) -> Iterator[Tables]:
        """Read from one moment of the history. A home without one reads as empty."""
        try:
            connection, tables = self._begin()
            try:
                yield tables
            finally:
                connection.commit()
        except (sqlite3.Error, OSError) as error:
            if _code(error) == sqlite3.SQLITE_INTERRUPT:
                raise deadline.OverdueError from error
            if _code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                self.close()
            raise StoreError(_explain(error)) from error

    def _begin(self) -> tuple[sqlite3.Connection, Tables]:
        try:
            status = self._path.stat()
            identity, modified = (status.st_dev, status.st_ino), status.st_mtime_ns
        except FileNotFoundError:
            return self._begin_without_file()
        if identity != self._identity:
            self._start_afresh(identity)
        if self._connection is None:
            self._connection, self._modified = _connect(read_only_address(self._path)), modified
        connection = self._connection
        patience = _HURRIED_SECONDS if _is_hurried.get() else BUSY_SECONDS
        if patience != self._patience:
            connection.execute(f"PRAGMA busy_timeout = {patience * 1000:.0f}")
            self._patience = patience
        connection.execute("BEGIN")
        try:
            (version,) = connection.execute("PRAGMA data_version").fetchone()
            if modified != self._modified and version == self._data_version:
                # Copied over, perhaps: SQLite would go on reading the pages that it has cached.
                self.close()
                return self._begin()
            if self._tables is None or version != self._data_version:
                self.version += 1
                (schema,) = connection.execute("PRAGMA schema_version").fetchone()
                # Restoring a backup through SQLite changes this number too.
                self.opened += schema != self._schema
                if self._tables is None or schema != self._schema:
                    connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
                    self._tables, self._schema = Tables(connection), schema
        except sqlite3.Error:
            connection.rollback()
            raise
        self._data_version, self._modified = version, modified
        return self._begin_without_file() if self._tables.is_empty else (connection, self._tables)

    def _begin_without_file(self) -> tuple[sqlite3.Connection, Tables]:
        files = self._transcripts()
        identity = [(path, (status := path.stat()).st_mtime_ns, status.st_size) for path in files]
        if self._connection is None or self._tables is None or identity != self._identity:
            self._start_afresh(identity)
            self._connection = _connect(":memory:")
            self.warnings = legacy.load(self._connection, files)
            self._tables, self.is_legacy = Tables(self._connection), True
        return self._connection, self._tables

    def _start_afresh(self, identity: object) -> None:
        self.close()
        self.opened += 1
        self._identity, self.is_legacy, self.warnings = identity, False, []

    def _transcripts(self) -> list[Path]:
        return sorted(path for path in (self._home / "sessions").glob("*.jsonl") if path.is_file())


def _connect(address: str) -> sqlite3.Connection:
    connection = sqlite3.connect(address, isolation_level=None, check_same_thread=False, uri=True)
    connection.set_progress_handler(deadline.is_overdue, _STEPS_BETWEEN_LOOKS)
    return connection


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _explain(error: Exception) -> str:
    if _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "state.db is locked by another process, so chats were not searched. Try again."
    if _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return f"state.db is corrupt ({error}), so chats were not searched."
    reason = getattr(error, "strerror", None) or error
    return f"state.db cannot be read ({reason}), so chats were not searched."
