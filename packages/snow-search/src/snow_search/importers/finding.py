"""Find the files with chats in a file, a folder or an archive, before anything is written."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from io import FileIO
from pathlib import Path, PurePath
from typing import IO, Self
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from . import claude
from .files import MAX_UNPACKED_BYTES, READ_ERRORS, File, explain
from .formats import Format, recognise
from .places import log_paths

SUFFIXES = (".json", ".jsonl", ".zst", ".zip")
MAX_RATIO = 500
RATIO_FROM_BYTES = 100_000_000
MAX_MEMBERS = 200_000

_MAX_NESTING = 2  # OpenAI's privacy portal puts the export inside another archive
_PASSED_OVER = ("node_modules", ".git", "__MACOSX")
_EXPORT_NAME = re.compile(r"conversations(?:-\d+)?\.json")
_ENCRYPTED = 1


class _RefusedError(Exception):
    """An archive is not read. The message is the end of a sentence."""


@dataclass
class Found:
    """What one path holds. Its archives stay open until this is closed."""

    path: Path
    files: dict[Format, list[File]] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    manifest: str = ""
    _archives: ExitStack = field(default_factory=ExitStack)

    def __enter__(self) -> Self:
        try:
            self._search()
        except BaseException:
            self._archives.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._archives.close()

    def _search(self) -> None:
        for path in self._paths():
            try:
                status = path.stat()
            except OSError as error:
                self._note(str(path), explain(error))
            else:
                opener = partial(FileIO, path)
                self._take(File(str(path), status.st_size, status.st_mtime, opener), nesting=0)

    def _paths(self) -> Iterator[Path]:
        for start in log_paths(self.path):
            if start.is_file():
                yield start
                continue
            for folder, folders, names in os.walk(start, onerror=self._note_folder):
                folders[:] = sorted(name for name in folders if name not in _PASSED_OVER)
                paths = (Path(folder, name) for name in sorted(names) if _may_hold_chats(name))
                yield from filter(os.path.isfile, paths)

    def _take(self, file: File, nesting: int) -> None:
        try:
            with file.open() as data:
                start = data.read(2)
            if start != b"PK":
                self._take_text(file, is_empty_list=start == b"[]")
            elif nesting < _MAX_NESTING:
                self._take_archive(file, nesting + 1)
        except _RefusedError as error:
            self._note(file.name, str(error))
        except (*READ_ERRORS, NotImplementedError) as error:
            self._note(file.name, explain(error))

    def _take_text(self, file: File, *, is_empty_list: bool) -> None:
        if found := recognise(file):
            self.files.setdefault(found, []).append(file)
        elif file.fault:
            self._note(file.name, file.fault)
        elif claude.is_manifest(file):
            self.manifest = file.name
        elif _EXPORT_NAME.fullmatch(PurePath(file.name).name) and not is_empty_list:
            self._note(file.name, "it is damaged, or is not from ChatGPT or Claude.ai")

    def _take_archive(self, file: File, nesting: int) -> None:
        with ExitStack() as opened:
            archive = opened.enter_context(_zip_file(opened.enter_context(file.open())))
            before = sum(map(len, self.files.values()))
            for member in _members(archive, file.size):
                name = f"{file.name}/{member.filename}"
                opener = partial(archive.open, member)
                self._take(File(name, member.file_size, _time_of(member), opener), nesting)
            if sum(map(len, self.files.values())) > before:
                self._archives.push(opened.pop_all())

    def _note(self, name: str, reason: str) -> None:
        self.problems.append(f"{name} cannot be read: {reason}.")

    def _note_folder(self, error: OSError) -> None:
        self._note(error.filename, explain(error))


def _may_hold_chats(name: str) -> bool:
    return name.lower().endswith(SUFFIXES) and not set(name.split("/")) & set(_PASSED_OVER)


def _zip_file(data: IO[bytes]) -> ZipFile:
    try:
        return ZipFile(data)
    except (*READ_ERRORS, NotImplementedError, ValueError) as error:
        raise _RefusedError("the archive is cut off or damaged. Download it again") from error


def _members(archive: ZipFile, size: int) -> list[ZipInfo]:
    """Those that may hold chats. `zipfile` never unpacks more than the sizes checked here."""
    members = [each for each in archive.infolist() if _may_hold_chats(each.filename)]
    unpacked = sum(member.file_size for member in members)
    if len(members) > MAX_MEMBERS:
        raise _RefusedError(f"it holds {len(members):,} files, and the limit is {MAX_MEMBERS:,}")
    if unpacked > MAX_UNPACKED_BYTES:
        limit = f"the limit is {MAX_UNPACKED_BYTES // 10**9} GB"
        raise _RefusedError(f"it unpacks to {unpacked / 1e9:,.1f} GB, and {limit}")
    if unpacked > max(RATIO_FROM_BYTES, size * MAX_RATIO):
        limit = f"the limit is {MAX_RATIO}"
        raise _RefusedError(f"it unpacks to {unpacked // size:,} times its size, and {limit}")
    if any(member.flag_bits & _ENCRYPTED for member in members):
        raise _RefusedError("it has a password. Unpack it, and import the folder")
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in members):
        raise _RefusedError("it is packed in an unusual way. Unpack it, and import the folder")
    return members


def _time_of(member: ZipInfo) -> float:
    return time.mktime((*member.date_time, 0, 0, -1))
