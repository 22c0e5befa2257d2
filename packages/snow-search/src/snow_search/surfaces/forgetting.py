"""What the tool and the command say about what they have forgotten."""

import shlex
from collections.abc import Sequence
from datetime import tzinfo

from hermes_search_core import success

from ..dates import readable
from ..importers import is_imported
from ..types import Hidden


def render_forgotten(hidden: Sequence[Hidden], zone: tzinfo | None) -> str:
    told = ["snow_search will not show this again. Do not repeat it in your reply. Tell the user:"]
    return success(
        {
            "action": "forget",
            "forgotten": [entry(each, zone) for each in hidden],
            "undo": "; ".join(undo_commands(hidden)),
            "message": " ".join(told + still_kept(hidden)),
        }
    )


def entry(hidden: Hidden, zone: tzinfo | None) -> dict[str, object]:
    """It has none of the text, which would be stored again with a result."""
    values = {
        "message_id": hidden.ref if isinstance(hidden.ref, int) else None,
        "session_id": hidden.session_id,
        "role": hidden.role,
        "date": readable(hidden.time, zone),
        "forgotten_on": readable(hidden.forgotten_at, zone),
        "title_hidden": hidden.hides_title,
        "request_hidden": hidden.request_id,
    }
    return {name: value for name, value in values.items() if value}


def undo_commands(hidden: Sequence[Hidden]) -> list[str]:
    ids = " ".join(str(each.ref) for each in hidden if isinstance(each.ref, int))
    sessions = (f"--session {shlex.quote(h.ref)}" for h in hidden if isinstance(h.ref, str))
    return [f"snow-search forget --undo {named}" for named in filter(None, [ids, *sessions])]


def still_kept(hidden: Sequence[Hidden]) -> list[str]:
    """Where the text still is, and how to delete it there."""
    sessions = dict.fromkeys(name for each in hidden for name in each.kept_in)
    own = [f"hermes sessions delete {shlex.quote(s)}" for s in sessions if not is_imported(s)]
    imported = [
        f"snow-search import --remove --session {shlex.quote(s)}"
        for s in filter(is_imported, sessions)
    ]
    holders = {
        "Hermes's own store still has it, and its session_search still finds it.": own,
        "The database of imported chats still has it.": imported,
    }
    return [
        line
        for holder, commands in holders.items()
        if commands
        for line in [holder, f"To delete the whole conversation there: {'; '.join(commands)}"]
    ]
