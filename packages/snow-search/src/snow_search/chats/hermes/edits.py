"""Notice rows that newer Hermes edits in place, which moves no counter and adds no id.

It edits a turn that is under way, or the end of a conversation that it resumes.
"""

from zlib import crc32

from .sql import Tables

_WATCHED_ROWS = 64


class Edits:
    def __init__(self) -> None:
        self._checksums: dict[int, int] = {}

    def watches(self, message: int) -> bool:
        return message >= min(self._checksums, default=0)

    def doubted(self, tables: Tables, last_seen: int) -> set[str]:
        """The conversations with a row up to `last_seen` that has changed, or may have."""
        rows, before = tables.messages.latest_said(_WATCHED_ROWS), self._checksums
        now = self._checksums = {number: crc32(content or b"") for number, _, content in rows}
        return {name for n, name, _ in rows if n <= last_seen and before.get(n) != now[n]}
