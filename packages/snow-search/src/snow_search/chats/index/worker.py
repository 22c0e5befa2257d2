"""Run the builder in a child process, which ends when it is done or when we do.

In a thread it would fight every turn for the interpreter, and keep its memory afterwards.
"""

import contextlib
import subprocess
import threading
import time

from hermes_search_core import printable

from ...processes import spawn
from ..location import Location
from ..rules import Rules

_PAUSE_SECONDS = 1.0
_LONGEST_PAUSE_SECONDS = 600.0
_KILLS_FORGIVEN = 2
_MOST_DOUBTED = 200  # a command line is short on Windows
_SHORT_RUN_SECONDS = 1.5


class Worker:
    def __init__(self, location: Location, rules: Rules) -> None:
        self._location, self._rules = location, rules
        self.doubted: frozenset[str] = frozenset()
        """The conversations that the builder must check for edits."""
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._is_wanted = self.is_running = False
        self._failures = 0
        self._not_before = 0.0
        self.failure = ""
        """Why the last run failed. It is empty once one has succeeded."""

    def restart(self) -> None:
        """Run again even if a run is under way, and forget the failures."""
        with self._lock:
            self._is_wanted, self._failures, self.failure = True, 0, ""
        self.start()

    def start(self, *, is_routine: bool = False, has_news: bool = False) -> None:
        """Returns at once. Routine work waits out a pause, and so does a retry, ever longer.

        A run that is under way may be past the news, so then another follows it.
        """
        with self._lock:
            is_paused = (is_routine or self._failures) and time.monotonic() < self._not_before
            if self.is_running:
                self._is_wanted |= has_news and not self._failures
            elif not is_paused:
                self._is_wanted = self.is_running = True
                self._thread = threading.Thread(
                    target=self._supervise, name="snow-search-index", daemon=True
                )
                self._thread.start()

    def stop(self) -> None:
        with self._lock:
            self._is_wanted = False
            thread, process, self._process = self._thread, self._process, None
        if process:
            process.kill()
        if thread:
            thread.join()

    def hand_over(self) -> None:
        """Wait for a short run. A longer one is told to go on when this process has ended."""
        if self._thread:
            self._thread.join(_SHORT_RUN_SECONDS)
        with self._lock:
            if self._process and self._process.stdin:
                with contextlib.suppress(OSError, ValueError):  # it has ended
                    self._process.stdin.write(b".")
                    self._process.stdin.flush()

    def _supervise(self) -> None:
        while True:
            with self._lock:
                if not self._is_wanted:
                    pause = _PAUSE_SECONDS * 2 ** min(self._failures, 10)
                    self._not_before = time.monotonic() + min(pause, _LONGEST_PAUSE_SECONDS)
                    self.is_running = False
                    return
                self._is_wanted = False
                try:
                    process = self._process = self._spawn()
                except OSError as error:
                    self._failures += 1
                    self.failure = f"Python could not be started: {error.strerror}"
                    continue
            self._await(process)

    def _await(self, process: subprocess.Popen[bytes]) -> None:
        with process, contextlib.suppress(OSError):
            said = process.stderr.read() if process.stderr else b""
            process.wait()  # before its input is closed, which tells it to stop
        reason = printable(said.decode(errors="replace")).strip().rpartition("\n")[2]
        with self._lock:
            if self._process is not process:
                return
            self._failures = self._failures + 1 if process.returncode else 0
            if not process.returncode:
                self.failure = ""
            elif reason or self._failures > _KILLS_FORGIVEN:
                self.failure = reason[:300] or f"Its process ended with status {process.returncode}"
            else:
                self._is_wanted = True

    def _spawn(self) -> subprocess.Popen[bytes]:
        doubted = sorted(self.doubted)[:_MOST_DOUBTED]
        location = self._location._asdict() | {"home": str(self._location.home.absolute())}
        return spawn(
            "chats.index.builder", location, self._rules._asdict(), doubted, reads="stderr"
        )
