"""The small stores: everything that Hermes remembers besides its chats."""

from .base import Item, Place, Store
from .catalog import ItemMatch
from .facts import Facts
from .memory import Memory
from .shelf import Pending, Shelf, Stock
from .skills import Skills
from .soul import Soul

__all__ = ["Item", "ItemMatch", "Pending", "Place", "Shelf", "Stock", "Store", "new_shelves"]


def new_shelves() -> list[Shelf]:
    """One shelf for each store, in the order in which equal hits are listed."""
    return [Shelf(Facts()), Shelf(Memory()), Shelf(Soul()), Shelf(Skills())]
