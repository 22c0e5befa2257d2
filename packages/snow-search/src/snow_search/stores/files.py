"""Read text files as people save them, and notice when they change."""

import codecs
import os
import time
from operator import attrgetter

from hermes_search_core import StoreError

MAX_FILE_BYTES = 2_000_000

Stamp = tuple[int, ...] | None

_STAMP = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino", "st_dev")
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# File times are as coarse as two seconds on FAT, and a few milliseconds elsewhere.
_COARSE_TICK_NS = 2_000_000_000
_FINE_TICK_NS = 20_000_000


class Watch:
    """Notices a change to any of some files and folders. Add each one before reading it."""

    def __init__(self, home: str) -> None:
        self._home = stamp(home)
        self._present: list[bytes] = []
        self._stamps: list[tuple[int, ...]] = []
        self._absent: list[str] = []
        self._is_settled = True

    def add(self, path: str) -> Stamp:
        if seen := stamp(path):
            self._present.append(os.fsencode(path))
            self._stamps.append(seen)
        else:
            self._absent.append(path)
        self._is_settled &= is_settled(seen)
        return seen

    def is_current(self) -> bool:
        try:
            stamps = list(map(_STAMP, map(os.stat, self._present)))
        except OSError:
            return False
        return self._is_settled and stamps == self._stamps and not any(map(stamp, self._absent))

    @property
    def is_remote(self) -> bool:
        disk = self._home and self._home[-1]
        return any(seen[-1] != disk for seen in self._stamps)


def stamp(path: str) -> Stamp:
    """A value that changes when the file or folder does. None if there is none to read."""
    try:
        return _STAMP(os.stat(path))  # noqa: PTH116
    except (OSError, ValueError):
        return None


def is_settled(seen: Stamp) -> bool:
    """Whether a later write is sure to change the stamp: one in the same tick might not."""
    if seen is None:
        return True
    tick = _FINE_TICK_NS if seen[0] % 1_000_000_000 else _COARSE_TICK_NS
    return abs(time.time_ns() - max(seen[:2])) > tick


def read_text(path: str, label: str) -> tuple[str, str | None]:
    """The text, with plain newlines, and a warning if it may be misread. Raises StoreError."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            data = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return "", None
    except OSError as error:
        raise StoreError(f"{label} cannot be read: {error.strerror}.") from error
    warning: str | None
    if len(data) > MAX_FILE_BYTES:
        text = _decode(data[: data.rfind(b"\n") + 1 or None])[0]
        warning = f"{label} is over {MAX_FILE_BYTES // 1_000_000} MB; only its start is searched."
    else:
        text, guess = _decode(data)
        warning = guess and f"{label} is not UTF-8; it was read as {guess}, which may be wrong."
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"), warning


def _decode(data: bytes) -> tuple[str, str | None]:
    """The text, and the encoding's name if it is only a guess."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return data.decode(encoding, "replace"), None
    if data.count(0) > len(data) // 8:
        order = "le" if data[1::2].count(0) > data[::2].count(0) else "be"
        return data.decode(f"utf-16-{order}", "replace"), "UTF-16"
    try:
        return data.decode(), None
    except UnicodeDecodeError:
        pass
    mostly = data.decode(errors="replace")
    damaged = mostly.count("\ufffd")
    if damaged < sum(not letter.isascii() for letter in mostly) / 4:
        return mostly, "UTF-8 with damaged bytes"
    # Western text has its few high bytes one at a time; Chinese has them in pairs.
    try:
        data.decode("gb2312")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace"), "Windows-1252"
    return data.decode("gb18030"), "GB18030"
