"""Account for every link of a reply: where it came from, and what its page says."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

from .._citations.sentences import cited_sentences
from .._citations.states import (
    LinkState,
    Mention,
    Origin,
    Retrieval,
    Retrievals,
    mentioned_origins,
)
from .._identity import page_key
from .._urls import parse_url
from .claims import Claim, Sentence
from .page import PageText

MAX_LINKS = 1_000
MAX_SENTENCES = 200


class CheckedLink(NamedTuple):
    url: str
    """Spelled as it was retrieved, or else normalised."""
    state: LinkState
    earlier: bool
    """Whether only an earlier turn earned that state."""
    claims: tuple[Claim, ...]
    was_listed: bool
    """Whether a search returned it, whatever came of it later."""


def check_links(
    reply: str,
    retrievals: Iterable[Retrieval] = (),
    mentions: Iterable[Mention] = (),
    *,
    key: Callable[[str], str | None] = page_key,
    known: Collection[str] = (),
) -> list[CheckedLink]:
    """Each page that `reply` links, once, in its order.

    `key` says what is one page. Claims are masked of secrets, and of the `known` ones.
    """
    retrieved = Retrievals(retrievals, key)
    origins: dict[str | None, Origin] = {}
    citing: dict[str, dict[str | None, None]] = defaultdict(dict)
    for sentence in cited_sentences(reply):
        for link in sentence.links:
            if len(origins) < MAX_LINKS and (origin := retrieved.origin_of(reply, link)):
                page = key(origin.url)
                origins.setdefault(page, origin)
                citing[sentence.text][page] = None
    citing.pop("", None)
    claims = _claims(islice(citing.items(), MAX_SENTENCES), origins, known)
    others = (origin.url for origin in origins.values() if not origin.retrievals)
    mentioned = mentioned_origins(others, chain(retrieved.mentions(), mentions))
    return [_checked(mentioned.get(one.url, one), claims[page]) for page, one in origins.items()]


def _claims(
    citing: Iterable[tuple[str, Collection[str | None]]],
    origins: dict[str | None, Origin],
    known: Collection[str],
) -> dict[str | None, list[Claim]]:
    text_of = cache(lambda page: _retrieved_text(origins[page]))
    claims: dict[str | None, list[Claim]] = defaultdict(list)
    for text, pages in citing:
        sentence = Sentence(text, known)
        texts = {page: found for page in pages if (found := text_of(page))}
        read = {page for page in pages if origins[page].state == "read"}
        # Nothing can be called missing while a page that was read is no longer at hand.
        is_lost = not read <= texts.keys()
        absent = sentence.missing_from(list(texts.values())) if texts and not is_lost else ()
        names = (_digits_of_site(origins[page].url) for page in pages) if absent else ()
        in_names = set(chain(*names))
        missing = tuple(detail for detail in absent if detail not in in_names)
        has_listed = any(origins[page].state == "listed" for page in pages)
        for page in pages:
            # No page that was read is blamed for what a listed one may hold.
            lacks = () if has_listed and page in read else missing
            claim = sentence.claim(texts[page], page in read, lacks) if page in texts else None
            claims[page].append(claim or Claim(sentence.text))
    return claims


def _digits_of_site(address: str) -> list[str]:
    """The 24 of "France 24" is no figure beside a link to france24.com."""
    url = parse_url(address)
    return re.findall("[0-9]+", url.domain) if url else []


def _retrieved_text(origin: Origin) -> PageText | None:
    read, others = (
        [_text(one) for one in origin.retrievals if (one.state == "read") is was_read]
        for was_read in (True, False)
    )
    if read and not any(read):
        return None
    texts = dict.fromkeys(filter(str.strip, read + others))
    return PageText("\n\f\n".join(texts)) if texts else None


def _text(retrieval: Retrieval) -> str:
    return retrieval.text if isinstance(retrieval.text, str) else retrieval.text()


def _checked(origin: Origin, claims: list[Claim]) -> CheckedLink:
    return CheckedLink(
        url=origin.url,
        state=origin.state,
        earlier=origin.earlier,
        claims=tuple(claims),
        was_listed=any(one.state == "listed" for one in origin.retrievals),
    )
