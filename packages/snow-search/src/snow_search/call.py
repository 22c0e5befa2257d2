"""What one call works with: the active profile's stores and settings, the time, and the caller."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from pathlib import Path
from typing import NamedTuple

from hermes_search_core import (
    Caller,
    StoredChat,
    StoreError,
    hermes_config,
    hermes_home,
    hermes_timezone,
    owner_warnings,
    plugin_enabled,
)

from .history import History, history_for
from .names import EARLIER_PLUGIN_ID
from .scope import access_for, guest_warnings, viewer_for
from .settings import current_settings
from .stores import Pending, Place, Shelf, Stock, Store, new_shelves

PATIENCE_SECONDS = 2.0
"""How long a search waits for a small store that is being read."""

BOTH_ENABLED = (
    f"{EARLIER_PLUGIN_ID} is enabled too, and both plugins register snow_search. "
    f"Remove {EARLIER_PLUGIN_ID} from plugins.enabled."
)


class SetUp(NamedTuple):
    place: Place
    zone: tzinfo | None
    notices: list[str]
    """Warnings about the settings, which take nothing away from a result."""


@dataclass
class Profile:
    """What this process keeps for one Hermes home."""

    history: History = field(init=False)
    shelves: list[Shelf] = field(default_factory=new_shelves)
    startup_seconds: float | None = None
    """How long the first loading took."""
    _set_up: SetUp | None = None

    def set_up(self, home: Path) -> SetUp:
        config, known = hermes_config(), self._set_up
        if known is None or known.place.config is not config:  # a changed config is a new object
            loaded = current_settings()
            notices = [*loaded.warnings, *owner_warnings(loaded.values.owners)]
            notices += [*[BOTH_ENABLED] * plugin_enabled(EARLIER_PLUGIN_ID)]
            place = Place(str(home), config, loaded.values)
            known = self._set_up = SetUp(place, hermes_timezone(), notices)
        return known


_profiles: dict[Path, Profile] = {}


class Call:
    """Pass `caller` for a command. A tool's caller is found from its `session_id`."""

    def __init__(
        self, session_id: str = "", caller: Caller | None = None, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._began = time.perf_counter()
        home = hermes_home()
        self.profile = _profiles.get(home) or _profiles.setdefault(home, Profile())
        self._fault: StoreError | None = None
        self.place, zone, self.notices = self.profile.set_up(home)
        self.settings = self.place.settings
        self.profile.history = history_for(home, masks=self.settings.mask_secrets)
        self.patience = patience
        self.now = datetime.now(zone)
        self.access = access_for(caller, session_id, self, self.settings)
        self.viewer = viewer_for(self.access, session_id)
        self.scope_warnings = guest_warnings(self.access)

    @property
    def history(self) -> History:
        """Raises StoreError once the history has failed, so that a call waits for a lock once."""
        if self._fault:
            raise self._fault
        return self.profile.history

    def lineage(self, session_id: str) -> list[StoredChat]:
        try:
            return self.history.lineage(session_id)
        except StoreError as error:
            self._fault = error
            raise

    def writers(self) -> frozenset[Caller]:
        return self.history.writers()

    @property
    def reads_messages(self) -> bool:
        return self.settings.deep_search_load_mode != "off"

    @property
    def uses_index(self) -> bool:
        return self.reads_messages and self.settings.index != "off"

    def request_stores(self, wanted: Callable[[Store], bool]) -> list[Stock | Pending]:
        """Start on the small stores that the caller may see. `collect` waits for them."""
        return [
            shelf.request(self.place, self.patience)
            for shelf in self.profile.shelves
            if wanted(shelf.store) and not (shelf.store.is_personal and not self.access.is_owner)
        ]

    def collect(
        self, requests: list[Stock | Pending], patience: float | None = None
    ) -> list[Stock]:
        wait = self.patience if patience is None else patience
        return [r.result(wait) if isinstance(r, Pending) else r for r in requests]

    def note_loaded(self) -> None:
        if self.profile.startup_seconds is None:
            self.profile.startup_seconds = time.perf_counter() - self._began
