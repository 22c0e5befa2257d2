"""The few facts about each row that a count needs, at 15 bytes a row.

Hermes's FTS5 tables give only ids, and looking each one up costs more than the rest of a search.
"""

import time
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, MutableMapping, Sequence
from functools import cache
from itertools import compress
from typing import cast

from ..hermes.conversations import Conversations
from ..hermes.sql import Tables
from ..hermes.sql.full_text import KNOWN

_STEP = 5_000
# Past so many unknown rows, reading the table in order pays if more searches follow.
_WORTH_A_SWEEP = 2_000
_SWEEP_SECONDS = 0.3
_SPARSE = 4
_LONGEST = 0xFFFF
_UNKNOWN = bytes([1]) + bytes(255)


@cache
def _passing(one_of: int, also: int) -> bytes:
    return bytes(bool(flags & one_of and flags & also) for flags in range(256))


class RowCache:
    def __init__(self, conversations: Conversations) -> None:
        self._conversations = conversations
        self._rewrites = dict(conversations.rewrites)
        self.names: list[str] = []
        self._numbers: dict[str, int] = {}
        self._searches = 0
        self._empty()

    def _empty(self) -> None:
        self._swept, self._is_dense = 0, self._suits_arrays()
        self.flags = cast(MutableMapping[int, int], self._column("B"))
        self.lengths = cast(MutableMapping[int, int], self._column("H"))
        self.timestamps = cast(MutableMapping[int, float], self._column("d"))
        self.sessions = cast(MutableMapping[int, int], self._column("I"))
        """Positions in `names`."""

    def _suits_arrays(self) -> bool:
        return (
            self._conversations.last_id < _SPARSE * self._conversations.extent().messages + 100_000
        )

    def _column(self, kind: str) -> object:
        return array(kind) if self._is_dense else defaultdict(int)

    def refresh(self, tables: Tables) -> None:
        """Make room for new rows, and forget those of conversations that were rewritten."""
        self._searches += 1
        if self._is_dense and not self._suits_arrays():
            self._empty()
        for column in (self.flags, self.lengths, self.timestamps, self.sessions):
            if (
                isinstance(column, array)
                and (room := self._conversations.last_id + 1 - len(column)) > 0
            ):
                column.frombytes(bytes(room * column.itemsize))
        if self._rewrites != self._conversations.rewrites:
            for session, _ in self._conversations.rewrites.items() - self._rewrites.items():
                for number in tables.messages.ids_in(session):
                    self.flags[number] = 0
            self._rewrites = dict(self._conversations.rewrites)

    def look_up(self, tables: Tables, ids: Iterable[int]) -> None:
        flags = self.flags
        unknown = [number for number in ids if not flags[number]]
        if len(unknown) > _WORTH_A_SWEEP and self._searches > 1:
            self.sweep(tables, _SWEEP_SECONDS)
            unknown = [number for number in unknown if not flags[number]]
        if unknown:
            self._read(tables, unknown)

    def select(self, tables: Tables, ids: Collection[int], one_of: int, also: int) -> list[int]:
        """The rows that have one of some flags, and also another. No Python runs for each."""
        flags = bytes(map(self.flags.__getitem__, ids))
        if 0 in flags:
            self.look_up(tables, list(compress(ids, flags.translate(_UNKNOWN))))
            flags = bytes(map(self.flags.__getitem__, ids))
        return list(compress(ids, flags.translate(_passing(one_of, also))))

    def sweep(self, tables: Tables, seconds: float) -> bool:
        """Read on through the table for a while. True if there is more."""
        deadline, last = time.monotonic() + seconds, self._conversations.last_id
        while self._is_dense and self._swept < last:
            if time.monotonic() > deadline:
                return True
            end = min(self._swept + _STEP, last)
            self._read(tables, range(self._swept + 1, end + 1))
            self._swept = end
        return False

    def _read(self, tables: Tables, ids: Sequence[int]) -> None:
        rows = tables.full_text.facts(ids)
        flags, lengths, timestamps, sessions = (
            self.flags,
            self.lengths,
            self.timestamps,
            self.sessions,
        )
        for number in ids:
            flags[number] = KNOWN
        last_session, position, redated = None, 0, dict[int, float]()
        for number, flag, session, timestamp, length in rows:
            if session != last_session:
                last_session, position = session, self._number(session)
                redated = self._conversations.redated.get(session, {})
            flags[number] = flag
            sessions[number] = position
            timestamps[number] = redated.get(number, timestamp)
            lengths[number] = length if length < _LONGEST else _LONGEST

    def _number(self, session: str) -> int:
        if session not in self._numbers:
            self._numbers[session] = len(self.names)
            self.names.append(session)
        return self._numbers[session]
