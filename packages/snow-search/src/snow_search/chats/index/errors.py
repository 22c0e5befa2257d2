"""Apart from the rest, so that it imports where Tantivy is not installed."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

# Windows refuses a file for a moment while a virus scanner or another process has it.
_PASSING = re.compile(r"PermissionDenied|Access is denied|os error (?:5|32|33)\b|Lockfile")


class IndexUnavailableError(Exception):
    """The index cannot be used just now."""


class DamagedIndexError(IndexUnavailableError):
    """The index's files cannot be trusted. It has to be built again."""


def is_passing(error: BaseException) -> bool:
    return isinstance(error, PermissionError) or _PASSING.search(str(error)) is not None


@contextmanager
def tantivy_faults() -> Iterator[None]:
    """Tantivy raises ValueError for the faults that it expects, and panics at the others."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, ValueError) or type(error).__name__ == "PanicException":
            kind = IndexUnavailableError if is_passing(error) else DamagedIndexError
            raise kind(str(error)) from error
        raise
