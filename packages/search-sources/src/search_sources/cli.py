"""The `search-sources` command."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_subparsers()


def run(options: argparse.Namespace) -> int:
    return 0
