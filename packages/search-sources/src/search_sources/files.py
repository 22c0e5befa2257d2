"""Write a file so that no reader sees half of it, and keep our files private."""

import os
import stat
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


def make_private(folder: Path) -> None:
    """Close what is in `folder` to other users again. A restore gives everything default modes."""
    if os.name != "posix":
        return
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # it is gone, or the disk has no modes
                mode = entry.stat(follow_symlinks=False).st_mode
                if mode & 0o077 and not stat.S_ISLNK(mode):
                    Path(entry).chmod(mode & 0o700)
                if stat.S_ISDIR(mode) and entry.name != BACKUPS:
                    make_private(Path(entry))


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as someone is reading the old file.
    for pause in _REPLACE_PAUSES:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
