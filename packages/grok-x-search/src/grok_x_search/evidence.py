"""Turn a reply into what may be shown: a clean answer, and citations that passed every check."""

import string
from collections import defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from hermes_search_core import MAX_RESULT_CHARS, Citation

from .arguments import Arguments
from .authors import HandleFilter
from .links import Mention, find_mentions
from .pages import Page, Pages
from .posts import describe_posts
from .redaction import Redactor
from .reply import Claim, Reply

_MAX_TITLE_CHARS = 300
_URL_CHARACTERS = string.ascii_letters + string.digits + string.punctuation
_MARKER_DIGITS = 5
_LONGEST_STUMP = 100
# The least that an entry takes, besides its URL.
_INLINE_CHARS = len('{"url":"","title":"","start_index":0,"end_index":0},')
_CITATION_CHARS = len('{"url":"","title":""},')
_DATED_POST_CHARS = len('"post_id":"1000000000000000000","posted_at":"2026-03-04T12:00:00Z",')
_DATED_ID_DIGITS = 19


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
    is_answer_cut: bool
    has_more_sources: bool


def weigh(reply: Reply, arguments: Arguments, redactor: Redactor) -> Evidence:
    """Raises FilterViolationError. Only what could fit in a result is worked on in full."""
    authors, pages = HandleFilter(arguments), Pages(redactor, reply.urls)
    authors.check_reply(reply)
    room = max(MAX_RESULT_CHARS // 2, MAX_RESULT_CHARS - len(reply.answer))
    listed, more_listed = _citable(reply.listed, room, pages, redactor, 0)
    annotated, more_annotated = _citable(reply.annotated, room, pages, redactor, _INLINE_CHARS)
    answer_room = MAX_RESULT_CHARS // 2 if more_annotated else MAX_RESULT_CHARS
    answer, mentions, is_cut = _read_answer(reply.answer, answer_room, redactor)
    links = [(mention, page) for mention in mentions if (page := pages[mention.url])]
    # In prose, a link to a profile only mentions an account.
    authors.check(page.on_x for _, page in links if page.on_x and page.on_x.post_id)

    unbacked = _unbacked(links, reply.urls, pages)
    return Evidence(
        answer=answer,
        citations=describe_posts(((p, claim.title) for claim, p in listed + annotated), arguments),
        inline=_place(annotated, links, is_cut),
        links=mentions,
        unverified=[mention for mention, page in unbacked if page.on_x],
        external=[mention for mention, page in unbacked if not page.on_x],
        is_answer_cut=is_cut,
        has_more_sources=more_listed or more_annotated,
    )


def _read_answer(text: str, room: int, redactor: Redactor) -> tuple[str, list[Mention], bool]:
    """The clean start of the answer, its links, and whether the answer went on."""
    answer, is_cut = redactor.clean_start(text, room)
    mentions = find_mentions(answer)
    if is_cut:
        # The last word may be the stump of a link, and part of a post's id is another post.
        end = max(len(answer.rstrip(_URL_CHARACTERS)), len(answer) - _LONGEST_STUMP)
        answer = answer[: min([end, *(m.start for m in mentions if m.end >= end)])]
        mentions = [mention for mention in mentions if mention.end <= len(answer)]
    return answer, mentions, is_cut


def _citable(
    claims: Iterable[Claim], room: int, pages: Pages, redactor: Redactor, inline_chars: int
) -> tuple[list[tuple[Claim, Page]], bool]:
    """The claims that may be shown, until they fill `room`, and whether any were left."""
    kept: list[tuple[Claim, Page]] = []
    seen = set()
    for claim in claims:
        page = pages[claim.url]
        if page is None or not page.is_citable:
            continue
        if room < 0:
            return kept, True
        if not (claim.title.isdigit() and len(claim.title) < _MARKER_DIGITS):
            title = claim.title and redactor.clean_start(claim.title, _MAX_TITLE_CHARS)[0]
            claim = claim._replace(title=title[:_MAX_TITLE_CHARS])
        kept.append((claim, page))
        room -= inline_chars and inline_chars + len(page.url)
        if page.key not in seen:
            seen.add(page.key)
            is_dated = page.key.isdigit() and len(page.key) >= _DATED_ID_DIGITS
            room -= len(page.url) + _CITATION_CHARS + _DATED_POST_CHARS * is_dated
    return kept, False


def _unbacked(
    links: list[tuple[Mention, Page]], cited: list[str], pages: Pages
) -> list[tuple[Mention, Page]]:
    """The first link to each page that no claim backs, counting claims that will not fit."""
    first: dict[str, tuple[Mention, Page]] = {}
    for link in sorted(links, key=lambda link: link[0].start):
        first.setdefault(link[1].key, link)
    on_x = {key for key, (_, page) in first.items() if page.on_x}
    for url in cited:
        if not on_x:
            break
        if (page := pages[url]) and page.is_citable:
            first.pop(page.key, None)
            on_x.discard(page.key)
    return [(mention._replace(url=page.url), page) for mention, page in first.values()]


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
