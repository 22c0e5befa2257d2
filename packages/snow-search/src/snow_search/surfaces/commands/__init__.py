"""Subcommands, one to a file: `snow-search NAME` runs `NAME_command.run`."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path

from ...recall import Recall

_ONLY_FOR_SEARCHES = ("since", "until", "role", "sort", "limit")


def run_subcommand(options: Namespace, recall: Recall) -> int | None:
    """The exit status. None if the words are no valid form of one, and so are searched for.

    A command's `run` returns None for words that it does not take, as in `doctor appointment`.
    """
    if not options.words or not is_subcommand(options.words[0]):
        return None
    if any(getattr(options, option) is not None for option in _ONLY_FOR_SEARCHES):
        return None
    command = import_module(f".{options.words[0]}_command", __name__)
    status: int | None = command.run(options, recall)
    return status


def is_subcommand(word: str) -> bool:
    return f"{word}_command" in {file.stem for file in Path(__file__).parent.glob("*_command.py")}
