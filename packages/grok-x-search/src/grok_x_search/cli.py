"""The `grok-x-search` command, which is also `hermes grok-x-search`.

Hermes builds its options at every start, so the work is imported later.
"""

import argparse
import logging
import sys

from .names import PLUGIN_ID, TOOL

SUMMARY = "Search X, check the set-up, or see what was spent."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words",
        nargs="*",
        metavar="QUESTION",
        help="what to find out on X, which is billed; or `doctor` to check the set-up, or "
        "`usage` for spending by day. To search for one word, put `search` before it",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    add = parser.add_argument_group("searching").add_argument
    when = 'such as 2026-03-01, yesterday or "last week"'
    add("--from", dest="from_date", metavar="WHEN", help=f"the first day, {when}")
    add("--to", dest="to_date", metavar="WHEN", help="the last day, itself included")
    several = "repeat it, or use commas, for several"
    add("--handle", action="append", metavar="NAME", help=f"only this account; {several}")
    add("--exclude", action="append", metavar="NAME", help=f"not this account; {several}")
    add("--images", action="store_true", help="also look at images; slower and dearer")
    add("--videos", action="store_true", help="also watch videos; slower and dearer")
    parser.add_argument_group("doctor").add_argument(
        "--live", action="store_true", help="also run one small search, which is billed"
    )
    parser.add_argument_group("usage").add_argument(
        "--days", type=int, metavar="N", help="how many days to look back (default 30)"
    )


def run(options: argparse.Namespace) -> int:
    from .terminal import dispatch

    return dispatch(options)


def main(argv: list[str] | None = None) -> int:
    from . import __version__

    parser = argparse.ArgumentParser(prog=PLUGIN_ID, description=SUMMARY)
    parser.add_argument("--version", action="version", version=f"{PLUGIN_ID} {__version__}")
    add_arguments(parser)
    logging.getLogger(TOOL).addHandler(logging.NullHandler())  # the output says the same
    given = list(sys.argv[1:] if argv is None else argv)
    # Intermixed parsing forgets `--` before Python 3.13, so what follows it is added here.
    end = given.index("--") if "--" in given else len(given)
    options = parser.parse_intermixed_args(given[:end])
    options.words += given[end + 1 :]
    return run(options)
