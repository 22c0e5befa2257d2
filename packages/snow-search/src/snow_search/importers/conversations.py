"""What every format is read into."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from typing import Literal, NamedTuple

from hermes_search_core import valid_unicode

from .values import Record

Reason = Literal["empty", "subagent", "in_hermes", "damaged", "too_large"]

_DATA_URL = re.compile(r"data:[\w/+.-]{1,100};base64,[A-Za-z0-9+/=]+")
_STRIDE = 512
_BASE64 = re.compile(rf"[A-Za-z0-9+/]{{{_STRIDE}}}")
_LONG_BASE64 = re.compile(rf"(?<![A-Za-z0-9+/\\])[A-Za-z0-9+/]{{{2 * _STRIDE},}}=*")
_LEFT_OUT = "[data]"


class Call(NamedTuple):
    id: str
    name: str
    arguments: Record


class Message(NamedTuple):
    key: bytes
    """The same in every import. See `key_of`."""
    role: str
    time: float
    """0 if the source gives none."""
    text: str = ""
    calls: tuple[Call, ...] = ()
    answers: Call | None = None
    """For a tool's result: the call, of which the id and the name are kept."""
    has_failed: bool = False


class Conversation(NamedTuple):
    """One without messages only gives a title to one that is there."""

    id: str
    """The other assistant's own."""
    messages: Iterable[Message] = ()
    title: str = ""
    started_at: float = 0.0
    as_of: float | None = None
    """The time at which these were all its messages. None if they may be only a part."""
    parent: str = ""
    """The id of the conversation that it says it was forked from."""
    keeps_copies: bool = False
    """Whether to store what another conversation holds too, as that one may be the branch."""


class Skipped(NamedTuple):
    """A conversation that is left out."""

    reason: Reason


def key_of(scope: str, *parts: str) -> bytes:
    """A message's identity among those of `scope`, whose keys all sort together."""
    return _digest(scope, 6) + _digest("\0".join(parts), 12)


def ancestry(parents: Mapping[str, str], leaf: str) -> list[str]:
    """From the root down to the leaf. A missing parent or a cycle ends the walk."""
    path: dict[str, None] = {}
    while leaf in parents and leaf not in path:
        path[leaf] = None
        leaf = parents[leaf]
    return list(reversed(path))


def newest_leaf(parents: Mapping[str, str], times: Mapping[str, float]) -> str:
    """Of those that are equally new, the last."""
    inner = set(parents.values())
    leaves = [name for name in parents if name not in inner] or list(parents)
    return max(reversed(leaves), key=times.__getitem__, default="")


def storable(text: str) -> str:
    """Without base64 data, and without what SQLite cannot hold."""
    if ";base64," in text:
        text = _DATA_URL.sub(_LEFT_OUT, text)
    # A long run covers one of these places, and to look only there is much faster.
    if any(_BASE64.match(text, place) for place in range(0, len(text) - _STRIDE + 1, _STRIDE)):
        text = _LONG_BASE64.sub(_unless_plain, text)
    return valid_unicode(text).replace("\0", "")


def stored_content(message: Message) -> str:
    text = storable(message.text).strip()
    return _json({"output": text, "error": True}) if message.has_failed else text


def stored_calls(message: Message) -> str | None:
    """As Hermes stores them: a list in JSON, whose `arguments` are JSON again."""
    return _json(list(_calls(message))) if message.calls else None


def _calls(message: Message) -> Iterator[Record]:
    for call in message.calls:
        function = {"name": call.name, "arguments": storable(_json(call.arguments))}
        yield {"id": call.id, "call_id": call.id, "type": "function", "function": function}


def _unless_plain(run: re.Match[str]) -> str:
    """Base64 has both cases. A long number or a gene has one."""
    return run[0] if run[0] in (run[0].lower(), run[0].upper()) else _LEFT_OUT


def _json(value: object) -> str:
    return valid_unicode(json.dumps(value, ensure_ascii=False, default=float))


def _digest(text: str, size: int) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=size).digest()
