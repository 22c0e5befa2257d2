"""The time by which the running search must answer. Any layer can look at it."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from hermes_search_core import StoreError

_deadline = ContextVar("deadline", default=math.inf)


class OverdueError(StoreError):
    """A store gave up. The others' hits still stand."""

    def __init__(self) -> None:
        super().__init__(
            "The search ran out of time (setting timeout_seconds), so chats were not searched. "
            "Try fewer words or a period."
        )


@contextmanager
def within(seconds: float) -> Iterator[None]:
    token = _deadline.set(min(_deadline.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def extended(seconds: float) -> Iterator[None]:
    """For finishing what has been found, which is worth a little more time."""
    token = _deadline.set(max(_deadline.get(), time.monotonic() + seconds))
    try:
        yield
    finally:
        _deadline.reset(token)


def seconds_left() -> float:
    return _deadline.get() - time.monotonic()


def is_overdue() -> bool:
    return time.monotonic() > _deadline.get()


def check() -> None:
    if is_overdue():
        raise OverdueError
