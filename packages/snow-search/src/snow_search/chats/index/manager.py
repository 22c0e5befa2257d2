"""The index as a search sees it: there when it is sound and near enough to date, else absent."""

import contextlib
from collections.abc import Collection, Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ..candidates import Source
from ..hermes.view import View
from ..values import IndexStatus
from .errors import DamagedIndexError
from .layout import Generation, Layout
from .reader import Reader
from .remote import SEARCHER, CommitName
from .snapshot import Snapshot
from .source import IndexSource
from .worker import Worker


@cache
def _why_not() -> str:
    return "" if find_spec("tantivy") else "Tantivy is not available on this system."


def _read_marks(commit: CommitName) -> Any:
    return SEARCHER.ask(commit, "marks")


class MessageIndex:
    def __init__(self, home: Path, *, masks: bool) -> None:
        self._database = home / "state.db"
        self._layout = Layout(home)
        self._worker = Worker(home, masks=masks)
        self._reader: Reader | None = None
        self._is_behind = self._was_asked_for = False

    @property
    def has_begun(self) -> bool:
        """Whether a search or a reload, in any process, has asked for the index."""
        return self._was_asked_for or bool(self._layout.generations())

    def close(self) -> None:
        self._worker.stop()
        self._let_go()

    def _let_go(self) -> None:
        reader, self._reader = self._reader, None
        if reader:
            SEARCHER.close(reader.snapshot.name)

    def remove_if_foreign(self, sessions: Collection[str]) -> None:
        with contextlib.suppress(OSError):
            self._layout.remove_other_formats(even_if_recent=False)
        if not self._layout.belongs_to(sessions):
            self.remove()

    def hand_over(self) -> None:
        """For a command that is about to exit, and would otherwise never see a build through."""
        self._worker.hand_over()

    def remove(self) -> None:
        self.close()
        self._layout.remove()

    @contextlib.contextmanager
    def source(self, view: View, roles: Collection[str]) -> Iterator[Source | None]:
        """Starts what upkeep is due. Raises IndexUnavailableError; damage starts a rebuild."""
        self._was_asked_for = True
        if _why_not():
            yield None
            return
        reader = self._current_reader(view)
        self._is_behind = reader is not None and not reader.catch_up(view)
        if reader:
            self._worker.doubted = reader.doubted
        if reader is None or self._is_behind:
            self._worker.start()
            yield None
            return
        if reader.is_due_a_commit or reader.snapshot.is_due_a_clean_up:
            self._worker.start(is_routine=True)
        try:
            yield IndexSource(reader, view, roles)
        except DamagedIndexError:
            self._discard(reader.snapshot.generation)
            raise

    def _current_reader(self, view: View) -> Reader | None:
        reader = self._reader
        if reader and reader.conversations is view.conversations and reader.snapshot.is_current():
            return reader
        self._let_go()
        if (generation := self._layout.serving()) is None:
            return None
        try:
            snapshot = Snapshot(generation, _read_marks, reader.snapshot if reader else None)
        except DamagedIndexError:
            if not generation.is_complete:  # it was replaced while we opened it
                return self._current_reader(view)
            self._discard(generation)
            raise
        if reader and reader.conversations is view.conversations:
            reader.switch_to(snapshot)
        else:
            reader = Reader(snapshot, view.conversations)
            if generation.is_obsolete or len(self._layout.generations()) > 1:
                self._worker.start()  # a rebuild may have been interrupted
        self._reader = reader
        return reader

    def _discard(self, generation: Generation) -> None:
        self._let_go()
        with contextlib.suppress(OSError):  # the builder then fails too, and says why
            generation.retire(is_damaged=True)
        self._worker.start()

    def status(self) -> IndexStatus:
        if reason := _why_not():
            return IndexStatus("unavailable", reason)
        if not self._database.exists():
            return IndexStatus("unavailable", "There is no state.db to index yet.")
        generations = self._layout.generations()
        newest = next(iter(generations), None)
        size = self._layout.size()
        is_wanted = newest is not None and not newest.is_obsolete
        progress, messages = newest.progress() if newest and is_wanted else (0.0, 0)
        self._is_behind &= self._worker.is_running or bool(self._worker.failure)
        # A rebuild is over only when the deleted words have gone with the older files.
        is_busy = self._is_behind or (len(generations) > 1 and self._worker.is_running)
        if newest and is_wanted and newest.is_complete and not is_busy:
            return IndexStatus("ready", "", 1.0, messages, size)
        if failure := self._start():
            reason = f"The index could not be written: {failure.rstrip('.')}."
            return IndexStatus("unavailable", reason, 0.0, 0, size)
        return IndexStatus("building", "", min(progress, 0.99), messages, size)

    def _start(self) -> str:
        """Returns why the index cannot be written, if that is known."""
        try:
            self._layout.create()
        except OSError as error:
            return error.strerror or str(error)
        self._worker.start()
        return self._worker.failure

    def rebuild(self) -> None:
        self._was_asked_for = True
        if _why_not() or not self._database.exists():
            return
        with contextlib.suppress(OSError):  # the builder then fails too, and says why
            for generation in self._layout.generations():
                generation.retire()
            self._layout.remove_other_formats(even_if_recent=True)
        self._worker.restart()
