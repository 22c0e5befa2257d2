"""Give hits their context in the room that is left, and say each thing only once."""

from collections.abc import Sequence
from typing import Any

from hermes_search_core import Query, passage, to_json

from ..types import Document, Hit

Entry = dict[str, Any]

TOLD = "(shown elsewhere)"

_WIDEST, _LEADING, _NARROWEST = 800, 240, 100
_WORK_FIELDS = ("tool", "path", "url", "failed")


def add_context(
    entries: Sequence[Entry],
    hits: Sequence[Hit],
    terms: Query | None,
    room: int,
    *,
    is_concise: bool,
) -> list[Entry]:
    """The best hits get theirs first. A message that is shown elsewhere is only named."""
    told = {hit.document.ref for hit in hits} if is_concise else set()
    completed = list(entries)
    for rank, hit in enumerate(hits):
        context = _closest(hit) if is_concise and rank else hit.context
        widest = _LEADING if is_concise and rank else _WIDEST
        for width in (widest, _LEADING, _NARROWEST) if context else ():
            # Looking for the terms is slow, so only the best hit's context is centred on them.
            shown = [
                _entry(each, None if rank else terms, width, each.ref in told) for each in context
            ]
            if (size := len(to_json(shown))) <= room:
                room -= size
                completed[rank] = entries[rank] | {"context": shown}
                told.update(each.ref for each in context if is_concise)
                break
    return completed


def _closest(hit: Hit) -> Sequence[Document]:
    """For a question its reply, and for a reply its question."""
    document = hit.document
    if document.is_work:
        return [each for each in hit.context if each.is_work or each.role == "user"]
    is_after = document.role == "user"
    return [each for each in hit.context if (int(each.ref) > int(document.ref)) == is_after][:1]


def _entry(document: Document, terms: Query | None, width: int, is_told: bool) -> Entry:
    shown: Entry = {"message_id": document.ref, "role": document.role}
    if is_told:
        return shown | {"content": TOLD}
    width = max(width, _WIDEST) if document.kind == "command" else width
    shown["content"] = passage(document.text, terms, width)
    return shown | {name: document.fields[name] for name in _WORK_FIELDS if name in document.fields}
