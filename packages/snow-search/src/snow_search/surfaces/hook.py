"""Recall before a turn. Every turn calls this, so it loads nothing unless the setting is on."""

import queue
from collections.abc import Mapping, Sequence
from contextlib import suppress

from hermes_search_core import hermes_config, safe_hook

from ..background import in_background

BUDGET_SECONDS = 0.3

_UNATTENDED = ("subagent", "cron")


def may_be_on(config: object = None) -> bool:
    """Whether any plugin's block sets it. The settings decide, but they are slow to load."""
    config = hermes_config().get("plugins", ()) if config is None else config
    return isinstance(config, Mapping) and (
        bool(config.get("recall_before_turn"))
        or any(may_be_on(each) for each in config.values() if each)
    )


def add_recalled(
    session_id: str = "",
    user_message: object = "",
    conversation_history: Sequence[object] | None = None,
    platform: str = "",
    **_: object,
) -> dict[str, str] | None:
    if platform in _UNATTENDED or not may_be_on():
        return None
    found: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    @safe_hook
    def look() -> str:
        from .turn import recall_for_turn

        conversation = conversation_history or ()
        return recall_for_turn(str(session_id or ""), user_message, conversation, BUDGET_SECONDS)

    # Hermes sets a hook no limit, and a locked store or a cold start cannot be interrupted.
    in_background(lambda: found.put(look()), "before-turn")
    with suppress(queue.Empty):
        if context := found.get(timeout=BUDGET_SECONDS):
            return {"context": context}
    return None
