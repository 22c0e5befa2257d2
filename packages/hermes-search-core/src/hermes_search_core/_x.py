"""What a link to X says about the post and its author."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple
from urllib.parse import unquote

from ._urls import WebUrl, parse_url

_HOST = re.compile(r"(?:(?:mobile|m)\.)?(?:x|twitter)\.com")
_PLAIN_POST = re.compile(r"https://x\.com/([A-Za-z0-9_]{1,15})/status/([1-9][0-9]{0,19})")
# An article under a handle has its post's id; under /i it has another.
_POST = re.compile(
    r"(?!/i/article/)(?:/(i/web|[^/]+))?/(?:status(?:es)?|article)/0*([0-9]{1,20})(?:/|$)",
    re.IGNORECASE,
)
_PROFILE = re.compile(r"/([^/]+)(?:/(?:with_replies|media|likes|highlights|articles))?/?", re.I)
_HANDLE = re.compile(r"@?([A-Za-z0-9_]{1,15})")
_SITE_PAGES = frozenset(
    {"i", "home", "search", "explore", "hashtag", "settings", "messages", "notifications"}
    | {"compose", "intent", "share", "login", "logout", "signup", "tos", "privacy", "about"}
    | {"help", "jobs", "download", "account", "communities"}
)

_SNOWFLAKE_EPOCH = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(milliseconds=1_288_834_974_657)
_LAST_SEQUENTIAL_ID = 29_700_859_247


class XLink(NamedTuple):
    """A link to X. The handle is only claimed: X opens a post whatever handle the URL holds."""

    post_id: str | None
    handle: str | None

    @property
    def posted_at(self) -> datetime | None:
        """The time inside the post's id. Ids from before November 2010 hold none."""
        if self.post_id is None or int(self.post_id) <= _LAST_SEQUENTIAL_ID:
            return None
        return _SNOWFLAKE_EPOCH + timedelta(milliseconds=int(self.post_id) >> 22)


def parse_x_url(text: object) -> XLink | None:
    """The post and handle that a URL on x.com or twitter.com names. None for other sites."""
    # Nearly every link from xAI has this form, which is read far faster without a parser.
    if isinstance(text, str) and (plain := _PLAIN_POST.fullmatch(text)):
        return XLink(plain[2], None if plain[1].lower() in _SITE_PAGES else plain[1])
    url = parse_url(text)
    return None if url is None else x_link(url)


def x_link(url: WebUrl) -> XLink | None:
    if url.port is not None or not _HOST.fullmatch(url.domain):
        return None
    is_hashbang = url.path == "/" and url.fragment.startswith("!/")
    path = re.sub("/+", "/", unquote(url.fragment[1:] if is_hashbang else url.path))
    if post := _POST.match(path):
        return XLink(post[2], _handle(post[1] or ""))
    profile = _PROFILE.fullmatch(path)
    return XLink(None, _handle(profile[1]) if profile else None)


def _handle(segment: str) -> str | None:
    handle = _HANDLE.fullmatch(segment)
    return handle[1] if handle and handle[1].lower() not in _SITE_PAGES else None
