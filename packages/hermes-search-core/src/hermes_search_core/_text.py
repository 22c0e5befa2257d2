"""Make outside text safe to encode, log and print."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from urllib.parse import quote

REDACTED = "[redacted]"

# Scripts whose words no space sets apart: Thai, Lao, Myanmar, Khmer, kana, Han and Hangul.
UNSPACED = (
    "\u0e01-\u0eff\u1000-\u109f\u1100-\u11ff\u1780-\u17d3\u3005-\u3007\u3041-\u309a\u309d-\u309f"
    "\u30a1-\u30fa\u30fc-\u30ff\u3131-\u318e\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7a3\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff"
)

# The base64 of a shorter secret could be part of any text.
_SHORTEST_IN_BASE64 = 8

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


def split_list(value: object, *, at_spaces: bool = False) -> object:
    """The items of a list that `hermes config set` wrote as one string. Other values stay."""
    if not isinstance(value, str):
        return value
    items = re.split(r"[,\s]" if at_spaces else ",", value.strip("[] "))
    return [name for item in items if (name := item.strip("'\" "))]


def redact(text: str, secrets: Iterable[str]) -> str:
    """Replace each secret, plain, percent-encoded or in base64, with `[redacted]`."""
    for spelling in secret_spellings(secrets):
        text = text.replace(spelling, REDACTED)
    return text


def secret_spellings(secrets: Iterable[str]) -> list[str]:
    """Longest first, so that a secret which holds another one goes whole."""
    return list(_spellings(frozenset(filter(None, secrets))))


@lru_cache(maxsize=16)
def _spellings(secrets: frozenset[str]) -> tuple[str, ...]:
    spellings = {*secrets, *(form for secret in secrets for form in _in_base64(secret))}
    spellings |= {quote(spelling, safe="", errors="replace") for spelling in spellings}
    return tuple(sorted(spellings, key=len, reverse=True))


def _in_base64(secret: str) -> Iterator[str]:
    """The characters that only the secret decides, wherever it lies in the encoded text."""
    data = secret.encode(errors="replace")
    if len(data) < _SHORTEST_IN_BASE64:
        return
    for offset, first in enumerate((0, 2, 3)):
        encoded = b64encode(bytes(offset) + data).decode()
        standard = encoded[first : (offset + len(data)) * 4 // 3]
        yield standard
        yield standard.replace("+", "-").replace("/", "_")
