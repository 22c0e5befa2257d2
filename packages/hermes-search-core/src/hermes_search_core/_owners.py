"""The `owners` setting: entries of the form `platform` or `platform:user_id`."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ._callers import Caller
from ._text import split_list

_ENTRY = re.compile(r"([a-z][a-z0-9_-]*)(?:\s*:\s*(\S+))?", re.IGNORECASE)


def read_owners(value: object) -> tuple[str, ...] | None:
    """Whatever was written, as entries. It never fails, as falling back would widen access."""
    if value is None:
        return None
    value = split_list(value)
    items = value if isinstance(value, list | tuple) else [value]
    return tuple(entry for item in items for entry in _entries(item) if entry)


def _entries(item: object) -> Iterator[str]:
    if not isinstance(item, Mapping):
        yield item.strip() if isinstance(item, str) else f"({item})"
        return
    for platform, users in item.items():  # YAML reads `- telegram: 1` so
        for user in users if isinstance(users, list) else [users]:
            yield f"{platform}:{'' if user is None else user}"


def owner_warnings(owners: Iterable[str] | None) -> list[str]:
    """By position, since guests see warnings too."""
    return [
        f"Entry {number} of the setting owners is skipped: write it as platform or "
        "platform:user_id, such as telegram:123456789."
        for number, entry in enumerate(owners or (), 1)
        if not _ENTRY.fullmatch(entry)
    ]


def is_listed(caller: Caller, owners: Iterable[str]) -> bool:
    entries = filter(None, map(_ENTRY.fullmatch, owners))
    return any(e[1].lower() == caller.platform and e[2] in (None, caller.user_id) for e in entries)
