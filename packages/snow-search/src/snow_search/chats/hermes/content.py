"""What a stored row really says: its text and its calls, without what Hermes wrote into it."""

import re
from collections.abc import Callable

from hermes_search_core import spoken_text, valid_unicode

from ...names import NOTE
from ..values import Message
from .calls import EDGE_BYTES, RECALL_TOOLS, calls_in, has_failed, parsed, result_text
from .sql import Row, Stored

STRUCTURED = "\0json:"

# Our own results: stored without the tool's name, or printed by the command in a terminal.
_OURS = re.compile(
    rf'{re.escape(NOTE)}|"stores_available|\d:\d\d \w{{3}}, (?:user|assistant|tool), message \d'
    r"|Forgot: \d{4}-"
)


def message_of(row: Row, keeps: Callable[[str], bool] = lambda tool: True) -> Message | None:
    """Unmasked. None if nothing in the row is to be found. `keeps` chooses among the tools."""
    text = stored_text(row.content)
    if row.role == "tool":
        return _result(row, text) if keeps(row.tool or "") else None
    text, calls = spoken_text(text, row.role), calls_in(row.calls) if row.calls else []
    if any(call.tool in RECALL_TOOLS for call in calls):
        text = ""  # it only says what is being looked for
    calls = [call for call in calls if call.tool not in RECALL_TOOLS and keeps(call.tool)]
    if calls:
        text = "\n".join(filter(None, [text, *(call.text for call in calls)]))
    if not text or text.isspace():
        return None
    return Message(row.id, row.session, row.role, row.timestamp, text, tuple(calls))


def _result(row: Row, stored: str) -> Message | None:
    if row.tool in RECALL_TOOLS or _OURS.search(stored, 0, 1000) or '"stores_available"' in stored:
        return None
    if not (text := result_text(stored)) or text.isspace():
        return None
    content = row.content or b""
    return Message(
        row.id,
        row.session,
        row.role,
        row.timestamp,
        text,
        tool=row.tool or "",
        call_id=row.call_id or "",
        has_failed=has_failed(content[:EDGE_BYTES], content[-EDGE_BYTES:]),
    )


def everything_in(row: Stored) -> str:
    """All the text of a row, whether it is shown or not, since any of it may name a secret."""
    text = stored_text(row.content)
    calls = [call.text for call in calls_in(row.calls)] if row.calls else []
    return "\n".join([result_text(text) if row.role == "tool" else text, *calls])


def stored_text(stored: bytes | None) -> str:
    text = (stored or b"").decode(errors="replace")
    if not text.startswith(STRUCTURED):
        return text
    parts = parsed(text.removeprefix(STRUCTURED))
    if isinstance(parts, dict):
        parts = parts["content"] if isinstance(parts.get("content"), list) else [parts]
    if not isinstance(parts, list):
        return ""
    texts = (part.get("text") if isinstance(part, dict) else part for part in parts)
    return valid_unicode("\n".join(text for text in texts if isinstance(text, str)))
