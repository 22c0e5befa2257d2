"""Regular expressions that cost nothing until they are used."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property

Span = tuple[int, int]
Match = re.Match[str]


class Pattern:
    """Compiled on first use. `\\w` and `\\b` are ASCII, so Chinese text ends a word."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self._source, re.ASCII)

    @cached_property
    def match(self) -> Callable[..., Match | None]:
        return self._compiled.match

    @cached_property
    def fullmatch(self) -> Callable[..., Match | None]:
        return self._compiled.fullmatch

    @cached_property
    def search(self) -> Callable[..., Match | None]:
        return self._compiled.search

    @cached_property
    def finditer(self) -> Callable[..., Iterator[Match]]:
        return self._compiled.finditer

    @cached_property
    def findall(self) -> Callable[..., list[str]]:
        return self._compiled.findall

    @cached_property
    def split(self) -> Callable[..., list[str]]:
        return self._compiled.split


def any_of(words: str) -> str:
    """An alternation of the space-separated patterns in `words`."""
    return f"(?:{'|'.join(words.split())})"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def merged(spans: list[Span]) -> list[Span]:
    """The spans in order, with those that overlap joined."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def replace_spans(text: str, spans: list[Span], replacement: str) -> str:
    kept, position = [], 0
    for start, end in merged(spans):
        kept.append(text[position:start])
        position = end
    return replacement.join([*kept, text[position:]])
