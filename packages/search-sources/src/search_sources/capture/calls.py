"""Turn one tool call into pages, and into what became of each page that it tried."""

import logging
from functools import lru_cache, partial
from typing import NamedTuple

from hermes_search_core import REDACTED, Retrieval, WebUrl, page_key, parse_url, unwrap_tool_result

from ..record.calls import Call
from ..record.pages import Page, stored_key, stored_url
from ..record.text import (
    MAX_QUERY,
    MAX_SNIPPET,
    MAX_TITLE,
    clean_snippet,
    clean_title,
    plain,
    secrets_in,
)
from ..settings import Settings
from .details import details_in
from .fetching import Fetched, fetched_pages
from .limits import ReadLimit
from .listing import listed_pages
from .payload import MAX_DEPTH, MAX_RESULT_CHARS, Found, TooDeepError
from .posts import post_of, with_their_sentences
from .prose import Prose
from .readable import readable
from .request import (
    Arguments,
    addresses_asked,
    as_mapping,
    inner_calls,
    papers_asked,
    queries_asked,
    secrets_sent,
)
from .tools import Tool, recorded_tool
from .walls import is_wall

log = logging.getLogger("search_sources")

_MAX_PAGES = 10_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp")


class Outcome(NamedTuple):
    pages: list[Page]
    retrievals: list[Retrieval]
    """One for each page, with its text, and one for each fetch that gave none."""


class _Request(NamedTuple):
    name: str
    tool: Tool
    asked: list[str]
    queries: tuple[str, ...]
    secrets: set[str]


def pages_of_call(name: str, args: object, result: object, settings: Settings) -> list[Page] | None:
    """The pages of a call that Hermes reported as successful. None if its tool does not count."""
    outcome = outcome_of(Call(name, args, result), settings)
    return None if outcome is None else outcome.pages


def reaches_the_web(call: Call, settings: Settings) -> bool:
    """Without reading the result."""
    return any(_request(part, settings) for part in parts_of(call))


def parts_of(call: Call) -> list[Call]:
    """The calls inside a deferred or batched `tool_call`, or else the call itself."""
    if call.name != "tool_call":
        return [call]
    return [
        Call(name, inner.get("arguments"), answer, call.succeeded and succeeded)
        for inner, answer, succeeded in inner_calls(as_mapping(call.args), call.result)
        if isinstance(name := inner.get("name"), str) and name != "tool_call"
    ]


def outcome_of(call: Call, settings: Settings) -> Outcome | None:
    """None if no tool that counts was called."""
    # The parts of a batch may also arrive alone, under the same names, and then merge with these.
    outcomes = [
        _outcome(request, part) for part in parts_of(call) if (request := _request(part, settings))
    ]
    if not outcomes:
        return None
    return Outcome(
        pages=[page for outcome in outcomes for page in outcome.pages],
        retrievals=[one for outcome in outcomes for one in outcome.retrievals],
    )


def _request(call: Call, settings: Settings) -> _Request | None:
    arguments = as_mapping(call.args)
    operation = arguments.get("operation") if call.name.endswith("markdown_new") else None
    tool = recorded_tool(call.name, settings, operation if isinstance(operation, str) else "")
    if tool is None:
        return None
    known = secrets_sent(arguments)
    queries = queries_asked(arguments, known)
    # A search's address is a filter or an example, but "fetch_news(url)" is still a fetch.
    is_search = tool.searches and (queries or tool.needs == "nothing")
    asked = [] if is_search else _asked(arguments, call.name, tool)
    needs = "address" if operation == "file_convert" else tool.needs
    if not asked and (needs == "address" or (needs != "nothing" and not queries)):
        return None
    return _Request(call.name, tool, asked, queries, known)


def _asked(arguments: Arguments, name: str, tool: Tool) -> list[str]:
    # Downloading a paper by its id only puts it where another tool can read it.
    reads_papers = tool.reads and "download" not in name.lower()
    return addresses_asked(arguments) or (papers_asked(arguments, name) if reads_papers else [])


def _outcome(request: _Request, call: Call) -> Outcome:
    found, failed = _read(request, call.result) if call.succeeded else Fetched([], request.asked)
    tool = request.tool
    # "fetch_top_stories" reads no page, while "read_article" reads one.
    is_one = len({row.url for row in found}) == 1
    read = bool(request.asked) or (tool.reads and (tool.crawls or is_one))
    outcome = Outcome([], [])
    for row in found[:_MAX_PAGES]:
        if read and is_wall(row):
            failed = [*failed, row.url]
        elif page := _page(request, row, read):
            outcome.pages.append(page)
            outcome.retrievals.append(_retrieval(page, row))
    for url in filter(None, (_recordable(address, tool) for address in failed)):
        outcome.retrievals.append(Retrieval(str(url), "failed"))
    return outcome


def _recordable(address: str, tool: Tool) -> WebUrl | None:
    url = stored_url(address)
    return None if url is None or (url.is_private and not tool.is_included) else url


def _page(request: _Request, row: Found, read: bool) -> Page | None:
    url = _recordable(row.url, request.tool)
    if url is None or (_is_picture(url) and not request.asked) or not (key := page_key(url)):
        return None
    title, snippet = _title_and_snippet(row, url, request.secrets)
    details = details_in(row.raw, str(url), request.secrets)
    if post := post_of(row, request.tool.searches_x):
        details["post"] = post
    aliases = [row.alias and stored_key(row.alias), "doi" in details and page_key(details["doi"])]
    return Page(
        url=str(url),
        key=key,
        domain=url.domain,
        title=title,
        snippet=snippet,
        read=read,
        tools=_tools(request.name),
        queries=() if request.asked else request.queries,
        aliases=tuple(alias for alias in aliases if alias),
        details=dict(details),
    )


@lru_cache(maxsize=64)
def _tools(name: str) -> tuple[str]:
    return (plain(name, MAX_QUERY),)


def _retrieval(page: Page, row: Found) -> Retrieval:
    # A page that was read is not judged by its title alone.
    raw = (row.whole or row.raw) if page.read else (row.raw, row.title, row.snippet)
    return Retrieval(
        url=page.url,
        state="read" if page.read else "listed",
        text=partial(readable, raw),
        key=page.key,
        aliases=page.aliases,
    )


def _title_and_snippet(row: Found, stored: WebUrl, known: set[str]) -> tuple[str, str]:
    """A secret that one of a page's fields names may stand bare in another."""
    if str(stored) != row.url:
        known = known | secrets_in([row.url])
    title, snippet = clean_title(row.title, known), clean_snippet(row.snippet, known)
    if REDACTED not in title + snippet:
        return title, snippet
    known = known | secrets_in([row.title[: MAX_TITLE * 2], row.snippet[: MAX_SNIPPET * 2]])
    return clean_title(row.title, known), clean_snippet(row.snippet, known)


def _read(request: _Request, result: object) -> Fetched:
    name, asked = request.name, request.asked
    if isinstance(result, str):
        if len(result) > MAX_RESULT_CHARS:
            log.warning("A result of %s is over 10 MB, and was not read.", name)
            return Fetched([Found(asked[0])] if len(asked) == 1 else [], [])
        result = unwrap_tool_result(result)
    limit = ReadLimit()
    try:
        fetched = _found(request.tool, asked, result, limit)
    except TooDeepError:
        log.warning("A result of %s is more than %d levels deep, and was skipped.", name, MAX_DEPTH)
        return Fetched([], [])
    if len(fetched.pages) > _MAX_PAGES:
        log.warning("A result of %s was cut to its first %d pages.", name, _MAX_PAGES)
    elif limit.is_exceeded:
        log.warning("A result of %s has too many lines, values or links, and was cut.", name)
        return Fetched(fetched.pages, [])  # the others may stand in what was not read
    return fetched


def _found(tool: Tool, asked: list[str], result: object, limit: ReadLimit) -> Fetched:
    if not asked:
        prose: Prose = "answer" if tool.answers else "page" if tool.reads else "hits"
        rows = listed_pages(result, prose, limit)
        if tool.reads and len(rows) == 1:
            rows = [rows[0]._replace(whole=result)]
        return Fetched(with_their_sentences(rows, result) if tool.searches_x else rows, [])
    if not tool.crawls:
        return fetched_pages(asked, result, limit)
    # Only rows with text were read: a crawl that has just started names its own job.
    crawled = [row for row in listed_pages(result, "page", limit) if row.snippet]
    if crawled and _is_on_site(crawled[0].url, asked):
        return Fetched(crawled, [])
    return fetched_pages(asked, result, limit)


def _is_on_site(address: str, asked: list[str]) -> bool:
    url = parse_url(address)
    sites = tuple(f".{start.domain}" for start in map(parse_url, asked) if start)
    return url is not None and f".{url.domain}".endswith(sites)


def _is_picture(url: WebUrl) -> bool:
    # A wiki's "File:Tide.png" is a page.
    return url.path.lower().endswith(_PICTURES) and ":" not in url.path
