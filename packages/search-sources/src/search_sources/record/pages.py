"""A page as a tool reported it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from hermes_search_core import (
    WebUrl,
    page_key,
    parse_url,
    redirect_target,
    strip_credentials,
)

_MAX_QUERIES = 20


@dataclass(slots=True)
class Page:
    url: str
    key: str
    domain: str
    title: str = ""
    snippet: str = ""
    read: bool = False
    tools: tuple[str, ...] = ()
    queries: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    """Keys of its other addresses, such as a paper's DOI or where a redirect led."""
    details: dict[str, Any] = field(default_factory=dict)
    """In the shape of `Details`."""


@dataclass(slots=True)
class Pages:
    """Each page once, in the order in which it was first seen."""

    by_key: dict[str, Page] = field(default_factory=dict)

    def add(self, pages: Iterable[Page]) -> None:
        for page in pages:
            known = self.by_key.get(page.key)
            self.by_key[page.key] = page if known is None else _merged(known, page)


def _merged(known: Page, new: Page) -> Page:
    return replace(
        known,
        title=known.title or new.title,
        snippet=known.snippet or new.snippet,
        read=known.read or new.read,
        tools=tuple(dict.fromkeys(known.tools + new.tools)),
        queries=tuple(dict.fromkeys(known.queries + new.queries))[:_MAX_QUERIES],
        aliases=tuple(dict.fromkeys(known.aliases + new.aliases)),
        details=_merged_details(known.details, new.details),
    )


def _merged_details(known: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    details = new | known
    if "post" in known and "post" in new:
        details["post"] = {name: known["post"][name] or new["post"][name] for name in new["post"]}
    return details


def stored_url(text: str) -> WebUrl | None:
    """Without a search engine's redirect, trackers and credentials. None if it is no address."""
    url = parse_url(text)
    if url is None:
        return None
    url = parse_url(redirect_target(url)) or url
    clean = strip_credentials(url)
    return url if clean == text else parse_url(clean)


def stored_key(url: str) -> str | None:
    """The key that `url` has once it is stored, which is without its credentials."""
    return page_key(stored_url(url))
