"""`snow-search import`: bring other assistants' chats in, list them, or remove them."""

import json
import os
import shlex
import signal
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.filesize import decimal
from rich.progress import Progress

from hermes_search_core import ArgumentError, StoreError, printable, valid_unicode

from ...importers import SOURCES, contents
from ...importers.conversations import Reason
from ...importers.finding import SUFFIXES, Found
from ...importers.importing import Outcome, import_paths, origin_of
from ...importers.json_stream import MAX_RECORD_CHARS
from ...importers.places import usual_places
from ...recall import Recall

_INTERRUPTED = 130
_LINE_SECONDS, _POLL_SECONDS = 5.0, 0.1
_ALL = "all"
_REASONS: dict[Reason, str] = {
    "empty": "with nothing said",
    "subagent": "of subagents",
    "in_hermes": "that Hermes has imported itself",
    "damaged": "that could not be read",
    "too_large": f"past the limit of {MAX_RECORD_CHARS // 10**6} MB",
}


class _Report(NamedTuple):
    values: dict[str, object]
    """What `--json` prints."""
    lines: list[str]
    status: int = 0


def run(options: Namespace, recall: Recall) -> int | None:
    words: list[str] = options.words[1:]
    if options.list and (options.remove or words):
        raise ArgumentError("import --list takes nothing else.")
    if options.list:
        report = _list(recall)
    elif options.remove:
        report = _remove(words, options.session, recall)
    elif _is_search(words, options):
        return None
    elif words:
        report = _import([_path(word) for word in words], recall)
    else:
        report = _look_around()
    if options.json:
        print(json.dumps({"success": not report.status, **report.values}, indent=2), flush=True)
    else:
        print(printable("\n".join(report.lines)), flush=True)
    return report.status


def _is_search(words: list[str], options: Namespace) -> bool:
    return bool(options.session) or not all(map(_names_a_path, words))


def _names_a_path(word: str) -> bool:
    looks_like_one = (
        word.startswith(("./", "../", "/", "~", ".\\", "..\\"))
        or word.endswith(("/", "\\"))
        or bool(Path(word).drive)
        or (word.lower().endswith(SUFFIXES) and (os.sep in word or " " not in word))
    )
    return looks_like_one or os.path.lexists(word)


def _path(word: str) -> Path:
    return Path(os.path.expanduser(word))  # noqa: PTH111 (Path's raises for an unknown user)


def _import(paths: list[Path], recall: Recall) -> _Report:
    with _progress("Importing") as on_progress, _ending_as_interruption():
        outcome = import_paths(recall.home, paths, on_progress)
    if outcome.added:
        recall.index_imports()
    if outcome.added and not outcome.was_interrupted:
        _wait_for_index(recall)
    values = {
        "added": [each._asdict() for each in outcome.added],
        "skipped": {
            "known_messages": outcome.known_messages,
            "bad_lines": outcome.bad_lines,
            "conversations": dict(outcome.skipped),
        },
        "warnings": outcome.problems,
        "interrupted": outcome.was_interrupted,
    }
    status = _INTERRUPTED if outcome.was_interrupted else int(bool(outcome.problems))
    return _Report(values, list(_told(outcome)), status)


def _wait_for_index(recall: Recall) -> None:
    """Without it, a large import is slow to search. If this is cut short, a search resumes it."""
    with suppress(KeyboardInterrupt, StoreError), _progress("Indexing") as on_progress:
        while (
            recall.settings.uses_index
            and (index := recall.status()["index"])["state"] == "building"
        ):
            on_progress(index["progress"])
            time.sleep(_POLL_SECONDS)


def _told(outcome: Outcome) -> Iterator[str]:
    for added in outcome.added:
        where = [_count(added.conversations, "new conversation")] * bool(added.conversations)
        where += [_count(added.continued, "earlier conversation")] * bool(added.continued)
        messages = _count(added.messages, "message")
        yield f"{SOURCES[added.source]}: added {messages} in {' and '.join(where)}."
    if not outcome.added:
        yield "Nothing was added."
    if outcome.known_messages:
        yield f"Skipped {_count(outcome.known_messages, 'message')} already imported."
    for reason, number in outcome.skipped.items():
        yield f"Skipped {_count(number, 'conversation')} {_REASONS[reason]}."
    if outcome.bad_lines:
        yield f"Skipped {_count(outcome.bad_lines, 'line')} that could not be read."
    yield from (f"Warning: {problem}" for problem in outcome.problems)
    if outcome.was_interrupted:
        yield "Interrupted. Run the same command again to add the rest."


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    """A bar in a terminal, and elsewhere a line now and then."""
    errors = Console(stderr=True)
    if errors.is_terminal:
        with Progress(console=errors, transient=True) as bar:
            task = bar.add_task(label, total=None)
            yield lambda share: bar.update(task, total=1, completed=share)
        return
    shown_at = time.monotonic()

    def show(share: float) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at > _LINE_SECONDS:
            shown_at = time.monotonic()
            print(f"{label}: {share:.0%}", file=sys.stderr, flush=True)

    yield show


@contextmanager
def _ending_as_interruption() -> Iterator[None]:
    """`kill` and a closed terminal then wait for a commit to end, as Ctrl+C does."""
    is_main = threading.current_thread() is threading.main_thread()
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    taken = [each for each in numbers if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for number in taken:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def _look_around() -> _Report:
    places: list[dict[str, object]] = []
    lines = []
    for path in usual_places():
        with Found(path) as found:
            for kind, files in found.files.items():
                size = sum(file.size for file in files)
                places.append(
                    {"source": kind.source, "path": str(path), "files": len(files), "bytes": size}
                )
                lines += [
                    f"{SOURCES[kind.source]}: {_count(len(files), 'file')}, {decimal(size)}",
                    f"  snow-search import {_quoted(path)}",
                ]
    lines = lines or ["No logs of Claude Code or Codex were found, and no export in Downloads."]
    lines += ["Nothing was imported. To import an export or logs: snow-search import PATH"]
    return _Report({"found": places}, lines)


def _list(recall: Recall) -> _Report:
    zone, imported = recall.now().tzinfo, contents.imported(recall.home)
    values, lines = [], []
    for each in imported:
        first, last = (
            datetime.fromtimestamp(at, zone).date().isoformat()
            for at in (each.first_at, each.last_at)
        )
        values.append(each._asdict() | {"first_at": first, "last_at": last})
        lines += [f"{each.source}: {_amount(each)}, {first} to {last}", f"  from {each.path}"]
    return _Report({"imports": values}, lines or ["Nothing has been imported."])


def _remove(words: list[str], session: str | None, recall: Recall) -> _Report:
    if len(words) + bool(session) != 1 or not all(words):
        choices = ", ".join([*SOURCES, _ALL])
        raise ArgumentError(
            f"import --remove needs one of: {choices}, a path that --list shows, or --session ID."
        )
    if session:
        chosen = {"session": valid_unicode(session)}
    elif words[0] in SOURCES:
        chosen = {"source": words[0]}
    else:
        chosen = {} if words[0] == _ALL else {"path": origin_of(_path(words[0]))}
    with _ending_as_interruption():
        removed = contents.remove(recall.home, **chosen)
    if not (removed.conversations or removed.kept) and chosen.keys() - {"source"}:
        named = session or words[0]
        raise ArgumentError(f"Nothing was imported as {named}. See: snow-search import --list")
    # Also if none was left: an earlier removal may have been interrupted.
    recall.index_imports(afresh=True)
    _wait_for_index(recall)
    lines = [f"Removed {_amount(removed)}."]
    if removed.kept:
        lines += [f"Kept {_count(removed.kept, 'conversation')} that another path also brought."]
    return _Report({"removed": removed._asdict()}, lines)


def _amount(chats: contents.Imported | contents.Removed) -> str:
    return f"{_count(chats.conversations, 'conversation')} with {_count(chats.messages, 'message')}"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _quoted(path: Path) -> str:
    return f'"{path}"' if os.name == "nt" else shlex.quote(str(path))
