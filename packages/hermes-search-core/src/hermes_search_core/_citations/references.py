"""Resolve `[1]`, `[1, 2]` and `【1】` through the reply's own list of references."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._links import Link, find_links

_ENTRY = re.compile(
    r"^[ \t>]*+(?:[-*+] )?\*{0,2}(?:\\?\[(?P<bracketed>[0-9]{1,3}|\^\w{1,20})\\?\](?!\()"
    r"|【(?P<wide>[0-9]{1,3})】|(?P<listed>[0-9]{1,3})[.)、](?![0-9]))",
    re.MULTILINE,
)
_ENTRY_TEXT = re.compile(r"[^\n]{0,2000}+(?:\n[^\n]{1,2000}+){0,2}+")
_MARKER = re.compile(
    r"\\?\[{1,2}\^?(?P<numbers>[0-9]{1,3}+(?:[ ,;，、^–-]{1,3}+[0-9]{1,3}+){0,30}+)\\?\]{1,2}"
    r"|【(?P<wide>[0-9][0-9 ,，、–-]{0,40}+)(?:[†:][^】\n]{0,40})?】|\[\^(?P<name>\w{1,20})\]"
)
_RANGE = re.compile(r"([0-9]+)(?: ?[-–] ?([0-9]+))?")
_LONGEST_RANGE = 30


class Marker(NamedTuple):
    start: int
    end: int
    links: tuple[Link, ...]
    """Empty if the list has no such entry."""


class Entry(NamedTuple):
    start: int
    end: int
    name: str
    link: Link
    is_bracketed: bool


class References(NamedTuple):
    markers: list[Marker]
    entries: list[Entry]
    """In order. An entry names a page, and claims nothing."""


def read_references(prose: str) -> References:
    """`prose` is the reply with its code blanked out."""
    numbers = list(_ENTRY.finditer(prose))
    number_ends = {number.end() for number in numbers}
    found = [marker for marker in _MARKER.finditer(prose) if marker.end() not in number_ends]
    cited = {name for marker in found for name in _names(marker)}
    # A later entry wins: an earlier numbered list is more likely the answer itself.
    entries = list(_entries(prose, numbers, cited))
    by_name = {entry.name: entry for entry in entries}
    markers = [
        Marker(
            start=marker.start(),
            end=marker.end(),
            links=tuple(by_name[name].link for name in _names(marker) if name in by_name),
        )
        for marker in found
    ]
    return References(
        markers, [one for one in entries if one.is_bracketed or by_name[one.name] is one]
    )


def _entries(prose: str, numbers: list[re.Match[str]], cited: set[str]) -> Iterator[Entry]:
    ends = [*(number.start() for number in numbers[1:]), len(prose)]
    for number, end in zip(numbers, ends, strict=False):
        name = number[number.lastgroup or 0].removeprefix("^")
        is_bracketed = number.lastgroup != "listed"
        text = (
            _ENTRY_TEXT.match(prose, number.end(), end) if is_bracketed or name in cited else None
        )
        if text and (links := find_links(text[0].lstrip(), www=True)):
            start = text.end() - len(text[0].lstrip())
            link = links[0]._replace(start=start + links[0].start, end=start + links[0].end)
            line_end = prose.find("\n", link.end)
            yield Entry(
                start=number.start(),
                end=len(prose) if line_end < 0 else line_end,
                name=name,
                link=link,
                is_bracketed=is_bracketed,
            )


def _names(marker: re.Match[str]) -> Iterator[str]:
    if marker["name"]:
        yield marker["name"]
    for first, last in _RANGE.findall(marker["numbers"] or marker["wide"] or ""):
        highest = min(int(last or first), int(first) + _LONGEST_RANGE)
        yield from map(str, range(int(first), highest + 1))
