"""The database and what is known of its conversations, kept in step."""

from collections.abc import Iterator
from contextlib import contextmanager

from ...forgetting import Tombstones
from ...types import Viewer
from ..location import Location
from ..rules import Rules
from .conversations import Conversations
from .database import Database
from .transcripts import Transcripts
from .view import View


class State:
    def __init__(self, location: Location, rules: Rules) -> None:
        self.database = Database(location.history)
        self._rules, self._tombstones = rules, Tombstones(location.data)
        self._known: tuple[Conversations, Transcripts] | None = None
        self._opened = self._version = 0

    @contextmanager
    def view(self, viewer: Viewer | None = None) -> Iterator[View]:
        database, forgotten = self.database, self._tombstones.current()
        with database.snapshot() as tables:
            known, self._known = self._known, None  # a refresh that fails leaves nothing half done
            if (
                known is None
                or self._opened != database.opened
                or known[0].forgotten is not forgotten
                or (self._version != database.version and not known[0].refresh(tables))
            ):
                conversations = Conversations(tables, self._rules, forgotten)
                known = (conversations, Transcripts(conversations))
            self._known, self._opened, self._version = known, database.opened, database.version
            yield View(tables, *known, viewer)
