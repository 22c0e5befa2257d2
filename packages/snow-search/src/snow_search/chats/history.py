"""One home's history behind one object, which any thread may use."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from ..background import IdleTimer, end_if_exiting
from ..types import SPOKEN, Request, Viewer
from .candidates import Source
from .fts5.postings import spellings_of
from .fts5.row_cache import RowCache
from .fts5.source import FtsSource
from .hermes.conversations import Conversations
from .hermes.state import State
from .hermes.view import View
from .index.errors import IndexUnavailableError
from .index.manager import MessageIndex
from .titles import Titles

log = logging.getLogger(__name__)
T = TypeVar("T")

_WARM_UP_SECONDS = 0.02


class _Caches:
    """What is worked out from one set of conversations, and goes when it does."""

    def __init__(self, conversations: Conversations) -> None:
        self.conversations = conversations
        self.titles: dict[bool, Titles] = {}
        self.rows = RowCache(conversations, SPOKEN)
        self.decoded: dict[int, str] = {}


class History:
    """Every method raises StoreError if `state.db` is there and cannot be read."""

    _caches: _Caches

    def __init__(self, home: Path, *, masks: bool) -> None:
        self.masks = masks
        self.index = MessageIndex(home, masks=masks)
        self._lock = threading.RLock()
        self._state = State(home, masks=masks)
        self._idle = IdleTimer(self._release)

    @property
    def warnings(self) -> list[str]:
        return self._state.database.warnings

    def exists(self) -> bool:
        return self._state.database.exists()

    def close(self) -> None:
        with self._lock:
            self.index.close()
            self._state.database.close()

    def _release(self) -> None:
        with self._lock:
            self._state.database.release()

    @contextmanager
    def view(self, viewer: Viewer | None = None) -> Iterator[View]:
        self._idle.touch()
        with self._lock, self._state.view(viewer) as view:
            if not hasattr(self, "_caches") or self._caches.conversations is not view.conversations:
                self._caches = _Caches(view.conversations)
                self.index.remove_if_foreign(view.conversations.sessions)
            yield view

    def titles(self, *, with_previews: bool) -> Titles:
        """Use it within a view."""
        if with_previews not in self._caches.titles:
            self._caches.titles[with_previews] = Titles(self._caches.conversations, with_previews)
        return self._caches.titles[with_previews]

    def with_source(self, view: View, request: Request, work: Callable[[Source], T]) -> T:
        """Do the work with the index if it can be used, and else with Hermes's own tables."""
        caches, roles = self._caches, request.roles
        if "tool" in roles:
            names = [needle for term in request.query.terms for needle in spellings_of(term)]
            rows = RowCache(view.conversations, roles, names)
            return work(FtsSource(view, rows, roles, caches.decoded))
        if request.viewer.profile.settings.uses_index and not self._state.database.is_legacy:
            try:
                with self.index.source(view, roles) as source:
                    if source is not None:
                        return work(source)
            except IndexUnavailableError as error:
                log.warning("The message index was not used: %s", error)
        return work(FtsSource(view, caches.rows, roles, caches.decoded))

    def warm_up(self, request: Request) -> None:
        """Do now what the first searches would have to. Meant for a background thread."""
        settings = request.viewer.profile.settings
        end_if_exiting()
        with self.view() as view:
            end_if_exiting()
            self.titles(with_previews=False).refresh(view, settings.session_max)
            end_if_exiting()
            if settings.uses_index:
                self.with_source(view, request, lambda source: None)
        has_more = not settings.uses_index or self.index.status().state == "unavailable"
        while has_more:
            time.sleep(0.001)  # a waiting search gets its turn
            end_if_exiting()
            with self.view() as view:
                self._caches.rows.refresh(view.tables)
                has_more = self._caches.rows.sweep(view.tables, _WARM_UP_SECONDS)
