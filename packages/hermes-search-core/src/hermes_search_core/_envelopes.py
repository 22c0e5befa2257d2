"""Shape a tool's result: valid JSON, within its size cap, and free of secrets."""

import json
import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from typing import Any

from ._errors import SearchError
from ._text import redact, secret_spellings, valid_unicode

MAX_RESULT_CHARS = 100_000
"""Hermes replaces a longer result with a short preview."""

_MIN_RESULT_CHARS = 200
_MAX_DEPTH = 64
_READABLE_CHARS = 200
_NEVER_CUT = ("success", "error_type", "truncated")
# A shorter secret could be part of a field's name by chance.
_SECRET_NAME_CHARS = 12

_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


def success(
    fields: Mapping[str, object], *, max_chars: int = MAX_RESULT_CHARS, secrets: Iterable[str] = ()
) -> str:
    """`{"success": true, ...fields}`. If it had to be cut, it also has `"truncated": true`."""
    return _render({"success": True, **fields} | {"success": True}, max_chars, secrets)


def failure(
    error: SearchError,
    fields: Mapping[str, object] | None = None,
    *,
    max_chars: int = MAX_RESULT_CHARS,
    secrets: Iterable[str] = (),
) -> str:
    """`{"success": false, "error_type": code, "error": message, ...fields, ...details}`."""
    # Hermes counts a call as failed only if `error` is not empty.
    head = {"success": False, "error_type": error.code, "error": error.message or error.code}
    return _render({**head, **(fields or {}), **error.details} | head, max_chars, secrets)


def to_json(value: object) -> str:
    """JSON as envelopes write it, so that a plugin can measure what will fit."""
    try:
        return valid_unicode(_encode(value))
    except (TypeError, ValueError, RecursionError):
        return _encode(_plain(value, [], 0))


def _render(result: dict[str, Any], max_chars: int, secrets: Iterable[str]) -> str:
    if max_chars < _MIN_RESULT_CHARS:
        raise ValueError(f"max_chars must be at least {_MIN_RESULT_CHARS}")
    spellings = secret_spellings(secrets)
    text = to_json(result)
    if len(text) <= max_chars and not any(to_json(s)[1:-1] in text for s in spellings):
        return text
    # Secrets go before the cut, which could otherwise leave half of one.
    result = _plain(result, spellings, 0)
    text = _encode(result)
    return text if len(text) <= max_chars else _cut(result | {"truncated": True}, max_chars)


def _plain(value: object, secrets: list[str], depth: int) -> Any:
    """`value` as JSON's own types."""
    if isinstance(value, str):
        return redact(valid_unicode(value), secrets) if secrets else valid_unicode(value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if depth >= _MAX_DEPTH:
        return None
    if isinstance(value, Mapping):
        in_names = [secret for secret in secrets if len(secret) >= _SECRET_NAME_CHARS]
        return {
            _plain(str(name), in_names, depth): _plain(item, secrets, depth + 1)
            for name, item in value.items()
        }
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(item, secrets, depth + 1) for item in value]
    if isinstance(value, bytes):
        return _plain(value.decode(errors="replace"), secrets, depth)
    # Never an object's repr, which may hold anything.
    return value.isoformat() if isinstance(value, date) else f"<{type(value).__name__}>"


def _cut(result: dict[str, Any], max_chars: int) -> str:
    """Shorten long strings, then drop the ends of lists, then drop the largest fields."""

    def within(chars: int, items: int) -> str:
        return _encode(
            {k: v if k in _NEVER_CUT else _shorten(v, chars, items) for k, v in result.items()}
        )

    def most(render: Callable[[int], str], least: int) -> str | None:
        if len(render(least)) > max_chars:
            return None
        sizes = range(least, max_chars + 1)
        return render(sizes[bisect_left(sizes, True, key=lambda n: len(render(n)) > max_chars) - 1])

    text = (
        most(lambda chars: within(chars, max_chars), _READABLE_CHARS)
        or most(lambda items: within(_READABLE_CHARS, items), 1)
        or most(lambda chars: within(chars, 1), 20)
    )
    if text is not None:
        return text
    shortest: dict[str, Any] = json.loads(within(20, 0))
    costs = {name: len(_encode({name: value})) - 1 for name, value in shortest.items()}
    size = sum(costs.values()) + 1
    for name in sorted(costs, key=lambda name: (name == "error", -costs[name])):
        if size > max_chars and name not in _NEVER_CUT:
            del shortest[name]
            size -= costs[name]
    return _encode(shortest)


def _shorten(value: Any, chars: int, items: int) -> Any:
    if isinstance(value, str):
        # Part of a URL would be another URL.
        if len(value) <= chars or (value.startswith(("http://", "https://")) and " " not in value):
            return value
        return value[: chars - 1] + "…"
    if isinstance(value, list):
        return [_shorten(item, chars, items) for item in value[:items]]
    if isinstance(value, dict):
        return {name: _shorten(item, chars, items) for name, item in value.items()}
    return value
