"""Note who starts each turn, subagent and cron job. Hermes's own rows often name someone else."""

import json
import os
from typing import Any, NamedTuple

from . import _hermes
from ._callers import Caller
from ._guards import safe_hook

_REMEMBERED_TURNS = 4096
_HARMLESS_JOB_ACTIONS = frozenset(
    {"list", "pause", "resume", "remove", "run", "run_now", "trigger"}
)


class Turn(NamedTuple):
    """All that Hermes has told us of who is speaking. Any part may be missing."""

    session_id: str = ""
    context: Caller = Caller()
    """From the session variables."""
    dispatched: Caller = Caller()
    """The sender of the gateway's message."""
    announced: Caller | None = None
    """The platform and the sender that `pre_llm_call` gave."""
    is_doubtful: bool = False
    """The process or the variables show that others than the local user may be calling."""


_turns: dict[str, Turn] = {}
"""By conversation. A subagent has the turn that started it."""


def watch_callers(ctx: Any) -> None:
    """Register the hooks from which `command_caller` and `turn_access` learn who is speaking."""
    ctx.register_hook("pre_gateway_dispatch", safe_hook(_hermes.remember_sender))
    ctx.register_hook("pre_llm_call", safe_hook(_note_turn))
    ctx.register_hook("subagent_start", safe_hook(_note_subagent))
    ctx.register_hook("post_tool_call", safe_hook(_note_job))


def noted_turn(session_id: str) -> Turn | None:
    return _turns.get(session_id)


def running_turn(session_id: str, noted: Turn | None) -> Turn:
    """The turn of the calling thread, whose variables are surer than what was noted earlier."""
    if noted and noted.session_id != session_id:
        return noted
    noted, context = noted or Turn(), _hermes.current_caller()
    is_doubtful = bool(
        (not context.platform and (context.user_id or context.chat_id))
        or _hermes.may_serve_strangers()
        or os.environ.get("HERMES_CRON_SESSION")
        or _hermes.session_variable("HERMES_CRON_AUTO_DELIVER_PLATFORM")
    )
    return Turn(
        session_id,
        context if context.platform else noted.context,
        _hermes.dispatched_sender() or noted.dispatched,
        noted.announced,
        is_doubtful,
    )


def _remember(session_id: str, turn: Turn) -> None:
    _turns.pop(session_id, None)
    _turns[session_id] = turn
    if len(_turns) > _REMEMBERED_TURNS:
        _turns.pop(next(iter(_turns)), None)


def _note_turn(
    session_id: str = "", platform: str = "", sender_id: object = "", **_: object
) -> None:
    if not session_id or platform == "subagent":
        return
    announced = Caller(platform, str(sender_id or "")) if platform else None
    turn = running_turn(session_id, Turn(session_id, announced=announced))
    _remember(session_id, turn)
    chat = turn.dispatched if turn.context.is_local else turn.context
    if announced and announced.platform == chat.platform and not chat.is_local:
        from ._journal import note_writer

        # Not at dispatch, which comes before the gateway turns strangers away.
        note_writer(chat._replace(user_id=announced.user_id or chat.user_id))


def _note_subagent(parent_session_id: str = "", child_session_id: str = "", **_: object) -> None:
    if child_session_id:
        _remember(child_session_id, running_turn(parent_session_id, _turns.get(parent_session_id)))


def _note_job(
    tool_name: str = "", args: Any = None, result: Any = None, session_id: str = "", **_: object
) -> None:
    """Whoever makes or changes a job chooses what it will ask."""
    if not (str(tool_name).startswith("cronjob") and isinstance(args, dict)):
        return
    action = str(args.get("action")).strip().lower()
    if action in _HARMLESS_JOB_ACTIONS and not args.get("prompt"):
        return
    answer = json.loads(result) if isinstance(result, str) else result
    if job_id := answer.get("job_id") or (answer.get("job") or {}).get("job_id"):
        from ._journal import note_author

        note_author(str(job_id), running_turn(session_id, _turns.get(session_id)), action)
