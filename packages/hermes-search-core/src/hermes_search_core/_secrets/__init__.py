"""Find passwords, keys and tokens in text, and mask them."""

from collections.abc import Iterable
from typing import NamedTuple

from .._text import REDACTED
from .addresses import secrets_in_addresses
from .commands import secrets_in_commands
from .escapes import through_backslashes
from .key_blocks import key_blocks
from .known import known_values
from .mentions import secrets_beside_names
from .patterns import Span, merged, replace_spans
from .sentences import secrets_in_translation
from .vendors import vendor_keys

# Masking shortens a text, which can bring another value within reach of a name.
_MOST_PASSES = 4


class Secret(NamedTuple):
    start: int
    end: int
    value: str
    """`text[start:end]`, with any escapes as they were written."""


def secrets_version() -> int:
    """Rises when more is recognised, so that what was masked earlier can be masked again."""
    return 3


def find_secrets(text: str) -> list[Secret]:
    """The secret values in `text`, in order and apart, without the words around them."""
    spans = merged(through_backslashes(text, _find))
    return [Secret(start, end, text[start:end]) for start, end in spans]


def mask_secrets(text: str, known: Iterable[str] = ()) -> str:
    """Replace the secrets in `text` with `[redacted]`, and the `known` values wherever they stand.

    A known value that is also an ordinary word or number, such as "admin", is not sought.
    """
    known = tuple(known)
    for _ in range(_MOST_PASSES):
        spans = through_backslashes(text, _find)
        if known:
            spans += known_values(text, known)
        if not spans:
            break
        text = replace_spans(text, spans, REDACTED)
    return text


def holds_secret(text: str, known: Iterable[str]) -> bool:
    """Whether `mask_secrets` would find one of the `known` values. It is far quicker."""
    return bool(known_values(text, known))


def _find(text: str) -> list[Span]:
    spans = [*vendor_keys(text), *secrets_beside_names(text), *secrets_in_translation(text)]
    if "/" in text or "=" in text or "@" in text:
        spans += secrets_in_addresses(text)
    if "-" in text or "|" in text or "/" in text or ":" in text:
        spans += secrets_in_commands(text)
    if "PRIVATE KEY" in text:
        spans += key_blocks(text)
    return spans
