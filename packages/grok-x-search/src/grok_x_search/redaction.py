"""Take the key, the gateway's address and other keys out of whatever the gateway sent."""

import re
from functools import lru_cache

from hermes_search_core import REDACTED, find_secrets, mask_secrets, redact, valid_unicode

from .gateway import ROUTE, Gateway

DISTINCTIVE_CHARS = 12
"""A shorter secret could occur in ordinary text, so it is sought only as it is spelled."""

# What wrapping, Markdown escaping or the join of two text parts puts inside a secret.
_GAP = r"[\s\\\u00ad\u200b-\u200d\u2060]{0,4}"
_MOST_CHARS_PER_CHAR = len("%2D") + 4
# A gateway may echo its own key for xAI. Judging each long word alone finds a key by its shape,
# and leaves what a public post says about a password or an invitation.
_LONG_WORD = re.compile(r"[\w.-]{20,}", re.ASCII)
# With each character of a word written as "w", a plain search shows whether there is a long one.
_AS_W = bytes(ord("w" if _LONG_WORD.match(chr(byte) * 20) else " ") for byte in range(256))
_WRAPPED_BASE64 = re.compile(r"(?<![\w+/-])[\w+/-]++(?:\r?\n[\w+/-]++)+", re.ASCII)


class Redactor:
    def __init__(self, gateway: Gateway) -> None:
        base_url = str(gateway.endpoint).removesuffix(ROUTE)
        address = base_url.partition("://")[2]
        # Without its scheme, a one-word host is an ordinary word.
        secrets = (gateway.key, base_url if address.isalnum() else address)
        self._key = gateway.key
        self._echoes = [_echo_pattern(secret) for secret in secrets]
        self._longest_echo = _MOST_CHARS_PER_CHAR * max(map(len, secrets))

    def finds(self, text: str) -> bool:
        key, address = self._echoes
        return bool(key.search(text) or address.search(text)) or self._without_keys(text) != text

    def is_harmless(self, text: str) -> bool:
        """Whether a piece of an error or a header holds no secret of any kind."""
        return not (self.finds(text) or find_secrets(text))

    def clean(self, text: str) -> str:
        text = valid_unicode(text)
        for echo in self._echoes:
            text = echo.sub(REDACTED, text)
        return self._without_keys(text)

    def clean_start(self, text: str, chars: int) -> tuple[str, bool]:
        """The first `chars` characters or so, cleaned, and whether the text went on."""
        end = chars + self._longest_echo
        if len(text) <= end:
            return self.clean(text), False
        # The slice may end in half a secret, which no pattern would find.
        return self.clean(text[:end])[: -self._longest_echo], True

    def _without_keys(self, text: str) -> str:
        text = redact(text, [self._key])
        if "\n" in text and self._unwrapped(text) != text:
            text = _WRAPPED_BASE64.sub(lambda lines: self._unwrapped(lines[0]), text)
        if b"w" * 20 not in text.encode("ascii", "replace").translate(_AS_W):
            return text
        return _LONG_WORD.sub(lambda word: mask_secrets(word[0]), text)

    def _unwrapped(self, lines: str) -> str:
        """The lines joined and redacted, if they then spell the key. Otherwise as they are."""
        joined = lines.replace("\r", "").replace("\n", "")
        cleaned = redact(joined, [self._key])
        return lines if cleaned == joined else cleaned


@lru_cache(maxsize=16)
def _echo_pattern(secret: str) -> re.Pattern[str]:
    """Matches `secret`, also percent-encoded; a distinctive one in any case, and with gaps."""
    chars = [
        char if char.isalnum() else f"(?:{re.escape(char)}|(?i:%{ord(char):02X}))"
        for char in secret
    ]
    if len(secret) < DISTINCTIVE_CHARS:
        return re.compile("".join(chars))
    # A first character that is exempt from (?i) lets the search skip ahead.
    first = f"[{secret[0].lower()}{secret[0].upper()}]" if secret[0].isalpha() else chars[0]
    return re.compile(f"{first}(?i:{_GAP}{_GAP.join(chars[1:])})")
