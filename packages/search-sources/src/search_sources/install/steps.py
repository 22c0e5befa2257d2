"""Write, and take back, the files that connect the plugin to Desktop."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from hermes_search_core import StoreError, data_dir, hermes_home, plugin_enabled

from .. import bridge
from ..files import BACKUPS, write_whole
from ..names import PLUGIN_ID
from . import layout

_ROUTES = "# From `search-sources setup`.\nfrom search_sources.api import router\n"
# Marks a folder that Desktop copied from a plugin directory, and keeps in step with it.
_DESKTOP_MARKER = ".hermes-package.json"


class _Journal(BaseModel):
    """What `undo` needs. Paths are relative to the root home, which may be moved."""

    v: int = 1
    written: dict[str, str] = {}
    """The digest of each file that we wrote."""
    displaced: dict[str, str] = {}
    """Where the file or folder went that was there before us."""


def set_up() -> Iterator[str]:
    """Yields what it did, step by step."""
    desktop_half = layout.shipped_desktop_file().read_bytes()
    journal = _read_journal()
    for folder in layout.earlier_plugins():
        yield f"Moved the earlier plugin from {folder} to {_displace(journal, folder)}"
    if directory := layout.bundle():
        yield f"The plugin directory {directory} has its own bridge."
    else:
        for name, text in {"plugin_api.py": _ROUTES, **bridge.files()}.items():
            yield from _write(journal, layout.bridge_folder(hermes_home()) / name, text.encode())
        if (marker := layout.desktop_file().with_name(_DESKTOP_MARKER)).exists():
            _displace(journal, marker)
    yield from _write(journal, layout.desktop_file(), desktop_half)
    if not plugin_enabled(PLUGIN_ID):
        yield f"The plugin is not enabled yet. Run: hermes plugins enable {PLUGIN_ID}"
    yield "Restart Hermes Desktop. If it runs on another machine, copy plugin.js there too."


def undo() -> Iterator[str]:
    journal, root = _read_journal(), layout.root_home()
    if not journal.written and not journal.displaced:
        yield "There is nothing to undo."
        return
    shared = layout.desktop_file().parent if _serves_other_profiles() else None
    directory = layout.bundle()
    for name, digest in list(journal.written.items()):
        path = root / name
        if path.parent == shared:
            yield f"Kept {path}, which another profile uses."
            continue
        if path.is_file() and not (directory and path.is_relative_to(directory)):
            if _digest(path.read_bytes()) != digest:
                yield f"Kept a copy of the edited {path} as {_keep(path)}"
            path.unlink()
            _remove_if_empty(path.parent)
            yield f"Removed {path}"
        del journal.written[name]
        _save(journal)
    for name, kept in reversed(list(journal.displaced.items())):
        path, copy = root / name, root / kept
        if path.exists():
            yield f"{path} is in use, so what was there before stays in {copy}"
        elif copy.exists() or copy.is_symlink():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.move(copy, path)
            del journal.displaced[name]
            _save(journal)
            yield f"Put back {path}"
    yield "Your records were kept."


def _write(journal: _Journal, path: Path, content: bytes) -> Iterator[str]:
    name = _name(path)
    present = path.read_bytes() if path.exists() else None
    if present is not None and present != content and journal.written.get(name) != _digest(present):
        copy = _keep(path)
        if name not in journal.written:
            journal.displaced[name] = _name(copy)
        yield f"Kept a copy of {path} as {copy}"
    journal.written[name] = _digest(content)
    _save(journal)
    if present == content:
        yield f"Up to date: {path}"
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(path, content, mode=0o644)
        yield f"Wrote {path}"


def _displace(journal: _Journal, path: Path) -> Path:
    # Out of plugins/, where Hermes would find it under any name.
    copy = _backup_path(path)
    journal.displaced[_name(path)] = _name(copy)
    _save(journal)
    shutil.move(path, copy)
    return copy


def _keep(path: Path) -> Path:
    return Path(shutil.copy2(path, _backup_path(path)))


def _backup_path(path: Path) -> Path:
    backups = data_dir(PLUGIN_ID) / BACKUPS
    backups.mkdir(exist_ok=True)
    return (
        backups
        / Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-"), dir=backups)).name
        / path.name
    )


def _remove_if_empty(folder: Path) -> None:
    """A folder of ours, and the one named after us that holds it."""
    if [entry.name for entry in folder.iterdir()] == ["__pycache__"]:
        shutil.rmtree(folder / "__pycache__")
    with suppress(OSError):
        folder.rmdir()
        if folder.parent.name == PLUGIN_ID:
            folder.parent.rmdir()


def _serves_other_profiles() -> bool:
    root = layout.root_home()
    others = {root, *root.glob("profiles/*")} - {hermes_home()}
    return any((layout.bridge_folder(home) / "manifest.json").is_file() for home in others)


def _read_journal() -> _Journal:
    path = data_dir(PLUGIN_ID, create=False) / "setup.json"
    try:
        return _Journal.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return _Journal()
    except ValidationError:
        raise StoreError(f"{path} is damaged. Delete it, and run setup again.") from None


def _save(journal: _Journal) -> None:
    write_whole(data_dir(PLUGIN_ID) / "setup.json", journal.model_dump_json(indent=2).encode())


def _name(path: Path) -> str:
    return path.relative_to(layout.root_home()).as_posix()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
