"""One history behind one object, which any number of threads may use at once."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from .. import deadline
from ..background import IdleTimer, end_if_exiting
from ..types import Viewer
from .engine import Engine, OpenHistory
from .index.manager import MessageIndex
from .location import Location
from .rules import Rules
from .vectors.upkeep import Vectors

# A usual search is over by then, and another engine would take longer to make ready.
_WAIT_SECONDS = 0.1
_SWEEP_SECONDS = 0.02

T = TypeVar("T")


class History:
    """Opening it raises StoreError if `state.db` is there and cannot be read."""

    def __init__(self, location: Location, rules: Rules) -> None:
        self.location, self.rules = location, rules
        self.index = MessageIndex(location, rules)
        self.vectors = Vectors(location, rules)
        self._engines = [Engine(location, rules, self.index)]
        self._idle = IdleTimer(self._release)
        self._is_warming_up = threading.Event()

    def exists(self) -> bool:
        return self._engines[0].database.exists()

    @contextmanager
    def open(self, viewer: Viewer | None = None) -> Iterator[OpenHistory]:
        self._idle.touch()
        engine = self._free_engine()
        try:
            with engine.open(viewer) as opened:
                yield opened
        finally:
            engine.lock.release()

    def _free_engine(self) -> Engine:
        first, *others = self._engines
        if first.lock.acquire(blocking=False):
            return first
        if free := next((each for each in others if each.lock.acquire(blocking=False)), None):
            return free
        # A warm-up is doing what another engine would have to do again.
        while (
            not (is_free := first.lock.acquire(timeout=_WAIT_SECONDS))
            and self._is_warming_up.is_set()
        ):
            deadline.check()
        if is_free:
            return first
        engine = Engine(self.location, self.rules, self.index)
        engine.lock.acquire()
        self._engines.append(engine)
        return engine

    def _release(self) -> None:
        first, *others = self._engines
        for engine in others:
            with engine.lock:
                self._engines.remove(engine)
                engine.database.close()
        with first.lock:
            first.database.release()

    def close(self) -> None:
        self.index.worker.stop()
        for engine in self._engines.copy():
            with engine.lock:
                engine.close()

    def warm_up(self, viewer: Viewer) -> None:
        """Do now what the next search would have to. Meant for a background thread."""
        settings = viewer.profile.settings
        self._is_warming_up.set()
        try:
            self._step(
                viewer, lambda opened: opened.titles().refresh(opened.view, settings.session_max)
            )
            for outputs in (False, True):
                self._step(viewer, partial(OpenHistory.indexed, outputs=outputs))
        finally:
            self._is_warming_up.clear()
        has_more = not settings.uses_index or self.index.status().state == "unavailable"
        while has_more:
            has_more = self._step(viewer, _sweep)

    def _step(self, viewer: Viewer, work: Callable[[OpenHistory], T]) -> T:
        time.sleep(0.001)  # a waiting search gets its turn
        end_if_exiting()
        with self.open(viewer) as opened:
            return opened.attempt(lambda: work(opened))


def _sweep(opened: OpenHistory) -> bool:
    opened.rows.refresh(opened.view.tables)
    return opened.rows.sweep(opened.view.tables, _SWEEP_SECONDS)
