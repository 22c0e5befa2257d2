"""snow-search: recall everything that Hermes Agent remembers, from one plain question."""

import json
from argparse import Namespace
from collections.abc import Coroutine
from contextvars import copy_context
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hermes_search_core import (
    exit_on_failure,
    hermes_home,
    register_slash_command,
    safe_hook,
    safe_tool,
    watch_callers,
)

from .background import in_background
from .names import PLUGIN_ID, TOOL_NAME
from .surfaces.cleanup import clear_old_results
from .surfaces.hook import add_recalled, may_be_on
from .surfaces.options import SUMMARY, add_options

if TYPE_CHECKING:
    from .recall import Recall
    from .settings import Settings
    from .stores import SmallStore
    from .types import Answer, Document, Hit, Period

__version__ = "0.2.0"
__all__ = ["Answer", "Document", "Hit", "Period", "Recall", "Settings", "SmallStore", "register"]

# Loaded on first use, since every start of Hermes imports this module.
_LAZY = dict.fromkeys(("Answer", "Document", "Hit", "Period"), "types")
_LAZY |= {"Recall": "recall", "Settings": "settings", "SmallStore": "stores"}

# Warming up would slow the rest of Hermes's start, and some of its commands exit at once. So it
# waits until Hermes is likely to be idle: once it has started, or while the model is thinking.
_START_SECONDS = 3.0
_SENDING_SECONDS = 0.3
_warm_homes: set[Path] = set()
# By then Hermes has stored the turn, and one pass embeds several quick turns.
_CATCH_UP_DELAY_SECONDS = 30.0


def register(ctx: Any) -> None:
    schema = json.loads(Path(__file__).with_name("tool_schema.json").read_text(encoding="utf-8"))
    ctx.register_tool(
        name=TOOL_NAME,
        toolset="hermes",
        schema=schema,
        handler=safe_tool(_tool),
        description=schema["description"],
        emoji="❄️",
    )
    ctx.register_middleware("llm_request", safe_hook(_before_request))
    ctx.register_hook("post_llm_call", safe_hook(_after_turn))
    watch_callers(ctx)
    ctx.register_hook("pre_llm_call", safe_hook(add_recalled))  # after the caller is noted
    register_slash_command(
        ctx, "recall", _slash_recall, description=SUMMARY, args_hint="<question>"
    )
    ctx.register_cli_command(
        PLUGIN_ID, SUMMARY, add_options, exit_on_failure(_command), description=SUMMARY
    )
    # The first turn cannot wait for a cold start, so recall before a turn has no time to lose.
    _warm_up_soon(0 if safe_hook(may_be_on)() else _START_SECONDS)


def _before_request(*arguments: Any, **event: Any) -> dict[str, object] | None:
    _warm_up_soon(_SENDING_SECONDS)
    return clear_old_results(*arguments, **event)


def _tool(arguments: object = None, session_id: str | None = None, **_: object) -> str:
    from .surfaces.tool import handle

    return handle(arguments, str(session_id or ""))


def _slash_recall(text: str = "") -> str | Coroutine[None, None, str]:
    """A gateway calls this on its event loop, where a search would hold up every chat."""
    import asyncio

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return _recall(text)
    return asyncio.to_thread(copy_context().run, _recall, text)


def _recall(text: str) -> str:
    from .surfaces.slash import recall

    return safe_hook(recall)(text) or "Recall failed unexpectedly. Hermes's log says why."


def _command(options: Namespace) -> int:
    from .surfaces.cli import run

    return run(options)


def _warm_up_soon(seconds: float) -> None:
    if hermes_home() not in _warm_homes:
        in_background(safe_hook(_warm_up), "warm-up", seconds)


def _warm_up() -> None:
    if (home := hermes_home()) not in _warm_homes:
        _warm_homes.add(home)
        from .surfaces.tool import warm_up

        warm_up()


def _after_turn(**_: object) -> None:
    in_background(safe_hook(_catch_up), "catch-up", _CATCH_UP_DELAY_SECONDS)


def _catch_up() -> None:
    from .surfaces.homes import current_recall

    current_recall().catch_up()


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f".{_LAZY[name]}", __name__), name)
