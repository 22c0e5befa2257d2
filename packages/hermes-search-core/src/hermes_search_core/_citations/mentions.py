"""Find a link in texts that may spell it in any way. In doubt, it is there."""

import html
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from urllib.parse import unquote

from .._identity import SHORT_HOSTS, document_id
from .._redirects import redirect_target
from .._text import UNSPACED
from .._urls import WebUrl, parse_url
from .._x import parse_x_url

_CODE_POINT = re.compile(r"(?:\\{1,8}+u[0-9a-fA-F]{4})+")
_ENTITY = re.compile(r"&(?:amp|quot|#[0-9]{2}|#x[0-9a-f]{2});", re.I)
_COLOUR = re.compile(r"(?:\x1b|\\{1,8}u001b)\[[0-9;]*[mK]")
_UNSPACED_END = re.compile(f"[{UNSPACED}]{{2,40}}$")
_IN_HOST = re.compile(r"[a-z0-9][.-]?\Z")
_GIT_REMOTE = re.compile(r"git@([\w.-]{1,253}):")
# Parts of an address that leave the page the same: a mobile host's mark, and a default port.
_NEEDLESS = re.compile(r"(?<=[/.])m\.(?=[a-z0-9-]+\.[a-z])|:(?:443|80)(?=/)")
# What may follow an address without making it another one.
_END = re.compile(r"(?:\.git)?/?(?![a-z0-9/%-]|[._~+=]{1,8}[a-z0-9]|_\()")
_RELATIVE_START = " \t\n\"'(=<"
_RELATIVE_LINK = re.compile(r"""(?:\]\(|href=["'])(?:\.\.?/)*+((?:[^\s/"'()]++/)*+)\Z""")
# Reading more would take seconds, so such a text vouches for every site that it names.
_MAX_SLOW_PARTS = 200_000
_SLOW_PARTS = ("%", "&", "\\u", "\x1b", "git@", "://")


def mentioned_links(links: Iterable[str], texts: Iterable[str]) -> set[str]:
    """Those of `links` that some text mentions. `texts` is read only as far as needed."""
    sought = {link: spellings for link in links if (spellings := _spellings(link))}
    found = set()
    for text in texts if sought else ():
        lowered = text.lower()
        if likely := [link for link, spellings in sought.items() if spellings.may_be_in(lowered)]:
            is_readable = sum(map(text.count, _SLOW_PARTS)) < _MAX_SLOW_PARTS
            decoded = _decoded(text) if is_readable else None
            for link in likely:
                if decoded is None or sought[link].is_in(decoded):
                    found.add(link)
                    del sought[link]
            if not sought:
                break
    return found


@lru_cache(maxsize=1_024)
def _spellings(link: str) -> "_Spellings | None":
    url = parse_url(redirect_target(link) or link)
    return _Spellings(url) if url else None


class _Spellings:
    """The ways in which a text may spell one link."""

    def __init__(self, url: WebUrl) -> None:
        port = "" if url.port is None else f":{url.port}"
        domain = _NEEDLESS.sub("", f"/{url.domain}")[1:]
        sites = {domain, *(host for pair in SHORT_HOSTS.items() if domain in pair for host in pair)}
        with suppress(UnicodeError):
            sites.add(domain.encode().decode("idna"))
        if parse_x_url(str(url)):
            sites |= {"x.com", "twitter.com"}
        self.sites = [site + port for site in sites]
        self.path = _decoded(url.path).rstrip("/")
        self.parameters = [
            _decoded(part).replace("+", " ") for part in url.query.split("&") if part
        ]
        # Chinese prose runs on from an address without a space, so the reply's may be too long.
        run = _UNSPACED_END.search(self.path)
        cuts = range(run.start() + 1, run.end()) if run and not url.query else ()
        self.shorter_paths = [self.path[:cut] for cut in cuts]
        self.identifier = document_id(url)
        # Short enough to show through any escaping.
        self.clues = [".".join(site.split(".")[-2:]) for site in sites]
        if len(sites) > 1:
            self.clues.append("\\u")
        if self.identifier:
            self.clues.append(self.identifier.partition("/")[0])

    def may_be_in(self, lowered: str) -> bool:
        return any(clue in lowered for clue in self.clues)

    def is_in(self, text: str) -> bool:
        if self.identifier and any(
            not text[end : end + 1].isdigit() for _, end in _spans(text, self.identifier)
        ):
            return True
        for site in self.sites:
            if any(self._ends_at(text, end) for end in _ends(text, site + self.path)):
                return True
            for path in self.shorter_paths:
                if any(not text[end : end + 1].isalnum() for end in _ends(text, site + path)):
                    return True
        return any(site in text for site in self.sites) and self._is_relative_in(text)

    def _is_relative_in(self, text: str) -> bool:
        """A page links to its own site by path alone, or by the end of one."""
        if not self.path:
            return False
        for start, end in _spans(text, self.path):
            if text[start - 1] in _RELATIVE_START and self._ends_at(text, end):
                return True
        for start, end in _spans(text, self.path.rpartition("/")[2]):
            before = text[max(0, start - len(self.path) - 8) : start]
            written = _RELATIVE_LINK.search(before)
            is_tail = written and self.path.endswith(f"/{written[1]}{text[start:end]}")
            if is_tail and self._ends_at(text, end):
                return True
        return False

    def _ends_at(self, text: str, end: int) -> bool:
        # Any page of a site vouches for its home page.
        is_home = not (self.path or self.parameters) and text.startswith("/", end)
        if not (is_home or _END.match(text, end)):
            return False
        rest = text[end : end + 2_000].partition("\n")[0].replace("+", " ")
        return all(
            any(rest[start - 1] in "?&" and _END.match(rest, end) for start, end in _spans(rest, p))
            for p in self.parameters
        )


def _ends(text: str, address: str) -> Iterator[int]:
    """Where `address` ends, each time that it is not the tail of another host's."""
    for start, end in _spans(text, address):
        before = text[max(0, start - 5) : start].removesuffix("www.")
        if not _IN_HOST.search(before):
            yield end


def _spans(text: str, needle: str) -> Iterator[tuple[int, int]]:
    start = text.find(needle)
    while start >= 0:
        yield start, start + len(needle)
        start = text.find(needle, start + 1)


def _decoded(text: str) -> str:
    """In lower case, and without the escapes of JSON, HTML, URLs and terminals."""
    if "\x1b" in text or "u001b" in text:
        text = _COLOUR.sub("", text)
    if "\\u" in text:
        text = _CODE_POINT.sub(_characters, text)
    if "\\" in text:
        text = text.replace("\\n", "\n").replace("\\r", "\n").replace("\\t", "\n").replace("\\", "")
    if "&" in text:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    if "git@" in text:
        text = _GIT_REMOTE.sub(r" \1/", text)
    text = unquote(text).lower()
    is_plain = not any(part in text for part in ("/m.", ".m.", ":443", ":80/"))
    return text if is_plain else _NEEDLESS.sub("", text)


def _characters(escapes: re.Match[str]) -> str:
    units = bytes.fromhex(escapes[0].replace("\\", "").replace("u", ""))
    return units.decode("utf-16-be", "replace")
