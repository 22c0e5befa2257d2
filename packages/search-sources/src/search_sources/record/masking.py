"""Take the secrets out of a whole record. Core knows what one looks like."""

from collections.abc import Collection, Iterable

from hermes_search_core import mask_secrets, normalize_url, parse_url, strip_credentials

from .links import link_of, stored_claims
from .shapes import Link, Record, Source
from .text import secrets_in, strings_in


def masked(record: Record, known: Collection[str] = ()) -> Record:
    """A secret that is recognised in one field also goes where it stands bare in those near it."""
    queries = {query for source in record["sources"] for query in source["queries"]}
    known = {*known, *secrets_in([record["label"], record["question"], *queries, *_others(record)])}
    clean = record.copy()
    clean["sources"] = [_masked_source(source, known) for source in record["sources"]]
    clean["unretrieved"] = [_masked_address(url, known) for url in record["unretrieved"]]
    clean["failed"] = [_masked_address(url, known) for url in record["failed"]]
    clean["question"] = mask_secrets(record["question"], known)
    # A link keeps the very address of its page.
    pairs = zip(record["sources"], clean["sources"], strict=True)
    addresses = {before["url"]: after["url"] for before, after in pairs}
    clean["links"] = [
        _masked_link(one, addresses.get(one["url"]), known) for one in record["links"]
    ]
    # The label is the first page's query or title.
    beside = [text for source in record["sources"][:1] for text in _texts(source)]
    clean["label"] = mask_secrets(record["label"], known | secrets_in(beside))
    return clean


def holds_secret(texts: Iterable[str], addresses: Iterable[str]) -> bool:
    return any(map(_grants_access, addresses)) or bool(secrets_in(texts))


def record_holds_secret(record: Record) -> bool:
    sources = record["sources"]
    texts = {text for one in sources for text in (one["title"], one["snippet"], *one["queries"])}
    texts |= {text for link in record["links"] for text in _link_texts(link)}
    addresses = [*(one["url"] for one in sources), *_others(record)]
    return holds_secret({record["label"], record["question"], *texts}, addresses)


def _others(record: Record) -> list[str]:
    return [*record["unretrieved"], *record["failed"], *(link["url"] for link in record["links"])]


def _link_texts(link: Link) -> list[str]:
    return [link["title"], *strings_in(stored_claims(link))]


def _masked_link(link: Link, url: str | None, known: set[str]) -> Link:
    known = known | secrets_in(_link_texts(link))
    claims = [
        {
            "text": mask_secrets(claim["text"], known),
            "passage": mask_secrets(claim["passage"], known),
            "match": claim["match"],
            "missing": [mask_secrets(item, known) for item in claim["missing"]],
        }
        for claim in link["claims"]
    ]
    return link_of(
        url=url or _masked_address(link["url"], known),
        state=link["state"],
        earlier=link["earlier"],
        title=mask_secrets(link["title"], known),
        claims=claims,
    )


def _grants_access(url: str) -> bool:
    clean = strip_credentials(url)
    if clean == url or (parsed := parse_url(url)) is None:
        return False
    return parsed.has_userinfo or clean != normalize_url(parsed)


def _masked_source(source: Source, known: set[str]) -> Source:
    known = known | secrets_in(_texts(source))
    clean = source.copy()
    clean["url"] = _masked_address(source["url"], known)
    clean["title"] = mask_secrets(source["title"], known)
    clean["snippet"] = mask_secrets(source["snippet"], known)
    clean["queries"] = [mask_secrets(query, known) for query in source["queries"]]
    if "authors" in source:
        clean["authors"] = [mask_secrets(author, known) for author in source["authors"]]
    return clean


def _masked_address(url: str, known: set[str]) -> str:
    url = strip_credentials(url) or url
    if not known:
        return url
    # The host stays, or it would be no address.
    *site, rest = url.split("/", 3)
    return strip_credentials("/".join([*site, mask_secrets(rest, known)])) or url


def _texts(source: Source) -> tuple[str, ...]:
    return source["url"], source["title"], source["snippet"]
