"""The index's folders. Each build from scratch is a generation, and files in it mark its state."""

import contextlib
import errno
import json
import os
import shutil
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from hermes_search_core import secrets_version, words_version

from ..location import Location

FORMAT = 5
"""Raise it when the schema, or the keys that a text gets, change."""
_ABANDONED_SECONDS = 7 * 86_400
_WITNESSES = 32


class Generation:
    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def age(self) -> float:
        return time.time() - int(self.path.name) / 1e9

    @property
    def is_complete(self) -> bool:
        return (self.path / "complete").exists()

    @property
    def is_obsolete(self) -> bool:
        """It is to be replaced. If it is complete, it serves until then."""
        return (self.path / "obsolete").exists()

    def complete(self) -> None:
        (self.path / "complete").touch()

    def retire(self, *, is_damaged: bool = False) -> None:
        with contextlib.suppress(FileNotFoundError):
            if is_damaged:
                (self.path / "complete").unlink(missing_ok=True)
            (self.path / "obsolete").touch()

    def remove(self) -> None:
        # Windows keeps a file that another process has mapped. The next build tries again.
        with contextlib.suppress(OSError):
            self.retire(is_damaged=True)
        shutil.rmtree(self.path, ignore_errors=True)

    def report(self, progress: float, messages: int) -> None:
        draft = self.path / "progress.new"
        with contextlib.suppress(PermissionError):  # Windows, while it is being read
            draft.write_bytes(b"%f %d" % (progress, messages))
            draft.replace(self.path / "progress")

    def progress(self) -> tuple[float, int]:
        """The share that is done, and the number of messages."""
        try:
            share, messages = (self.path / "progress").read_bytes().split()
            return float(share), int(messages)
        except (OSError, ValueError):
            return 0.0, 0


class Layout:
    """Messages and tool output are two indexes, so that messages are ready much sooner."""

    def __init__(self, location: Location, *, outputs: bool = False) -> None:
        self._root = location.data / location.index_folder
        # Installs that would make other keys of the same text keep apart.
        self._format = self._root / f"v{FORMAT}-{words_version()}-{secrets_version()}"
        self.folder = self._format / ("outputs" if outputs else "messages")

    def create(self) -> None:
        for folder in (*reversed(self.folder.parents[:4]), self.folder):
            folder.mkdir(mode=0o700, exist_ok=True)
        if not _is_writable(self.folder):
            raise PermissionError(errno.EACCES, "Its folder is read-only")

    def note_history(self, sessions: Iterable[str]) -> None:
        """Keep a few of the conversations' ids, by which to know this history again."""
        names = list(sessions)
        draft = self._root / f"history.{os.getpid()}"
        draft.write_text(json.dumps(names[:: len(names) // _WITNESSES + 1]), encoding="utf-8")
        draft.replace(self._root / "history.json")

    def belongs_to(self, sessions: Collection[str]) -> bool:
        """False for an index that was copied from another profile, or whose chats are all gone."""
        try:
            names = json.loads((self._root / "history.json").read_bytes())
            return not names or any(name in sessions for name in names)
        except (OSError, ValueError, TypeError):
            return self.serving() is None

    def generations(self) -> list[Generation]:
        """Newest first. Tantivy cannot even open one in which it cannot write."""
        try:
            paths = [path for path in self.folder.iterdir() if path.name.isdecimal()]
        except OSError:
            return []
        paths.sort(key=lambda path: -int(path.name))
        return [Generation(path) for path in paths if _is_writable(path)]

    def serving(self) -> Generation | None:
        return next((each for each in self.generations() if each.is_complete), None)

    def new_generation(self) -> Generation:
        later = [int(generation.path.name) + 1 for generation in self.generations()]
        path = self.folder / str(max([time.time_ns(), *later]))
        path.mkdir(mode=0o700)
        return Generation(path)

    def size(self) -> int:
        size = 0
        with contextlib.suppress(OSError):
            for path in self._root.rglob("*"):
                with contextlib.suppress(OSError):
                    size += path.stat().st_size
        return size

    def remove_other_formats(self, *, even_if_recent: bool) -> None:
        """Another install may still be using a recent one. But format 1 holds secrets unmasked."""
        for path in self._root.glob("v*"):
            is_abandoned = time.time() - path.stat().st_mtime > _ABANDONED_SECONDS
            if path != self._format and (even_if_recent or is_abandoned or path.match("v[12]-*")):
                shutil.rmtree(path, ignore_errors=True)

    def remove(self) -> None:
        shutil.rmtree(self._root, ignore_errors=True)

    @contextlib.contextmanager
    def writers_lock(self) -> Iterator[bool]:
        """Whether we got it within a second. SQLite's works everywhere, and dies with us."""
        self.create()
        path = self._format / "writer.lock"
        with contextlib.closing(sqlite3.connect(path, timeout=1.0, isolation_level=None)) as lock:
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                    path.write_bytes(b"")
                elif error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
            yield lock.in_transaction


def _is_writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()
