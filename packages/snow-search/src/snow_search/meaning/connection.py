"""Hermes's side of the models' process. One serves all homes, and ends when Hermes does.

No caller touches a pipe, so none can be kept past its deadline by a child that hangs.
"""

import contextlib
import itertools
import marshal
import math
import queue
import threading
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from typing import IO, Any, NamedTuple

from hermes_search_core import StoreError

from ..processes import spawn
from .libraries import private_folder
from .values import SET_UP

IDLE_SECONDS = 300.0
"""After so long without a request, the process ends."""
HUNG_SECONDS = 60.0
"""A process that is so far past a deadline is ended, and another is started."""
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1.0, 600.0
_STABLE_SECONDS = 60.0

STOPPED = "The models' process stopped, and will be started again."
_KEEPS_STOPPING = f"The models' process keeps stopping. {SET_UP}"


class Reply(NamedTuple):
    value: Any
    reason: str = ""
    """A sentence that says why it failed. It holds nothing private."""


Answer = Future[Reply]


def write_message(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(4) + message)
    pipe.flush()


def read_messages(pipe: IO[bytes]) -> Iterator[Any]:
    with contextlib.suppress(OSError, EOFError, ValueError):
        while size := pipe.read(4):
            yield marshal.loads(pipe.read(int.from_bytes(size)))


def answered(reply: Reply) -> Answer:
    answer: Answer = Future()
    answer.set_result(reply)
    return answer


class _Pending(NamedTuple):
    answer: Answer
    deadline: float


class Child:
    """One life of the process."""

    def __init__(self) -> None:
        self.process = spawn("meaning.child", str(private_folder()), "server", reads="stdout")
        self.began = self._last_used = time.monotonic()
        self.is_open = True
        self.died_at: float | None = None
        self.loads: dict[str, Answer] = {}
        """What it has been asked to load."""
        self._lock, self._numbers = threading.Lock(), itertools.count()
        self._pending: dict[int, _Pending] = {}
        self._outbox: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for work in (self._write, self._read):
            threading.Thread(target=work, name="snow-search-meaning", daemon=True).start()

    def send(self, method: str, arguments: Mapping[str, Any], deadline: float = math.inf) -> Answer:
        """Returns at once. `deadline` is in `time.monotonic`, which the two processes share."""
        number = next(self._numbers)
        message = marshal.dumps((number, method, deadline, dict(arguments)))
        with self._lock:
            if not self.is_open:
                return answered(Reply(None, STOPPED))
            pending = self._pending[number] = _Pending(Future(), deadline)
            self._outbox.put(message)
        return pending.answer

    def end(self) -> None:
        with self._lock:
            self.is_open = False
        self.process.kill()
        self.process.wait()

    def end_if_hung(self) -> None:
        with self._lock:
            due = min((each.deadline for each in self._pending.values()), default=math.inf)
        if time.monotonic() > due + HUNG_SECONDS:
            self.process.kill()

    def _write(self) -> None:
        pipe = self.process.stdin
        assert pipe
        # Closing its input is what ends the process.
        with contextlib.suppress(OSError), pipe:
            while self.is_open:
                with contextlib.suppress(queue.Empty):
                    if message := self._outbox.get(timeout=IDLE_SECONDS / 10):
                        write_message(pipe, message)
                self.end_if_hung()
                with self._lock:
                    if not self._pending and time.monotonic() > self._last_used + IDLE_SECONDS:
                        self.is_open = False

    def _read(self) -> None:
        pipe = self.process.stdout
        assert pipe
        with pipe:
            for number, value, reason in read_messages(pipe):
                with self._lock:
                    self._last_used = time.monotonic()
                    pending = self._pending.pop(number)
                pending.answer.set_result(Reply(value, reason))
        with self._lock:
            if self.is_open:
                self.died_at = time.monotonic()
            self.is_open, left, self._pending = False, self._pending, {}
        self._outbox.put(None)
        for pending in left.values():
            pending.answer.set_result(Reply(None, STOPPED))
        self.end()


class Connection:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._early_deaths = 0
        self._not_before = 0.0

    @property
    def running(self) -> Child | None:
        child = self._child
        return child if child and child.is_open else None

    @property
    def failure(self) -> str:
        """Why no process will be started just now."""
        with self._lock:
            self._note_death()
            return _KEEPS_STOPPING if time.monotonic() < self._not_before else ""

    def child(self) -> Child:
        """The running process, or a new one. Raises StoreError if none can be started."""
        with self._lock:
            self._note_death()
            if child := self.running:
                child.end_if_hung()
                return child
            if time.monotonic() < self._not_before:
                raise StoreError(_KEEPS_STOPPING)
            try:
                self._child = Child()
            except OSError as error:
                raise StoreError(f"Python could not be started: {error.strerror}.") from error
            return self._child

    def end(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            self._early_deaths, self._not_before = 0, 0.0
        if child:
            child.end()

    def _note_death(self) -> None:
        child = self._child
        if child and child.died_at is not None:
            was_stable = child.died_at - child.began > _STABLE_SECONDS
            self._early_deaths = 0 if was_stable else self._early_deaths + 1
            if self._early_deaths > 1:
                pause = _FIRST_PAUSE_SECONDS * 2 ** min(self._early_deaths, 10)
                self._not_before = child.died_at + min(pause, _LONGEST_PAUSE_SECONDS)
            self._child = None


CONNECTION = Connection()
