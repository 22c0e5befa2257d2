"""Build the one kind of Responses request that this plugin sends."""

from datetime import date, timedelta

from .arguments import Arguments
from .errors import InvalidSettingError
from .names import TOOL
from .settings import EFFORTS, Settings


def build_request(arguments: Arguments, settings: Settings) -> dict[str, object]:
    request: dict[str, object] = {
        "model": settings.model,
        "input": [{"role": "user", "content": _prompt(arguments)}],
        "tools": [_search_tool(arguments)],
        "store": False,
        # It is xAI's default, but some gateways stream unless told not to.
        "stream": False,
    }
    if effort := reasoning_effort(settings):
        request["reasoning"] = {"effort": effort}
    if settings.max_turns is not None:
        request["max_turns"] = settings.max_turns
    return request


def reasoning_effort(settings: Settings) -> str | None:
    effort = settings.reasoning_effort and settings.reasoning_effort.lower()
    if effort and effort not in EFFORTS:
        raise InvalidSettingError(
            f"{TOOL}.reasoning_effort must be one of {', '.join(EFFORTS)}, or be left out."
        )
    return effort


def _prompt(arguments: Arguments) -> str:
    # Some gateways drop the handle lists, and xAI's thread fetches ignore them.
    if handles := arguments.allowed_x_handles:
        rule = "Use and link only posts written by"
    elif handles := arguments.excluded_x_handles:
        rule = "Do not use or link posts written by"
    else:
        return arguments.query
    return f"{arguments.query}\n\n{rule}: {', '.join(f'@{handle}' for handle in handles)}."


def _search_tool(arguments: Arguments) -> dict[str, object]:
    first, last = arguments.from_date, arguments.to_date
    options = {
        "allowed_x_handles": arguments.allowed_x_handles,
        "excluded_x_handles": arguments.excluded_x_handles,
        "from_date": first and first.isoformat(),
        # xAI stops at the start of the day that it is given.
        "to_date": last and last < date.max and (last + timedelta(days=1)).isoformat(),
        "enable_image_understanding": arguments.enable_image_understanding,
        "enable_video_understanding": arguments.enable_video_understanding,
    }
    return {"type": "x_search"} | {name: value for name, value in options.items() if value}
