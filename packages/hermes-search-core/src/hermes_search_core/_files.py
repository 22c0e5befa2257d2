"""Our own folders, and Hermes's databases, on any system."""

import contextlib
import os
import stat
import tempfile
import time
from collections.abc import Container
from pathlib import Path, PurePath
from urllib.parse import quote

# With more to choose from, short files are garbled.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "gb18030", "cp1252"]
_REPLACE_PAUSES = (0.005, 0.02, 0.1, 0.3)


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


def decode_text(data: bytes) -> tuple[str, str]:
    """A text file as people save it, and the name of its encoding if that is only a guess."""
    from charset_normalizer import CharsetMatch, from_bytes

    def doubt(reading: CharsetMatch) -> tuple[bool, ...]:
        # Almost any bytes can be read as UTF-16, but only the real thing is full of zeros.
        is_misfit = reading.encoding.startswith("utf_16_") != (data.count(0) > len(data) // 8)
        return not reading.bom, is_misfit, reading.encoding not in ("ascii", "utf_8")

    best = min(from_bytes(data, cp_isolation=_ENCODINGS, threshold=1), key=doubt, default=None)
    if best is None:
        return data.decode("utf-8-sig", "replace"), "UTF-8 with damaged bytes"
    is_sure = best.bom or best.encoding in ("ascii", "utf_8")
    return str(best), "" if is_sure else best.encoding.replace("_", "-").upper()


def write_whole(path: Path, content: bytes, mode: int = 0o600) -> None:
    """No reader sees half of it. A killed process leaves a `.*.part` file beside it."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
        draft.chmod(mode)
        _replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for as long as someone is reading the old file.
    for pause in _REPLACE_PAUSES:
        with contextlib.suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(pause)
    draft.replace(path)
