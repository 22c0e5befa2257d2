"""Which records a reader asks for, or may see."""

import math
from typing import NamedTuple

from hermes_search_core import Period, valid_unicode


class Scope(NamedTuple):
    """All records, unless a field narrows them."""

    session_id: str | None = None
    chat: str | None = None
    period: Period = Period()

    def condition(self) -> tuple[str, list[object]]:
        """For the table `records`, with its values."""
        start, end = (side if math.isfinite(side) else None for side in self.period)
        tests = {
            "session_id = ?": self.session_id and valid_unicode(self.session_id),
            "chat = ?": self.chat,
            "created >= ?": start,
            "created < ?": end,
        }
        asked: dict[str, object] = {t: value for t, value in tests.items() if value is not None}
        return " AND ".join(asked) or "1", list(asked.values())


EVERYTHING = Scope()
