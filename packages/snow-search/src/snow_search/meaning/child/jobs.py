"""The one thread for background work. Jobs take turns on it, and all wait for questions."""

import contextlib
import threading
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from .building import Steps

Ending = Callable[[Exception | None], object]


@dataclass
class _Job:
    steps: Steps
    endings: list[Ending] = field(default_factory=list)
    is_stopped: bool = False


class Jobs:
    def __init__(self, on_rest: Callable[[], object]) -> None:
        self._on_rest, self._changed = on_rest, threading.Condition()
        self._running: dict[Hashable, _Job] = {}
        self._next: dict[Hashable, _Job] = {}
        self._questions = 0
        threading.Thread(target=self._work, daemon=True).start()

    def add(self, name: Hashable, steps: Steps, ending: Ending | None = None) -> None:
        """It follows a running job of its name, in place of any that was waiting to."""
        with self._changed:
            place = self._next if name in self._running else self._running
            endings = place[name].endings if name in place else []
            place[name] = _Job(steps, [*endings, ending] if ending else endings)
            self._changed.notify_all()

    def stop(self, name: Hashable) -> None:
        with self._changed:
            for job in filter(None, (self._running.get(name), self._next.get(name))):
                job.is_stopped = True

    def wait_for(self, name: Hashable) -> None:
        with self._changed:
            self._changed.wait_for(lambda: name not in self._running)

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        with self._changed:
            self._questions += 1
        try:
            yield
        finally:
            with self._changed:
                self._questions -= 1
                self._changed.notify_all()

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._running and not self._questions)
                name = next(iter(self._running))
                job = self._running[name] = self._running.pop(name)  # to the back of the line
            try:
                if job.is_stopped:
                    job.steps.close()
                next(job.steps)
            except Exception as error:
                self._end(name, None if isinstance(error, StopIteration) else error)

    def _end(self, name: Hashable, error: Exception | None) -> None:
        with self._changed:
            job = self._running.pop(name)
            if name in self._next:
                self._running[name] = self._next.pop(name)
            is_resting = not self._running
            self._changed.notify_all()
        for ending in job.endings:
            ending(error)
        if is_resting:
            self._on_rest()
