"""Our own folders, and Hermes's databases, on any system."""

import contextlib
import os
from pathlib import Path, PurePath
from urllib.parse import quote


def read_only_address(path: PurePath) -> str:
    """For `sqlite3.connect(..., uri=True)`. SQLite refuses `as_uri`'s form of a network path."""
    plain = (path.absolute() if isinstance(path, Path) else path).as_posix()
    return f"file://{'' if plain.startswith('/') else '/'}{quote(os.fsencode(plain), '/:')}?mode=ro"


def make_private(folder: Path) -> None:
    """Close a folder, and all that it holds, to other users. A restored backup loses its modes."""
    if os.name == "posix":
        for path in (folder, *folder.rglob("*")):
            with contextlib.suppress(OSError):
                if not path.is_symlink() and (mode := path.stat().st_mode) & 0o077:
                    path.chmod(mode & 0o700)
