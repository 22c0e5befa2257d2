"""Which of a reply's links name a retrieved page."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from .._identity import page_key
from .._links import find_links, other_readings
from .._urls import normalize_url


@dataclass(frozen=True, slots=True)
class CitationMatch:
    """Each page is listed once, in one of the three."""

    cited: tuple[str, ...]
    """Retrieved pages that the reply links, spelled as retrieved, in the reply's order."""
    uncited: tuple[str, ...]
    """The other retrieved pages, in their given order."""
    unretrieved: tuple[str, ...]
    """The reply's other links, normalised, in the reply's order."""


def match_citations(
    reply: str, retrieved: Iterable[str], *, key: Callable[[str], str | None] = page_key
) -> CitationMatch:
    """Hold the links of `reply` against the URLs retrieved. `key` says what is one page."""
    pages: dict[str, str] = {}
    for url in retrieved:
        if page := key(url):
            pages.setdefault(page, url)
    cited: dict[str, str] = {}
    unretrieved: dict[str, str] = {}
    for link in find_links(reply, www=True):
        page = key(link.url)
        if pages and page not in pages:
            readings = map(key, other_readings(reply, link))
            page = next((other for other in readings if other in pages), page)
        if page is None:
            continue
        if page in pages:
            cited[page] = pages[page]
        elif clean := normalize_url(link.url):
            unretrieved.setdefault(page, clean)
    uncited = tuple(url for page, url in pages.items() if page not in cited)
    return CitationMatch(tuple(cited.values()), uncited, tuple(unretrieved.values()))
