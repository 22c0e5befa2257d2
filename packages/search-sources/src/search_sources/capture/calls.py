"""Read one tool call: what it asked for, and the pages in its result."""

import ipaddress
import json
import logging
import re
from collections.abc import Iterator, Mapping
from typing import Any

from hermes_search_core import WebUrl, page_key, parse_url

from ..pages import MAX_QUERY, Page, clean_snippet, clean_title, plain, stored_key, stored_url
from ..provenance import strings_in
from ..settings import Settings
from .fetching import fetched_pages
from .listing import listed_pages
from .payload import MAX_DEPTH, Found, TooDeepError, unwrapped
from .rows import is_address, simple_name
from .tools import Tool, recorded_tool

log = logging.getLogger("search_sources")

MAX_RESULT_CHARS = 10_000_000
MAX_PAGES = 10_000

_ADDRESS_NAMES = ("url", "urls", "uri", "link", "links", "href", "source", "input", "requests")
_QUERY_NAMES = (
    *("query", "q", "searchquery", "queries", "searchqueries", "search", "searches", "searchterm"),
    *("keyword", "keywords", "term", "question", "objective", "input", "topic", "prompt"),
)
_COMMAND_NAMES = ("url", "urls", "command", "code")
_BARE_ADDRESS = re.compile(r"(?:[a-z0-9-]+\.)+[a-z]{2,}(?:[:/?]\S*)?", re.I)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp")
_LOCAL_ZONES = (
    ".localhost",
    ".local",
    ".internal",
    ".lan",
    ".home",
    ".home.arpa",
    ".intranet",
    ".corp",
)


def pages_of_call(name: str, args: object, result: object, settings: Settings) -> list[Page] | None:
    """The pages of a call that Hermes reported as successful. None if its tool does not count."""
    arguments = _mapping(args)
    if name == "tool_call":
        return _pages_of_batch(arguments, result, settings)
    operation = arguments.get("operation") if name.endswith("markdown_new") else None
    tool = recorded_tool(name, settings, operation if isinstance(operation, str) else "")
    if tool is None:
        return None
    named = {simple_name(key): value for key, value in arguments.items()}
    queries = _queries(named)
    # A search's address is a filter or an example, but "fetch_news(url)" is still a fetch.
    is_search = tool.searches and (queries or tool.needs == "nothing")
    asked = [] if is_search else _asked_for(named)
    needs = "address" if operation == "file_convert" else tool.needs
    if not asked and (needs == "address" or (needs != "nothing" and not queries)):
        return None
    try:
        found = _found(name, tool, asked, result)
    except TooDeepError:
        log.warning("A result of %s is more than %d levels deep, and was skipped.", name, MAX_DEPTH)
        return []
    if len(found) > MAX_PAGES:
        log.warning("A result of %s was cut to its first %d pages.", name, MAX_PAGES)
    tools, read = (plain(name, MAX_QUERY),), bool(asked) or tool.reads
    queries = () if asked else queries
    pages = []
    for row in found[:MAX_PAGES]:
        url = stored_url(row.url)
        if url is None or (_is_private(url) and not tool.chosen):
            continue
        if (asked or not _is_picture(url)) and (key := page_key(address := str(url))):
            title, snippet = clean_title(row.title), clean_snippet(row.snippet)
            aliases = (alias,) if row.alias and (alias := stored_key(row.alias)) else ()
            pages.append(
                Page(address, key, url.domain, title, snippet, read, tools, queries, aliases)
            )
    return pages


def addresses_used(args: object) -> Iterator[str]:
    """Where a browser or a command was sent, which its result need not repeat."""
    arguments = _mapping(args)
    for name in _COMMAND_NAMES:
        if name in arguments:
            yield from strings_in(arguments[name])


def _found(name: str, tool: Tool, asked: list[str], result: object) -> list[Found]:
    if isinstance(result, str):
        if len(result) > MAX_RESULT_CHARS:
            log.warning("A result of %s is over 10 MB, and was not read.", name)
            return [Found(asked[0])] if len(asked) == 1 else []
        result = unwrapped(result)
    if not asked:
        return listed_pages(result, "answer" if tool.answers else "page" if tool.reads else "hits")
    if tool.crawls:
        # Only rows with text were read: a crawl that has just started names its own job.
        crawled = [row for row in listed_pages(result, "page") if row.snippet]
        return crawled if _on_sites(crawled, asked) else fetched_pages(asked, result)
    return fetched_pages(asked, result)


def _on_sites(rows: list[Found], asked: list[str]) -> bool:
    sites = {url.domain for url in map(parse_url, asked) if url}
    first = parse_url(rows[0].url) if rows else None
    return first is not None and any(f".{first.domain}".endswith(f".{site}") for site in sites)


def _pages_of_batch(
    arguments: Mapping[Any, Any], result: object, settings: Settings
) -> list[Page] | None:
    """A deferred or batched call. Its parts may also arrive alone, and then merge."""
    calls = arguments.get("calls")
    answers: list[tuple[Mapping[Any, Any], object]] = [(arguments, result)]
    if isinstance(calls, list):
        entries = _mapping(result).get("results")
        answers = []
        for position, entry in enumerate(
            map(_mapping, entries if isinstance(entries, list) else ())
        ):
            index = entry.get("index", position)
            call = (
                _mapping(calls[index]) if isinstance(index, int) and 0 <= index < len(calls) else {}
            )
            if not entry.get("error"):
                answers.append(
                    (
                        {"name": entry.get("name"), **call},
                        entry.get("response", entry.get("result")),
                    )
                )
    pages = []
    for call, answer in answers:
        name = call.get("name")
        if isinstance(name, str) and name != "tool_call":
            pages += pages_of_call(name, call.get("arguments"), answer, settings) or []
    return pages


def _mapping(value: object) -> Mapping[Any, Any]:
    if isinstance(value, str):
        if len(value) > MAX_RESULT_CHARS:
            log.warning("A batch of calls is over 10 MB, and was not read.")
            return {}
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def _asked_for(named: Mapping[str, object]) -> list[str]:
    # Some servers take all their arguments inside one object.
    inner = [
        v for n, v in named.items() if n in ("params", "request", "input") and isinstance(v, dict)
    ]
    for arguments in (named, *inner):
        for name in (*_ADDRESS_NAMES, *(n for n in arguments if str(n).endswith("url"))):
            value = arguments.get(name)
            items = value if isinstance(value, list) else [value]
            if asked := [url for item in items[:MAX_PAGES] for url in _addresses(item, name)]:
                return asked
    return []


def _addresses(item: object, name: str) -> list[str]:
    if isinstance(item, dict):
        item = item.get("url") or item.get("href")
    if not isinstance(item, str):
        return []
    if item.startswith('["'):  # a list that the model wrote as a string
        return re.findall(r'"(https?://[^"]+)"', item)
    if is_address(item):
        return re.split(r"[,\s]\s*(?=https?://)", item.strip())
    return (
        [f"https://{item}"]
        if name in ("url", "urls") and _BARE_ADDRESS.fullmatch(item[:2_000])
        else []
    )


def _queries(named: Mapping[str, object]) -> tuple[str, ...]:
    value = next((named[name] for name in _QUERY_NAMES if named.get(name)), None)
    if value is None and isinstance(messages := named.get("messages"), list):
        value = [m.get("content") for m in map(_mapping, messages) if m.get("role") == "user"][-1:]
    items = value if isinstance(value, list) else [value]
    texts = (item.get("query") if isinstance(item, dict) else item for item in items[:10])
    queries = (plain(text[: MAX_QUERY * 4], MAX_QUERY) for text in texts if isinstance(text, str))
    return tuple(dict.fromkeys(filter(None, queries)))


def _is_picture(url: WebUrl) -> bool:
    # A wiki's "File:Tide.png" is a page.
    return url.path.lower().endswith(_PICTURES) and ":" not in url.path


def _is_private(url: WebUrl) -> bool:
    host = url.host.rstrip(".")
    if host[-1:].isdigit() or host.startswith("["):
        try:
            return not ipaddress.ip_address(host.strip("[]")).is_global
        except ValueError:
            pass
    return "." not in host or host.endswith(_LOCAL_ZONES)
