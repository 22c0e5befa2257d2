"""One search's use of the models. If they fail, words answer, and a notice says so."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from hermes_search_core import SearchError

from ..chats.location import Location
from ..meaning import Meaning
from ..types import Hit, Request
from .protocol import Store

JUDGED_TOKENS = 1400
"""What the reranker reads for one question. It takes most of that question's time."""


def meaning_of(request: Request) -> Meaning:
    profile = request.viewer.profile
    return Meaning(Location(Path(profile.home)).vectors, profile.settings)


class Models:
    def __init__(self, request: Request) -> None:
        self._request = request
        self.outcome: Literal["", "used", "unavailable"] = ""
        self.notices: list[str] = []

    def close_hits(self, stores: Sequence[Store]) -> list[Hit]:
        self.outcome = "unavailable"
        if not meaning_of(self._request).is_set_up:  # the status says why
            return []
        try:
            found = [store.close_to(self._request) for store in stores]
        except SearchError as error:
            self.notices.append(f"Only words were searched, not meaning. {error.message}")
            return []
        self.outcome = "used"
        self.notices += [gap for each in found for gap in each.gaps]
        return [hit for each in found for hit in each.hits]

    def judge(self, texts: Sequence[str]) -> list[float]:
        try:
            return meaning_of(self._request).rerank(self._request.asked, texts, JUDGED_TOKENS)
        except SearchError as error:
            self.notices.append(f"The hits were not reranked. {error.message}")
            return []
