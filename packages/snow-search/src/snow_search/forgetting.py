"""Tombstones: what the user has asked to be forgotten. They hold ids and digests, never text."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hermes_search_core import StoreError, read_only_address

if TYPE_CHECKING:
    from sqlite_utils import Database

_NAME = "forgotten.db"


class Tombstone(NamedTuple):
    target: str
    """What the user named: a message's id, or a conversation's."""
    session_id: str
    """A target has one for each conversation that holds a copy of it."""
    digest: str = ""
    """Of the message. Empty for a whole conversation."""
    hides_title: bool = False
    forgotten_at: float = 0.0


class Forgotten(NamedTuple):
    sessions: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    digests: Mapping[str, frozenset[str]] = {}
    """By conversation."""


def digest_of_message(role: str, text: str) -> str:
    """Compaction copies a message under a new id, so it is known by what it says."""
    return blake2b(f"{role}\0{text}".encode(), digest_size=12).hexdigest()


class Tombstones:
    """Every method raises StoreError, since searching without them would show what is hidden."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _NAME
        self._known: tuple[object, Forgotten] = (None, Forgotten())

    def current(self) -> Forgotten:
        """The same object until the file changes."""
        try:
            status = self._path.stat()
            version: object = (status.st_mtime_ns, status.st_size, status.st_ino)
        except (FileNotFoundError, NotADirectoryError):
            version = None
        if version != self._known[0]:
            self._known = (version, _summed_up(self.all()))
        return self._known[1]

    def all(self) -> list[Tombstone]:
        if not self._path.exists():
            return []
        with (
            self._faults(),
            closing(sqlite3.connect(read_only_address(self._path), uri=True)) as db,
        ):
            if not db.execute("PRAGMA table_info(tombstones)").fetchall():
                return []
            columns = ", ".join(Tombstone._fields)
            return list(map(Tombstone._make, db.execute(f"SELECT {columns} FROM tombstones")))

    def add(self, tombstones: Iterable[Tombstone]) -> None:
        rows = [each._replace(forgotten_at=time.time())._asdict() for each in tombstones]
        with self._writing() as db:
            db.table("tombstones").insert_all(rows, ignore=True)

    def remove(self, targets: Iterable[str]) -> None:
        with self._writing() as db:
            for target in targets:
                db.table("tombstones").delete_where("target = ?", [target])

    @contextmanager
    def _writing(self) -> Iterator["Database"]:
        from sqlite_utils import Database, Migrations  # only now, as it is slow to load

        migrations = Migrations("snow-search-forgotten")
        migrations()(_format_1)
        with self._faults():
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.touch(0o600)
            with closing(Database(self._path)) as db:
                db.execute("BEGIN IMMEDIATE")
                migrations.apply(db)
                yield db
                db.conn.commit()
        self._known = (object(), self._known[1])  # two writes may fall in one tick of the clock

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"{_NAME}, which lists what is forgotten, cannot be used ({error}), so chats were "
                "not searched. Restore it, or delete it to bring everything back."
            ) from error


def _format_1(db: "Database") -> None:
    columns = {"target": str, "session_id": str, "digest": str, "hides_title": bool}
    db.table("tombstones").create({**columns, "forgotten_at": float}, pk=("target", "session_id"))


def _summed_up(tombstones: list[Tombstone]) -> Forgotten:
    digests: dict[str, frozenset[str]] = {}
    for each in tombstones:
        if each.digest:
            digests[each.session_id] = digests.get(each.session_id, frozenset()) | {each.digest}
    return Forgotten(
        frozenset(each.session_id for each in tombstones if not each.digest),
        frozenset(each.session_id for each in tombstones if each.hides_title),
        digests,
    )
