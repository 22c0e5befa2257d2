"""Patterns that are compiled when first needed. A first answer needs few of the hundred."""

import re
from collections.abc import Iterator
from functools import cached_property


class LazyPattern:
    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(self._source)

    def finditer(self, text: str) -> Iterator[re.Match[str]]:
        return self.compiled.finditer(text)
