"""Models that are ready to run, in the user's cache folder. All profiles share them."""

import hashlib
import json
import os
import re
from pathlib import Path
from typing import NamedTuple, Self

from .models import Model, Pooling, Prefixes, Scale

CACHE_VARIABLE = "SNOW_SEARCH_CACHE"
_FORMAT = 1
_MANIFEST = "prepared.json"


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get(CACHE_VARIABLE)
    return Path(chosen).absolute() if chosen else user_cache_path("snow-search", appauthor=False)


def folder_of(model: Model) -> Path:
    return cache_folder() / "models" / file_name(model.source, model.kind, _FORMAT)


def file_name(name: str, *more: object) -> str:
    """One that people recognise, and that changes with any of the values."""
    digest = hashlib.sha256(repr((name, *more)).encode()).hexdigest()[:12]
    readable = re.sub(r"[^A-Za-z0-9-]+", "-", Path(name).name)[:48]
    return f"{readable}-{digest}"


def checksum(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def origin_of(model: Model) -> str:
    """Changes when the files of a local model do."""
    files = sorted(Path(model.source).rglob("*.*")) if model.is_local else []
    stamps = [(file.name, file.stat().st_mtime_ns) for file in files if file.is_file()]
    return file_name(model.source, stamps)


class Prepared(NamedTuple):
    """The manifest of a converted model."""

    source: str
    origin: str
    family: str
    """The `model_type` of its config.json."""
    pooling: Pooling
    prefixes: Prefixes
    max_tokens: int
    measured: Scale
    sizes: dict[str, int]
    checksums: dict[str, str]

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        """None unless all its files are there, at their sizes."""
        try:
            fields = json.loads((folder / _MANIFEST).read_bytes())
            fields["prefixes"] = Prefixes(*fields["prefixes"])
            fields["measured"] = Scale(*fields["measured"])
            prepared = cls(**fields)
            sizes = {name: (folder / name).stat().st_size for name in prepared.sizes}
        except (OSError, ValueError, TypeError, KeyError):
            return None
        return prepared if sizes == prepared.sizes else None

    def write(self, folder: Path) -> None:
        (folder / _MANIFEST).write_text(json.dumps(self._asdict(), indent=2), encoding="utf-8")

    @property
    def key(self) -> str:
        """The same for two models only if their vectors are."""
        return file_name(self.source, self.checksums, self.pooling, self.prefixes, self.max_tokens)


def is_sound(model: Model) -> bool:
    """Whether it is prepared, unchanged since, and up to date. This reads every byte."""
    folder = folder_of(model)
    prepared = Prepared.read(folder)
    if prepared is None:
        return False
    # Once a local model is prepared, its folder may go.
    is_current = not Path(model.source).is_dir() or prepared.origin == origin_of(model)
    return is_current and all(checksum(folder / f) == d for f, d in prepared.checksums.items())
