"""The keys of a tool's output, which may be hundreds of kilobytes of the same few words."""

from itertools import chain

from hermes_search_core import key_line

_LONGEST_KEPT_CHUNK = 60


class OutputKeys(dict[str, list[str]]):
    """Each key once, since output is not ranked by how often or where a word stands in it."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity

    def __missing__(self, chunk: str) -> list[str]:
        line = key_line(chunk)
        # Unspaced scripts are found by their pairs in order, so such a chunk stays in one piece.
        keys = line.split() if line.isascii() else [f"{line} |"]
        if len(chunk) <= _LONGEST_KEPT_CHUNK:
            if len(self) >= self._capacity:
                self.clear()
            self[chunk] = keys
        return keys

    def line(self, text: str) -> str:
        return f" {' '.join(set(chain.from_iterable(map(self.__getitem__, set(text.split())))))} "
