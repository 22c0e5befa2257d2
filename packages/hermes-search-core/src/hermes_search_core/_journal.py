"""What Hermes does not keep: who has written in each chat, and who made each cron job.

It is one JSON object a line, only ever appended to, so that every process and every bundled copy
of core can share it without a lock. It holds ids and no text.
"""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ._callers import Caller
from ._errors import StoreError
from ._files import make_private
from ._hermes import data_dir
from ._turns import Turn

FORMAT = 1
_FOLDER, _NAME = "hermes-search-core", "callers.jsonl"


class Author(NamedTuple):
    turn: Turn
    is_creator: bool


class Journal(NamedTuple):
    writers: frozenset[Caller]
    authors: dict[str, list[Author]]
    """By job."""


_EMPTY = Journal(frozenset(), {})


def read_journal() -> Journal:
    """Raises StoreError."""
    path = data_dir(_FOLDER, create=False) / _NAME
    try:
        status = path.stat()
        return _parse(path, (status.st_size, status.st_mtime_ns))
    except (FileNotFoundError, NotADirectoryError):
        return _EMPTY
    except OSError as error:
        raise StoreError(f"{_NAME} cannot be read: {error.strerror}.") from error


def note_writer(caller: Caller) -> None:
    writer = caller._replace(thread_id="", session_key="")
    if writer.user_id and writer not in read_journal().writers:
        _append({"writer": writer._asdict()})


def note_author(job_id: str, turn: Turn, action: str) -> None:
    callers = {
        "context": turn.context._asdict(),
        "dispatched": turn.dispatched._asdict(),
        "announced": turn.announced and turn.announced._asdict(),
    }
    _append({"job": job_id, "action": action, "session_id": turn.session_id, **callers})


def _append(entry: dict[str, object]) -> None:
    path = data_dir(_FOLDER) / _NAME
    path.touch(0o600)
    with path.open("ab", buffering=0) as file:
        # The newline leads, so that a line which a crash cut short does not spoil this one.
        file.write(b"\n" + json.dumps({"format": FORMAT, **entry}).encode())


@lru_cache(maxsize=8)
def _parse(path: Path, _version: tuple[int, int]) -> Journal:
    make_private(path.parent)
    writers: set[Caller] = set()
    authors: dict[str, list[Author]] = {}
    for line in path.read_bytes().splitlines():
        try:
            entry = json.loads(line)
            if "writer" in entry:
                writers.add(Caller(**entry["writer"]))
            else:
                author = _author(entry)
                authors.setdefault(entry["job"], []).append(author)
        except (ValueError, TypeError, KeyError):
            continue
    return Journal(frozenset(writers), authors)


def _author(entry: dict[str, Any]) -> Author:
    turn = Turn(
        entry["session_id"],
        Caller(**entry["context"]),
        Caller(**entry["dispatched"]),
        Caller(**entry["announced"]) if entry["announced"] else None,
        is_doubtful=True,
    )
    return Author(turn, entry["action"] == "create")
