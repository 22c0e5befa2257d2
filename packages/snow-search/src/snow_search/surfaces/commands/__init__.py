"""Subcommands, one to a file: `snow-search NAME` runs `NAME_command.run`."""

from argparse import Namespace
from importlib import import_module
from pathlib import Path

from ...recall import Recall


def run_subcommand(options: Namespace, recall: Recall) -> int | None:
    """The exit status. None if the words are no valid form of one, and so are searched for."""
    name = f"{options.words[0]}_command" if options.words else ""
    if name not in {file.stem for file in Path(__file__).parent.glob("*_command.py")}:
        return None
    status: int | None = import_module(f".{name}", __name__).run(options, recall)
    return status
