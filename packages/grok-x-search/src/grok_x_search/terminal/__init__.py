"""What the command does: choose among searching, `doctor` and `usage`, and report a failure."""

import io
import os
import re
import sys
from argparse import Namespace
from difflib import get_close_matches

from hermes_search_core import ArgumentError, SearchError, failure, report_checks

from ..names import IDENTITY, PLUGIN_ID
from . import doctor, searching, spent
from .output import print_json, warn

_INTERRUPTED = 130
_COMMANDS = ("doctor", "check", "usage")
_MEANT_AS_OPTION = re.compile(r"\d{1,3}|live|json|help|days|today")


def dispatch(options: Namespace) -> int:
    """The exit status: 0, or 1 for a failure, or 2 for bad input."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        return _run(options)
    except SearchError as error:
        if options.json:
            print_json(failure(error, IDENTITY))
        else:
            warn(searching.with_option_names(error.message))
        return 2 if isinstance(error, ArgumentError) else 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or exit flushes again
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(options: Namespace) -> int:
    words: list[str] = options.words
    command = words[0] if len(words) == 1 and words[0] in _COMMANDS else None
    if options.live and command not in ("doctor", "check"):
        raise ArgumentError("--live goes with doctor.")
    if options.days is not None and command != "usage":
        raise ArgumentError("--days goes with usage. To limit a search, use --from.")
    if command is None:
        return searching.search_x(_question(words), options)
    if searching.filters(options):
        raise ArgumentError(f"{command} takes no filter. {_to_search(command)}")
    if command == "usage":
        return spent.show_spending(options.days, as_json=options.json)
    return report_checks(doctor.checks(live=options.live), as_json=options.json)


def _question(words: list[str]) -> str:
    if len(words) > 1 and words[0] == "search":
        return " ".join(words[1:])
    if words in ([], ["search"]):
        raise ArgumentError(f'Ask something, such as: {PLUGIN_ID} "What did NASA post today?"')
    # A search is billed, so a slip of the hand must not start one.
    guesses = [*_COMMANDS, "help", "setup", "status", "version"]
    if len(words) == 1 and get_close_matches(words[0].lower(), guesses, cutoff=0.8):
        raise ArgumentError(f"The commands are doctor and usage. {_to_search(words[0])}")
    if len(words) == 2 and words[0] in _COMMANDS and _MEANT_AS_OPTION.fullmatch(words[1]):
        hint = "usage takes --days N, and doctor takes --live."
        raise ArgumentError(f"{hint} {_to_search(' '.join(words))}")
    return " ".join(words)


def _to_search(word: str) -> str:
    return f"To search X for that, run: {PLUGIN_ID} search {word}"
