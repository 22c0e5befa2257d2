"""Find the http(s) links in Markdown or plain prose, in time linear in the text."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ._bare import bare_url_end, other_ends
from ._code import code_spans
from ._urls import parse_url

_TOKEN = re.compile(
    r"(?P<escape>\\[\[\]\\<!])|(?P<close>\])"
    # "![[1]](url)" is a citation after an exclamation, and no image.
    r"|(?P<open>!(?!\[\[[0-9]++\]\])\[|\[)|(?P<angle><https?://[^\s<>\x00]++>)"
    r"""|(?P<bare>(?<![a-z0-9])(?<!src=["'])https?://)""",
    re.IGNORECASE | re.ASCII,
)
_TOKEN_OR_WWW = re.compile(
    rf"{_TOKEN.pattern}|(?P<www>(?<![\w.@/=\\-])www\.(?=[a-z0-9-]{{1,63}}+\.[a-z]))", _TOKEN.flags
)
_DEFINITION = re.compile(
    r"^ {0,3}(\[([^\[\]\n]{1,200})\]:[ \t]*+(?:\r?\n[ \t]*+)?<?(?=https?://))", re.M | re.I
)
_IN_ANGLES = re.compile(r"(?<=<)[^\s<>\x00]++(?=>)")
_TARGET_START = re.compile(r"\(\s*+(?:<([^<>\n]*+)>)?")
_TARGET_TOKEN = re.compile(r"\\[()]|[()\s\x00]")
_TARGET_END = re.compile(r"""(?:\s++(?:"[^"\n]*+"|'[^'\n]*+'|\([^()\n]*+\)))?\s*+\)""")
_LABEL = re.compile(r"\[([^\[\]\n]{0,200})\]")
_ESCAPED = re.compile(r"\\([!-/:-@\[-`{-~])")
_SCHEME = re.compile(r"https?://", re.IGNORECASE)
_MAX_LABEL = 200
_MAX_DEPTH = 8


class Link(NamedTuple):
    """A link in text. `text[start:end]` is all of it, with any Markdown syntax."""

    url: str
    """As written, less Markdown's escapes: normalise it before you store or show it."""
    start: int
    end: int
    label: str
    kind: Literal["inline", "reference", "angle", "bare"]


def find_links(text: str, *, www: bool = False) -> list[Link]:
    """Every http(s) link in order of position, except images and links in code.

    With `www`, an address that starts so needs no scheme, and is given `https://`.
    """
    www = www and "www." in text
    if not www and "://" not in text:
        return []
    return [link for link in _Scanner(text, www).scan() if parse_url(link.url)]


def other_readings(text: str, link: Link) -> Iterator[str]:
    """What else the writer may have meant, as prose does not mark where a bare URL ends."""
    if link.kind == "bare":
        for end in other_ends(text, link.start, link.end):
            yield _with_scheme(_unescape(text[link.start : end]))


class _Scanner:
    def __init__(self, text: str, www: bool) -> None:
        self.token = _TOKEN_OR_WWW if www else _TOKEN
        self.text = text
        self.prose = mask_code(text)
        self.links: list[Link] = []
        self.openers: list[re.Match[str]] = []
        self.definitions: dict[int, Link] = {}
        self.targets: dict[str, Link] = {}
        self.used: set[Link] = set()
        for found in _DEFINITION.finditer(self.prose):
            start, enclosed = found.start(1), _IN_ANGLES.match(self.prose, found.end())
            end = enclosed.end() if enclosed else bare_url_end(self.prose, found.end())
            link = Link(_unescape(text[found.end() : end]), start, end, found[2], "reference")
            self.definitions[start] = link
            self.targets.setdefault(_label_key(text[slice(*found.span(2))]), link)

    def scan(self) -> list[Link]:
        position = 0
        while token := self.token.search(self.prose, position):
            start, position = token.span()
            if start in self.definitions:
                position = self.definitions[start].end
            elif token.lastgroup == "open":
                self.openers.append(token)
            elif token.lastgroup == "close" and self.openers:
                position = self._close(self.openers.pop(), position)
            elif token.lastgroup == "angle":
                self.links.append(Link(token[0][1:-1], start, position, "", "angle"))
            elif token.lastgroup in ("bare", "www"):
                end = bare_url_end(self.prose, start)
                url = _with_scheme(_unescape(self.text[start:end]))
                self.links.append(Link(url, start, end, "", "bare"))
                position = max(position, end)
        # Chat apps show a definition as text, so one that nothing refers to is a link too.
        unused = [link for link in self.definitions.values() if link not in self.used]
        return sorted(self.links + unused, key=lambda link: link.start)

    def _close(self, opener: re.Match[str], position: int) -> int:
        """Handle the `]` before `position`, and return where to go on."""
        inline = self._inline_target(position)
        target = inline or self._reference_target(opener.end(), position)
        if target is None:
            return position
        url, end = target
        if self.token is _TOKEN_OR_WWW:
            url = _with_scheme(url)
        if not _SCHEME.match(url):
            return position
        # A URL in a label is only text: the target is what opens.
        while self.links and self.links[-1].start > opener.start():
            self.links.pop()
        if opener[0] == "[":
            label = self.text[opener.end() : position - 1]
            kind: Literal["inline", "reference"] = "inline" if inline else "reference"
            self.links.append(Link(url, opener.start(), end, label, kind))
            self.openers.clear()  # links do not nest
        return end

    def _inline_target(self, position: int) -> tuple[str, int] | None:
        opening = _TARGET_START.match(self.prose, position)
        if opening is None:
            return None
        end, url = opening.end(), opening[1]
        if url is None:
            depth = 0
            for token in _TARGET_TOKEN.finditer(self.prose, end):
                if token[0] == "(" and depth < _MAX_DEPTH:
                    depth += 1
                elif token[0] == ")" and depth:
                    depth -= 1
                elif token[0][0] != "\\":
                    url, end = self.text[end : token.start()], token.start()
                    break
        closing = _TARGET_END.match(self.prose, end)
        return (_unescape(url), closing.end()) if url and closing else None

    def _reference_target(self, label_start: int, position: int) -> tuple[str, int] | None:
        if not self.targets:
            return None
        if self.openers and self.prose.startswith("](", position):
            return None  # the inner brackets of [[1]](url)
        own_label = self.text[label_start : min(position - 1, label_start + _MAX_LABEL + 1)]
        own = self.targets.get(_label_key(own_label))
        definition, end = own, position
        if following := _LABEL.match(self.prose, position):
            named = self.targets.get(_label_key(following[1]))
            # "[1][2]" is two citations when both are defined.
            if not following[1] or (named and not (own and own_label.lstrip("^").isdigit())):
                definition, end = named or own, following.end()
        if definition is None:
            return None
        self.used.add(definition)
        return definition.url, end


def mask_code(text: str) -> str:
    """Blank out code with NULs, so that every position stays where it is."""
    parts, position = [], 0
    for start, end in code_spans(text):
        if text[end - 1] == "\n":
            end -= 1
        parts += [text[position:start], "\0" * (end - start)]
        position = end
    return "".join(parts) + text[position:]


def _with_scheme(url: str) -> str:
    return f"https://{url}" if url[:4].lower() == "www." else url


def _label_key(label: str) -> str:
    return " ".join(label.split()).casefold()


def _unescape(url: str) -> str:
    return _ESCAPED.sub(r"\1", url).replace("&amp;", "&")
