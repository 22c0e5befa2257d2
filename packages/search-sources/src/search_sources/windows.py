"""Which Desktop windows can draw a capsule. One file each, so that no lock is needed."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from hermes_search_core import StoreError, data_dir

from .files import write_whole
from .names import PLUGIN_ID

FRESH_SECONDS = 15 * 60
_CLOCK_SLACK = 60


def ping(instance: str, version: str) -> None:
    path = _path(instance, create=True)
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_whole(path, json.dumps({"ts": time.time(), "version": version}).encode())
    except OSError as error:
        raise StoreError(f"The ping cannot be saved: {error.strerror}.") from error
    _remove(set(path.parent.glob("*.json")) - set(open_windows()) - {path})


def bye(instance: str) -> None:
    """Forget one window. Where either side gave no name, the only one that it can be."""
    windows = open_windows()
    if _path(instance) in windows:
        _remove({_path(instance)})
    elif len(windows) == 1 and (not instance or _path("") in windows):
        _remove(set(windows))


def open_windows() -> dict[Path, str]:
    """The Desktop half's version in each window that pinged lately."""
    windows = {}
    for path in filter(Path.is_file, _path("").parent.glob("*.json")):
        with suppress(OSError, ValueError, KeyError, TypeError):
            seen = json.loads(path.read_bytes())
            if -_CLOCK_SLACK < time.time() - seen["ts"] < FRESH_SECONDS:
                windows[path] = str(seen["version"])
    return windows


def _path(instance: str, create: bool = False) -> Path:
    name = hashlib.sha256(instance.encode()).hexdigest()[:16]
    return data_dir(PLUGIN_ID, create=create) / "windows" / f"{name}.json"


def _remove(paths: set[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()
