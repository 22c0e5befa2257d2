"""The pages of subagents that finished after their parent's reply, until their result arrives.

Hermes delivers such a result even after a restart, so each waits in a file.
"""

import hashlib
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from hermes_search_core import StoreError, data_dir, to_json, using_home, valid_unicode

from ..files import write_whole
from ..names import PLUGIN_ID
from .pages import Page

log = logging.getLogger("search_sources")

_FOLDER = "subagents"
# As long as Hermes keeps a result for delivery.
_KEPT_SECONDS = 7 * 24 * 60 * 60


class Fingerprint(NamedTuple):
    """Recognises a text in a message without holding it. An empty text is found nowhere."""

    initial: str = ""
    length: int = 0
    digest: str = ""

    @classmethod
    def of(cls, text: str) -> "Fingerprint":
        text = valid_unicode(text)
        return cls(text[:1], len(text), _digest(text))

    def is_in(self, message: str, after: str = "", before: str | tuple[str, ...] = "") -> bool:
        """`message` must be valid Unicode."""
        position = -1
        while self.length and (position := message.find(after + self.initial, position + 1)) >= 0:
            start = position + len(after)
            end = start + self.length
            if message.startswith(before, end) and _digest(message[start:end]) == self.digest:
                return True
        return False


class LateSubagent(BaseModel):
    v: int = 1
    session_id: str
    parent_session: str
    stopped_at: float
    goal: Fingerprint
    summary: Fingerprint
    pages: list[Page]


class LateSubagents:
    """Those of one home. It is named, since a subagent's thread may have lost its profile."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def keep(self, subagent: LateSubagent) -> None:
        try:
            path = self._path(subagent.session_id, create=True)
            path.parent.mkdir(mode=0o700, exist_ok=True)
            write_whole(path, to_json(subagent.model_dump()).encode())
        except (OSError, StoreError) as error:
            log.warning("A subagent's pages will not survive a restart: %s", type(error).__name__)

    def of_parent(self, session_id: str) -> list[LateSubagent]:
        return [one for one in self.all() if one.parent_session == session_id]

    def all(self) -> list[LateSubagent]:
        """In the order in which they stopped. A damaged file is skipped."""
        return sorted(self._read(), key=lambda one: one.stopped_at)

    def remove(self, session_id: str) -> None:
        with suppress(OSError):
            self._path(session_id).unlink()

    def remove_expired(self) -> None:
        for path in self._files():
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()

    def forget(self, covers: Callable[[LateSubagent], bool]) -> int:
        covered = list(filter(covers, self.all()))
        for one in covered:
            self._path(one.session_id).unlink(missing_ok=True)
        return len(covered)

    def _read(self) -> Iterator[LateSubagent]:
        for path in self._files():
            with suppress(OSError, ValueError):
                yield LateSubagent.model_validate_json(path.read_bytes())

    def _files(self) -> Iterator[Path]:
        return filter(Path.is_file, self._path("").parent.glob("*.json"))

    def _path(self, session_id: str, create: bool = False) -> Path:
        with using_home(self._home):
            folder = data_dir(PLUGIN_ID, create=create) / _FOLDER
        return folder / f"{_digest(valid_unicode(session_id))}.json"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]
