"""Decide whether a reply's link came from somewhere. In doubt, it did."""

import html
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from urllib.parse import unquote

from hermes_search_core import WebUrl, page_key, parse_url, parse_x_url

from .pages import is_private

_CODE_POINT = re.compile(r"(?:\\{1,8}+u[0-9a-fA-F]{4})+")
_ENTITY = re.compile(r"&(?:amp|quot|#[0-9]{2}|#x[0-9a-f]{2});", re.I)
_COLOUR = re.compile(r"(?:\x1b|\\{1,8}u001b)\[[0-9;]*[mK]")
_UNSPACED_END = re.compile(r"[^\x00-\u0dff]{2,40}$")
_IN_HOST = re.compile(r"[a-z0-9][.-]?\Z")
_GIT_REMOTE = re.compile(r"git@([\w.-]{1,253}):")
_ARXIV_ID = re.compile(r"[0-9]{4}\.[0-9]{4,5}")
_VIDEO = re.compile(r"(?:youtu\.be/|(?:m\.)?youtube\.com/watch\?v=)([\w-]{11})")
# Parts of an address that leave the page the same: a mobile host's mark, and a default port.
_NEEDLESS = re.compile(r"(?<=[/.])m\.(?=[a-z0-9-]+\.[a-z])|:(?:443|80)(?=/)")
# What may follow an address without making it another one.
_END = re.compile(r"(?:\.git)?/?(?![a-z0-9/%-]|[._~+=]{1,8}[a-z0-9]|_\()")
_RELATIVE_START = " \t\n\"'(=<"
_RELATIVE_LINK = re.compile(r"""(?:\]\(|href=["'])(?:\.\.?/)*+((?:[^\s/"'()]++/)*+)\Z""")
_SUMMARIES = ("[CONTEXT COMPACTION", "[CONTEXT SUMMARY")
_MAX_DEPTH = 8
# Reading more would take seconds, so such a text vouches for every site that it names.
_MAX_SLOW_PARTS = 200_000
_SLOW_PARTS = ("%", "&", "\\u", "\x1b", "git@", "://")


def unaccounted(links: Sequence[str], texts: Iterable[str]) -> list[str]:
    """The links that no text mentions. `texts` is read only as far as needed."""
    # An address on this machine or its network is something to open, not a source.
    missing = {
        link: _Wanted(url) for link in links if (url := parse_url(link)) and not is_private(url)
    }
    for text in texts if missing else ():
        lowered = text.lower()
        if likely := [link for link, wanted in missing.items() if wanted.may_be_in(lowered)]:
            is_readable = sum(map(text.count, _SLOW_PARTS)) < _MAX_SLOW_PARTS
            decoded = _decoded(text) if is_readable else None
            for link in likely:
                if decoded is None or missing[link].is_in(decoded):
                    del missing[link]
            if not missing:
                break
    return list(missing)


def given_texts(history: object) -> Iterator[str]:
    """What the model was given in earlier messages, as opposed to what it wrote itself."""
    for message in reversed(history) if isinstance(history, list) else ():
        if isinstance(message, Mapping):
            for text in strings_in([message.get("content"), message.get("api_content")]):
                if message.get("role") != "assistant" or any(mark in text for mark in _SUMMARIES):
                    yield text


def prompt_texts(request: object) -> Iterator[str]:
    """What a request gives the model, in any provider's format: notes and context files too."""
    if isinstance(request, Mapping):
        yield from strings_in([request.get("system"), request.get("instructions")])
        yield from given_texts(request.get("messages") or request.get("input"))


def strings_in(value: object, depth: int = _MAX_DEPTH) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif depth and isinstance(value, list | tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings_in(item, depth - 1)


class _Wanted:
    """The ways in which a text may spell one link."""

    def __init__(self, url: WebUrl) -> None:
        port = "" if url.port is None else f":{url.port}"
        domain = _NEEDLESS.sub("", f"/{url.domain}")[1:]
        sites = {domain}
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
        self.identifier = identifier(str(url))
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


def identifier(link: str) -> str:
    """The id from which anyone can write this link: a DOI, or that of a paper, post or video."""
    url, key = parse_url(link), page_key(link)
    if url is None or key is None:
        return ""
    if key.startswith("doi:"):
        return key.removeprefix("doi:")
    last = url.path.rstrip("/").rpartition("/")[2]
    if (post := parse_x_url(link)) and post.post_id:
        return post.post_id if len(post.post_id) > 8 else ""
    if url.domain == "arxiv.org" and (paper := _ARXIV_ID.match(last)):
        return paper[0]
    if video := _VIDEO.match(url.domain + url.path + "?" + url.query):
        return video[1].lower()
    is_pubmed = url.domain == "pubmed.ncbi.nlm.nih.gov" and last.isdigit() and len(last) > 5
    return last if is_pubmed else ""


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
