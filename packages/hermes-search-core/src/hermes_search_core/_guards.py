"""Wrap what we hand to Hermes, so that a fault of ours never breaks a turn."""

import functools
import logging
from collections.abc import Callable, Mapping
from typing import Any, ParamSpec, TypeVar

from ._envelopes import failure
from ._errors import SearchError

P = ParamSpec("P")
R = TypeVar("R")

log = logging.getLogger("hermes_search_core")


def safe_hook(callback: Callable[P, R]) -> Callable[P, R | None]:
    """Make a hook or middleware log its fault and return None, which Hermes ignores."""

    @functools.wraps(callback)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> R | None:
        try:
            return callback(*args, **kwargs)
        except Exception:
            log.exception("%s failed, and the turn went on without it", _name(callback))
            return None

    return guarded


def safe_tool(
    handler: Callable[P, str], fields: Mapping[str, object] | None = None
) -> Callable[P, str]:
    """Make a tool return a failure envelope, with `fields`, instead of raising."""

    @functools.wraps(handler)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> str:
        try:
            return handler(*args, **kwargs)
        except SearchError as error:
            return failure(error, fields)
        except Exception as error:
            # The message of a foreign exception may hold a key or a private text.
            kind = type(error).__name__
            log.error("%s failed with %s at %s", _name(handler), kind, _place(error))
            message = f"The tool failed with an unexpected {kind}. Hermes's log says where."
            return failure(SearchError(message), fields)

    return guarded


def exit_on_failure(command: Callable[[Any], int | None]) -> Callable[[Any], None]:
    """Make `hermes <command>` exit with the handler's status, which Hermes 0.19.0 ignores."""

    @functools.wraps(command)
    def run(arguments: Any) -> None:
        if status := command(arguments):
            raise SystemExit(status)

    return run


def _name(callback: object) -> str:
    return f"{getattr(callback, '__module__', '?')}.{getattr(callback, '__qualname__', '?')}"


def _place(error: BaseException) -> str:
    trace = error.__traceback__
    assert trace is not None  # the error was caught, so it was raised
    while trace.tb_next is not None:
        trace = trace.tb_next
    return f"{trace.tb_frame.f_globals.get('__name__')}:{trace.tb_lineno}"
