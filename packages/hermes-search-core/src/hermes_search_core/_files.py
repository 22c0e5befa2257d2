"""Our own folders, and Hermes's databases, on any system."""

import contextlib
import os
import stat
from collections.abc import Container
from pathlib import Path, PurePath
from urllib.parse import quote


def read_only_address(path: PurePath) -> str:
    """For `sqlite3.connect(..., uri=True)`. SQLite refuses `as_uri`'s form of a network path."""
    plain = (path.absolute() if isinstance(path, Path) else path).as_posix()
    return f"file://{'' if plain.startswith('/') else '/'}{quote(os.fsencode(plain), '/:')}?mode=ro"


def make_private(folder: Path, *, skip: Container[str] = ()) -> None:
    """Close a folder, and all that it holds, to other users. A restored backup loses its modes.

    What lies inside the folders named in `skip` keeps its modes.
    """
    if os.name != "posix":
        return
    with contextlib.suppress(OSError):  # it is gone, or the disk has no modes
        mode = folder.stat().st_mode
        if mode & 0o077:
            folder.chmod(mode & 0o700)
        if stat.S_ISDIR(mode) and folder.name not in skip:
            with os.scandir(folder) as entries:
                for entry in entries:
                    if not entry.is_symlink():
                        make_private(folder / entry.name, skip=skip)
