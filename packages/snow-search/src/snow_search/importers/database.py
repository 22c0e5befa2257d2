"""Open the database of imported chats.

It has a rollback journal, so between two commits it is one whole file that anyone may copy.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hermes_search_core import StoreError, make_private

from . import IMPORTS_FOLDER

_PATIENCE_SECONDS = 60.0
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def path_in(home: Path) -> Path:
    return home / IMPORTS_FOLDER / "state.db"


@contextmanager
def reading(home: Path) -> Iterator[sqlite3.Connection | None]:
    """None if nothing was ever imported. Opening it undoes the half commit of a killed import."""
    if not (path := path_in(home)).exists():
        yield None
        return
    with _explained(path), closing(_connect(path)) as connection:
        has_chats = connection.execute("PRAGMA table_info(sessions)").fetchall()
        if has_chats and _is_outdated(connection):
            with writing(home):
                pass  # it migrates
        yield connection if has_chats else None


def recover(home: Path) -> None:
    """Undo the half commit of a killed import, which a connection that only reads cannot."""
    path = path_in(home)
    if path.with_name(f"{path.name}-journal").exists():
        with suppress(sqlite3.Error), closing(sqlite3.connect(path, timeout=0)) as connection:
            connection.execute("PRAGMA schema_version")


@contextmanager
def writing(home: Path) -> Iterator[sqlite3.Connection]:
    """For one process at a time. What is not committed at the end is rolled back."""
    from sqlite_utils import Database

    from .schema import migrations

    path = path_in(home)
    with _explained(path):
        for folder in (path.parent.parent, path.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with _only_writer(path.with_name("writer.lock")), closing(_connect(path)) as connection:
            make_private(path.parent)
            connection.execute("PRAGMA secure_delete = ON")
            # Nothing reaches the file before a commit, so searches can read until then.
            connection.execute("PRAGMA cache_spill = OFF")
            if _is_outdated(connection):
                connection.execute("BEGIN IMMEDIATE")
                migrations.apply(Database(connection, execute_plugins=False))
                connection.commit()
            yield connection


def _is_outdated(connection: sqlite3.Connection) -> bool:
    from sqlite_utils import Database

    from .schema import migrations

    return bool(migrations.pending(Database(connection, execute_plugins=False)))


def _connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(path, timeout=_PATIENCE_SECONDS, isolation_level=None)


@contextmanager
def _only_writer(path: Path) -> Iterator[None]:
    """SQLite's lock works everywhere, and dies with the process."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreError("Another import is running. Try again when it ends.") from error
            raise
        yield


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            advice = "Restore it from a backup, or move it away and import again."
            raise StoreError(f"{path} is corrupt ({error}). {advice}") from error
        reason = getattr(error, "strerror", None) or error
        raise StoreError(f"{path} cannot be used: {reason}.") from error
