"""Keep something that is slow to read current, without ever letting it hold up a call for long."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from ..background import in_background

T = TypeVar("T")


class Loader(Generic[T]):
    def __init__(self, name: str) -> None:
        self._name, self._lock = name, threading.Lock()
        self._latest: Future[T] | None = None
        self._began = 0.0

    def get(
        self, is_current: Callable[[T], bool], load: Callable[[T | None], T], patience: float
    ) -> T | None:
        """At once if the last value is current. None if `load` takes longer than `patience`."""
        with self._lock:
            latest = self._latest
            if latest is None or latest.done():
                if latest and is_current(latest.result()):
                    return latest.result()
                self._began = time.monotonic()
            elif time.monotonic() > self._began + patience:
                return None  # a store that hangs costs one wait, not one on every call
            # A reading under way may have missed a write, so `load` looks again when it ends.
            future = self._latest = Future()

            def run() -> None:
                future.set_result(load(latest.result() if latest else None))

            in_background(run, self._name)
            deadline = self._began + patience
        return future.result() if wait([future], deadline - time.monotonic()).done else None
