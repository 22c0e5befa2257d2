"""The `search-sources` command line. Hermes builds it often, so the work is imported later."""

import argparse
from collections.abc import Sequence

from .. import __version__

_TARGET = "a record's id (ss-...) or a conversation's"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="search-sources", description="The pages behind Hermes Agent's replies."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    add_arguments(parser)
    return run(parser.parse_args(argv))


def run(options: argparse.Namespace) -> int:
    from .dispatch import dispatch

    return dispatch(options)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="sources_command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary)

    listing = command("list", "List recent turns, newest first.")
    listing.add_argument("--session", metavar="ID", help="only this conversation's")

    show = command("show", "Show the pages, links and passages of a turn or of a conversation.")
    _add_target(show, f"{_TARGET} (default: the latest turn)")

    search = command("search", "Search the titles, summaries and addresses of past sources.")
    search.add_argument(
        "words", nargs="+", metavar="WORD", help="a date such as last week narrows it"
    )

    for one in (listing, search):
        one.add_argument("--limit", type=_limit, default=20, metavar="N", help="default: 20")
    for one in (listing, show, search):
        one.add_argument("--json", action="store_true", help="print JSON")

    export = command("export", "Export a turn, a conversation or everything.")
    _add_target(export, f"{_TARGET} (default: everything)")
    export.add_argument(
        "--format",
        choices=("markdown", "csv", "bibtex", "json"),
        type=lambda name: {"md": "markdown", "bib": "bibtex"}.get(name.lower(), name.lower()),
        help="default: by the file's extension, else markdown",
    )
    export.add_argument("--cited", action="store_true", help="only the pages that were cited")
    export.add_argument("-o", "--output", metavar="FILE", help="default: standard output")

    forget = command("forget", "Delete a turn, a conversation, or all before a date, for good.")
    what = _add_target(forget, _TARGET, required=True)
    what.add_argument(
        "--before", metavar="DATE", help="every turn before this day, such as 2026-03-31"
    )
    what.add_argument("--orphans", action="store_true", help="the turns of deleted chats")

    command("mask", "Mask the passwords, keys and tokens in stored records, for good.")

    setup = command("setup", "Write the files that Hermes Desktop needs.")
    setup.add_argument("--undo", action="store_true", help="put back what setup changed")

    doctor = command("doctor", "Check the install, Desktop's files and the records.")
    doctor.add_argument("--json", action="store_true", help="print JSON")


def _add_target(
    parser: argparse.ArgumentParser, summary: str, required: bool = False
) -> argparse._MutuallyExclusiveGroup:
    group = parser.add_mutually_exclusive_group(required=required)
    group.add_argument("target", nargs="?", metavar="ID", help=summary)
    group.add_argument("--session", metavar="ID", help="a conversation's id")
    return group


def _limit(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError("must be a whole number from 1 to 1000000")
    return int(text)
