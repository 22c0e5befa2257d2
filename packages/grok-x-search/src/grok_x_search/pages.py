"""What a URL in a reply points to, and whether it may stand as a citation."""

from typing import NamedTuple

from hermes_search_core import CitationPolicy, XLink, normalize_url, page_key, parse_x_url

from .redaction import Redactor

_POLICY = CitationPolicy(allowed_hosts=("x.com", "twitter.com"))
_MAX_URL_CHARS = 2048
_MOST_SHOWN = 400


class Page(NamedTuple):
    url: str
    """Normalised, so that every reader sees the host that was judged."""
    key: str
    """Shared by all spellings of one post or page."""
    on_x: XLink | None
    is_citable: bool


class Pages(dict[str, Page | None]):
    """Maps a URL as written to its page, or to None. Each URL of a reply is judged once."""

    def __init__(self, redactor: Redactor, expected: list[str]) -> None:
        self._redactor = redactor
        # One search of many URLs is far faster than a search of each.
        first = expected[:_MOST_SHOWN]
        self._without_secret = set() if redactor.finds("\n".join(first)) else set(first)

    def __missing__(self, written: str) -> Page | None:
        page = self[written] = self._judge(written)
        return page

    def _judge(self, written: str) -> Page | None:
        on_x = parse_x_url(written)
        if on_x and on_x.post_id and written == _plain_url(on_x):
            # Nearly every URL from xAI is in this form, which needs no cleaning.
            is_clean = written in self._without_secret or not self._redactor.finds(written)
            return Page(written, on_x.post_id, on_x, is_clean)
        url = normalize_url(written)
        if url is None:
            return None
        # Normalising can both join the pieces of a secret and respell a whole one.
        has_secret = any(map(self._redactor.finds, {written, url}))
        # The parser would join a broken line, or take in the words after a space.
        is_one_url = len(url) <= _MAX_URL_CHARS and len(written.split()) == 1
        is_citable = is_one_url and not has_secret and _POLICY.allows(written)
        key = on_x.post_id if on_x and on_x.post_id else page_key(url) or url
        return Page(url, key, on_x, is_citable)


def _plain_url(post: XLink) -> str:
    return f"https://x.com/{post.handle or 'i'}/status/{post.post_id}"
