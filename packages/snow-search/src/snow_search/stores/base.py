"""What a small store is. A new memory provider is one more class of this shape."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from ..settings import Settings


class Place(NamedTuple):
    """The profile that a store is read for."""

    home: str
    config: Mapping[str, Any]
    settings: Settings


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


def section(config: object, *names: str) -> Mapping[str, Any]:
    """A nested block of the config, which is empty if it is absent or malformed."""
    for name in names:
        config = config.get(name) if isinstance(config, Mapping) else None
    return config if isinstance(config, Mapping) else {}
