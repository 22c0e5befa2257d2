"""Everything that can be recalled. A new store is a file, and a line in `all_stores`."""

from .all_chats import AllChats
from .base import Item, Place, Shelf
from .chats import Chats
from .facts import Facts
from .memory import Memory
from .protocol import Store
from .skills import Skills
from .small import SmallStore
from .soul import Soul

__all__ = [
    "AllChats",
    "Chats",
    "Item",
    "Place",
    "Shelf",
    "SmallStore",
    "Store",
    "all_stores",
    "new_shelves",
]


def all_stores(chats: Store) -> list[Store]:
    """In the order in which equal hits are listed."""
    return [chats, Facts(), Memory(), Soul(), Skills(), *new_shelves()]


def new_shelves() -> list[Shelf]:
    """Stores that have the interface in `base.py`, each as `Shelf(TheStore())`."""
    return []
