"""A tool call, as Hermes reports it."""

from typing import NamedTuple


class Call(NamedTuple):
    name: str
    args: object
    result: object
    succeeded: bool = True
    """As far as Hermes says."""
