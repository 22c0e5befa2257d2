"""Judge citations: which may be shown, and which of a reply's links were retrieved."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace

from ._identity import page_key
from ._links import find_links, other_readings
from ._urls import normalize_url, parse_url


@dataclass(frozen=True, slots=True)
class Citation:
    """A cited page, with the span of the answer that cites it where that is known."""

    url: str
    title: str = ""
    start_index: int | None = None
    end_index: int | None = None


@dataclass(frozen=True, slots=True)
class CitationPolicy:
    """Which URLs count as citations. One with a user name or password never does."""

    allowed_hosts: Collection[str] | None = None
    """Each with or without `www.`, on the default port; no other subdomain. None for any."""
    https_only: bool = True

    def __post_init__(self) -> None:
        if self.allowed_hosts is None:
            return
        if isinstance(self.allowed_hosts, str):
            raise TypeError("allowed_hosts takes a collection of hosts, not one string")
        hosts: set[str] = set()
        for host in self.allowed_hosts:
            url = parse_url(f"https://{host}")
            if url is None or url.port is not None or url.path != "/":
                raise ValueError(f"allowed_hosts: {host!r} is not a host name")
            hosts |= {url.domain, f"www.{url.domain}"}
        object.__setattr__(self, "allowed_hosts", frozenset(hosts))

    def allows(self, url: object) -> bool:
        parsed = parse_url(url)
        if parsed is None or parsed.has_userinfo:
            return False
        if self.https_only and parsed.scheme != "https":
            return False
        return self.allowed_hosts is None or (
            parsed.port is None and parsed.host in self.allowed_hosts
        )

    def filter(self, citations: Iterable[Citation]) -> list[Citation]:
        """The allowed citations, normalised so that every reader sees the host that we judged."""
        return [
            citation if url == citation.url else replace(citation, url=url)
            for citation in citations
            if self.allows(citation.url) and (url := normalize_url(citation.url))
        ]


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
    for link in find_links(reply):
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
