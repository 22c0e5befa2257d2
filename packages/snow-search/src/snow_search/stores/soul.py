"""SOUL.md, the agent's standing instructions, as one item."""

from pathlib import Path

from .base import Contents, Item, Place
from .files import Watch, read_text


class Soul:
    name = "soul"
    source = "SOUL.md"
    is_personal = False

    def options(self, place: Place) -> object:
        return None

    def read(self, place: Place) -> Contents:
        watch, path = Watch(place.home), str(Path(place.home, self.source))
        exists = watch.add(path) is not None
        text, warning = read_text(path, self.source)
        items = [Item(text.strip(), {})] if text.strip() else []
        warnings = [warning] if warning else []
        return Contents(items, watch.is_current, exists, warnings, watch.is_remote)
