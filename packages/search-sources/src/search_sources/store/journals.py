"""Deal with the journal of a killed process, and with the WAL mode that version 0.3.0 used.

SQLite applies any `-journal` or `-wal` that it finds. After `hermes import` that file belongs to
the database that was overwritten, and would corrupt or hide the backup's records. Nothing in it
says so. We therefore compare the database with and without it, and keep the records of both.
"""

import random
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

from sqlite_utils import Database

from . import rows, schema
from .connections import connect, is_busy, is_damage

_TRIES = 4
_MAX_PAUSE = 0.01


def resolve(path: Path, timeout: float) -> bool:
    """Leave the database as one file. True if another program keeps it open in WAL mode."""
    if _has_hot_journal(path, timeout):
        _roll_back(path, timeout)
    if not _is_in_wal_mode(path):
        return False
    for _ in range(_TRIES):
        if _leave_wal_mode(path):
            return False
        time.sleep(random.uniform(0, _MAX_PAUSE))  # two that try at once can both fail
    return True


def _roll_back(path: Path, timeout: float) -> None:
    with (
        closing(_copy_of(path)) as copy,
        closing(_exclusive(path, timeout)) as connection,
        path.open("rb", buffering=0) as file,  # closed while no other thread can hold a lock
    ):
        commits = _commits(file)
        _first_read(connection)
        # Half a commit can look sound, so the journal of the file's last commit is trusted.
        # A backup is a new file of one commit.
        if not 0 < _commits(file) == commits - 1:
            _keep_both(connection, copy)


def _commits(file: BinaryIO) -> int:
    """The change counter in a database's header."""
    file.seek(24)
    return int.from_bytes(file.read(4))


def _first_read(connection: sqlite3.Connection) -> None:
    """Take the lock, and have SQLite apply the journal, whatever comes of it."""
    try:
        connection.execute("PRAGMA schema_version")
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise


def _leave_wal_mode(path: Path) -> bool:
    """False if another connection is open."""
    with closing(_exclusive(path, timeout=0)) as connection:
        try:
            _first_read(connection)
        except sqlite3.OperationalError as error:
            if is_busy(error):
                return False
            raise
        if _size(Path(f"{path}-wal")):
            with closing(_copy_of(path)) as copy:
                _keep_both(connection, copy)
        with suppress(sqlite3.DatabaseError):  # the caller meets the same fault, and handles it
            connection.execute("PRAGMA journal_mode = DELETE")
            Path(f"{path}-shm").unlink(missing_ok=True)
    return True


def _has_hot_journal(path: Path, timeout: float) -> bool:
    """Whether there is a journal that no living writer owns."""
    if not (_size(Path(f"{path}-journal")) and _size(path)):
        return False
    with closing(connect(path, timeout, "mode=ro")) as connection:
        try:
            connection.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_in_wal_mode(path: Path) -> bool:
    if not _size(path):
        return False
    if Path(f"{path}-wal").exists():
        return True
    # Not by reading the header: closing the file would drop the locks of our other threads.
    # Without locks, SQLite refuses a database in WAL mode, and maps nothing.
    with closing(connect(path, options="mode=ro&nolock=1")) as connection:
        try:
            connection.execute("PRAGMA schema_version")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_CANTOPEN
    return False


def _exclusive(path: Path, timeout: float) -> sqlite3.Connection:
    """A connection that keeps its locks until it closes, and so needs no `-shm` file."""
    connection = connect(path, timeout)
    connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    return connection


def _copy_of(path: Path) -> sqlite3.Connection:
    """A temporary copy of the file, without its journal. Empty if the file cannot be read."""
    copy = sqlite3.connect("", isolation_level=None)
    with closing(connect(path, options="immutable=1")) as file, suppress(sqlite3.DatabaseError):
        file.backup(copy)
    return copy


def _keep_both(with_journal: sqlite3.Connection, without: sqlite3.Connection) -> None:
    """Make `with_journal`, the real database, hold the records of whichever are sound."""
    ids, ids_without = _ids_if_intact(with_journal), _ids_if_intact(without)
    if ids_without is None or (ids is not None and ids >= ids_without):
        return
    if ids and (only_here := ids - ids_without):
        source, target = (Database(one, execute_plugins=False) for one in (with_journal, without))
        schema.upgrade(source)
        schema.upgrade(target)
        rows.copy(source, target, only_here)
    without.backup(with_journal)


def _ids_if_intact(connection: sqlite3.Connection) -> set[str] | None:
    """The ids of the records. None if there is any damage, or no table of them."""
    try:
        if not connection.execute("PRAGMA table_info(records)").fetchall():
            return None
        if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return None
        return {one for (one,) in connection.execute("SELECT id FROM records")}
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return None
        raise


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0
