"""One index as a search sees it: there when it is sound and near enough to date, else absent."""

import contextlib
from typing import Any

from ..hermes.view import View
from .errors import DamagedIndexError
from .layout import Generation
from .manager import MessageIndex, why_not
from .reader import Reader
from .remote import SEARCHER, CommitName
from .snapshot import Snapshot
from .source import IndexSource


def _read_marks(commit: CommitName) -> Any:
    return SEARCHER.ask(commit, "marks")


class IndexAccess:
    def __init__(self, index: MessageIndex, *, outputs: bool) -> None:
        self._index, self._has_outputs = index, outputs
        self._layout, self._worker = index.layouts[outputs], index.worker
        self._reader: Reader | None = None

    def source(self, view: View) -> IndexSource | None:
        """Starts what upkeep is due. Raises IndexUnavailableError."""
        self._index.was_asked_for = True
        if why_not():
            return None
        reader = self._current_reader(view)
        is_behind = reader is not None and not reader.catch_up(view)
        if reader:
            self._worker.doubted |= reader.doubted
        if reader is None or is_behind:
            self._index.is_behind |= is_behind
            self._worker.start(has_news=is_behind)
            return None
        if reader.is_due_a_commit or reader.snapshot.is_due_a_clean_up:
            self._worker.start(is_routine=True)
        return IndexSource(
            reader, view, on_damage=lambda: self._discard(reader.snapshot.generation)
        )

    def close(self) -> None:
        reader, self._reader = self._reader, None
        if reader:
            SEARCHER.close(reader.snapshot.name)

    def _current_reader(self, view: View) -> Reader | None:
        reader = self._reader
        if reader and reader.conversations is view.conversations and reader.snapshot.is_current():
            return reader
        self.close()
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
            reader = Reader(snapshot, view.conversations, outputs=self._has_outputs)
            if generation.is_obsolete or len(self._layout.generations()) > 1:
                self._worker.start()  # a rebuild may have been interrupted
        self._reader = reader
        return reader

    def _discard(self, generation: Generation) -> None:
        self.close()
        with contextlib.suppress(OSError):  # the builder then fails too, and says why
            generation.retire(is_damaged=True)
        self._worker.restart()
