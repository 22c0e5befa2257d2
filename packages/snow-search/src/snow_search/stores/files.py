"""Read text files as people save them, and notice when they change."""

import os
import time
from collections.abc import Callable
from operator import attrgetter

from hermes_search_core import StoreError, decode_text

MAX_FILE_BYTES = 2_000_000

Stamp = tuple[int, ...] | None

_STAMP = attrgetter("st_mtime_ns", "st_ctime_ns", "st_size", "st_ino", "st_dev")
# File times are as coarse as two seconds on FAT, and a few milliseconds elsewhere.
_COARSE_TICK_NS = 2_000_000_000
_FINE_TICK_NS = 20_000_000
_SELDOM_SECONDS = 2.0


class Watch:
    """What a store was read from, so that a change is noticed. Add each file before reading it."""

    def __init__(self, home: str) -> None:
        self._home = stamp(home)
        self._present: list[bytes] = []
        self._stamps: list[tuple[int, ...]] = []
        self._absent: list[str] = []
        self._seldom: dict[bytes, Stamp] = {}
        self._looked_at = time.monotonic()
        self._is_settled = True
        self.checks: list[Callable[[], bool]] = []
        """For what no file's time shows. Each runs on every call, and says if all is as it was."""
        self.warnings: list[str] = []
        """What could not be read, or was left out."""
        self.exists = False
        """Whether the store is there at all. Adding a file that exists sets it."""
        self.is_remote = False

    def add(self, path: str) -> Stamp:
        if seen := stamp(path):
            self._present.append(os.fsencode(path))
            self._stamps.append(seen)
            self.exists = True
            self.is_remote |= seen[-1] != (self._home and self._home[-1])
        else:
            self._absent.append(path)
        self._is_settled &= is_settled(seen)
        return seen

    def seldom(self, path: str) -> None:
        """Look at a path that was just added only every few seconds, as a change is unlikely."""
        if self._present[-1:] == [os.fsencode(path)]:
            self._seldom[self._present.pop()] = self._stamps.pop()

    def is_current(self) -> bool:
        if time.monotonic() > self._looked_at + _SELDOM_SECONDS:
            self._is_settled &= all(stamp(path) == seen for path, seen in self._seldom.items())
            self._looked_at = time.monotonic()
        try:
            stamps = list(map(_STAMP, map(os.stat, self._present)))
        except OSError:
            return False
        is_same = self._is_settled and stamps == self._stamps and not any(map(stamp, self._absent))
        return is_same and all(check() for check in self.checks)

    def read(self, path: str, label: str) -> str:
        """A file's text, which is empty if there is none. Raises StoreError."""
        self.add(path)
        text, warning = read_text(path, label)
        self.warnings += filter(None, [warning])
        return text


def stamp(path: str | bytes) -> Stamp:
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
        text = decode_text(data[: data.rfind(b"\n") + 1 or None])[0]
        warning = f"{label} is over {MAX_FILE_BYTES // 1_000_000} MB; only its start is searched."
    else:
        text, guess = decode_text(data)
        doubt = f"{label} is not UTF-8; it was read as {guess}, which may be wrong."
        warning = doubt if guess else None
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n"), warning
