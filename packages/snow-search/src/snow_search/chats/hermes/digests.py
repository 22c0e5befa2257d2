"""Know a forgotten message again, also in the copy that compaction has cut down.

Tombstones hold these digests, so a kind of digest may be added but never changed.
"""

import re

from ...forgetting import digest_of_key, digest_of_message
from .content import message_of
from .sql import Row

# Such a line stands in for a picture.
_NOTE = re.compile(r"^\[[^\n]*\]$", re.MULTILINE)
# Compaction keeps at least this much of each argument.
_KEPT_CHARS = 100


def digests_of_row(row: Row) -> set[str]:
    """Of its bytes, which outlast any change in how they are read, and of what copies keep."""
    digests = {digest_of_message(row.role, row.content or b"", row.calls or b"")}
    if row.key:
        digests.add(digest_of_key(row.key))
    if (message := message_of(row)) is None:
        return digests
    digests.add(_digest(row.role, _NOTE.sub("", message.text).strip() or message.text))
    calls = (call for call in message.calls if call.id)
    digests.update(_digest("call", call.id, call.text[:_KEPT_CHARS]) for call in calls)
    # An old result is replaced by a line that repeats its call: [terminal] ran `...`.
    if message.call_id and message.text.startswith(f"[{message.tool}]"):
        digests.add(_digest("summary", message.call_id))
    return digests


def digests_to_forget(row: Row) -> set[str]:
    message = message_of(row)
    calls = message.calls if message else ()
    return digests_of_row(row) | {_digest("summary", call.id) for call in calls if call.id}


def _digest(kind: str, *texts: str) -> str:
    return digest_of_message(kind, *(text.encode() for text in texts))
