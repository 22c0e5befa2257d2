"""One home's history behind one object, which any thread may use."""

import logging
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from hermes_search_core import Caller, Query, StoredChat, make_private

from ..background import IdleTimer, end_if_exiting
from ..index.errors import IndexUnavailableError
from ..index.manager import MessageIndex
from ..names import PLUGIN_ID
from . import browse
from .candidates import Source
from .catalog import Catalog
from .fts import FtsSource
from .ledger import Ledger
from .postings import spellings_of
from .search import MessageSearch
from .store import EVERYONE, Store
from .titles import Titles
from .values import (
    ALWAYS,
    SPOKEN,
    Excerpt,
    Extent,
    Found,
    IndexStatus,
    Listing,
    Order,
    Request,
    Span,
    Viewer,
)
from .view import View

log = logging.getLogger(__name__)
T = TypeVar("T")

_WARM_UP_SECONDS = 0.02


class _Derived:
    """What is worked out from one catalog, and goes when it does."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self.titles: dict[bool, Titles] = {}
        self.ledger = Ledger(catalog, SPOKEN)
        self.decoded: dict[int, str] = {}

    def titles_of(self, with_previews: bool) -> Titles:
        if with_previews not in self.titles:
            self.titles[with_previews] = Titles(self.catalog, with_previews)
        return self.titles[with_previews]


class History:
    """Every method raises StoreError if `state.db` is there and cannot be read."""

    def __init__(self, home: Path, *, masks: bool = True) -> None:
        self.masks = masks
        self._lock = threading.RLock()
        self._store = Store(home, masks=masks)
        self._index = MessageIndex(home, masks=masks)
        self._derived: _Derived | None = None
        self._idle = IdleTimer(self._release)
        make_private(home / "plugin-data" / PLUGIN_ID)

    def _release(self) -> None:
        with self._lock:
            self._store.database.release()

    def exists(self) -> bool:
        return self._store.database.exists()

    def close(self) -> None:
        with self._lock:
            self._index.close()
            self._store.database.close()

    @contextmanager
    def _view(self, viewer: Viewer = EVERYONE) -> Iterator[View]:
        self._idle.touch()
        with self._lock, self._store.view(viewer) as view:
            if self._derived is None or self._derived.catalog is not view.catalog:
                self._derived = _Derived(view.catalog)
                self._index.remove_if_foreign(view.catalog.sessions)
            yield view

    def _derived_from(self, view: View) -> _Derived:
        assert self._derived is not None
        return self._derived

    def _with_source(
        self, view: View, request: Request, use_index: bool, work: Callable[[Source], T]
    ) -> T:
        derived, roles = self._derived_from(view), request.roles
        if "tool" in roles:
            names = [needle for term in request.query.terms for needle in spellings_of(term)]
            return work(FtsSource(view, Ledger(view.catalog, roles, names), roles, derived.decoded))
        if use_index and not self._store.database.is_legacy:
            try:
                with self._index.source(view, roles) as source:
                    if source is not None:
                        return work(source)
            except IndexUnavailableError as error:
                log.warning("The message index was not used: %s", error)
        return work(FtsSource(view, derived.ledger, roles, derived.decoded))

    def search(self, request: Request, *, use_index: bool = True) -> Found:
        """With `use_index`, this also starts the index's build or upkeep if one is due."""
        if not request.query:
            return Found()
        counted = request.counted_span
        with self._view(request.viewer) as view:

            def work(source: Source | None) -> Found:
                found = Found(extent=view.extent(), warnings=list(self._store.database.warnings))

                def counted_among(sessions: Collection[str]) -> set[str]:
                    if source is None or not found.message_total:
                        return set()
                    return source.sessions_holding(request.query.words, counted, sessions)

                if source is not None:
                    MessageSearch(view, source, request).run(found)
                titles = self._derived_from(view).titles_of(request.previews)
                titles.search(view, request, found, counted_among)
                return found

            return (
                self._with_source(view, request, use_index, work) if request.bodies else work(None)
            )

    def timestamps(self, request: Request, *, use_index: bool = True) -> list[float]:
        """When each of the counted messages was written, in order."""
        if not (request.query and request.bodies):
            return []
        words, span = request.query.words, request.counted_span
        with self._view(request.viewer) as view:
            found = self._with_source(view, request, use_index, lambda s: s.timestamps(words, span))
        return sorted(found)

    def conversations(
        self,
        viewer: Viewer,
        span: Span,
        *,
        limit: int = 10,
        order: Order = "newest",
        roles: Collection[str] = SPOKEN,
    ) -> Listing:
        """Those in which something was said during the span. Scheduled runs come last."""
        with self._view(viewer) as view:
            return browse.conversations(view, span, limit, order, roles)

    def latest(self, viewer: Viewer, span: Span = ALWAYS, count: int = 6) -> Excerpt | None:
        """The end of the latest conversation other than the asker's, if there is one."""
        with self._view(viewer) as view:
            return browse.latest(view, viewer.session_id, span, count)

    def read(
        self,
        viewer: Viewer,
        message_id: int,
        count: int = 20,
        roles: Collection[str] = SPOKEN,
        *,
        reveal: bool = False,
    ) -> Excerpt | None:
        """From that message on. None if it is unknown, rewound or not the viewer's to see."""
        with self._view(viewer) as view:
            return browse.read(view, message_id, count, roles, reveal=reveal)

    def lineage(self, session_id: str) -> list[StoredChat]:
        with self._view() as view:
            return view.catalog.stored_lineage(view.tables, session_id)

    def writers(self) -> frozenset[Caller]:
        with self._view() as view:
            view.catalog.refresh_owners(view.tables)
            return view.catalog.writers()

    def extent(self, viewer: Viewer = EVERYONE) -> Extent:
        """Of what the viewer may see."""
        with self._view(Viewer(may_see=viewer.may_see)) as view:
            return view.extent()

    def warm_up(self, use_index: bool, title_limit: int | None = None) -> None:
        """Do now what the first searches would have to. Meant for a background thread."""
        end_if_exiting()
        with self._view() as view:
            end_if_exiting()
            self._derived_from(view).titles_of(False).refresh(view, title_limit)
            end_if_exiting()
            if use_index:
                self._with_source(view, Request(Query()), True, lambda source: None)
        has_more = not use_index or self.index_status(True).state == "unavailable"
        while has_more:
            time.sleep(0.001)  # a waiting search gets its turn
            end_if_exiting()
            with self._view() as view:
                ledger = self._derived_from(view).ledger
                ledger.refresh(view.tables)
                has_more = ledger.sweep(view.tables, _WARM_UP_SECONDS)

    def index_status(self, enabled: bool, *, on_demand: bool = False) -> IndexStatus:
        """Never waits. It starts a build that is due, unless that is left to the first search."""
        if enabled and on_demand and not self._index.has_begun:
            return IndexStatus("off", "It will be built at the first search.")
        return self._index.status() if enabled else IndexStatus("off")

    def rebuild_index(self) -> None:
        """Returns at once. `index_status` tells how the build goes."""
        self._index.rebuild()

    def remove_index(self) -> None:
        with self._lock:
            self._index.remove()

    def let_index_finish(self) -> None:
        """For a command about to exit: a build that it began goes on without it."""
        self._index.hand_over()


_histories: dict[Path, History] = {}


def history_for(home: Path, *, masks: bool = True) -> History:
    if (known := _histories.get(home)) and known.masks != masks:
        _histories.pop(home).close()
    return _histories.get(home) or _histories.setdefault(home, History(home, masks=masks))
