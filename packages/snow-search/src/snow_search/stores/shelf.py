"""Keep a small store in memory and current, without ever letting it hold up a call for long."""

import logging
import threading
import time
from copy import deepcopy
from itertools import accumulate
from typing import Any, NamedTuple

from hermes_search_core import Query, StoreError, find_secrets, mask_secrets

from ..background import in_background
from .base import Contents, Item, Place, Store
from .catalog import Catalog, ItemMatch

log = logging.getLogger("snow_search")


class Stock(NamedTuple):
    """A store as one call finds it. One that could not be read has only a warning."""

    store: Store
    catalog: Catalog | None
    exists: bool = True
    warnings: tuple[str, ...] = ()
    text_bytes: int = 0

    def search(self, query: Query, platform: str) -> list[ItemMatch]:
        return self.catalog.search(query, platform) if self.catalog else []


class _Loaded(NamedTuple):
    options: object
    contents: Contents
    stock: Stock


class Pending:
    """A reading that runs in the background."""

    def __init__(self, shelf: "Shelf", place: Place, after: "Pending | None") -> None:
        self._done = threading.Event()
        self._began: float = after._began if after else time.monotonic()
        name = shelf.store.name
        self._stock = Stock(
            shelf.store, None, warnings=(f"The {name} store is slow to read, and was left out.",)
        )

        def read() -> None:
            try:
                if after is not None:
                    after._done.wait()
                self._stock = shelf.read(place)
            finally:
                self._done.set()

        in_background(read, name)

    @property
    def is_done(self) -> bool:
        return self._done.is_set()

    def is_overdue(self, patience: float) -> bool:
        return time.monotonic() > self._began + patience

    def result(self, patience: float) -> Stock:
        """Wait until `patience` seconds after the reading began."""
        self._done.wait(self._began + patience - time.monotonic())
        return self._stock


class Shelf:
    def __init__(self, store: Store) -> None:
        self.store = store
        self._lock = threading.Lock()
        self._loaded: _Loaded | None = None
        self._pending: Pending | None = None

    def request(self, place: Place, patience: float) -> Stock | Pending:
        """The store as it is now: at once if nothing has changed, else from another thread."""
        with self._lock:
            running = self._pending if self._pending and not self._pending.is_done else None
            if running is None:
                loaded = self._loaded
                if loaded and not loaded.contents.is_remote and self._is_current(loaded, place):
                    return loaded.stock
            elif running.is_overdue(patience):
                return running  # a store that hangs costs one wait, not one on every call
            # A reading under way may have missed a write, so check again when it ends.
            self._pending = Pending(self, place, running)
            return self._pending

    def read(self, place: Place) -> Stock:
        """Only `Pending` calls this, one at a time."""
        earlier = self._loaded
        try:
            if earlier and self._is_current(earlier, place):
                return earlier.stock
            self._loaded = None
            options = deepcopy(self._options(place))
            contents = self.store.read(place)
            stock = self._stock(contents, place, earlier and earlier.stock.catalog)
        except StoreError as error:
            return Stock(self.store, None, warnings=(error.message,))
        except Exception as error:  # the end of a thread: one store's fault must spare the others
            log.exception("The %s store failed", self.store.name)
            warning = f"The {self.store.name} store failed with {type(error).__name__}."
            return Stock(self.store, None, warnings=(warning,))
        self._loaded = _Loaded(options, contents, stock)
        return stock

    def _options(self, place: Place) -> object:
        return self.store.options(place), vars(place.settings)

    def _is_current(self, loaded: _Loaded, place: Place) -> bool:
        return loaded.options == self._options(place) and loaded.contents.is_current()

    def _stock(self, contents: Contents, place: Place, earlier: Catalog | None) -> Stock:
        sizes = accumulate(
            len(f"{i.text}{i.body}".encode(errors="replace")) for i in contents.items
        )
        kept = [size for size in sizes if size <= place.settings.memory_limit_mb * 2**20]
        items, warnings = list(contents.items[: len(kept)]), tuple(contents.warnings)
        if len(items) < len(contents.items):
            warnings += (
                f"Only the newest {len(items)} of {len(contents.items)} items in the "
                f"{self.store.name} store are searched (setting memory_limit_mb).",
            )
        if place.settings.mask_secrets:
            items = _masked(items)
        catalog = earlier if earlier and earlier.items == items else Catalog(items)
        return Stock(self.store, catalog, contents.exists, warnings, max(kept, default=0))


def _masked(items: list[Item]) -> list[Item]:
    """A value that one item shows to be a secret is masked in the others too."""
    texts = ("\n".join((item.text, item.keywords, item.body)) for item in items)
    if not (known := {secret.value for text in texts for secret in find_secrets(text)}):
        return items

    def masked(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(masked, value))
        return mask_secrets(value, known) if isinstance(value, str) else value

    return [
        item._replace(
            text=masked(item.text),
            keywords=masked(item.keywords),
            body=masked(item.body),
            fields={name: masked(value) for name, value in item.fields.items()},
        )
        for item in items
    ]
