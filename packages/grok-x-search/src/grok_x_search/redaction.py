"""Take the key and the gateway's address out of whatever the gateway sent."""

import re
from functools import lru_cache

from hermes_search_core import valid_unicode

from .gateway import ROUTE, Gateway

DISTINCTIVE_CHARS = 12
"""A shorter secret could occur in ordinary text, so it is sought only in one piece."""

_REDACTED = "[redacted]"
# What wrapping, Markdown escaping or the join of two text parts puts inside a secret.
_GAP = r"[\s\\\u00ad\u200b-\u200d\u2060]{0,4}"
_MOST_CHARS_PER_CHAR = len("%2D") + 4


class Redactor:
    def __init__(self, gateway: Gateway) -> None:
        address = str(gateway.endpoint).removesuffix(ROUTE).partition("://")[2]
        self.secrets = (gateway.key, address)
        self._echoes = [_echo_pattern(secret) for secret in self.secrets]
        self._longest_echo = _MOST_CHARS_PER_CHAR * max(map(len, self.secrets))

    def finds(self, text: str) -> bool:
        return any(echo.search(text) for echo in self._echoes)

    def clean(self, text: str) -> str:
        text = valid_unicode(text)
        for echo in self._echoes:
            text = echo.sub(_REDACTED, text)
        return text

    def clean_start(self, text: str, chars: int) -> tuple[str, bool]:
        """The first `chars` characters or so, cleaned, and whether the text went on."""
        end = chars + self._longest_echo
        if len(text) <= end:
            return self.clean(text), False
        # The slice may end in half a secret, which no pattern would find.
        return self.clean(text[:end])[: -self._longest_echo], True


@lru_cache(maxsize=16)
def _echo_pattern(secret: str) -> re.Pattern[str]:
    """Matches `secret`, also with its punctuation percent-encoded or with gaps in it."""
    gap = _GAP if len(secret) >= DISTINCTIVE_CHARS else ""
    return re.compile(
        gap.join(
            char if char.isalnum() else f"(?:{re.escape(char)}|(?i:%{ord(char):02X}))"
            for char in secret
        )
    )
