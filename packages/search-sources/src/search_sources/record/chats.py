"""Name the chat that a turn belongs to, so that `/sources` shows it nowhere else."""

import json

from hermes_search_core import Caller, command_caller, current_caller

LOCAL = "local"


def chat_of(caller: Caller) -> str:
    """Empty if a gateway did not name the chat."""
    if caller.is_local:
        return LOCAL
    return json.dumps([caller.platform, caller.chat_id, caller.thread_id]) if caller.chat_id else ""


def chat_of_turn(platform: str) -> str:
    """Empty for a turn that belongs to no chat, such as a cron job's."""
    caller = current_caller()
    if caller.is_local and Caller(platform).is_local:
        return LOCAL
    named = (one for one in (caller, command_caller()) if one and not one.is_local)
    return next((chat_of(one) for one in named if platform != "cron"), "")
