"""The `grok-x-search` command, which is also `hermes grok-x-search`."""

import argparse
import logging

from .names import PLUGIN_ID, TOOL

SUMMARY = "Check the set-up of the grok_x_search tool."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="grok_command", metavar="COMMAND", required=True)
    explanation = "explain the configuration, without sending anything"
    check = commands.add_parser("check", help=explanation, description=explanation)
    check.add_argument(
        "--live",
        action="store_true",
        help="also run one small search, which is billed, and report its time, tokens and cost",
    )


def run(options: argparse.Namespace) -> int:
    from .check import check

    return 0 if check(live=options.live) else 1


def main(argv: list[str] | None = None) -> int:
    from . import __version__

    parser = argparse.ArgumentParser(prog=PLUGIN_ID, description=SUMMARY)
    parser.add_argument("--version", action="version", version=f"{PLUGIN_ID} {__version__}")
    add_arguments(parser)
    logging.getLogger(TOOL).addHandler(logging.NullHandler())  # the report says the same
    return run(parser.parse_args(argv))
