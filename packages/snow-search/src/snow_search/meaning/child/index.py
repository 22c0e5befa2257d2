"""Find the passages that are closest to a vector.

Memory holds only each passage's code. Those pick a shortlist, whose vectors are read from the file.
"""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..database import ChangedError, DamagedError, Database, Tables
from ..values import Neighbour, Wanted
from .codes import from_bytes, telling_bits, to_codes, words_for
from .encoders import Floats

_ROW = np.dtype(
    [
        ("digest", "<i8"),
        ("id", "<i8"),
        ("time", "<f8"),
        ("tags", "<i8"),
        ("start", "<u4"),
        ("end", "<u4"),
    ]
)
"""`database.ROW`, as NumPy has it."""
_SHORTLIST_PER_RESULT = 25
_COPIES = 3
"""Of the documents that share a passage, only the newest count, or a report would fill the list."""
_BLOCK = 32_768
"""So many words, and what is computed from them, stay in the processor's cache."""
_GONE = 0
_EXCLUDED = 1023

Positions = NDArray[np.intp]


class _Passages:
    """The file's parts, in columns with room to grow. Pages that are unused take no memory."""

    def __init__(self, centre: bytes, capacity: int) -> None:
        self.centre, self.capacity, self.count = np.frombuffer(centre, "<f4"), capacity, 0
        self.codes = np.empty((words_for(len(self.centre)), capacity), np.uint64)
        self.columns = {name: np.empty(capacity, _ROW[name]) for name in _ROW.names or ()}
        self.threads = np.empty(capacity, np.int32)
        self.thread_numbers: dict[str, int] = {}
        self.tag_sets: dict[int, list[str]] = {}
        self.places: dict[int, slice] = {}

    def column(self, name: str) -> NDArray[Any]:
        return self.columns[name][: self.count]

    def has_room_for(self, sizes: dict[int, int]) -> bool:
        needed = self.count + sum(sizes[part] for part in sizes.keys() - self.places.keys())
        return needed <= min(self.capacity, _capacity_for(sizes))

    def follow(self, tables: Tables, sizes: dict[int, int]) -> None:
        self.tag_sets = tables.tag_sets()
        for part_id in self.places.keys() - sizes.keys():
            self.threads[self.places.pop(part_id)] = _GONE
        for part_id in sizes.keys() - self.places.keys():
            part = tables.part(part_id)
            rows = np.frombuffer(part.rows, _ROW)
            place = slice(self.count, self.count + len(rows))
            for name, column in self.columns.items():
                column[place] = rows[name]
            self.codes[:, place] = np.frombuffer(part.codes, "<u8").reshape(len(rows), -1).T
            numbers = self.thread_numbers
            self.threads[place] = numbers.setdefault(part.thread, len(numbers) + 1)
            self.places[part_id], self.count = place, place.stop

    def allowed(self, wanted: Wanted) -> NDArray[np.bool_]:
        numbers = self.thread_numbers
        by_thread = np.full(len(numbers) + 1, wanted.threads is None)
        by_thread[[numbers.get(name, _GONE) for name in wanted.threads or ()]] = True
        by_thread[[_GONE, *(numbers.get(name, _GONE) for name in wanted.without_threads)]] = False
        allowed = by_thread.take(self.threads[: self.count])
        start, end = wanted.period
        allowed &= (self.column("time") >= start) & (self.column("time") < end)
        if unwanted := [
            digest for digest, tags in self.tag_sets.items() if not _suit(tags, wanted)
        ]:
            allowed &= ~np.isin(self.column("tags"), unwanted)
        return allowed

    def distances(self, vector: Floats) -> NDArray[np.uint16]:
        """How many of the telling bits of each passage's code differ from the vector's."""
        code, telling = to_codes(vector[None], self.centre)[0], telling_bits(vector, self.centre)
        distances = np.zeros(self.count, np.uint16)
        for start in range(0, self.count, _BLOCK):
            block = slice(start, min(start + _BLOCK, self.count))
            for words, word, mask in zip(self.codes[:, block], code, telling, strict=True):
                differing = words ^ word
                differing &= mask
                distances[block] += np.bitwise_count(differing)
        return distances


class Index:
    def __init__(self, database: Database) -> None:
        self._database, self._lock = database, threading.Lock()
        self._version: int | None = None
        self._passages: _Passages | None = None

    def load(self) -> None:
        with self._lock:
            self._refresh()

    def nearest(self, vector: Floats, parts: Sequence[Wanted]) -> list[Neighbour]:
        """Those of each part in turn, with cosines for their closeness. Raises StoreError."""
        with self._lock:
            if (passages := self._refresh()) is None:
                return []
            if len(vector) != len(passages.centre):  # an endpoint's model has changed
                self._database.remove()
                raise ChangedError
            distances, found = passages.distances(vector), []
            for wanted in parts:
                allowed = np.where(passages.allowed(wanted), distances, np.uint16(_EXCLUDED))
                positions = _shortlist(allowed, passages, wanted.limit * _SHORTLIST_PER_RESULT)
                similarities = self._similarities(passages.column("digest")[positions], vector)
                found += _best_of_each(passages, positions, similarities, wanted.limit)
            return found

    def _refresh(self) -> _Passages | None:
        with self._database.reading() as tables:
            state, passages = tables.state(), self._passages
            if state.version != self._version:
                self._version = self._passages = None  # so it stays, if reading fails halfway
                if state.centre is not None:
                    sizes = tables.part_sizes()
                    is_same = passages and passages.centre.tobytes() == state.centre
                    if not (passages and is_same and passages.has_room_for(sizes)):
                        passages = _Passages(state.centre, _capacity_for(sizes))
                    passages.follow(tables, sizes)
                    self._passages = passages
                self._version = state.version
        return self._passages

    def _similarities(self, digests: NDArray[np.int64], vector: Floats) -> Floats:
        """NaN for a passage that has been dropped in the meantime."""
        wanted, similarities = digests.tolist(), np.full(len(digests), np.nan, np.float32)
        with self._database.reading() as tables:
            stored = tables.vectors(sorted(wanted))
            is_there = [digest in stored for digest in wanted]
            if not all(is_there) and tables.state().version == self._version:
                raise DamagedError
            vectors = from_bytes((stored[d] for d in wanted if d in stored), len(vector))
            similarities[is_there] = vectors @ vector
        return similarities


def _capacity_for(sizes: dict[int, int]) -> int:
    return sum(sizes.values()) * 3 // 2 + 4096


def _suit(tags: Sequence[str], wanted: Wanted) -> bool:
    has_each = all(any(tag in tags for tag in either) for either in wanted.tags)
    return has_each and not any(tag in tags for tag in wanted.without_tags)


def _shortlist(distances: NDArray[np.uint16], passages: _Passages, size: int) -> Positions:
    """The closest `size` passages, not counting those that repeat another too often."""
    within = np.bincount(distances, minlength=_EXCLUDED)[:_EXCLUDED].cumsum()
    needed = size
    while True:
        radius = min(int(within.searchsorted(needed)), _EXCLUDED - 1)
        positions = np.flatnonzero(distances <= radius)
        digests, times = passages.column("digest")[positions], passages.column("time")[positions]
        order = np.lexsort((-times, digests))
        digests = digests[order]
        is_kept = np.arange(len(digests)) - digests.searchsorted(digests) < _COPIES
        kept = positions[order][is_kept]
        if len(kept) >= size or len(positions) == within[-1]:
            return kept[np.argsort(distances[kept], kind="stable")[:size]]
        needed = len(positions) + 2 * size


def _best_of_each(
    passages: _Passages, positions: Positions, similarities: Floats, limit: int
) -> list[Neighbour]:
    names, columns = ["", *passages.thread_numbers], passages.columns
    best: dict[tuple[str, int], Neighbour] = {}
    for at in np.lexsort((-columns["time"][positions], -similarities)):
        if len(best) == limit or np.isnan(similarities[at]):
            break
        position = positions[at]
        found = Neighbour(
            id=int(columns["id"][position]),
            thread=names[passages.threads[position]],
            closeness=float(similarities[at]),
            start=int(columns["start"][position]),
            end=int(columns["end"][position]),
        )
        best.setdefault((found.thread, found.id), found)
    return list(best.values())
