"""Make a record's links. What follows from their stored fields is worked out here, once."""

from collections.abc import Iterable, Mapping
from typing import Any

from hermes_search_core import passage_url, plain_passage

from .shapes import Claim, Link, LinkState

_STORED_OF_CLAIM = ("text", "passage", "match", "missing")


def link_of(
    url: str, state: LinkState, earlier: bool, title: str, claims: Iterable[Mapping[str, Any]]
) -> Link:
    whole = [_claim(url, claim) for claim in claims]
    # A search's summary is too little of a page to say what the page lacks.
    lacks = state == "read" and any(claim["missing"] for claim in whole)
    return Link(
        url=url,
        state=state,
        earlier=bool(earlier),
        title=title,
        attention=lacks or state in ("failed", "unretrieved"),
        claims=whole,
    )


def stored_claims(link: Link) -> list[dict[str, object]]:
    claims = link["claims"]
    return [{k: v for k, v in claim.items() if k in _STORED_OF_CLAIM} for claim in claims]


def attention_of(links: Iterable[Link]) -> int:
    return sum(link["attention"] for link in links)


def _claim(url: str, stored: Mapping[str, Any]) -> Claim:
    passage = stored["passage"]
    return Claim(
        text=stored["text"],
        passage=passage,
        match=stored["match"],
        missing=list(stored["missing"]),
        shown=" ".join(plain_passage(passage).split()),
        open=passage_url(url, passage),
    )
