"""A small store's documents, masked and ready to be searched."""

from collections.abc import Sequence
from typing import Any

from hermes_search_core import Query, Term, find_secrets, mask_secrets

from ..matching import Collection, KeyIndex, pieces_of
from ..types import Document, Hit

_BODY_SCORE = 0.6


class Searchable:
    def __init__(self, documents: Sequence[Document]) -> None:
        self.documents = documents
        heads = [f"{each.text}\n{each.keywords}" for each in documents]
        self._heads = Collection(heads)
        wholes = (f"{head}\n{each.body}" for head, each in zip(heads, documents, strict=True))
        self._wholes = KeyIndex(wholes) if any(each.body for each in documents) else None
        self._in_bodies = [
            self._hit(n, _BODY_SCORE, full=True)._replace(is_in_body=True)
            for n in range(len(documents) if self._wholes else 0)
        ]

    def search(self, query: Query) -> list[Hit]:
        """The best first. A long body holds some word of most questions, so it must hold all."""
        if not self.documents or not query:
            return []
        found = {
            m.position: self._hit(m.position, m.score, m.full)._replace(held=m.held)
            for m in self._heads.search(query)
        }
        for n in sorted(self._wholes.full_matches(query.words)) if self._wholes else ():
            in_body = self._in_bodies[n]
            if (head := found.get(n)) is None:
                found[n] = in_body
            elif not head.full:
                score = max(in_body.score, head.score)
                found[n] = in_body._replace(score=score, strength=score)
        hinted = {n for term in query.loose for n in self._heads.holders(term)}
        return [found[n] for n in sorted(found, key=lambda n: (-found[n].score, n not in hinted))]

    def holds(self, word: Term) -> bool:
        return any(map((self._wholes or self._heads).holders, pieces_of(word)))

    def _hit(self, position: int, score: float, full: bool) -> Hit:
        document = self.documents[position]
        return Hit(document, score * document.weight, full, score * document.weight, share=score)


def masked(documents: list[Document]) -> list[Document]:
    """A value that one document shows to be a secret is masked in the others too."""
    texts = ("\n".join((each.text, each.keywords, each.body, each.title)) for each in documents)
    if not (known := {secret.value for text in texts for secret in find_secrets(text)}):
        return documents

    def mask(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(mask, value))
        return mask_secrets(value, known) if isinstance(value, str) else value

    return [
        each._replace(
            text=mask(each.text),
            keywords=mask(each.keywords),
            body=mask(each.body),
            title=mask(each.title),
            fields={name: mask(value) for name, value in each.fields.items()},
        )
        for each in documents
    ]
