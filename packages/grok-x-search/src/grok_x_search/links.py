"""Find the links in an answer: numbered markers, ordinary links, and posts named in passing."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hermes_search_core import find_links

_MARKER = re.compile(r"\[\[[0-9]{1,6}\]\]\((https?://[^\s()]++)\)")
# A reader can follow these too, though Markdown makes no link of them: a post's address in
# code, in a link's label, after "!", or without its scheme.
_POST_ADDRESS = re.compile(
    r"(?:(?<![/=])https?://|(?<![a-z0-9/@=-])(?<![a-z0-9]\.))"
    r"((?:(?:www|mobile|m)\.)?(?:x|twitter)\.com/(?:i/web|@?(?:\\?\w){1,15})/status(?:es)?/[0-9]++)",
    re.IGNORECASE | re.ASCII,
)
_STATUS = re.compile(r"/(?i:status(?:es)?)/[0-9]")
_AUTHOR = re.compile(r"/@?(\w{1,15}+)/(?i:status)", re.ASCII)
_PLAIN_POST = re.compile(r"\nhttps://x\.com/(\w{1,15})/status/[0-9]++(?=\n)", re.ASCII)
_LONGEST_LEAD = len("https://mobile.twitter.com/@") + 30
_LONGEST_TAIL = len("/statuses/") + 40


class Mention(NamedTuple):
    """`answer[start:end]` is the whole link, with any Markdown around the URL."""

    url: str
    start: int
    end: int


def find_mentions(answer: str) -> list[Mention]:
    """Markers first, then ordinary links, then other addresses of posts. The last may overlap."""
    markers = [Mention(found[1], *found.span()) for found in _MARKER.finditer(answer)]
    if answer.count("/") == sum(marker.url.count("/") for marker in markers):
        return markers  # no other link is without a slash
    # Markers are read apart, which is far faster, and finds them inside code too.
    pieces, position = [], 0
    for marker in markers:
        pieces += [answer[position : marker.start], "<" * (marker.end - marker.start)]
        position = marker.end
    rest = "".join(pieces) + answer[position:]
    links = [Mention(link.url, link.start, link.end) for link in find_links(rest)]
    return [*markers, *links, *find_post_addresses(rest)]


def plain_authors(urls: list[str]) -> set[str] | None:
    """The handles in all these URLs, at one go. None unless each is in the form that xAI uses."""
    lines = "\n".join(["", *urls, ""])
    handles = _PLAIN_POST.findall(lines)
    return set(handles) - {"i"} if len(handles) == lines.count("\n") - 1 == len(urls) else None


def possible_authors(text: str) -> list[str]:
    """Every handle that `find_post_addresses` would find, and perhaps more, but far faster."""
    return _AUTHOR.findall(text.replace("\\", ""))


def find_post_addresses(text: str) -> Iterator[Mention]:
    # Seeking "/status" first is many times faster than trying the address at every position.
    position = 0
    for status in _STATUS.finditer(text):
        start = max(position, status.start() - _LONGEST_LEAD)
        found = _POST_ADDRESS.search(text, start, status.start() + _LONGEST_TAIL)
        if found and found.start() < status.start():
            position = found.end()
            yield Mention("https://" + found[1].replace("\\", ""), *found.span())
