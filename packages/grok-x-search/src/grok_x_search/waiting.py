"""Waits that end when the user stops the turn. Hermes only sets a flag, so they look at it."""

import time
from concurrent.futures import Future, wait
from typing import TypeVar

from hermes_search_core import is_interrupted

from .errors import InterruptError

T = TypeVar("T")

_STEP_SECONDS = 0.1


def result_by(future: Future[T], deadline: float) -> T:
    """`deadline` is in `time.monotonic`. Raises TimeoutError and InterruptError."""
    while not future.done() and (left := deadline - time.monotonic()) > 0:
        stop_if_interrupted()
        wait([future], min(left, _STEP_SECONDS))
    return future.result(0)


def pause(seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        time.sleep(min(left, _STEP_SECONDS))
        stop_if_interrupted()


def stop_if_interrupted() -> None:
    if is_interrupted():
        raise InterruptError("The search was cancelled, as the turn was interrupted.")
