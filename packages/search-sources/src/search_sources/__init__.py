"""See every page behind a Hermes Agent reply, cited first."""

from collections.abc import Callable
from functools import cache
from typing import Any

from hermes_search_core import (
    exit_on_failure,
    has_hook,
    register_slash_command,
    remember_sender,
    safe_hook,
)

from .names import PLUGIN_ID

__all__ = ["PLUGIN_ID", "register"]
__version__ = "0.4.0"

_HOOKS = (
    "pre_llm_call",
    "post_tool_call",
    "transform_llm_output",
    "on_session_end",
    "subagent_start",
    "subagent_stop",
)
_SOURCES = "Show the pages and passages behind the last reply, or search past ones"


def register(ctx: Any) -> None:
    """Wire the plugin into Hermes. The work is imported on first use."""

    @cache
    def recorder() -> object:
        from .hooks import Recorder

        return Recorder(ctx)

    def hook(name: str) -> Callable[..., object]:
        def call(**event: object) -> object:
            return getattr(recorder(), name)(**event)

        call.__name__ = call.__qualname__ = name
        return safe_hook(call)

    for name in _HOOKS:
        ctx.register_hook(name, hook(name))
    if has_hook("on_session_delete"):
        ctx.register_hook("on_session_delete", hook("on_session_delete"))
    ctx.register_middleware("llm_request", hook("llm_request"))
    ctx.register_hook("pre_gateway_dispatch", safe_hook(remember_sender))
    register_slash_command(
        ctx, "sources", _sources, description=_SOURCES, args_hint="[back | words]"
    )
    ctx.register_cli_command(
        PLUGIN_ID,
        "List, search, export or forget the pages behind replies",
        _add_arguments,
        exit_on_failure(_run),
    )


def _sources(arguments: str = "") -> str:
    from .chat.slash import last_sources

    return last_sources(arguments)


def _add_arguments(parser: Any) -> None:
    from .cli import add_arguments

    add_arguments(parser)


def _run(options: Any) -> int:
    from .cli import run

    return run(options)
