"""Make outside text safe to encode, log and print."""

import re
from collections.abc import Iterable
from urllib.parse import quote

REDACTED = "[redacted]"

_ESCAPE_SEQUENCE = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b\]|\x9d)[^\x07\x1b\x9c\x9d\n]*(?:\x07|\x1b\\|\x9c)"
)
# Control characters except tab and newline, and the marks that reorder text on screen.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def valid_unicode(text: str) -> str:
    """Replace lone surrogates, which UTF-8 cannot hold, with U+FFFD."""
    if text.isascii():
        return text
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text


def printable(text: str) -> str:
    """Text for a terminal: no escape sequence or control character but tab and newline."""
    return _CONTROL.sub("", _ESCAPE_SEQUENCE.sub("", valid_unicode(text)))


def redact(text: str, secrets: Iterable[str]) -> str:
    """Replace each secret, plain or percent-encoded, with `[redacted]`."""
    for spelling in secret_spellings(secrets):
        text = text.replace(spelling, REDACTED)
    return text


def secret_spellings(secrets: Iterable[str]) -> list[str]:
    """Longest first, so that a secret which holds another one goes whole."""
    plain = {secret for secret in secrets if secret}
    encoded = {quote(secret, safe="", errors="replace") for secret in plain}
    return sorted(plain | encoded, key=len, reverse=True)
