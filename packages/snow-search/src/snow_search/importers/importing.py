"""One import, from the paths that were given to the counts of what came of them."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hermes_search_core import ArgumentError, StoreError, valid_unicode

from ..chats.location import Location
from ..forgetting import Tombstones
from . import database
from .conversations import Reason, Skipped
from .files import File
from .finding import Found
from .forgotten import ForgottenKeys
from .formats import Format
from .hermes_copies import copied_by_hermes
from .writer import Writer


class Added(NamedTuple):
    source: str
    conversations: int
    continued: int
    """Conversations that were there, and have gained messages."""
    messages: int


@dataclass
class Outcome:
    added: list[Added] = field(default_factory=list)
    known_messages: int = 0
    skipped: Counter[Reason] = field(default_factory=Counter)
    """Conversations, by the reason."""
    bad_lines: int = 0
    problems: list[str] = field(default_factory=list)
    was_interrupted: bool = False


class _Batch(NamedTuple):
    origin: Path
    format: Format
    files: list[File]


def import_paths(
    home: Path, paths: Sequence[Path], on_progress: Callable[[float], None] = lambda share: None
) -> Outcome:
    """Raises ArgumentError, with nothing changed, if one of the paths holds no chats.

    An interruption ends the import, and what was committed until then stays.
    """
    with ExitStack() as stack:
        found = [_with_chats(stack.enter_context(Found(_existing(path)))) for path in paths]
        batches = list(_batches(found))
        _report_progress(batches, on_progress)
        with database.writing(home) as connection:
            forgotten = ForgottenKeys(Tombstones(Location(home).data))
            outcome = _write(home, Writer(connection, database.path_in(home), forgotten), batches)
    files = [file for batch in batches for file in batch.files]
    outcome.bad_lines = sum(file.bad_lines for file in files)
    outcome.problems += [problem for each in found for problem in each.problems]
    outcome.problems += [
        f"{file.name} was read only in part: {file.fault}." for file in files if file.fault
    ]
    return outcome


def origin_of(path: Path) -> str:
    return valid_unicode(os.path.realpath(path))


def _existing(path: Path) -> Path:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        raise ArgumentError(f"{path} does not exist.")
    if not (path.is_file() or path.is_dir()):
        raise ArgumentError(f"{path} is not a file or a folder.")
    return path


def _with_chats(found: Found) -> Found:
    if found.files:
        return found
    if found.manifest:
        raise ArgumentError(
            f"{found.manifest} only lists the parts of a Claude.ai export. Download the ZIP files"
            " that it links to, and import those."
        )
    raise ArgumentError(
        " ".join(found.problems[:3])
        or f"{found.path} holds no chats from a ChatGPT or Claude.ai export, or from Claude Code's"
        " or Codex's logs."
    )


def _batches(found: Sequence[Found]) -> Iterator[_Batch]:
    for each in found:
        for kind, files in each.files.items():
            yield _Batch(each.path, kind, files)


def _report_progress(batches: Sequence[_Batch], on_progress: Callable[[float], None]) -> None:
    total = sum(file.size * batch.format.passes for batch in batches for file in batch.files)
    done = 0

    def advance(size: int) -> None:
        nonlocal done
        done += size
        on_progress(min(done / total, 1))

    for batch in batches:
        for file in batch.files:
            file.on_read = advance


def _write(home: Path, writer: Writer, batches: Sequence[_Batch]) -> Outcome:
    outcome = Outcome()
    try:
        in_hermes = copied_by_hermes(home)
    except StoreError as error:
        in_hermes = set()
        outcome.problems.append(error.message)
    left_to_hermes = set()
    try:
        for batch in batches:
            source, origin = batch.format.source, origin_of(batch.origin)
            undated = min(time.time(), max(file.modified for file in batch.files))
            for chat in batch.format.read(batch.files):
                if isinstance(chat, Skipped):
                    outcome.skipped[chat.reason] += 1
                elif (source, chat.id) not in in_hermes:
                    writer.add(source, chat, origin, undated)
                elif chat.messages:
                    left_to_hermes.add((source, chat.id))
        writer.commit()
    except KeyboardInterrupt:
        outcome.was_interrupted = True
    outcome.skipped += Counter({"in_hermes": len(left_to_hermes)})
    outcome.added, outcome.known_messages = list(map(Added._make, writer.added())), writer.known
    return outcome
