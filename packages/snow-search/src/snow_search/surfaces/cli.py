"""The `snow-search` command, which is also `hermes snow-search`."""

import io
import json
import math
import os
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.progress import Progress

from hermes_search_core import (
    ArgumentError,
    SearchError,
    StoreError,
    failure,
    parse_arguments,
    printable,
    success,
)

from .. import __version__
from ..arguments import Arguments
from ..names import PLUGIN_ID
from ..question.periods import read_bounds
from ..recall import Recall
from . import terminal
from .commands import is_subcommand, run_subcommand
from .options import SUMMARY, add_options
from .tool import read, respond

_POLL_SECONDS = 0.1
_INTERRUPTED = 130
_OPTION_NAMES = {
    "start_timestamp": "--since",
    "end_timestamp": "--until",
    "role_filter": "--role",
    "limit_per_source": "--limit",
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(prog=PLUGIN_ID, description=f"{SUMMARY}.")
    add_options(parser)
    parser.add_argument("--version", action="version", version=f"{PLUGIN_ID} {__version__}")
    given = list(sys.argv[1:] if argv is None else argv)
    # Intermixed parsing forgets `--` before Python 3.13, so what follows it is added here.
    end = given.index("--") if "--" in given else len(given)
    options = parser.parse_intermixed_args(given[:end])
    literal = given[end + 1 :]
    if literal and not options.words and is_subcommand(literal[0]):
        options.words = ["search"]
    options.words += literal
    return run(options)


def run(options: Namespace) -> int:
    """The exit status: 0, or 1 if a store failed, or 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    options.words = [*options.words, *options.later_words]
    try:
        recall = Recall()
        status = run_subcommand(options, recall)
        if status is None:
            _run(options, recall)
        recall.close(lets_work_go_on=True)
        return status or 0
    except SearchError as error:
        if options.json:
            _print_json(failure(error))
        else:
            message = error.message
            for argument, option in _OPTION_NAMES.items():
                message = message.replace(argument, option)
            print(f"{PLUGIN_ID}: {printable(message)}", file=sys.stderr)
        return 2 if isinstance(error, ArgumentError) else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
    except KeyboardInterrupt:
        return _INTERRUPTED
    return 0


def _run(options: Namespace, recall: Recall) -> None:
    arguments = _arguments(options, recall)
    console = Console(highlight=False, markup=False, emoji=False)
    if arguments.action in ("status", "reload"):
        if arguments.action == "reload":
            recall.reload()
            _wait_for_index(recall)
        report = recall.status()
        if options.json:
            _print_json(success(report))
        else:
            terminal.show_status(console, report, recall.nouns)
    elif options.json:
        _print_json(respond(recall, arguments))
    elif arguments.action == "read":
        terminal.show_reading(console, read(recall, arguments))
    else:
        answer, times = recall.search(arguments), []
        with suppress(StoreError):  # the hits are worth showing without their chart
            times = recall.times(answer)
        terminal.show_answer(console, answer, times)


def _arguments(options: Namespace, recall: Recall) -> Arguments:
    words: list[str] = options.words
    given = {"sort": options.sort, "role_filter": options.role, "limit_per_source": options.limit}
    given["session_id"] = options.session
    if words in (["status"], ["reload"]):
        given["action"] = words[0]
    elif options.session and words in ([], ["read"]):
        given["action"] = "read"
    elif len(words) == 2 and words[0] == "read" and words[1].isdigit():
        given |= {"action": "read", "message_id": words[1], "reveal": options.reveal}
    elif words or options.since or options.until or options.sort == "newest":
        given["query"] = " ".join(words[1:] if len(words) > 1 and words[0] == "search" else words)
    else:
        raise ArgumentError('Ask something, such as: snow-search "what did we do yesterday?"')
    if bounds := read_bounds(options.since, options.until, recall.now(), through_last_day=True):
        sides = {"start_timestamp": bounds.start, "end_timestamp": bounds.end}
        given |= {name: side for name, side in sides.items() if math.isfinite(side)}
    return parse_arguments(Arguments, given)


def _wait_for_index(recall: Recall) -> None:
    errors = Console(stderr=True)
    is_shown = recall.settings.uses_index and errors.is_terminal
    with Progress(console=errors, disable=not is_shown) as bar:
        task = bar.add_task("Indexing", total=1)
        while (index := recall.status()["index"])["state"] == "building":
            bar.update(task, completed=index["progress"])
            time.sleep(_POLL_SECONDS)
        bar.update(task, completed=index["progress"])


def _print_json(text: str) -> None:
    # Escapes survive any encoding, and cannot steer a terminal.
    print(json.dumps(json.loads(text), indent=2), flush=True)
