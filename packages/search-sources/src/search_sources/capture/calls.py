"""Turn one tool call into pages."""

import logging

from hermes_search_core import REDACTED, WebUrl, page_key, parse_url, unwrap_tool_result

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
from .fetching import fetched_pages
from .limits import ReadLimit
from .listing import listed_pages
from .payload import MAX_DEPTH, MAX_RESULT_CHARS, Found, TooDeepError
from .prose import Prose
from .request import (
    Arguments,
    addresses_asked,
    as_mapping,
    inner_calls,
    queries_asked,
    secrets_sent,
)
from .tools import Tool, recorded_tool

log = logging.getLogger("search_sources")

_MAX_PAGES = 10_000
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".bmp")


def pages_of_call(name: str, args: object, result: object, settings: Settings) -> list[Page] | None:
    """The pages of a call that Hermes reported as successful. None if its tool does not count."""
    arguments = as_mapping(args)
    if name == "tool_call":
        return _pages_of_batch(arguments, result, settings)
    operation = arguments.get("operation") if name.endswith("markdown_new") else None
    tool = recorded_tool(name, settings, operation if isinstance(operation, str) else "")
    if tool is None:
        return None
    known = secrets_sent(arguments)
    queries = queries_asked(arguments, known)
    # A search's address is a filter or an example, but "fetch_news(url)" is still a fetch.
    is_search = tool.searches and (queries or tool.needs == "nothing")
    asked = [] if is_search else addresses_asked(arguments)
    needs = "address" if operation == "file_convert" else tool.needs
    if not asked and (needs == "address" or (needs != "nothing" and not queries)):
        return None
    limit = ReadLimit()
    try:
        found = _found(name, tool, asked, result, limit)
    except TooDeepError:
        log.warning("A result of %s is more than %d levels deep, and was skipped.", name, MAX_DEPTH)
        return []
    if len(found) > _MAX_PAGES:
        log.warning("A result of %s was cut to its first %d pages.", name, _MAX_PAGES)
    elif limit.is_exceeded:
        log.warning("A result of %s has too many lines, values or links, and was cut.", name)
    # "fetch_top_stories" reads no page, while "read_article" reads one.
    read = bool(asked) or (tool.reads and (tool.crawls or len({row.url for row in found}) == 1))
    tools = (plain(name, MAX_QUERY),)
    pages = []
    for row in found[:_MAX_PAGES]:
        url = stored_url(row.url)
        if url is None or (url.is_private and not tool.is_included):
            continue
        if (asked or not _is_picture(url)) and (key := page_key(url)):
            title, snippet = _title_and_snippet(row, url, known)
            aliases = (alias,) if row.alias and (alias := stored_key(row.alias)) else ()
            pages.append(
                Page(
                    url=str(url),
                    key=key,
                    domain=url.domain,
                    title=title,
                    snippet=snippet,
                    read=read,
                    tools=tools,
                    queries=() if asked else queries,
                    aliases=aliases,
                )
            )
    return pages


def _title_and_snippet(row: Found, stored: WebUrl, known: set[str]) -> tuple[str, str]:
    """A secret that one of a page's fields names may stand bare in another."""
    if str(stored) != row.url:
        known = known | secrets_in([row.url])
    title, snippet = clean_title(row.title, known), clean_snippet(row.snippet, known)
    if REDACTED not in title + snippet:
        return title, snippet
    known = known | secrets_in([row.title[: MAX_TITLE * 2], row.snippet[: MAX_SNIPPET * 2]])
    return clean_title(row.title, known), clean_snippet(row.snippet, known)


def _pages_of_batch(arguments: Arguments, result: object, settings: Settings) -> list[Page]:
    """Its parts may also arrive alone, under the same names, and then merge with these."""
    pages = []
    for call, answer in inner_calls(arguments, result):
        name = call.get("name")
        if isinstance(name, str) and name != "tool_call":
            pages += pages_of_call(name, call.get("arguments"), answer, settings) or []
    return pages


def _found(
    name: str, tool: Tool, asked: list[str], result: object, limit: ReadLimit
) -> list[Found]:
    if isinstance(result, str):
        if len(result) > MAX_RESULT_CHARS:
            log.warning("A result of %s is over 10 MB, and was not read.", name)
            return [Found(asked[0])] if len(asked) == 1 else []
        result = unwrap_tool_result(result)
    if not asked:
        prose: Prose = "answer" if tool.answers else "page" if tool.reads else "hits"
        return listed_pages(result, prose, limit)
    if tool.crawls:
        # Only rows with text were read: a crawl that has just started names its own job.
        crawled = [row for row in listed_pages(result, "page", limit) if row.snippet]
        if crawled and _is_on_site(crawled[0].url, asked):
            return crawled
    return fetched_pages(asked, result, limit)


def _is_on_site(address: str, asked: list[str]) -> bool:
    url = parse_url(address)
    sites = tuple(f".{start.domain}" for start in map(parse_url, asked) if start)
    return url is not None and f".{url.domain}".endswith(sites)


def _is_picture(url: WebUrl) -> bool:
    # A wiki's "File:Tide.png" is a page.
    return url.path.lower().endswith(_PICTURES) and ":" not in url.path
