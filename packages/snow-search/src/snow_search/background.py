"""Threads that never keep Hermes from exiting for long, and are not cut off while it does.

Python aborts if it exits while a daemon thread is inside Rust or C++ code, such as pydantic's.
"""

import atexit
import threading
import time
from collections.abc import Callable

from hermes_search_core import start_thread

IDLE_SECONDS = 15.0
"""Files are closed after so long without use, or Windows could not delete their profile."""
_GRACE_SECONDS = 3.0

_exiting = threading.Event()
_running: set[threading.Thread] = set()


def in_background(work: Callable[[], object], name: str, delay: float = 0.0) -> None:
    """Run `work` after `delay` seconds, unless the process begins to exit during them."""
    end_if_exiting()

    def run() -> None:
        _running.add(threading.current_thread())
        try:
            if not (delay and _exiting.wait(delay)):  # something may be waiting for it
                work()
        finally:
            _running.discard(threading.current_thread())

    start_thread(run, f"snow-search-{name}")


def end_if_exiting() -> None:
    """Quietly end the calling thread, if it is one of these and the exit is waiting for it."""
    if _exiting.is_set() and threading.current_thread() in _running:
        raise SystemExit


class IdleTimer:
    """Calls `action` once nothing has called `touch` for a while."""

    def __init__(self, action: Callable[[], object]) -> None:
        self._action, self._lock = action, threading.Lock()
        self._due: float | None = None

    def touch(self) -> None:
        with self._lock:
            if self._due is None:
                threading.Thread(target=self._wait, name="snow-search-idle", daemon=True).start()
            self._due = time.monotonic() + IDLE_SECONDS

    def _wait(self) -> None:
        while True:
            with self._lock:
                if (left := (self._due or 0) - time.monotonic()) <= 0:
                    self._due = None
                    break
            time.sleep(left)
        self._action()


@atexit.register
def _let_work_finish() -> None:
    _exiting.set()
    deadline = time.monotonic() + _GRACE_SECONDS
    for thread in _running.copy():
        thread.join(deadline - time.monotonic())
