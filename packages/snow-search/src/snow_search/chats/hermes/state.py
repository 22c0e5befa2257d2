"""The database and what is known of its conversations, kept in step."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from ... import deadline
from ...forgetting import Tombstones
from ...types import Viewer
from ..location import Location
from ..rules import Rules
from .conversations import Conversations
from .database import Database
from .sql import Tables
from .transcripts import Transcripts
from .view import View
from .write_log import WriteLog


class State:
    def __init__(self, location: Location, rules: Rules) -> None:
        self.database = Database(location.history)
        self._log = WriteLog(location.history / "state.db")
        self._rules, self._tombstones = rules, Tombstones(location.data)
        self._known: tuple[Conversations, Transcripts] | None = None
        self._opened = self._version = 0

    @contextmanager
    def view(self, viewer: Viewer | None = None) -> Iterator[View]:
        with self.database.snapshot() as tables:
            # Broken off, this would have to begin again at every search.
            with deadline.extended(math.inf):
                known = self._current(tables)
            yield View(tables, *known, viewer)

    def _current(self, tables: Tables) -> tuple[Conversations, Transcripts]:
        database, forgotten = self.database, self._tombstones.current()
        known, self._known = self._known, None  # a refresh that fails leaves nothing half done
        is_written = self._version != database.version
        spans = self._log.spans() if is_written else None
        if not is_written:
            self._log.confirm()
        if (
            known is None
            or self._opened != database.opened
            or known[0].forgotten is not forgotten
            or (is_written and not known[0].refresh(tables, spans))
        ):
            conversations = Conversations(tables, self._rules, forgotten)
            known = (conversations, Transcripts(conversations))
        self._known, self._opened, self._version = known, database.opened, database.version
        return known
