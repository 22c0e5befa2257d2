"""Name the chat that a turn belongs to, so that `/sources` shows it nowhere else."""

import json

from hermes_search_core import Caller

LOCAL = "local"


def chat_of(caller: Caller, platform: str = "") -> str:
    """Empty for a turn that belongs to no chat, such as a cron job's."""
    if caller.is_local:
        return LOCAL if Caller(platform).is_local else ""
    if not caller.chat_id or platform == "cron":
        return ""
    return json.dumps([caller.platform, caller.chat_id, caller.thread_id])
