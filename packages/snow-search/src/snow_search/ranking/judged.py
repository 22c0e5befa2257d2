"""What the reranker reads of a hit."""

import re
from collections.abc import Sequence

from hermes_search_core import Query, passage

from ..types import Hit, Ref

_CHARS, _QUESTION_CHARS = 300, 120
_QUESTION = re.compile(r"[^.!?。！？\n]*+(?:\?(?!\w)|？)")


def judged_texts(query: Query, leaders: Sequence[Hit], found: Sequence[Hit]) -> list[str]:
    """A reply may say little alone, so it comes with the question before it, if that was found."""
    before: dict[tuple[str, Ref], str] = {
        (hit.document.thread, hit.document.ref + 1): hit.text
        for hit in found
        if isinstance(hit.document.ref, int) and not hit.document.is_work
    }
    texts = []
    for hit in leaders:
        document = hit.document
        asked = _questions_in(before.get((document.thread, document.ref), ""))
        texts.append(f"{document.keywords or asked} {_best_part(query, hit)}".strip())
    return texts


def _questions_in(text: str) -> str:
    return "".join(_QUESTION.findall(text[-_CHARS:]))[-_QUESTION_CHARS:]


def _best_part(query: Query, hit: Hit) -> str:
    has_focus = hit.focus and hit.focus in hit.text and len(hit.text) > _CHARS
    return hit.focus if has_focus else passage(hit.text, query, _CHARS)
