"""Tombstones: what the user has asked to be forgotten. They hold ids and digests, never text."""

import os
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hermes_search_core import StoreError

if TYPE_CHECKING:
    from sqlite_utils import Database

_NAME = "forgotten.db"


class Tombstone(NamedTuple):
    target: int | str
    """What the user named: a message's id, or a conversation's."""
    session_id: str
    """A target has tombstones in each conversation that holds a copy of it."""
    digest: str = ""
    """Of the message. Empty for a whole conversation, which if it is imported also has a
    tombstone for each of its keys. Those only tell a later import what is a branch of it."""
    hides_title: bool = False
    forgotten_at: float = 0.0

    @property
    def is_of_message(self) -> bool:
        return isinstance(self.target, int)


_COLUMNS = ", ".join(Tombstone._fields)


class Forgotten(NamedTuple):
    sessions: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    digests: Mapping[str, frozenset[str]] = {}
    """By conversation."""


def digest_of_message(role: str, *parts: bytes) -> str:
    """Compaction copies a message under a new id, so it is known by what it says."""
    return blake2b(b"\0".join([role.encode(), *parts]), digest_size=12).hexdigest()


def digest_of_key(key: bytes) -> str:
    """An imported message keeps its key when it grows, and when a branch repeats it."""
    return digest_of_message("key", key)


class Tombstones:
    """Every method raises StoreError, since searching without them would show what is hidden."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _NAME
        self._known: tuple[object, Forgotten] = (None, Forgotten())

    def current(self) -> Forgotten:
        """The same object until the file changes."""
        if (version := self._version()) != self._known[0]:
            self._known = (version, _summed_up(self.all()))
        return self._known[1]

    def all(self) -> list[Tombstone]:
        """Oldest first."""
        if self._version() is None:
            return []
        # Not read-only, or the half commit of a killed writer could not be undone.
        with _explained(), closing(sqlite3.connect(self._path)) as db:
            if not db.execute("PRAGMA table_info(tombstones)").fetchall():
                return []
            rows = db.execute(f"SELECT {_COLUMNS} FROM tombstones ORDER BY rowid")
            return list(map(Tombstone._make, rows))

    def add(self, tombstones: Iterable[Tombstone]) -> None:
        with self._writing() as db:
            statement = f"INSERT OR IGNORE INTO tombstones ({_COLUMNS}) VALUES (?, ?, ?, ?, ?)"
            db.executemany(statement, tombstones)

    def remove(self, targets: Iterable[int | str]) -> None:
        with self._writing() as db:
            db.executemany("DELETE FROM tombstones WHERE target = ?", zip(targets))

    def _version(self) -> object:
        try:
            status = self._path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError:
            with _explained():
                raise
        return status.st_mtime_ns, status.st_size, status.st_ino

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        from sqlite_utils import Database, Migrations  # only now, as it is slow to load

        migrations = Migrations("snow-search-forgotten")
        migrations(name="001_tombstones")(_format_1)
        with _explained():
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(0o600)
            with closing(sqlite3.connect(self._path, isolation_level=None)) as db:
                db.execute("BEGIN IMMEDIATE")
                migrations.apply(Database(db, execute_plugins=False))
                yield db
                db.commit()
            # The file system's own clock may give two writes the same time.
            os.utime(self._path, ns=(time.time_ns(),) * 2)


def _format_1(db: "Database") -> None:
    db.execute(
        """CREATE TABLE tombstones (
            target NOT NULL, -- an integer for a message, and text for a conversation
            session_id TEXT NOT NULL,
            digest TEXT NOT NULL,
            hides_title INTEGER NOT NULL,
            forgotten_at REAL NOT NULL,
            PRIMARY KEY (target, session_id, digest)
        )"""
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or error
        is_damaged = type(error) is sqlite3.DatabaseError
        raise StoreError(
            f"{_NAME}, which lists what is forgotten, cannot be used ({reason})."
            + " Restore it, or delete it to bring everything back." * is_damaged
        ) from error


def _summed_up(tombstones: list[Tombstone]) -> Forgotten:
    digests = defaultdict(set)
    for each in tombstones:
        if each.is_of_message:
            digests[each.session_id].add(each.digest)
    return Forgotten(
        frozenset(each.session_id for each in tombstones if not each.digest),
        frozenset(each.session_id for each in tombstones if each.hides_title),
        {session: frozenset(held) for session, held in digests.items()},
    )
