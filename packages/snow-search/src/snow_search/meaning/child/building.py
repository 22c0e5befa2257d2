"""Embed and store what a feed yields. A build pauses at each `yield`, so that others get a turn."""

import contextlib
import json
import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock, Timeout

from hermes_search_core import StoreError, valid_unicode

from ..database import ROW, ChangedError, DamagedError, Database, Part, Tables
from ..sources import Source
from ..values import Drop, Progress, Put
from .codes import digest, from_bytes, to_bytes, to_codes
from .cutting import cut
from .encoders import Embedder, probe_vectors

Steps = Generator[None, None, None]
Feed = Callable[..., Iterable[Put | Drop | Progress]]

_PLUGIN = __name__.rsplit(".", 3)[0]
_GROUP_PASSAGES, _GROUP_CHANGES = 256, 64
_WAIT_SECONDS, _POLL_SECONDS = 30.0, 0.1
_MOST_RESTARTS = 20
_UNUSED_SECONDS = 7 * 86_400


class _Change(NamedTuple):
    thread: str
    empties: bool
    mark: str | None = None
    """None if the thread is dropped."""
    rows: bytes = b""


class _Group:
    """Changes that are embedded and stored together."""

    def __init__(self) -> None:
        self.changes: list[_Change] = []
        self.texts: dict[int, str] = {}
        self.tag_sets: dict[int, list[str]] = {}
        self.progress: float | None = None

    @property
    def is_full(self) -> bool:
        return len(self.texts) >= _GROUP_PASSAGES or len(self.changes) >= _GROUP_CHANGES

    def add(self, item: Put | Drop | Progress, *, masks: bool) -> None:
        if isinstance(item, Progress):
            self.progress = min(max(float(item.share), 0.0), 1.0)
        elif isinstance(item, Drop):
            self.changes.append(_Change(valid_unicode(item.thread), empties=True))
        else:
            rows = b"".join(self._rows(item, masks))
            thread, mark = valid_unicode(item.thread), json.dumps(item.mark)
            self.changes.append(_Change(thread, item.replace, mark, rows))

    def _rows(self, put: Put, masks: bool) -> Iterator[bytes]:
        for document in put.documents:
            tags = sorted(set(document.tags))
            self.tag_sets[tag_set := digest(json.dumps(tags))] = tags
            passages = cut(document.text, masks=masks, most=document.most, is_fine=document.is_fine)
            for each in passages:
                self.texts[each.digest] = each.text
                yield ROW.pack(
                    each.digest, document.id, document.time, tag_set, each.start, each.end
                )


class Build:
    def __init__(self, folder: Path, source: Source, embedder: Callable[[], Embedder]) -> None:
        """`embedder` is called only if there is something to embed."""
        self._folder, self._source, self._embedder = folder, source, embedder
        self.database = Database.of_model(folder, source.key)
        self._version, self._edition = 0, ""

    def steps(self, feed: str, arguments: Sequence[object], edition: str) -> Steps:
        self._edition = edition
        module, _, name = feed.partition(":")
        work: Feed = getattr(import_module(module, _PLUGIN), name)
        for _ in range(_MOST_RESTARTS):
            try:
                self._folder.mkdir(mode=0o700, exist_ok=True)
            except FileNotFoundError:
                return  # what held it has been deleted
            with contextlib.suppress(ChangedError):
                yield from self._as_only_writer(self._once(work, arguments))
                return
        raise StoreError("The vectors' file keeps being changed by something else.")

    def note_failure(self, reason: str) -> None:
        """For the status, in other processes too."""
        with contextlib.suppress(StoreError), self.database.writing() as tables:
            tables.note(failure=reason)

    def _as_only_writer(self, steps: Steps) -> Steps:
        """If another process goes on building for long, the work is left to it."""
        lock = FileLock(self.database.path.with_suffix(".lock"), timeout=0, mode=0o600)
        give_up = time.monotonic() + _WAIT_SECONDS
        while time.monotonic() < give_up:
            try:
                lock.acquire()
            except Timeout:
                time.sleep(_POLL_SECONDS)
                yield
                continue
            try:
                yield from steps
            finally:
                lock.release()
            return

    def _once(self, work: Feed, arguments: Sequence[object]) -> Steps:
        """Raises ChangedError unless the file stays as the feed's marks describe it."""
        self._remove_unused()
        with self.database.reading() as tables:
            self._version, marks = tables.state().version, tables.marks()
        group = _Group()
        for item in work(marks, *arguments):
            # A share that comes after a full group still belongs to it.
            if group.is_full and not isinstance(item, Progress):
                yield from self._store(group, is_last=False)
                group = _Group()
            group.add(item, masks=bool(self._source.url))
            yield
        yield from self._store(group, is_last=True)

    def _store(self, group: _Group, *, is_last: bool) -> Steps:
        with self.database.reading() as tables:
            state, vectors = tables.state(), tables.vectors(list(group.texts))
        if state.version != self._version:
            raise ChangedError
        if is_last and not group.changes and state.covers == self._edition and not state.failure:
            return
        centre = state.centre
        # By length, so that a batch has little padding.
        new = sorted(group.texts.keys() - vectors.keys(), key=lambda d: len(group.texts[d]))
        if new:
            embedder = self._embedder()
            centre = centre or np.concatenate(probe_vectors(embedder)).mean(0).tobytes()
            for start in range(0, len(new), embedder.batch):
                batch = new[start : start + embedder.batch]
                texts = [embedder.prefixes.passage + group.texts[each] for each in batch]
                vectors.update(zip(batch, to_bytes(embedder.embed(texts)), strict=True))
                yield
        with self.database.writing() as tables:
            if tables.state().version != self._version:
                raise ChangedError
            _write(tables, group, vectors, centre or b"")
            # A replaced thread mostly gets its passages back, so their vectors wait until the end.
            if is_last or any(change.mark is None for change in group.changes):
                tables.remove_unused_vectors()
            progress = 1.0 if is_last else group.progress
            progress = state.progress if progress is None else progress
            covers = self._edition if is_last else ""
            tables.note(centre=centre, progress=progress, covers=covers, failure="")
            self._version = tables.state().version
        self._drop_from_others([change.thread for change in group.changes if change.mark is None])

    def _others(self) -> list[Database]:
        return [each for each in Database.all_in(self._folder) if each.path != self.database.path]

    def _drop_from_others(self, threads: list[str]) -> None:
        """What was deleted must not live on in an earlier model's file."""
        for database in self._others():
            database.drop(threads)

    def _remove_unused(self) -> None:
        with contextlib.suppress(OSError):
            os.utime(self.database.path)
        for database in self._others():
            with contextlib.suppress(OSError):
                if time.time() - database.path.stat().st_mtime > _UNUSED_SECONDS:
                    database.remove()


def _write(tables: Tables, group: _Group, vectors: dict[int, bytes], centre: bytes) -> None:
    middle = np.frombuffer(centre, "<f4")
    if any(len(vector) != len(middle) for vector in vectors.values()):
        raise DamagedError  # or an endpoint's model has changed
    tables.add_tag_sets(group.tag_sets)
    for change in group.changes:
        if change.empties:
            tables.drop(change.thread)
        if change.mark is not None:
            part = Part(change.thread, change.rows, codes=b"")
            if part.rows:
                floats = from_bytes((vectors[each] for each in part.digests), len(middle))
                part = part._replace(codes=to_codes(floats, middle).tobytes())
            tables.add(part, change.mark, vectors)
