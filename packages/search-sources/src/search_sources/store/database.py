"""Open the database, share it between threads and processes, and replace it if it is corrupt."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from hermes_search_core import StoreError, data_dir

from .. import PLUGIN_ID
from .schema import migrations

R = TypeVar("R")

log = logging.getLogger("search_sources")

FILE_NAME = "sources.db"
_MAX_KEPT_OPEN = 8
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class _Handle:
    """A kept connection: closing one checkpoints the log, which costs more than a whole turn."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.Lock()
        self.db: Database | None = None
        self.inode: int | None = None

    def open(self, patience: float) -> Database:
        if self.db is not None and self.inode != _inode(self.path):
            self.close()  # another process set the file aside, or the user deleted it
        if self.db is None:
            data_dir(PLUGIN_ID)
            self.db = self._connect(patience)
        wait_at_most(self.db, patience)
        return self.db

    def close(self) -> None:
        if self.db is not None:
            self.db.close()
        self.db = None

    def set_aside(self) -> None:
        aside = f"{self.path.name}.corrupt-{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(2).hex()}"
        self.close()
        if self.inode != _inode(self.path):
            return  # another process was first
        for suffix in ("-wal", "-shm", ""):
            with suppress(FileNotFoundError):
                Path(f"{self.path}{suffix}").rename(self.path.with_name(aside + suffix))
        log.warning("The sources database was corrupt, and was set aside as %s.", aside)

    def _connect(self, patience: float) -> Database:
        connection = sqlite3.connect(
            self.path, timeout=patience, isolation_level=None, check_same_thread=False
        )
        try:
            self.inode = _inode(self.path)
            with suppress(OSError):  # some network disks have no modes
                self.path.chmod(0o600)
            db = Database(connection, execute_plugins=False)
            _use_wal(db, patience)
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA secure_delete = ON")
            if migrations.pending(db):
                with writing(db):
                    migrations.apply(db)
        except BaseException:
            connection.close()
            raise
        return db


_handles: dict[tuple[int, Path], _Handle] = {}
_handles_lock = threading.Lock()


def use(work: Callable[[Database], R], patience: float = 5.0) -> R:
    """Run `work`, waiting `patience` seconds for a lock. After corruption, on a new database."""
    handle = _handle()
    if not handle.lock.acquire(timeout=patience):
        raise StoreError("The sources database is busy.")
    try:
        try:
            return work(handle.open(patience))
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGED:
                raise
        handle.set_aside()
        return work(handle.open(patience))
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"The sources database cannot be used: {error}.") from error
    finally:
        handle.lock.release()


def wait_at_most(db: Database, seconds: float) -> None:
    db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")


@contextmanager
def writing(db: Database) -> Iterator[None]:
    """A transaction that takes the write lock first, so that it waits instead of failing."""
    db.execute("BEGIN IMMEDIATE")
    with db.conn:
        yield


def _handle() -> _Handle:
    # A connection must not cross a fork.
    key = (os.getpid(), data_dir(PLUGIN_ID, create=False) / FILE_NAME)
    with _handles_lock:
        handle = _handles.pop(key) if key in _handles else _Handle(key[1])
        _handles[key] = handle
        if len(_handles) > _MAX_KEPT_OPEN:
            oldest = _handles.pop(next(iter(_handles)))
            with oldest.lock:
                oldest.close()
    return handle


def _use_wal(db: Database, patience: float) -> None:
    # Changing the journal ignores the busy timeout when two processes try at once.
    deadline = time.monotonic() + patience
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL").fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None
