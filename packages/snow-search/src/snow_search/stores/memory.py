"""The entries of MEMORY.md and USER.md."""

import re
from pathlib import Path

from hermes_search_core import StoreError

from .base import Contents, Item, Place
from .files import Watch, read_text

_FILES = ("USER.md", "MEMORY.md")
_SEPARATOR = re.compile(r"^[ \t]*§[ \t]*$", re.MULTILINE)


class Memory:
    name = source = "memory"
    is_personal = True

    def options(self, place: Place) -> object:
        return None

    def read(self, place: Place) -> Contents:
        watch, most = Watch(place.home), place.settings.memory_max
        items: list[Item] = []
        warnings: list[str] = []
        was_read = False
        for name in _FILES:
            path = str(Path(place.home, "memories", name))
            if watch.add(path) is None:
                continue
            try:
                text, warning = read_text(path, name)
            except StoreError as error:
                warnings.append(error.message)
                continue
            was_read = True
            if warning:
                warnings.append(warning)
            # Hermes appends, so the last entry is the newest.
            entries = list(dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(text)))))
            if len(entries) > most:
                warnings.append(
                    f"Only the newest {most} of {len(entries)} entries in {name} are searched "
                    "(setting memory_max)."
                )
            items += [Item(entry, {"file": name}) for entry in entries[::-1][:most]]
        if warnings and not was_read:
            raise StoreError(" ".join(warnings))
        return Contents(items, watch.is_current, was_read, warnings, watch.is_remote)
