"""A hit in its conversation."""

from hermes_search_core import parse_query

from ...question import understand
from ...recall import Recall
from .asking import Read
from .entries import entry

_MESSAGES = 16
_WHOLE_CHARS = 200_000
_SPOKEN_CHARS = 3000
_WORK_CHARS = 500


def surroundings(recall: Recall, asked: Read) -> dict[str, object]:
    """`earlier` and `later` are the refs to read on from, where there is more."""
    terms = parse_query(understand(asked.query, recall.now()).topic) if asked.query else None
    if asked.direction == "whole":
        answer = recall.read(asked.ref, limit=1, reveal=asked.reveal, by_call=True)
        return {"entries": [entry(hit.document, terms, _WHOLE_CHARS) for hit in answer.hits]}
    shown: dict[str, object] = {}
    documents = []
    if asked.direction != "later" and isinstance(asked.ref, int):
        before = recall.read(asked.ref, limit=_MESSAGES, backwards=True, by_call=True)
        documents, shown["earlier"] = [hit.document for hit in before.hits], before.next_ref
    if asked.direction != "earlier":
        after = recall.read(asked.ref, limit=_MESSAGES, by_call=True)
        documents = [each for each in documents if each.ref != asked.ref]
        documents, shown["later"] = documents + [hit.document for hit in after.hits], after.next_ref
    return shown | {
        "entries": [
            entry(
                each._replace(text=f"{each.text}\n\n{each.body}") if each.body else each,
                terms,
                _WORK_CHARS if each.is_work else _SPOKEN_CHARS,
            )
            for each in documents
        ]
    }
