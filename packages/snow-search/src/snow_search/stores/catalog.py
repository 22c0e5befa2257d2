"""A store's items, ready to be searched."""

from collections.abc import Sequence
from typing import NamedTuple

from hermes_search_core import Query

from ..text.matching import Collection
from .base import Item

_BODY_SCORE = 0.6


class ItemMatch(NamedTuple):
    item: Item
    score: float
    full: bool
    """It holds every content word."""
    in_body: bool = False


class Catalog:
    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        heads = [f"{item.text}\n{item.keywords}" for item in items]
        self._heads = Collection(heads)
        wholes = [f"{head}\n{item.body}" for head, item in zip(heads, items, strict=True)]
        self._wholes = Collection(wholes) if any(item.body for item in items) else None

    def search(self, query: Query, platform: str) -> list[ItemMatch]:
        """The best first. A long body holds some word of most questions, so it must hold all."""
        if not self.items or not query:
            return []
        items = self.items
        found = {
            m.position: ItemMatch(items[m.position], m.score * items[m.position].weight, m.full)
            for m in self._heads.search(query)
        }
        for n in sorted(self._wholes.full_matches(query.words)) if self._wholes else ():
            head = found.get(n)
            if not (head and head.full):
                score = max(_BODY_SCORE * items[n].weight, head.score if head else 0)
                found[n] = ItemMatch(items[n], score, full=True, in_body=True)
        shown = [n for n in found if platform not in items[n].hidden_on]
        hinted = {n for term in query.loose for n in self._heads.holders(term)}
        return [found[n] for n in sorted(shown, key=lambda n: (-found[n].score, n not in hinted))]
