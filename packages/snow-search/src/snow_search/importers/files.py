"""One file to import, on disk or in an archive, and the ways to read it."""

import io
import json
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from typing import IO, Any, TypeVar

from . import json_stream
from .json_stream import MAX_RECORD_CHARS
from .values import Record, record_in

T = TypeVar("T")

MAX_UNPACKED_BYTES = 16_000_000_000

READ_ERRORS = (OSError, EOFError, zipfile.BadZipFile, zlib.error, json_stream.BrokenJsonError)

_BUFFER_BYTES = 1 << 16
_ZSTANDARD = b"\x28\xb5\x2f\xfd"
_ZSTANDARD_MODULE = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_HEAD_CHARS = 1_000_000
_HEAD_LINES = 1_000
_LINE_START_CHARS = 200


def _ignore(size: int) -> None:
    pass


@dataclass
class File:
    """Reading never raises for a fault in the file: it ends early, and `fault` says why."""

    name: str
    size: int
    modified: float
    open: Callable[[], IO[bytes]]
    on_read: Callable[[int], None] = _ignore
    fault: str = ""
    bad_lines: int = 0
    """How many the last reading skipped."""

    def elements(self) -> Iterator[object]:
        return self._read(json_stream.elements)

    def lines(self, wanted: Callable[[str], object] = bool) -> Iterator[Record]:
        """The objects of a log. `wanted` gets the start of each line, before it is parsed."""
        self.bad_lines = 0
        for line in self._read(_lines):
            if wanted(line[:_LINE_START_CHARS]) and not line.isspace():
                if found := record_in(line):
                    yield found
                else:
                    self.bad_lines += 1

    def leading_keys(self) -> Iterator[tuple[str, ...]]:
        return self._read(partial(json_stream.leading_keys, chars=_HEAD_CHARS), counts=False)

    def leading_lines(self) -> Iterator[Record]:
        return map(record_in, self._read(_leading_lines, counts=False))

    def _read(self, parse: Callable[[IO[str]], Iterator[T]], *, counts: bool = True) -> Iterator[T]:
        try:
            with self.open() as stored:
                data = _counted(stored, self.on_read if counts else _ignore)
                if data.peek(4).startswith(_ZSTANDARD):
                    data = _unpacked(data)
                encoding = json.detect_encoding(data.peek(4)[:4])
                yield from parse(io.TextIOWrapper(data, encoding, "replace", newline="\n"))
        except READ_ERRORS as error:
            self.fault = explain(error)


def explain(error: Exception) -> str:
    """Why a file cannot be read, as the end of a sentence."""
    if isinstance(error, OSError | json_stream.BrokenJsonError):
        reason = getattr(error, "strerror", None) or str(error)
        return reason[:1].lower() + reason[1:]
    return "it is cut off or damaged"


class _Stream(io.RawIOBase):
    def __init__(self, read: Callable[[int], bytes]) -> None:
        self._read = read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _counted(stored: IO[bytes], on_read: Callable[[int], None]) -> "io.BufferedReader[_Stream]":
    def read(size: int) -> bytes:
        on_read(len(data := stored.read(size)))
        return data

    return io.BufferedReader(_Stream(read), _BUFFER_BYTES)


def _unpacked(packed: IO[bytes]) -> "io.BufferedReader[_Stream]":
    try:
        zstd = import_module(_ZSTANDARD_MODULE)
    except ImportError as error:
        raise OSError("this Python cannot read Zstandard; unpack it with `zstd -d`") from error
    file = zstd.ZstdFile(packed)

    def read(size: int) -> bytes:
        if file.tell() > MAX_UNPACKED_BYTES:
            raise OSError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**9} GB")
        try:
            return bytes(file.read1(size))
        except zstd.ZstdError as error:
            raise EOFError from error

    return io.BufferedReader(_Stream(read), _BUFFER_BYTES)


def _lines(text: IO[str]) -> Iterator[str]:
    """Of a line past the limit only the start is given, which is no valid JSON."""
    while line := text.readline(MAX_RECORD_CHARS):
        if len(line) == MAX_RECORD_CHARS and not line.endswith("\n"):
            line = line[:_LINE_START_CHARS]
            while (rest := text.readline(_BUFFER_BYTES)) and not rest.endswith("\n"):
                pass
        yield line


def _leading_lines(text: IO[str]) -> Iterator[str]:
    left = MAX_RECORD_CHARS
    for _ in range(_HEAD_LINES):
        if not (line := text.readline(left)):
            return
        left -= len(line)
        yield line
