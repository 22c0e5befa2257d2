"""Open the database for one piece of work, and replace it if it is corrupt.

It has a rollback journal, and no connection is kept. So between two pieces of work it is one
closed file, which anyone may copy, overwrite or delete. In WAL mode a restore would leave a log
of the wrong database, and cutting the mapped `-shm` file short would kill the process.
"""

import hashlib
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from sqlite_utils import Database

from hermes_search_core import StoreError, data_dir, make_private

from ..files import BACKUPS
from ..names import PLUGIN_ID
from . import journals, schema
from .connections import connect, is_damage

R = TypeVar("R")

log = logging.getLogger("search_sources")

FILE_NAME = "sources.db"

_ASIDE = f"{FILE_NAME}.corrupt-"
_SIDE_FILES = ("-wal", "-shm", "-journal")
# A restore empties the file and then fills it, taking no lock. It counts as over after this long.
_RESTORE_SECONDS = 2.0


class _FileStatus(NamedTuple):
    inode: int
    size: int
    modified: int


class _OverwrittenError(StoreError):
    """Something other than SQLite is writing the file."""

    def __init__(self) -> None:
        super().__init__("The sources database is being overwritten. Try again.")


def use(work: Callable[[Database], R], timeout: float = 5.0) -> R:
    """Run `work`, waiting `timeout` seconds for a lock.

    It is run again if the file is restored meanwhile, or on a new database if the file is corrupt.
    """
    folder = data_dir(PLUGIN_ID)
    try:
        make_private(folder, skip=[BACKUPS])
        return _use(folder / FILE_NAME, work, timeout)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"The sources database cannot be used: {error}.") from error


def set_aside() -> list[str]:
    """The names of the corrupt databases in the plugin's folder, oldest first."""
    paths = data_dir(PLUGIN_ID, create=False).glob(f"{_ASIDE}*")
    return sorted(path.name for path in paths if not path.name.endswith(_SIDE_FILES))


def exists() -> bool:
    return (data_dir(PLUGIN_ID, create=False) / FILE_NAME).exists()


def revision() -> str:
    """Changes whenever anyone adds, changes or forgets a record. It opens nothing."""
    folder = data_dir(PLUGIN_ID, create=False)
    statuses = [_status(folder / name) for name in (FILE_NAME, f"{FILE_NAME}-wal", "waiting")]
    return hashlib.sha256(repr(statuses).encode()).hexdigest()[:12]


def set_timeout(db: Database, seconds: float) -> None:
    db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")


def truncate_wal(db: Database) -> None:
    """There is one only while version 0.3.0 has the database open too."""
    db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first, so that it waits instead of failing."""
    path = data_dir(PLUGIN_ID, create=False) / FILE_NAME
    db.execute("BEGIN IMMEDIATE")
    with db.conn:
        before = _status(path)
        yield
        if _status(path) != before:
            raise _OverwrittenError  # our pages would corrupt the file that is there now


def _use(path: Path, work: Callable[[Database], R], timeout: float) -> R:
    deadline = time.monotonic() + timeout + _RESTORE_SECONDS
    while time.monotonic() < deadline:
        before = _status(path)
        if before and not before.size and _changes(path, before):
            continue
        is_shared_wal = journals.resolve(path, timeout)
        try:
            with _opened(path, timeout) as db:
                return work(db)
        except _OverwrittenError:
            continue
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            if is_shared_wal:  # the file itself may be sound, and only the log stale
                message = "The sources database is damaged, and open in another program."
                raise StoreError(f"{message} Restart Hermes.") from error
        if not _changes(path, before):
            _move_aside(path)
            with _opened(path, timeout) as db:
                return work(db)
    raise _OverwrittenError


@contextmanager
def _opened(path: Path, timeout: float) -> Iterator[Database]:
    is_new = not path.exists()
    with closing(connect(path, timeout)) as connection:
        if is_new:
            with suppress(OSError):  # some network disks have no modes
                path.chmod(0o600)
        # Nothing reaches the file before a commit, which `writing` relies on.
        connection.execute("PRAGMA cache_spill = OFF")
        db = Database(connection, execute_plugins=False)
        if not schema.is_current(db):
            with writing(db):
                schema.upgrade(db)
        yield db


def _move_aside(path: Path) -> None:
    aside = f"{_ASIDE}{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
    for suffix in (*_SIDE_FILES, ""):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(path.with_name(aside + suffix))
    log.warning("The sources database was corrupt, and was set aside as %s.", aside)


def _changes(path: Path, before: _FileStatus | None) -> bool:
    """Wait to see whether someone is writing the file."""
    deadline = time.monotonic() + _RESTORE_SECONDS
    while _status(path) == before:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def _status(path: Path) -> _FileStatus | None:
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return _FileStatus(status.st_ino, status.st_size, status.st_mtime_ns)
