"""X search for Hermes Agent through an xAI gateway, with validated citations."""

import json
from pathlib import Path
from typing import Any

from hermes_search_core import SearchError, exit_on_failure, get_secret, hermes_config, safe_tool

from . import cli
from .names import IDENTITY, KEY_VARIABLE, PLUGIN_ID, TOOL

__version__ = "0.2.0"
__all__ = ["register"]


def register(ctx: Any) -> None:
    """Hermes's entry point. The work is imported on first use, to keep its start fast."""
    ctx.register_tool(
        name=TOOL,
        toolset=TOOL,
        schema=_schema(),
        handler=safe_tool(_handle, IDENTITY),
        check_fn=_is_offered,
        requires_env=[KEY_VARIABLE],
        description="Search posts on X through xAI or a gateway.",
        emoji="🔎",
    )
    ctx.register_cli_command(
        name=PLUGIN_ID,
        help=cli.SUMMARY,
        setup_fn=cli.add_arguments,
        handler_fn=exit_on_failure(cli.run),
        description=cli.SUMMARY,
    )


def _schema() -> Any:
    settings = hermes_config().get(TOOL)
    if isinstance(settings, dict) and "max_handles" in settings:
        from .arguments import schema
        from .settings import load

        return schema(load().values.max_handles)
    return json.loads(Path(__file__).with_name("tool_schema.json").read_bytes())


def _handle(args: object, **_: object) -> str:
    from .tool import answer_call

    return answer_call(args)


def _is_offered() -> bool:
    try:
        if get_secret(KEY_VARIABLE) is None:
            return False
        from .gateway import parse_endpoint
        from .settings import load

        parse_endpoint(load().values.base_url)
    except SearchError:
        return False
    return True
