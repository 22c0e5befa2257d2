"""Find the code in Markdown, in time linear in the text."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from typing import NamedTuple

Span = tuple[int, int]

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_LIST_MARKER = r"(?:[-*+]|[0-9]{1,9}[.)])[ \t]"
_FENCE = re.compile(rf"([ \t>]*+(?:{_LIST_MARKER}[ \t]*+)?)(`{{3,}}+(?=[^`]*$)|~{{3,}}+)(.*)")
_LIST_ITEM = re.compile(rf"[ \t>]*+{_LIST_MARKER}")
_OWN_BLOCK = re.compile(r"[ \t>]*+(?:#{1,6}[ \t]|\|)")
_BACKTICKS = re.compile(r"(?<!\\)(\\*+)(`++)")


class _Fence(NamedTuple):
    start: int
    marker: str
    prefix: str
    """What stands before the marker: indentation, quote marks, a list marker."""
    in_list: bool

    def closed_by(self, line: str) -> bool:
        found = _FENCE.match(line)
        if not found or not found[2].startswith(self.marker) or found[3].strip():
            return False
        deepest = 3 + (len(self.prefix) if self.in_list or ">" in self.prefix else 0)
        return len(found[1]) <= deepest and found[1].replace(" ", "").replace("\t", "") == (
            ">" * self.prefix.count(">")
        )

    def left_by(self, line: str) -> bool:
        """Whether the line lies outside the quote or list item that holds the fence."""
        if ">" in self.prefix:
            return not line.lstrip().startswith(">")
        return self.in_list and not line[0].isspace() and not self.closed_by(line)


def code_spans(text: str) -> list[Span]:
    """The (start, end) of each fenced block, indented block and inline code span, in order."""
    return _scan(text)[0]


def closing_fence(text: str) -> str | None:
    """The line that closes the code fence in which `text` ends. None if it ends in none."""
    fence = _scan(text)[1]
    return None if fence is None else re.sub(r"[^>\t]", " ", fence.prefix) + fence.marker


def _scan(text: str) -> tuple[list[Span], _Fence | None]:
    spans: list[Span] = []
    fence: _Fence | None = None
    paragraph: int | None = None
    in_list = False

    def end_paragraph(end: int) -> None:
        nonlocal paragraph
        if paragraph is not None:
            spans.extend(_inline_spans(text, paragraph, end))
        paragraph = None

    for found in _LINE.finditer(text):
        line, (start, end) = found[0], found.span()
        if fence is not None:
            if not fence.left_by(line):
                if fence.closed_by(line):
                    spans.append((fence.start, end))
                    fence = None
                continue
            spans.append((fence.start, start))
            fence = None
        if line.isspace():
            end_paragraph(start)
            continue
        if paragraph is None and not in_list and line.startswith(("    ", "\t")):
            spans.append((start, end))
            continue
        is_item, opening = _LIST_ITEM.match(line), _FENCE.match(line)
        if is_item:
            in_list = True
        elif not line[0].isspace() and (paragraph is None or opening):
            in_list = False
        if opening or is_item or _OWN_BLOCK.match(line):
            end_paragraph(start)
        if opening:
            fence = _Fence(start, opening[2], opening[1], in_list)
        elif paragraph is None:
            paragraph = start
    end_paragraph(len(text))
    if fence is not None:
        spans.append((fence.start, len(text)))
    return spans, fence


def _inline_spans(text: str, start: int, end: int) -> Iterator[Span]:
    if text.find("`", start, end) < 0:
        return
    runs = list(_BACKTICKS.finditer(text, start, end))
    starts_by_length: dict[int, deque[int]] = defaultdict(deque)
    for run in runs:
        starts_by_length[len(run[2])].append(run.start(2))
    for run in runs:
        # A backslash escapes an opening backtick, but not a closing one.
        opening = run.start(2) + len(run[1]) % 2
        if opening < start:
            continue
        length = run.end() - opening
        closers = starts_by_length[length]
        while closers and closers[0] < run.end():
            closers.popleft()
        if closers:
            start = closers[0] + length
            yield opening, start
