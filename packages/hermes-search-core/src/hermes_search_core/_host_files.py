"""Write, and take back, the files through which Desktop and the dashboard find a plugin."""

import hashlib
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ._errors import StoreError
from ._files import write_whole
from ._hermes import data_dir, hermes_home

# Marks a folder that Desktop copied from a plugin directory, and keeps in step with it.
_DESKTOP_MARKER = ".hermes-package.json"


class _Journal(BaseModel):
    """What `undo` needs. Paths are relative to the root home, which may be moved."""

    v: int = 1
    written: dict[str, str] = {}
    """The digest of each file that we wrote."""
    displaced: dict[str, str] = {}
    """Where the file or folder went that was there before us."""


class HostFiles:
    """A plugin's files in the active home. The methods that yield say what they did."""

    def __init__(self, plugin_id: str) -> None:
        self._id = plugin_id

    @property
    def root_home(self) -> Path:
        home = hermes_home()
        return home.parent.parent if home.parent.name == "profiles" else home

    @property
    def desktop_file(self) -> Path:
        """All profiles share it."""
        return self.root_home / "desktop-plugins" / self._id / "plugin.js"

    def bridge_folder(self, home: Path) -> Path:
        return home / "plugins" / self._id / "dashboard"

    def write(self, desktop_half: bytes, bridge: Mapping[str, str] | None) -> Iterator[str]:
        """`bridge` is None for a plugin directory, which brings its own."""
        if bridge is not None:
            for name, text in bridge.items():
                yield from self._write(self.bridge_folder(hermes_home()) / name, text.encode())
            if (marker := self.desktop_file.with_name(_DESKTOP_MARKER)).exists():
                self.displace(marker)
        yield from self._write(self.desktop_file, desktop_half)

    def displace(self, path: Path) -> Path:
        """Move it out of plugins/, where Hermes would find it under any name, until `undo`."""
        journal, copy = self._read_journal(), self._backup_path(path)
        journal.displaced[self._name(path)] = self._name(copy)
        self._save(journal)
        shutil.move(path, copy)
        return copy

    def undo(self, bundle: Path | None) -> Iterator[str]:
        """Nothing is removed from `bundle`, a plugin directory that has come since."""
        journal = self._read_journal()
        if not journal.written and not journal.displaced:
            yield "There is nothing to undo."
        shared = self.desktop_file.parent if self._serves_other_profiles() else None
        for name, digest in list(journal.written.items()):
            path = self.root_home / name
            if path.parent == shared:
                yield f"Kept {path}, which another profile uses."
                continue
            if path.is_file() and not (bundle and path.is_relative_to(bundle)):
                if _digest(path.read_bytes()) != digest:
                    yield f"Kept a copy of the edited {path} as {self._keep(path)}"
                path.unlink()
                self._remove_if_empty(path.parent)
                yield f"Removed {path}"
            del journal.written[name]
            self._save(journal)
        for name, kept in reversed(list(journal.displaced.items())):
            path, copy = self.root_home / name, self.root_home / kept
            if path.exists():
                yield f"{path} is in use, so what was there before stays in {copy}"
            elif copy.exists() or copy.is_symlink():
                path.parent.mkdir(parents=True, exist_ok=True)
                shutil.move(copy, path)
                del journal.displaced[name]
                self._save(journal)
                yield f"Put back {path}"

    def _write(self, path: Path, content: bytes) -> Iterator[str]:
        journal, name = self._read_journal(), self._name(path)
        present = path.read_bytes() if path.exists() else None
        if present not in (None, content) and journal.written.get(name) != _digest(present or b""):
            copy = self._keep(path)
            if name not in journal.written:
                journal.displaced[name] = self._name(copy)
            yield f"Kept a copy of {path} as {copy}"
        journal.written[name] = _digest(content)
        self._save(journal)
        if present == content:
            yield f"Up to date: {path}"
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            write_whole(path, content, mode=0o644)
            yield f"Wrote {path}"

    def _keep(self, path: Path) -> Path:
        return Path(shutil.copy2(path, self._backup_path(path)))

    def _backup_path(self, path: Path) -> Path:
        backups = data_dir(self._id) / "backups"
        backups.mkdir(exist_ok=True)
        folder = Path(tempfile.mkdtemp(prefix=time.strftime("%Y%m%d-"), dir=backups))
        return backups / folder.name / path.name

    def _remove_if_empty(self, folder: Path) -> None:
        """A folder of ours, and the one named after us that holds it."""
        if [entry.name for entry in folder.iterdir()] == ["__pycache__"]:
            shutil.rmtree(folder / "__pycache__")
        with suppress(OSError):
            folder.rmdir()
            if folder.parent.name == self._id:
                folder.parent.rmdir()

    def _serves_other_profiles(self) -> bool:
        others = {self.root_home, *self.root_home.glob("profiles/*")} - {hermes_home()}
        return any((self.bridge_folder(home) / "manifest.json").is_file() for home in others)

    def _read_journal(self) -> _Journal:
        path = data_dir(self._id, create=False) / "setup.json"
        try:
            return _Journal.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return _Journal()
        except ValidationError:
            raise StoreError(f"{path} is damaged. Delete it, and run setup again.") from None

    def _save(self, journal: _Journal) -> None:
        write_whole(data_dir(self._id) / "setup.json", journal.model_dump_json(indent=2).encode())

    def _name(self, path: Path) -> str:
        return path.relative_to(self.root_home).as_posix()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
