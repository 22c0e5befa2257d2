"""Decide by its name whether a tool reaches the public web, and what it does there."""

import re
from fnmatch import fnmatchcase
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from ..settings import Settings
from . import vocabulary as words

_NAMESPACED = re.compile(r"(?:mcp|connectors)__(.+?)__(.+)", re.S)
_WORD = re.compile(r"[A-Z]?[a-z0-9]+|[A-Z0-9]+(?![a-z])")
_SUFFIXED = re.compile(r"(.{3,}?)(?:search|ai)")
_BROWSER = ("browser", "unbrowse")
_JOBS = frozenset({"research", "crawl", "batch", "agent", "extract"})
_FEEDS = frozenset({"stories", "posts", "recent"})
_WHERE_IT_RUNS = frozenset({"local", "cloud", "code"})
# Names that the vocabulary would misjudge.
_ALWAYS = re.compile(r"(?:grok_)?x_search|.*rag[_-]web[_-]browser", re.I)
_READS_NOTHING = re.compile(
    r"mrscraper_(?:get_(?:latest_)?result.*|crawl_website_urls)|markdown_new_crawl_status"
    r"|.*(?:get|extract)_(?:page_)?links",
    re.I,
)


class Tool(NamedTuple):
    searches: bool
    """An address among its arguments is a filter or an example, not a page to fetch."""
    answers: bool
    """It writes prose, whose links are its sources."""
    reads: bool
    crawls: bool
    needs: Literal["nothing", "query or address", "address"] = "nothing"
    """What a call must have to count, where the name alone is too vague."""
    chosen: bool = False
    """The user asked for it, private addresses and all."""


def recorded_tool(name: str, settings: Settings, operation: str = "") -> Tool | None:
    """None unless the tool counts. `operation` is for one that does several jobs."""
    if _listed(name, settings.exclude_tools):
        return None
    described = f"{name}_{operation}" if operation else name
    if _listed(name, settings.include_tools):
        return _abilities(_words(_split(described)[1]))._replace(chosen=True)
    return _judge(described)


def fetches(name: str) -> bool:
    """Whether the pages of this tool are read ones, as far as its name says."""
    return _abilities(_words(_split(name)[1])).reads


def _listed(name: str, patterns: list[str]) -> bool:
    if not patterns:
        return False
    # Hermes turns the hyphens in a server's name into underscores.
    names = [one.lower().replace("-", "_") for one in (name, _split(name)[1])]
    return any(fnmatchcase(one, p.lower().replace("-", "_")) for p in patterns for one in names)


@lru_cache(maxsize=2048)
def _judge(name: str) -> Tool | None:
    server_name, tool_name = _split(name)
    server, own = _words(server_name), _words(tool_name)
    both = server | own
    tool = _abilities(own)
    if _ALWAYS.fullmatch(tool_name):
        return tool._replace(searches=True)
    if _READS_NOTHING.fullmatch(tool_name) or ("status" in own and not own & _JOBS):
        return None
    if own & (words.NEVER | words.OTHER_JOBS) or any(word.startswith(_BROWSER) for word in own):
        return None
    private = {word for word in both if word in words.PRIVATE or words.PRIVATE_PART.search(word)}
    if both & words.PUBLIC_WIKIS:
        private = {word for word in private if "wiki" not in word}
    # The user names the server, so a service in the tool's own name says more.
    if own & words.PUBLIC_SERVICES:
        return None if (own & private) - words.ALSO_PUBLIC - {"file"} else tool
    if server & words.NEVER or any(word.startswith(_BROWSER) for word in server):
        return None
    if server & words.PUBLIC_SERVICES:
        lists_own_things = "list" in own and not own & _FEEDS
        return None if private - words.ALSO_PUBLIC or lists_own_things else tool
    if private - (_WHERE_IT_RUNS if own & words.WEB else {"local"} - own):
        return None
    if "google" in both and not own & words.WEB:
        said = tool_name if "google" in own else f"{server_name}_{tool_name}"
        if not set(_single_words(said)) <= words.PUBLIC_AT_GOOGLE:
            return None
        if tool.searches:
            return tool
    if (both & words.PUBLIC_WHEN_SEARCHED or server_name == "x") and tool.searches:
        return tool
    if both & words.WEB and (tool.searches or tool.answers):
        return tool
    if own & (words.WEB | words.SCRAPING) or (own & words.ADDRESSING and "search" in own):
        return tool._replace(needs="query or address")
    if both & (words.WEB | words.SCRAPING | words.ADDRESSING):
        return tool._replace(needs="address")
    is_reader = both & words.PUBLIC_WHEN_SEARCHED and tool.reads
    return tool._replace(needs="address") if is_reader else None


def _abilities(own: frozenset[str]) -> Tool:
    searches = bool(own & words.SEARCHING) or "websearch" in own
    reads = bool(own & (words.READING | words.SCRAPING | words.ADDRESSING)) and not searches
    return Tool(searches, bool(own & words.ANSWERING), reads, crawls=bool(own & words.CRAWLING))


def _split(name: str) -> tuple[str, str]:
    found = _NAMESPACED.fullmatch(name)
    return (found[1], found[2]) if found else ("", name)


def _single_words(name: str) -> list[str]:
    return [word.lower() for word in _WORD.findall(name)]


def _words(name: str) -> frozenset[str]:
    single = _single_words(name)
    whole = re.findall(r"[a-z0-9]+", name.lower())
    stems = [found[1] for word in whole if (found := _SUFFIXED.fullmatch(word))]
    pairs = [first + second for first, second in pairwise(single)]
    return frozenset([*single, *whole, *stems, *pairs])
