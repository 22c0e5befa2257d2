"""Where Hermes has written since we last looked, as SQLite's write-ahead log tells.

A rewind, a deletion and a new title leave no row that says so, and looking for them everywhere
takes time in proportion to the history. But each changes an index, and the log holds the changed
pages. Their first and last keys only say where to look: what is there is then read through SQLite.
The format is at sqlite.org/fileformat.html. SQLite locks no part of this file, so it may be opened.
"""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

_HEADER = struct.Struct(">8xI4x8s8x")
_FRAME = struct.Struct(">4xI8s8x")
_CELL_POINTERS = {0x0A: 8, 0x02: 12}
"""Where they begin, in an index's leaf and in its inner pages."""
_NUMBERS, _FIRST_TEXT = range(1, 10), 13


class Span(NamedTuple):
    """The first column of the first and the last key of a page. None if it is no text."""

    first: str | None
    last: str | None
    columns: int


class WriteLog:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._salt, self._position = b"", 0
        self._last: set[Span] | None = None

    def spans(self) -> set[Span] | None:
        """Of the index pages that were written. None if that is not known.

        Call it once for each new snapshot. What it reads may be newer than that snapshot, and so
        is returned again the next time, unless `confirm` comes first.
        """
        try:
            with Path(f"{self._database.resolve()}-wal").open("rb", buffering=0) as file:
                found = self._read(file)
        except (OSError, struct.error, IndexError):
            found, self._salt = None, b""
        earlier, self._last = self._last, found
        return None if found is None or earlier is None else found | earlier

    def confirm(self) -> None:
        """Call it when a new snapshot is the same as the last: that one lacked nothing."""
        self._last = set()

    def _read(self, file: BinaryIO) -> set[Span] | None:
        header = file.read(_HEADER.size)
        page_size, salt = _HEADER.unpack(header)
        # After a checkpoint the log is written from its start again, under a new salt.
        if not (is_continued := salt == self._salt):
            self._salt, self._position = salt, _HEADER.size
        found = {span for page in self._pages(file, page_size) if (span := _span_of(page))}
        file.seek(0)
        return found if is_continued and file.read(_HEADER.size) == header else None

    def _pages(self, file: BinaryIO, page_size: int) -> Iterator[bytes]:
        """The last commit is read again the next time, since readers may not yet see it."""
        size, commit_start = _FRAME.size + page_size, file.seek(self._position)
        while len(frame := file.read(size)) == size:
            is_commit, salt = _FRAME.unpack_from(frame)
            if salt != self._salt:
                return
            if frame[_FRAME.size] in _CELL_POINTERS:
                yield frame[_FRAME.size :]
            if is_commit:
                self._position, commit_start = commit_start, file.tell()


def _span_of(page: bytes) -> Span | None:
    """None for an index of numbers, as those of FTS5 and of times are."""
    pointers, (cells,) = _CELL_POINTERS[page[0]], struct.unpack_from(">H", page, 3)
    if not cells:
        return Span(None, None, 0)
    (first, columns, is_number), (last, _, ends_as_number) = (
        _key(page, struct.unpack_from(">H", page, pointers + 2 * cell)[0] + pointers - 8)
        for cell in (0, cells - 1)
    )
    return None if is_number and ends_as_number else Span(first, last, columns)


def _key(page: bytes, at: int) -> tuple[str | None, int, bool]:
    """A key's first column if that is text, how many it has, and whether the first is a number."""
    _, start = _varint(page, at)
    header_size, at = _varint(page, start)
    kinds, body = [], start + header_size
    while at < body:
        kind, at = _varint(page, at)
        kinds.append(kind)
    length, is_blob = divmod(kinds[0] - _FIRST_TEXT, 2)
    is_text = length >= 0 and not is_blob
    text = page[body : body + length].decode(errors="replace") if is_text else None
    return text, len(kinds), kinds[0] in _NUMBERS


def _varint(page: bytes, at: int) -> tuple[int, int]:
    value = 0
    while True:
        value, at = value << 7 | page[at] & 0x7F, at + 1
        if page[at - 1] < 0x80:
            return value, at
