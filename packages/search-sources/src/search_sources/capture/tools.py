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
_X_SEARCH = re.compile(r"(?:grok_)?x_search", re.I)
_ALWAYS = re.compile(rf"{_X_SEARCH.pattern}|.*rag[_-]web[_-]browser", re.I)
_READS_NOTHING = re.compile(
    r"mrscraper_(?:get_(?:latest_)?result.*|crawl_website_urls)|markdown_new_crawl_status"
    r"|.*(?:get|extract)_(?:page_)?links",
    re.I,
)

Needs = Literal["nothing", "query or address", "address"]


class Tool(NamedTuple):
    searches: bool
    """An address among its arguments is a filter or an example, not a page to fetch."""
    answers: bool
    """It writes prose, whose links are its sources."""
    reads: bool
    crawls: bool
    needs: Needs = "nothing"
    """What a call must have to count, where the name alone is too vague."""
    is_included: bool = False
    """The user asked for it, private addresses and all."""
    searches_x: bool = False


def recorded_tool(name: str, settings: Settings, operation: str = "") -> Tool | None:
    """None unless the tool counts. `operation` is for one that does several jobs."""
    if _listed(name, settings.exclude_tools):
        return None
    described = f"{name}_{operation}" if operation else name
    if _listed(name, settings.include_tools):
        return _abilities(_words(_split(described)[1]))._replace(is_included=True)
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


class _Name(NamedTuple):
    server: str
    tool: str
    server_words: frozenset[str]
    tool_words: frozenset[str]

    @property
    def words(self) -> frozenset[str]:
        return self.server_words | self.tool_words

    @property
    def private_words(self) -> set[str]:
        found = {w for w in self.words if w in words.PRIVATE or words.PRIVATE_PART.search(w)}
        return {w for w in found if "wiki" not in w} if self.words & words.PUBLIC_WIKIS else found


@lru_cache(maxsize=2048)
def _judge(full_name: str) -> Tool | None:
    server, own = _split(full_name)
    name = _Name(server=server, tool=own, server_words=_words(server), tool_words=_words(own))
    tool = _abilities(name.tool_words)
    if _ALWAYS.fullmatch(name.tool):
        return tool._replace(searches=True, searches_x=bool(_X_SEARCH.fullmatch(name.tool)))
    if _has_another_job(name):
        return None
    # The user names the server, so a service in the tool's own name says more.
    if name.tool_words & words.PUBLIC_SERVICES:
        is_private = (name.tool_words & name.private_words) - words.ALSO_PUBLIC - {"file"}
        return None if is_private else tool
    if _is_never_recorded(name.server_words):
        return None
    if name.server_words & words.PUBLIC_SERVICES:
        return None if _is_private_part_of_service(name) else tool
    if _is_private_store(name):
        return None
    needs = _needs_of_unknown(name, tool)
    return tool._replace(needs=needs) if needs else None


def _has_another_job(name: _Name) -> bool:
    own = name.tool_words
    return bool(
        _READS_NOTHING.fullmatch(name.tool)
        or ("status" in own and not own & _JOBS)
        or own & words.OTHER_JOBS
        or _is_never_recorded(own)
    )


def _is_never_recorded(said: frozenset[str]) -> bool:
    return bool(said & words.NEVER) or any(word.startswith(_BROWSER) for word in said)


def _is_private_part_of_service(name: _Name) -> bool:
    lists_own_things = "list" in name.tool_words and not name.tool_words & _FEEDS
    return bool(name.private_words - words.ALSO_PUBLIC) or lists_own_things


def _is_private_store(name: _Name) -> bool:
    own = name.tool_words
    if name.private_words - (_WHERE_IT_RUNS if own & words.WEB else {"local"} - own):
        return True
    said = name.tool if "google" in own else f"{name.server}_{name.tool}"
    return _is_googles(name) and not set(_single_words(said)) <= words.PUBLIC_AT_GOOGLE


def _is_googles(name: _Name) -> bool:
    return "google" in name.words and not name.tool_words & words.WEB


def _needs_of_unknown(name: _Name, tool: Tool) -> Needs | None:
    """What a call must have to count, if no public service is named. None if it never does."""
    own, both = name.tool_words, name.words
    is_mixed_site = bool(both & words.PUBLIC_WHEN_SEARCHED)
    if tool.searches and (is_mixed_site or _is_googles(name) or name.server == "x"):
        return "nothing"
    if both & words.WEB and (tool.searches or tool.answers):
        return "nothing"
    if own & (words.WEB | words.SCRAPING) or (own & words.ADDRESSING and "search" in own):
        return "query or address"
    if both & (words.WEB | words.SCRAPING | words.ADDRESSING) or (is_mixed_site and tool.reads):
        return "address"
    return None


def _abilities(own: frozenset[str]) -> Tool:
    searches = bool(own & words.SEARCHING) or "websearch" in own
    reads = bool(own & (words.READING | words.SCRAPING | words.ADDRESSING)) and not searches
    answers, crawls = bool(own & words.ANSWERING), bool(own & words.CRAWLING)
    return Tool(searches=searches, answers=answers, reads=reads, crawls=crawls)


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
