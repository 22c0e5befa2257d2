"""Where each link of a reply came from."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from .._identity import document_id
from .._links import Link, other_readings
from .._urls import normalize_url
from .copies import originals_of, repository_of
from .mentions import mentioned_links

LinkState = Literal["read", "failed", "listed", "mentioned", "given", "unretrieved"]
"""A link has the first of these that holds."""

_RETRIEVED: tuple[LinkState, ...] = ("read", "failed", "listed")


class Retrieval(NamedTuple):
    """What a search or a fetch did with a page."""

    url: str
    state: Literal["read", "failed", "listed"]
    text: str | Callable[[], str] = ""
    """What the agent got of the page, or how to make it. Empty if that is no longer known.

    No passage runs across a form feed.
    """
    earlier: bool = False
    """Whether an earlier turn did it."""
    key: str = ""
    """The page's key, if it is at hand."""
    aliases: tuple[str, ...] = ()
    """The keys of its other addresses, such as a DOI."""


class Mention(NamedTuple):
    """A text in which the model may have seen a link."""

    text: str
    state: Literal["mentioned", "given"]
    earlier: bool = False
    echoes: str = ""
    """The model's own words, which `text` may only be repeating. Their links do not count."""


class Origin(NamedTuple):
    url: str
    """Spelled as it was retrieved, or else normalised."""
    state: LinkState = "unretrieved"
    earlier: bool = False
    retrievals: tuple[Retrieval, ...] = ()


class Retrievals:
    def __init__(self, retrievals: Iterable[Retrieval], key: Callable[[str], str | None]) -> None:
        self._key = key
        self._all = sorted(retrievals, key=lambda one: one.earlier)
        self._by_key: dict[str, list[Retrieval]] = defaultdict(list)
        self._by_alias: dict[str, list[Retrieval]] = defaultdict(list)
        for one in self._all:
            self._by_key[one.key or key(one.url) or ""].append(one)
            # A copy that could not be fetched says nothing of its page.
            originals = originals_of(one.url) if one.state != "failed" else []
            for alias in {*one.aliases, *filter(None, map(key, originals))}:
                self._by_alias[alias].append(one)

    def origin_of(self, reply: str, link: Link) -> Origin | None:
        """Where the end of a bare URL is unclear, a retrieved page settles it."""
        found = self._of(link.url)
        if not found and self._all:
            found = next(filter(None, map(self._of, other_readings(reply, link))), [])
        if not found:
            url = normalize_url(link.url)
            return Origin(url) if url else None
        state = next(state for state in _RETRIEVED if any(one.state == state for one in found))
        return Origin(
            url=min(found, key=lambda one: (one.earlier, one.state == "failed")).url,
            state=state,
            earlier=all(one.earlier for one in found if one.state == state),
            retrievals=tuple(found),
        )

    def mentions(self) -> Iterator[Mention]:
        """A raw file shows that its repository exists, though not what that page says."""
        for one in self._all:
            if one.state != "failed" and (repository := repository_of(one.url)):
                yield Mention(repository, "mentioned", one.earlier)

    def _of(self, url: str) -> list[Retrieval]:
        key = self._key(url)
        if key is None:
            return []
        same = [*self._by_key.get(key, ()), *self._by_alias.get(key, ())]
        if not (wanted := document_id(url)):
            return same
        # A paper's abstract and its PDF are one source to a reader, but one may fail alone.
        related = (one for one in self._all if one.state != "failed" and wanted in one.url.lower())
        return same + [one for one in related if one not in same and document_id(one.url) == wanted]


def mentioned_origins(urls: Iterable[str], mentions: Iterable[Mention]) -> dict[str, Origin]:
    """The first mention of a link decides, and `mentions` is read only as far as needed."""
    sought, origins = set(urls), {}
    for mention in mentions if sought else ():
        found = mentioned_links(sought, [mention.text])
        for url in found - mentioned_links(found, [mention.echoes]):
            origins[url] = Origin(url, mention.state, mention.earlier)
            sought.remove(url)
        if not sought:
            break
    return origins
