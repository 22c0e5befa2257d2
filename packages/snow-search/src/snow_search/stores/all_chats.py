"""Hermes's conversations and the imported ones, as one store."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress

from hermes_search_core import StoreError

from .. import deadline
from ..chats.later import later_statement
from ..chats.location import Location
from ..importers import IMPORTS_FOLDER, database, is_imported
from ..ranking.later import may_be_outdated, with_later
from ..types import Found, Hit, Passage, Reading, Request, Viewer
from .chats import Chats
from .joining import joined_search, joined_status
from .protocol import found_or_failed

_FINISHING_SECONDS = 0.5
_OF_IMPORTS = "Of the imported chats: "


class AllChats:
    """Until something is imported, this adds one look for a file to each call."""

    name, nouns = Chats.name, Chats.nouns

    def __init__(self, own: Chats) -> None:
        home = own.location.home
        self.own = own
        self.imported = Chats(Location(home, str(IMPORTS_FOLDER), "imports-index"))
        self._file = str(database.path_in(home))

    def open_to(self, viewer: Viewer) -> list[Chats]:
        if not (viewer.rights.is_owner and os.access(self._file, os.F_OK)):
            return [self.own]
        database.recover(self.own.location.home)
        return [self.own, self.imported]

    def search(self, request: Request) -> Found:
        if self.open_to(request.viewer) == [self.own]:
            return self.own.search(request)
        return joined_search(request, *self._both(lambda store: store.search(request)))

    def close_to(self, request: Request) -> Found:
        parts = [store.close_to(request) for store in self.open_to(request.viewer)]
        gaps = [_OF_IMPORTS + gap for each in parts[1:] for gap in each.gaps]
        return Found([hit for each in parts for hit in each.hits], gaps=parts[0].gaps + gaps)

    def status(self, viewer: Viewer) -> Found:
        if self.open_to(viewer) == [self.own]:
            return self.own.status(viewer)
        return joined_status(*self._both(lambda store: store.status(viewer)))

    def _both(self, ask: Callable[[Chats], Found]) -> tuple[Found, Found]:
        """Either one still answers if the other cannot be read."""
        own, imported = found_or_failed(ask, self.own), found_or_failed(ask, self.imported)
        imported.gaps = [_OF_IMPORTS + gap for gap in imported.gaps if gap not in own.gaps]
        return own, imported

    def completed(self, request: Request, hits: Sequence[Hit]) -> Sequence[Hit]:
        if self.open_to(request.viewer) == [self.own]:
            return self.own.completed(request, hits)
        with suppress(StoreError):  # the search has said which one cannot be read
            hits = self._with_later_elsewhere(request, hits)
        return self.imported.completed(request, self.own.completed(request, hits))

    def _with_later_elsewhere(self, request: Request, hits: Sequence[Hit]) -> Sequence[Hit]:
        """What one assistant was told last year, the other may since have heard to be changed."""
        lead = next((hit for hit in hits if hit.document.role), None)
        if not lead or request.is_for_chats_only or not may_be_outdated(request, lead):
            return hits
        stores = [self.own, self.imported][:: -1 if is_imported(lead.document.ref) else 1]
        here, there = (store.history(request.viewer.profile.settings) for store in stores)
        with (
            deadline.extended(_FINISHING_SECONDS),
            here.open(request.viewer) as origin,
            there.open(request.viewer) as other,
        ):
            statement = other.attempt(lambda: later_statement(other, request, lead, origin.view))
        return with_later(request, hits, lead, statement) if statement else hits

    def times(self, request: Request) -> list[float]:
        own, *imported = self.open_to(request.viewer)
        times = own.times(request)
        with suppress(StoreError):
            times += [time for store in imported for time in store.times(request)]
        return times

    def platforms(self, viewer: Viewer) -> list[str]:
        own, *imported = self.open_to(viewer)
        names = set(own.platforms(viewer))
        with suppress(StoreError):
            names.update(*(store.platforms(viewer) for store in imported))
        return sorted(names)

    def read(self, reading: Reading, viewer: Viewer) -> Passage | None:
        return self.open_to(viewer)[-1 if is_imported(reading.ref) else 0].read(reading, viewer)

    def warm_up(self, request: Request) -> None:
        for store in self.open_to(request.viewer):
            store.warm_up(request)

    def catch_up(self, viewer: Viewer) -> None:
        for store in self.open_to(viewer):
            store.catch_up(viewer)

    def reload(self, viewer: Viewer) -> None:
        for store in self.open_to(viewer):
            store.reload(viewer)

    def close(self, *, lets_work_go_on: bool = False) -> None:
        for store in (self.own, self.imported):
            store.close(lets_work_go_on=lets_work_go_on)
