"""One commit of a generation, opened only after its files have passed their checksums."""

import json
import os
import struct
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import tantivy

from .errors import DamagedIndexError
from .layout import Generation
from .schema import read_marks

_PARTS = ("idx", "pos", "term", "fast", "fieldnorm", "store")
_ATTEMPTS = 3
_BLOCK = 1 << 18
_DAY = 86_400
_QUICKLY_REBUILT = 20_000

Stamp = tuple[int, int]


@contextmanager
def damage_reported() -> Iterator[None]:
    """Tantivy raises ValueError for the faults that it expects, and panics at the others."""
    try:
        yield
    except BaseException as error:
        if isinstance(error, ValueError) or type(error).__name__ == "PanicException":
            raise DamagedIndexError(str(error)) from error
        raise


class Snapshot:
    def __init__(self, generation: Generation, earlier: "Snapshot | None" = None) -> None:
        self.generation = generation
        self._stamps: dict[str, Stamp] = earlier._stamps if earlier else {}
        for attempts_left in reversed(range(_ATTEMPTS)):
            try:
                with damage_reported():
                    self._open(generation.path)
                    if self.is_current():
                        return
            except (OSError, LookupError, TypeError, DamagedIndexError) as error:
                # A writer may have merged a file away between our steps.
                if not attempts_left:
                    raise DamagedIndexError(str(error)) from error

    def _open(self, folder: Path) -> None:
        meta = folder / "meta.json"
        stamps = {str(path): _stamp(str(path)) for path in (meta, *folder.glob("complete"))}
        segments = json.loads(meta.read_bytes())["segments"]
        self.has_deletions = any(segment["deletes"] for segment in segments)
        for segment in segments:
            deletes = [f"{segment['deletes']['opstamp']}.del"] if segment["deletes"] else []
            for part in (*_PARTS, *deletes):
                path = str(folder / f"{str(segment['segment_id']).replace('-', '')}.{part}")
                stamps[path] = _stamp(path)
                if stamps[path] != self._stamps.get(path):
                    _verify(Path(path), stamps[path][0])
        self._stamps = stamps
        self.index = tantivy.Index.open(str(folder))
        self.index.config_reader("manual")
        self.searcher = self.index.searcher()
        self.marks, self.messages = read_marks(self.searcher)

    def is_current(self) -> bool:
        """Ask before every use: reading a mapped file that was cut short kills the process."""
        try:
            return all(_stamp(path) == stamp for path, stamp in self._stamps.items())
        except OSError:
            return False

    @property
    def is_due_a_clean_up(self) -> bool:
        """Deleted messages are only masked. Their words go when the generation is replaced."""
        return self.has_deletions and (
            self.messages < _QUICKLY_REBUILT or self.generation.age > _DAY
        )


def _stamp(path: str) -> Stamp:
    status = os.stat(path)  # noqa: PTH116 - several times faster, on every search
    return status.st_size, status.st_mtime_ns


def _verify(path: Path, size: int) -> None:
    """Tantivy ends a file with JSON that holds its CRC, that JSON's length and a magic number."""
    with path.open("rb") as file:
        file.seek(size - 8)
        (footer_size,) = struct.unpack("<I4x", file.read(8))
        file.seek(remaining := size - 8 - footer_size)
        expected = json.loads(file.read(footer_size))["crc"]
        file.seek(crc := 0)
        while block := file.read(min(remaining, _BLOCK)):
            crc = zlib.crc32(block, crc)
            remaining -= len(block)
    if crc != expected:
        raise DamagedIndexError(f"{path.name} fails its checksum")
