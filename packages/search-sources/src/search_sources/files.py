"""Write a file so that no reader sees half of it."""

import time
from contextlib import suppress
from pathlib import Path

from hermes_search_core import write_whole as write_whole

# What `setup` moved out of the way. It goes back with the modes that it had.
BACKUPS = "backups"

_DRAFT_SECONDS = 60


def remove_abandoned_drafts(folder: Path) -> None:
    """Those that a killed process left."""
    for draft in folder.glob(".*.part"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()
