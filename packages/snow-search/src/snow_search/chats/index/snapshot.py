"""One commit of a generation, opened only after its files have passed their checksums."""

import json
import os
import struct
import zlib
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ..hermes.secrets import Scan
from ..hermes.transcripts import Mark
from .errors import DamagedIndexError, IndexUnavailableError
from .layout import Generation
from .remote import CommitName

_PARTS = ("idx", "pos", "term", "fast", "fieldnorm", "store")
_ATTEMPTS = 3
_BLOCK = 1 << 18
_DAY = 86_400
_QUICKLY_REBUILT = 20_000

Stamp = tuple[int, int]


def session_number(session: str) -> int:
    """Short enough to survive JSON as a float."""
    return int.from_bytes(blake2b(session.encode(), digest_size=6).digest())


class Snapshot:
    def __init__(
        self,
        generation: Generation,
        read_marks: Callable[[CommitName], Any],
        earlier: "Snapshot | None" = None,
    ) -> None:
        self.generation, self._read_marks = generation, read_marks
        self._stamps: dict[str, Stamp] = earlier._stamps if earlier else {}
        # A writer may merge a file away between our steps.
        for _ in range(_ATTEMPTS):
            fault = IndexUnavailableError("it keeps changing")
            try:
                self._open(generation.path.absolute())
                if self.is_current():
                    return
            except IndexUnavailableError as error:
                fault = error
            except PermissionError as error:
                fault = IndexUnavailableError(error.strerror)
            except (OSError, LookupError, TypeError, ValueError, struct.error) as error:
                fault = DamagedIndexError(str(error))
        raise fault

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
        self.name: CommitName = (str(folder), stamps[str(meta)])
        marks, self.messages = self._read_marks(self.name)
        self.marks = {
            session: Mark(Scan(last_id, digest, places), fingerprint, turns, size)
            for session, (last_id, digest, places, fingerprint, turns, size) in marks.items()
        }

    def is_current(self) -> bool:
        """Ask before every use, since a file that was changed gives wrong answers."""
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
