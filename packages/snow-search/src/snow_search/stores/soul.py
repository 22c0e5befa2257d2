"""SOUL.md, the agent's standing instructions, as one document."""

from collections.abc import Iterator
from pathlib import Path

from ..types import Document, Profile
from .files import Watch
from .small import SmallStore


class Soul(SmallStore):
    name = "soul"
    source = "SOUL.md"
    called = (source, source)
    is_personal = False
    offered_for = ("rules",)

    def documents(self, profile: Profile, watch: Watch) -> Iterator[Document]:
        if text := watch.read(str(Path(profile.home, self.source)), self.source).strip():
            yield Document(self.source, text)
