"""Threads that never keep Hermes from exiting for long, and are not cut off while it does.

Python aborts if it exits while a daemon thread is inside Rust or C++ code, such as pydantic's.
"""

import atexit
import threading
import time
from collections.abc import Callable

from hermes_search_core import start_thread

_GRACE_SECONDS = 3.0

_exiting = threading.Event()
_running: set[threading.Thread] = set()


def in_background(work: Callable[[], object], name: str, delay: float = 0.0) -> None:
    """Run `work` after `delay` seconds, unless the process begins to exit first."""

    def run() -> None:
        _running.add(threading.current_thread())
        try:
            if not _exiting.wait(delay):
                work()
        finally:
            _running.discard(threading.current_thread())

    start_thread(run, f"snow-search-{name}")


@atexit.register
def _let_work_finish() -> None:
    _exiting.set()
    deadline = time.monotonic() + _GRACE_SECONDS
    for thread in _running.copy():
        thread.join(deadline - time.monotonic())
