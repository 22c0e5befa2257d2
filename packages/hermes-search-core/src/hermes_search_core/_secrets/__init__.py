"""Find passwords, keys and tokens in text, and mask them."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from .._text import REDACTED, redact

_VALUE = r"""[^\s"'`\\,;$<\[\x80-\U0010ffff][^\s"'`\\,;\x80-\U0010ffff]{3,}"""
_PATTERN = re.compile(
    r"(?<![A-Za-z0-9])((?:sk-|xai-|gh[pousr]_|xox[abp]-|AKIA|AIza)[\w-]{16,})"
    r"|://[^\s/:@]*:([^\s/@\[]+)@"
    r"|mysql [^\n]{0,200}? -p([^\s\"\\\[]+)"
    r"|(?i:password|secret|token|api_?key|密码)(?: is |是|\\?[\"']?[=:] ?\\?[\"']?)"
    rf"(?=[A-Za-z_-]*\d)({_VALUE})",
    re.ASCII,
)


class Secret(NamedTuple):
    start: int
    end: int
    value: str


def find_secrets(text: str) -> list[Secret]:
    """The secret values in `text`, in order, without the words around them."""
    return [
        Secret(*match.span(match.lastindex or 0), match[match.lastindex or 0])
        for match in _PATTERN.finditer(text)
    ]


def mask_secrets(text: str, known: Iterable[str] = ()) -> str:
    """Replace the secrets in `text`, and the `known` values, with `[redacted]`."""
    for secret in reversed(find_secrets(text)):
        text = text[: secret.start] + REDACTED + text[secret.end :]
    return redact(text, [value for value in known if len(value) >= 6 and not value.isalpha()])
