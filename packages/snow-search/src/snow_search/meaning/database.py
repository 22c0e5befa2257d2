"""One model's vectors on disk. It holds no text, and needs none of the models' libraries.

SQLite makes each write whole, among several processes. Nothing is mapped into memory and no file
stays open, so the file may be deleted, cut short or overwritten at any time: a damaged one is
removed, and built again.
"""

import contextlib
import json
import secrets
import sqlite3
import struct
import time
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from hermes_search_core import StoreError, valid_unicode

FORMAT = 2
"""Raise it when the tables, or the passages that a text is cut into, change."""
ROW = struct.Struct("<qqdqII")
"""A passage: its digest, its document's id and time, the digest of its tags, its start and end."""

_SCHEMA = (
    "CREATE TABLE state (version INTEGER, centre BLOB, progress REAL, covers TEXT, failure TEXT)",
    "INSERT INTO state VALUES (0, NULL, 0, '', '')",
    "CREATE TABLE threads (name TEXT PRIMARY KEY, mark TEXT)",
    "CREATE TABLE parts (id INTEGER PRIMARY KEY, thread TEXT, size, checksum, rows, codes)",
    "CREATE INDEX parts_of_thread ON parts (thread, size)",
    "CREATE TABLE tag_sets (digest INTEGER PRIMARY KEY, tags TEXT)",
    "CREATE TABLE vectors (digest INTEGER PRIMARY KEY, uses INTEGER, vector BLOB)",
    "CREATE INDEX unused_vectors ON vectors (uses) WHERE uses <= 0",
    "CREATE TABLE texts (digest INTEGER PRIMARY KEY, used_on INTEGER, vectors BLOB)",
)
_APPLICATION_ID = 0x536E5600 + FORMAT
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)
_LOCK_SECONDS = 5.0
_SMALL_PART = 256
_TEXT_DAYS = 30
_AMONG = "IN (SELECT value FROM json_each(?))"


class ChangedError(StoreError):
    """The file is not as it was last seen."""

    def __init__(self) -> None:
        super().__init__("The vectors were damaged or removed, and will be made again.")


class DamagedError(ChangedError):
    """Raised within a transaction, it has the file removed."""


class State(NamedTuple):
    version: int = 0
    """A random number that changes with the threads, so that not even a restored copy has it."""
    centre: bytes | None = None
    """The point that the passages' codes are relative to."""
    progress: float = 0.0
    covers: str = ""
    """The edition of the documents that the last build ended on. Empty while one is halfway."""
    failure: str = ""


class Part(NamedTuple):
    """Some of a thread's passages. A part never changes: another takes its place."""

    thread: str
    rows: bytes
    codes: bytes
    """For each row, a few bits that tell roughly where its vector points."""

    @property
    def digests(self) -> list[int]:
        return [digest for digest, *_ in ROW.iter_unpack(self.rows)]

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.codes, zlib.crc32(self.rows, zlib.crc32(self.thread.encode())))


class Tables:
    """The file, within one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run, self._run_for_each = connection.execute, connection.executemany

    def state(self) -> State:
        return State(*self._run("SELECT * FROM state").fetchone())

    def note(self, **values: object) -> None:
        """Set fields of the state."""
        self._run(f"UPDATE state SET {', '.join(f'{name} = :{name}' for name in values)}", values)

    def marks(self) -> dict[str, Any]:
        return {name: json.loads(mark) for name, mark in self._run("SELECT * FROM threads")}

    def part_sizes(self) -> dict[int, int]:
        return dict(self._run("SELECT id, size FROM parts"))

    def part(self, part_id: int) -> Part:
        query = "SELECT checksum, thread, rows, codes FROM parts WHERE id = ?"
        checksum, thread, rows, codes = self._run(query, [part_id]).fetchone()
        part = Part(thread, rows, codes)
        if part.checksum != checksum:
            raise DamagedError
        return part

    def tag_sets(self) -> dict[int, list[str]]:
        return {digest: json.loads(tags) for digest, tags in self._run("SELECT * FROM tag_sets")}

    def vectors(self, digests: Sequence[int]) -> dict[int, bytes]:
        query = f"SELECT digest, vector FROM vectors WHERE digest {_AMONG}"
        return dict(self._run(query, [json.dumps(digests)]))

    def add_tag_sets(self, tag_sets: Mapping[int, Sequence[str]]) -> None:
        rows = [(digest, json.dumps(tags)) for digest, tags in tag_sets.items()]
        self._run_for_each("INSERT OR IGNORE INTO tag_sets VALUES (?, ?)", rows)

    def add(self, part: Part, mark: str, vectors: Mapping[int, bytes]) -> None:
        """`mark` is JSON. `vectors` has one for each of the part's passages."""
        self._run_for_each(
            "INSERT INTO vectors VALUES (?, ?, ?)"
            " ON CONFLICT (digest) DO UPDATE SET uses = uses + excluded.uses",
            [(digest, uses, vectors[digest]) for digest, uses in Counter(part.digests).items()],
        )
        if part.rows:
            self._add_part(part)
        self._run("REPLACE INTO threads VALUES (?, ?)", [part.thread, mark])
        self.note(version=_random_id())

    def _add_part(self, part: Part) -> None:
        # A chat grows by a turn at a time, and many tiny parts would be slow to load.
        query = "SELECT id FROM parts WHERE thread = ? AND size < ? LIMIT 1"
        for (small_id,) in self._run(query, [part.thread, _SMALL_PART]).fetchall():
            small = self.part(small_id)
            part = Part(part.thread, small.rows + part.rows, small.codes + part.codes)
            self._run("DELETE FROM parts WHERE id = ?", [small_id])
        size = len(part.rows) // ROW.size
        self._run(
            "INSERT INTO parts VALUES (?, ?, ?, ?, ?, ?)",
            [_random_id(), part.thread, size, part.checksum, part.rows, part.codes],
        )

    def drop(self, thread: str) -> None:
        parts = self._run("SELECT id FROM parts WHERE thread = ?", [thread]).fetchall()
        uses = Counter(digest for (part_id,) in parts for digest in self.part(part_id).digests)
        self._run_for_each("UPDATE vectors SET uses = uses - ?2 WHERE digest = ?1", uses.items())
        self._run("DELETE FROM parts WHERE thread = ?", [thread])
        self._run("DELETE FROM threads WHERE name = ?", [thread])
        self.note(version=_random_id())

    def remove_unused_vectors(self) -> None:
        self._run("DELETE FROM vectors WHERE uses <= 0")

    def texts(self, digests: Sequence[int]) -> tuple[dict[int, bytes], bool]:
        """The vectors of loose texts, and whether any of those was last used before today."""
        query = f"SELECT digest, vectors, used_on FROM texts WHERE digest {_AMONG}"
        rows, today = self._run(query, [json.dumps(digests)]).fetchall(), _today()
        return {digest: vectors for digest, vectors, _ in rows}, any(d != today for *_, d in rows)

    def keep_texts(self, new: Mapping[int, bytes], used: Sequence[int] = ()) -> None:
        """Those that nobody has asked about for a month go."""
        today = _today()
        rows = [(digest, today, vectors) for digest, vectors in new.items()]
        self._run_for_each("REPLACE INTO texts VALUES (?, ?, ?)", rows)
        self._run(f"UPDATE texts SET used_on = ? WHERE digest {_AMONG}", [today, json.dumps(used)])
        self._run("DELETE FROM texts WHERE used_on < ?", [today - _TEXT_DAYS])


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def of_model(cls, folder: Path, key: str) -> "Database":
        return cls(folder / f"{key}.v{FORMAT}.db")

    @classmethod
    def all_in(cls, folder: Path) -> "list[Database]":
        return [cls(path) for path in folder.glob("*.v*.db")]

    def size(self) -> int:
        try:
            return self.path.stat().st_size
        except OSError:
            return 0

    @contextlib.contextmanager
    def reading(self) -> Iterator[Tables]:
        """A file that is not there reads as an empty one. Raises StoreError."""
        with self._faults_explained():
            if self.size():
                with contextlib.closing(self._connect()) as connection:
                    connection.execute("BEGIN")
                    if _has_tables(connection):
                        yield Tables(connection)
                        return
            with contextlib.closing(sqlite3.connect(":memory:")) as connection:
                _create_tables(connection)
                yield Tables(connection)

    @contextlib.contextmanager
    def writing(self) -> Iterator[Tables]:
        """The folder must be there. Raises StoreError."""
        with self._faults_explained():
            if not self.path.exists():  # touching an open file would release its locks
                self.path.touch(mode=0o600)
            with contextlib.closing(self._connect()) as connection:
                connection.execute("PRAGMA secure_delete = ON")
                if not self.size():
                    connection.execute("PRAGMA auto_vacuum = FULL")
                connection.execute("BEGIN IMMEDIATE")
                if not _has_tables(connection):
                    _create_tables(connection)
                yield Tables(connection)
                connection.execute("COMMIT")

    def drop(self, threads: Collection[str]) -> None:
        names = [valid_unicode(thread) for thread in threads]
        if names and self.size():
            with contextlib.suppress(ChangedError), self.writing() as tables:
                for name in names:
                    tables.drop(name)
                tables.remove_unused_vectors()

    def remove(self) -> None:
        for path in (self.path, self.path.with_name(f"{self.path.name}-journal")):
            path.unlink(missing_ok=True)

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=_LOCK_SECONDS, isolation_level=None)

    @contextlib.contextmanager
    def _faults_explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(f"The vectors' file cannot be used: {error.strerror}.") from error
        # Python's own errors here come from values that are not of the kind that we wrote.
        except (sqlite3.Error, DamagedError, ValueError, TypeError, AttributeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
            if code == sqlite3.SQLITE_READONLY_DBMOVED:
                raise ChangedError from error
            if code & 0xFF not in _DAMAGE:
                raise StoreError(f"The vectors' file cannot be used: {error}.") from error
            with contextlib.suppress(OSError):  # on Windows, another process may be reading it
                self.remove()
            raise ChangedError from error


def _has_tables(connection: sqlite3.Connection) -> bool:
    if connection.execute("PRAGMA application_id").fetchone()[0] == _APPLICATION_ID:
        return True
    if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DamagedError
    return False


def _create_tables(connection: sqlite3.Connection) -> None:
    for statement in (*_SCHEMA, f"PRAGMA application_id = {_APPLICATION_ID}"):
        connection.execute(statement)


def _random_id() -> int:
    return secrets.randbits(63)


def _today() -> int:
    return int(time.time() // 86_400)
