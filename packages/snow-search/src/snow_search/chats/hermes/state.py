"""The database and what is known of its conversations, kept in step."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...types import Viewer
from .conversations import Conversations
from .database import Database
from .transcripts import Transcripts
from .view import View


class State:
    def __init__(self, home: Path, *, masks: bool) -> None:
        self._masks = masks
        self.database = Database(home)
        self._known: tuple[Conversations, Transcripts] | None = None
        self._opened = self._version = 0

    @contextmanager
    def view(self, viewer: Viewer | None = None) -> Iterator[View]:
        database = self.database
        with database.snapshot() as tables:
            known, self._known = self._known, None  # a refresh that fails leaves nothing half done
            if (
                known is None
                or self._opened != database.opened
                or (self._version != database.version and not known[0].refresh(tables))
            ):
                conversations = Conversations(tables)
                known = (conversations, Transcripts(conversations, masks=self._masks))
            self._known, self._opened, self._version = known, database.opened, database.version
            yield View(tables, *known, viewer)
