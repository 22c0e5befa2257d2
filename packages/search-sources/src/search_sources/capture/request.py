"""What a call's arguments ask for: addresses, queries, or further calls."""

import json
import logging
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from ..record.text import MAX_QUERY, plain, secrets_in, strings_in
from .identifiers import ID_NAMES, address_of_id
from .payload import MAX_RESULT_CHARS
from .rows import is_address, simple_name

log = logging.getLogger("search_sources")

Arguments = Mapping[Any, Any]

# Field names, as `simple_name` spells them.
_ADDRESS_NAMES = ("url", "urls", "uri", "link", "links", "href", "source", "input", "requests")
_QUERY_NAMES = (
    *("query", "q", "searchquery", "queries", "searchqueries", "search", "searches", "searchterm"),
    *("keyword", "keywords", "term", "question", "objective", "input", "topic", "prompt"),
)
_WRAPPERS = ("params", "request", "input")
# A command that prints an address, or puts it in a file, goes nowhere.
_ONLY_WRITTEN = re.compile(
    r"""\b(?:echo|printf|print\()(?:"[^"]*+"|'[^']*+'|[^\n;|&"'$])*+"""
    r"|\b(?:cat|tee)\b[^\n<]{0,300}+<<-? ?['\"]?(\w++)(?s:.*?)(?:\n\1\b|\Z)"
)
_BARE_ADDRESS = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?:[:/?]\S*)?", re.I)
_MAX_ADDRESSES = 1_000
_MAX_QUERIES = 10
_MAX_SCANNED_CHARS = 10_000


def as_mapping(value: object) -> Arguments:
    """An object, which may have been sent as JSON. Empty for anything else."""
    if isinstance(value, str):
        if len(value) > MAX_RESULT_CHARS:
            log.warning("A batch of calls is over 10 MB, and was not read.")
            return {}
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def addresses_asked(arguments: Arguments) -> list[str]:
    named = _by_simple_name(arguments)
    for name in (*_ADDRESS_NAMES, *(name for name in named if name.endswith("url"))):
        value = named.get(name)
        items = value[:_MAX_ADDRESSES] if isinstance(value, list) else [value]
        if asked := [url for item in items for url in _addresses(item, name)]:
            return asked
    return []


def papers_asked(arguments: Arguments, tool: str) -> list[str]:
    """The addresses of the papers that a reader was asked for by id."""
    for name, value in _by_simple_name(arguments).items():
        if name.removesuffix("s") in (*ID_NAMES, "id", "doi", "identifier"):
            items = value[:_MAX_ADDRESSES] if isinstance(value, list) else [value]
            if asked := [url for item in items if (url := address_of_id(item, name + tool))]:
                return asked
    return []


def addresses_used(args: object) -> Iterator[str]:
    """Where a browser or a command was sent, which its result need not repeat."""
    for name, value in _by_simple_name(as_mapping(args)).items():
        if name in ("command", "code") or name.endswith(("url", "urls")):
            yield from (_ONLY_WRITTEN.sub("", text) for text in strings_in(value))


def secrets_sent(args: object) -> set[str]:
    """The secrets in a call's arguments, which its result may repeat bare."""
    return secrets_in(text[:_MAX_SCANNED_CHARS] for text in strings_in(as_mapping(args)))


def queries_asked(arguments: Arguments, known: Collection[str]) -> tuple[str, ...]:
    named = _by_simple_name(arguments)
    value = next((named[name] for name in _QUERY_NAMES if named.get(name)), None)
    if value is None and isinstance(messages := named.get("messages"), list):
        asked = [m.get("content") for m in map(as_mapping, messages) if m.get("role") == "user"]
        value = asked[-1:]
    items = value[:_MAX_QUERIES] if isinstance(value, list) else [value]
    texts = (item.get("query") if isinstance(item, dict) else item for item in items)
    queries = (
        plain(text[: MAX_QUERY * 4], MAX_QUERY, known) for text in texts if isinstance(text, str)
    )
    return tuple(dict.fromkeys(filter(None, queries)))


def inner_calls(arguments: Arguments, result: object) -> Iterator[tuple[Arguments, object, bool]]:
    """Each call that a deferred or batched `tool_call` made, its answer, and whether it worked."""
    calls = arguments.get("calls")
    if not isinstance(calls, list):
        yield arguments, result, True
        return
    entries = as_mapping(result).get("results")
    for position, entry in enumerate(map(as_mapping, entries if isinstance(entries, list) else ())):
        index = entry.get("index", position)
        call = calls[index] if isinstance(index, int) and 0 <= index < len(calls) else None
        answer = entry.get("response", entry.get("result"))
        yield {"name": entry.get("name"), **as_mapping(call)}, answer, not entry.get("error")


def _by_simple_name(arguments: Arguments) -> dict[str, object]:
    named = {simple_name(name): value for name, value in arguments.items()}
    # Some servers take all their arguments inside one object.
    for wrapper in _WRAPPERS:
        if isinstance(inner := named.get(wrapper), dict):
            named = {simple_name(name): value for name, value in inner.items()} | named
    return named


def _addresses(item: object, name: str) -> list[str]:
    if isinstance(item, dict):
        item = item.get("url") or item.get("href")
    if not isinstance(item, str) or (name == "input" and " " in item):
        return []
    if item.startswith('["'):  # a list that the model wrote as a string
        return re.findall(r'"(https?://[^"]+)"', item)
    if is_address(item):
        return re.split(r"[,\s]\s*+(?=https?://)", item.strip())
    is_bare = name in ("url", "urls") and _BARE_ADDRESS.fullmatch(item[:2_000])
    return [f"https://{item}"] if is_bare else []
