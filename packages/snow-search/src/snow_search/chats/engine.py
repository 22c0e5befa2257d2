"""One connection to a history, with all that is cached beside it. One search uses it at a time."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from hermes_search_core import Term

from .. import deadline
from ..types import Viewer
from .candidates import Source
from .fts5.outputs import OutputScan
from .fts5.row_cache import RowCache
from .fts5.source import FtsSource
from .hermes.conversations import Conversations
from .hermes.state import State
from .hermes.view import View
from .index.access import IndexAccess
from .index.errors import IndexUnavailableError
from .index.manager import MessageIndex
from .location import Location
from .rules import Rules
from .titles import Titles

log = logging.getLogger(__name__)
T = TypeVar("T")
_SECOND_TRY_SECONDS = 1.0


class _Caches:
    """What is worked out from one set of conversations, and goes when it does."""

    def __init__(self, conversations: Conversations) -> None:
        self.conversations = conversations
        self.titles: dict[bool, Titles] = {}
        self.rows = RowCache(conversations)
        self.decoded: dict[int, str] = {}


class Engine:
    def __init__(self, location: Location, rules: Rules, index: MessageIndex) -> None:
        self.lock = threading.Lock()
        self._state, self._index = State(location, rules), index
        self.database = self._state.database
        self.indexes = {outputs: IndexAccess(index, outputs=outputs) for outputs in (False, True)}
        self._caches: _Caches | None = None

    @contextmanager
    def open(self, viewer: Viewer | None) -> Iterator["OpenHistory"]:
        with self._state.view(viewer) as view:
            if self._caches is None or self._caches.conversations is not view.conversations:
                self._caches = _Caches(view.conversations)
                self._index.remove_if_foreign(view.conversations.sessions)
            uses_index = bool(viewer and viewer.profile.settings.uses_index)
            yield OpenHistory(self, view, self._caches, uses_index and not self.database.is_legacy)

    def close(self) -> None:
        for index in self.indexes.values():
            index.close()
        self.database.close()


class OpenHistory:
    """One moment of a history, and the ways to find messages in it."""

    def __init__(self, engine: Engine, view: View, caches: _Caches, uses_index: bool) -> None:
        self.view, self.warnings, self.rows = view, engine.database.warnings, caches.rows
        self._engine, self._caches, self._uses_index = engine, caches, uses_index

    def titles(self, *, with_previews: bool = False) -> Titles:
        if with_previews not in self._caches.titles:
            self._caches.titles[with_previews] = Titles(self.view.conversations, with_previews)
        return self._caches.titles[with_previews]

    def attempt(self, work: Callable[[], T]) -> T:
        """If the index fails under the work, do it again with Hermes's own tables."""
        try:
            return work()
        except IndexUnavailableError as error:
            log.warning("The message index was not used: %s", error)
            self._uses_index = False
            with deadline.extended(_SECOND_TRY_SECONDS):
                return work()

    def indexed(self, *, outputs: bool) -> Source | None:
        return self._engine.indexes[outputs].source(self.view) if self._uses_index else None

    def messages(self) -> Source:
        return self.indexed(outputs=False) or FtsSource(self.view, self.rows, self._caches.decoded)

    def outputs(self, terms: Sequence[Term], *, is_asked_for: bool) -> Source:
        return self.indexed(outputs=True) or OutputScan(self.view, terms, is_asked_for=is_asked_for)
