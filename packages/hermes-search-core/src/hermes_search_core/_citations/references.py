"""Resolve `[1]`, `[1, 2]` and `【1】` through the reply's own list of references."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from .._links import Link, find_links
from .labels import SOURCE_LABEL

_ENTRY = re.compile(
    r"^[ \t>]*+(?:[-*+] )?\*{0,2}(?:\\?\[(?P<bracketed>[0-9]{1,3}|\^\w{1,20})\\?\](?!\()"
    r"|【(?P<wide>[0-9]{1,3})】|(?P<listed>[0-9]{1,3})[.)、](?![0-9]))",
    re.MULTILINE,
)
# Several entries may share a line: "Sources: [1] … [2] …".
_LINE_OF_ENTRIES = re.compile(rf"(?:^|{SOURCE_LABEL})[ \t>*_]*+[\[【][0-9].*", re.I | re.M)
_ENTRY_IN_LINE = re.compile(
    r"[\[【](?P<bracketed>[0-9]{1,3})[\]】](?![(\]])(?=(?:(?![\[【][0-9]).)*?(?:://|www\.))"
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
    numbers = _entry_numbers(prose)
    number_ends = {number.end() for number in numbers}
    found = [marker for marker in _MARKER.finditer(prose) if marker.end() not in number_ends]
    # A later entry wins: an earlier numbered list is more likely the answer itself.
    entries = list(_entries(prose, numbers, found))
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


def _entry_numbers(prose: str) -> list[re.Match[str]]:
    """Those that may open an entry, in order."""
    numbers = {number.end(): number for number in _ENTRY.finditer(prose)}
    in_lines = {
        number.end(): number
        for line in _LINE_OF_ENTRIES.finditer(prose)
        for number in _ENTRY_IN_LINE.finditer(prose, *line.span())
    }
    markers = (one for one in _MARKER.finditer(prose) if one.end() not in in_lines)
    # Where nothing refers to it, "Source: [1] …" cites the sentence before.
    cited = {name for marker in markers for name in _names(marker)}
    numbers = {end: one for end, one in in_lines.items() if one["bracketed"] in cited} | numbers
    return [numbers[end] for end in sorted(numbers)]


def _entries(
    prose: str, numbers: list[re.Match[str]], markers: list[re.Match[str]]
) -> Iterator[Entry]:
    cited = {name for marker in markers for name in _names(marker)}
    marker_starts = [marker.start() for marker in markers]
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
            line_end = prose.find("\n", link.end, end)
            end = end if line_end < 0 else line_end
            # A list's item that cites by number is a part of the answer.
            if is_bracketed or bisect_left(marker_starts, start) == bisect_left(marker_starts, end):
                yield Entry(number.start(), end, name, link, is_bracketed)


def _names(marker: re.Match[str]) -> Iterator[str]:
    if marker["name"]:
        yield marker["name"]
    for first, last in _RANGE.findall(marker["numbers"] or marker["wide"] or ""):
        highest = min(int(last or first), int(first) + _LONGEST_RANGE)
        yield from map(str, range(int(first), highest + 1))
