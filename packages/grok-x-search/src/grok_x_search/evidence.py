"""Turn a reply into what may be shown: a clean answer, and citations that passed every check."""

from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

from hermes_search_core import MAX_RESULT_CHARS, Citation, XLink

from .arguments import Arguments
from .authors import enforce_handle_filter
from .links import Mention, find_mentions, find_post_addresses
from .pages import Page, Pages
from .posts import describe_posts
from .redaction import Redactor
from .reply import Claim, Reply

_MAX_TITLE_CHARS = 300
# More than a result has room for, so the rest need no work beyond the author check.
_MAX_CITATIONS = 2000


class Evidence(NamedTuple):
    answer: str
    citations: list[dict[str, object]]
    inline: list[Citation]
    links: list[Mention]
    """Every link in the answer."""
    unverified: list[Mention]
    """The first link to each page on X that no citation backs, in order."""
    external: list[Mention]
    """The first link to each page on another host."""
    is_partial: bool


def weigh(reply: Reply, arguments: Arguments, redactor: Redactor) -> Evidence:
    """Raises FilterViolationError."""
    pages = Pages(redactor)
    answer, is_cut = redactor.clean_start(reply.answer, MAX_RESULT_CHARS)
    mentions = find_mentions(answer)
    if is_cut:
        # The last link may have lost its end, and part of a post's id is another post.
        answer = answer[: min((m.start for m in mentions if m.end == len(answer)), default=None)]
        mentions = [mention for mention in mentions if mention.end <= len(answer)]
    links = [(mention, page) for mention in mentions if (page := pages[mention.url])]
    listed = _citable(reply.listed, pages, redactor)
    annotated = _citable(reply.annotated, pages, redactor)
    enforce_handle_filter(arguments, _authorship(reply, links, is_cut, pages))

    backed = {page.key for _, page in listed + annotated}
    unbacked: dict[str, tuple[Mention, Page]] = {}
    for mention, page in sorted(links, key=lambda link: link[0].start):
        if page.key not in backed:
            unbacked.setdefault(page.key, (mention._replace(url=page.url), page))
    return Evidence(
        answer=answer,
        citations=describe_posts(((p, claim.title) for claim, p in listed + annotated), arguments),
        inline=_place(annotated, links, is_cut),
        links=mentions,
        unverified=[mention for mention, page in unbacked.values() if page.on_x],
        external=[mention for mention, page in unbacked.values() if not page.on_x],
        is_partial=is_cut or _MAX_CITATIONS in (len(listed), len(annotated)),
    )


def _authorship(
    reply: Reply, links: list[tuple[Mention, Page]], is_cut: bool, pages: Pages
) -> Iterator[XLink | None]:
    """Whatever the answer rests on, even if it is dropped or cut from the result."""
    yield from (pages.on_x(claim.url) for claim in reply.listed + reply.annotated)
    # In prose, a link to a profile only mentions an account.
    yield from (page.on_x for _, page in links if page.on_x and page.on_x.post_id)
    if is_cut:
        cited = {claim.url for claim in reply.annotated}
        written = {mention.url for mention in find_post_addresses(reply.answer)}
        yield from map(pages.on_x, written - cited)


def _citable(claims: list[Claim], pages: Pages, redactor: Redactor) -> list[tuple[Claim, Page]]:
    kept: list[tuple[Claim, Page]] = []
    for claim in claims:
        page = pages[claim.url]
        if page is None or not page.is_citable:
            continue
        title = claim.title and redactor.clean_start(claim.title, _MAX_TITLE_CHARS)[0]
        kept.append((Claim(page.url, title[:_MAX_TITLE_CHARS], claim.start), page))
        if len(kept) == _MAX_CITATIONS:
            break
    return kept


def _place(
    annotated: list[tuple[Claim, Page]], links: list[tuple[Mention, Page]], is_cut: bool
) -> list[Citation]:
    """Give each annotation the span of a link to its page, or no span.

    Upstream's offsets are only a hint: they may count bytes or UTF-16 units, and redaction
    moves the text. Where one misses, the page's next unclaimed link stands in.
    """
    hints = {(page.key, claim.start) for claim, page in annotated}
    exact: dict[tuple[str, int | None], Mention] = {}
    spare: defaultdict[str, deque[Mention]] = defaultdict(deque)
    for mention, page in links:
        if (page.key, mention.start) in hints:
            exact.setdefault((page.key, mention.start), mention)
        else:
            spare[page.key].append(mention)
    placed = []
    for claim, page in annotated:
        link = exact.get((page.key, claim.start))
        if link is None and claim.start is not None and spare[page.key]:
            link = spare[page.key].popleft()
        if link:
            placed.append(Citation(page.url, claim.title, link.start, link.end))
        elif claim.start is None or not is_cut:  # else its marker went with the cut
            placed.append(Citation(page.url, claim.title))
    return placed
