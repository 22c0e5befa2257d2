"""Bound the work on one result. Ten megabytes can be millions of lines, values or links."""

import re
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

MAX_STEPS = 100_000
"""A line or a JSON value takes one step, and a link several."""

_LONG_TEXT_LINES = 20_000
_MANY_LINES = 500
_BLANK_LINES = re.compile(r"\n\s*\n")
_MARKUP = "[]()<|`\\"
_MARKUP_PER_STEP = 4
_STEPS_PER_LINK = 5
# A page's title stands just above its address, and its summary just below.
_LINES_ABOVE = 4
_LINES_BELOW = 5


class ReadLimit:
    """What may still be read of a result."""

    def __init__(self) -> None:
        self._left = MAX_STEPS
        self.is_exceeded = False

    def take(self, values: Iterable[T], are_links: bool = False) -> Iterator[T]:
        for value in values:
            if self._left <= 0:
                self.is_exceeded = True
                return
            self._left = max(0, self._left - (_STEPS_PER_LINK if are_links else 1))
            yield value

    def cut_text(self, text: str, for_links: bool) -> str:
        """As much of `text` as may be read. Of a very long one, the lines around its addresses."""
        text = text.replace("\r\n", "\n")
        if text.count("\n") > _MANY_LINES:
            text = _BLANK_LINES.sub("\n\n", text)
        if text.count("\n") > _LONG_TEXT_LINES:
            text = "\n".join(_around_addresses(text))
        # A fetch takes further steps for the lines that name its pages.
        room = self._left if for_links else self._left * 3 // 4
        while (steps := _steps_in(text, for_links)) > room:
            self.is_exceeded = True
            end = int(len(text) * min(room / steps, 0.8))
            text = text[: max(text.rfind("\n", 0, end), text.rfind(" ", 0, end), 0)]
        self._left -= steps
        return text


def _steps_in(text: str, for_links: bool) -> int:
    steps = text.count("\n")
    if for_links:
        steps += text.count("://") * _STEPS_PER_LINK
        steps += sum(map(text.count, _MARKUP)) // _MARKUP_PER_STEP
    return steps


def _around_addresses(text: str) -> Iterator[str]:
    end = _line_end(text, 0, _MANY_LINES)
    yield text[:end]
    for _ in range(MAX_STEPS):
        start = address = text.find("://", end)
        if address < 0:
            return
        for _ in range(_LINES_ABOVE + 1):
            start = max(text.rfind("\n", end, start), end)
        end = _line_end(text, address, _LINES_BELOW + 1)
        yield text[start + 1 : end]


def _line_end(text: str, position: int, lines: int) -> int:
    for _ in range(lines):
        position = text.find("\n", position + 1)
        if position < 0:
            return len(text)
    return position
