"""What the running conversation already holds, and so need not be told."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from hermes_search_core import REDACTED

from .block import Excerpt

_GAP = re.compile(f"…|{re.escape(REDACTED)}")


class Held:
    def __init__(self, conversation: Sequence[object], message: str, session_id: str) -> None:
        self._conversation, self._session_id = [*conversation, {"content": message}], session_id

    def __contains__(self, excerpt: Excerpt) -> bool:
        document = excerpt.document
        if document.is_work and document.thread == self._session_id:
            return True  # a call is held as JSON, in which its text cannot be looked for
        named = rf'(?:message |"message_id": ?){document.ref}\b'
        pieces = (piece.strip() for piece in _GAP.split(excerpt.text))
        return all(piece in self._text for piece in pieces) or bool(re.search(named, self._text))

    @cached_property
    def _text(self) -> str:
        """`api_content` is a message as it was sent, with what was recalled for it."""
        messages = (each for each in self._conversation if isinstance(each, dict))
        contents = (each.get(name) for each in messages for name in ("content", "api_content"))
        return " ".join(" ".join(text for each in contents for text in texts_in(each)).split())


def texts_in(content: object) -> Iterator[str]:
    """A message with pictures is a list of parts."""
    for part in content if isinstance(content, list) else [content]:
        text = part.get("text") if isinstance(part, dict) else part
        if isinstance(text, str):
            yield text
