"""Write a file so that no reader sees half of it."""

import os
import tempfile
import time
from contextlib import suppress
from pathlib import Path

# What `setup` moved out of the way. It goes back with the modes that it had.
BACKUPS = "backups"

_DRAFT_SECONDS = 60
_REPLACE_PAUSES = (0.005, 0.02, 0.1, 0.3)


def write_whole(path: Path, content: bytes, mode: int = 0o600) -> None:
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        draft.chmod(mode)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def remove_abandoned_drafts(folder: Path) -> None:
    """Those that a killed process left."""
    for draft in folder.glob(".*.part"):
        with suppress(FileNotFoundError):
            if time.time() - draft.stat().st_mtime > _DRAFT_SECONDS:
                draft.unlink()


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as someone is reading the old file.
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
