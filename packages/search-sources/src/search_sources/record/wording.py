"""How a turn is put into words, for the terminal, a chat and a document alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .shapes import Claim, Conversation, Link, Record, Source, Summary, marks_of

_STATES = {
    "read": "read",
    "listed": "listed by a search",
    "failed": "failed: fetching it gave no page",
    "mentioned": "mentioned in another page or result",
    "given": "given by a message, a memory or the prompt",
    "unretrieved": "unretrieved: nothing that the agent saw had it",
}
_MATCHES = {"close": "Page, close wording", "loose": "Page, loose wording"}


class Remark(NamedTuple):
    """One line under a link. Its `text` comes from the reply or the page, and is untrusted."""

    name: str
    text: str
    needs_attention: bool = False
    url: str = ""
    """Opens the page at the passage."""


class Address(NamedTuple):
    url: str
    state: str = ""
    link: Link | None = None


def heading_of(summary: Summary) -> str:
    return summary["question"] or summary["label"]


def counts_of(counted: Summary | Conversation) -> str:
    pages = "1 page" if counted["total"] == 1 else f"{counted['total']:,} pages"
    return f"{pages}, {counted['cited']:,} cited"


def to_check(counted: Summary | Conversation) -> str:
    """Empty if no link needs attention."""
    count = counted["attention"]
    return f"{count:,} link{'s' * (count > 1)} to check" if count else ""


def describe(source: Source, link: Link | None = None) -> str:
    """Such as "cited, listed, but fetching it failed"."""
    marks = [marks_of(source)]
    if link and link["state"] == "failed":
        marks.append("but fetching it failed")
    elif link and link["state"] == "read" and not source["read"]:
        marks.append("read earlier" if link["earlier"] else "read")
    if post := source.get("post"):
        marks += [f"posted {post['posted_at'][:10]}"] if post["posted_at"] else []
        marks += [flag.replace("_", " ") for flag in post["flags"]]
    return ", ".join(marks)


def remarks_on(link: Link | None) -> Iterator[Remark]:
    """Each sentence that cites the link, beside the page."""
    for claim in link["claims"] if link else ():
        if claim["text"]:
            yield Remark("Reply", claim["text"])
        yield from _page_remarks(claim, is_read=link is not None and link["state"] == "read")


def _page_remarks(claim: Claim, is_read: bool) -> Iterator[Remark]:
    if claim["shown"]:
        yield Remark(_MATCHES.get(claim["match"], "Page"), claim["shown"], url=claim["open"])
    elif claim["match"] == "none":
        yield Remark("Page", "(no passage has similar wording)")
    if claim["missing"]:
        name = "Not found on the page" if is_read else "Not in the search's summary"
        yield Remark(name, "; ".join(claim["missing"]), needs_attention=is_read)


def links_by_url(whole: Record | Conversation) -> dict[str, Link]:
    return {link["url"]: link for link in whole["links"]}


def other_addresses(
    whole: Record | Conversation, failed: Sequence[str] = ()
) -> dict[str, list[Address]]:
    """What is not among the pages, by heading. No list is empty."""
    links = links_by_url(whole)
    named = {*(source["url"] for source in whole["sources"]), *whole["unretrieved"]}
    sections = {
        "Also linked:": [_address(url, links) for url in links if url not in named],
        "Linked in a reply, but not checked:": [_address(u, links) for u in whole["unretrieved"]],
        "Could not be fetched:": [Address(url) for url in failed if url not in links],
    }
    return {heading: addresses for heading, addresses in sections.items() if addresses}


def _address(url: str, links: dict[str, Link]) -> Address:
    if (link := links.get(url)) is None:
        return Address(url)
    when = ", in an earlier turn" if link["earlier"] else ""
    return Address(url, _STATES[link["state"]] + when, link)
