"""The interface that stores had in snow-search 0.1, and the adapter that keeps them working."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from ..types import Document, Profile
from .files import Watch
from .small import SmallStore, section

__all__ = ["Contents", "Item", "Place", "Shelf", "Store", "section"]

Place = Profile


class Item(NamedTuple):
    text: str
    """What a hit shows."""
    fields: Mapping[str, object]
    """The hit's further fields."""
    keywords: str = ""
    """Searched like the text, but not shown."""
    body: str = ""
    """Searched too, but a match here alone is weak."""
    weight: float = 1.0
    hidden_on: frozenset[str] = frozenset()
    """Platforms whose callers do not get it."""


class Contents(NamedTuple):
    items: Sequence[Item]
    """Newest first."""
    is_current: Callable[[], bool]
    """Whether reading again would give the same. Runs on every call, so it must be cheap."""
    exists: bool = True
    warnings: Sequence[str] = ()
    """What could not be read, or was left out."""
    is_remote: bool = False
    """It lies on another disk than the home, where even `is_current` might hang."""


class Store(Protocol):
    name: str
    """Its key in counts, and the end of its `include_` argument."""
    source: str
    """Its hits' `source`."""
    is_personal: bool
    """Guests never see a personal store."""

    def options(self, place: Place) -> object:
        """The part of the config that `read` depends on. The store is read again if it changes."""

    def read(self, place: Place) -> Contents:
        """Everything in the store. May be slow, and may raise StoreError."""


class Shelf(SmallStore):
    def __init__(self, store: Store) -> None:
        self.store = store
        self.name, self.source, self.is_personal = store.name, store.source, store.is_personal
        super().__init__()

    def options(self, profile: Profile) -> object:
        return self.store.options(profile)

    def documents(self, profile: Profile, watch: Watch) -> list[Document]:
        contents = self.store.read(profile)
        watch.checks.append(contents.is_current)
        watch.warnings += contents.warnings
        watch.exists, watch.is_remote = contents.exists, contents.is_remote
        return [
            Document(f"{self.name}:{n}", **item._asdict()) for n, item in enumerate(contents.items)
        ]
