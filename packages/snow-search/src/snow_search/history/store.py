"""The database and its catalog, kept in step."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .catalog import Catalog
from .database import Database
from .transcripts import Transcripts
from .values import Viewer
from .view import View

EVERYONE = Viewer()


class Store:
    def __init__(self, home: Path, *, masks: bool) -> None:
        self._masks = masks
        self.database = Database(home)
        self._known: tuple[Catalog, Transcripts] | None = None
        self._opened = self._version = 0

    @contextmanager
    def view(self, viewer: Viewer = EVERYONE) -> Iterator[View]:
        database = self.database
        with database.snapshot() as tables:
            known, self._known = self._known, None  # a refresh that fails leaves nothing half done
            if (
                known is None
                or self._opened != database.opened
                or (self._version != database.version and not known[0].refresh(tables))
            ):
                catalog = Catalog(tables)
                known = (catalog, Transcripts(catalog, masks=self._masks))
            self._known, self._opened, self._version = known, database.opened, database.version
            yield View(tables, *known, viewer)
