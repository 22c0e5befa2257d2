"""The entries of MEMORY.md and USER.md."""

import re
from pathlib import Path

from hermes_search_core import StoreError

from ..types import Document, Profile
from .files import Watch
from .small import SmallStore

_FILES = ("USER.md", "MEMORY.md")
_SEPARATOR = re.compile(r"^[ \t]*§[ \t]*$", re.MULTILINE)


class Memory(SmallStore):
    name = "memory"
    called = ("memory entry", "memory entries")
    offered_for = ("rules", "profile")

    def documents(self, profile: Profile, watch: Watch) -> list[Document]:
        most = profile.settings.memory_max
        documents: list[Document] = []
        faults = []
        for name in _FILES:
            try:
                text = watch.read(str(Path(profile.home, "memories", name)), name)
            except StoreError as error:
                faults.append(error.message)
                continue
            entries = list(dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(text)))))
            if len(entries) > most:
                watch.warnings.append(
                    f"Only the newest {most} of {len(entries)} entries in {name} are searched "
                    "(setting memory_max)."
                )
            # Hermes appends, so the last entry is the newest.
            newest = list(enumerate(entries, 1))[::-1][:most]
            documents += [Document(f"{name}:{n}", e, fields={"file": name}) for n, e in newest]
        if faults and not documents:
            raise StoreError(" ".join(faults))
        watch.warnings += faults
        return documents
