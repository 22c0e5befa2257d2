"""Shape a reading as the tool's result."""

from hermes_search_core import parse_query, passage, success, to_json

from ..names import NOTE
from ..types import Answer, Hit
from .context import Entry
from .fitting import entry, leading_terms
from .result import RESULT_CHARS, few_warnings

_ENVELOPE_SLACK = 100
_PASSING_WORK_CHARS = 1000


def in_reading(hit: Hit, *, is_first: bool) -> Hit:
    """Work that was not asked for by its id is cut, so that one log does not end the reading."""
    document = hit.document
    if is_first or not document.is_work or len(hit.text) <= _PASSING_WORK_CHARS:
        return hit
    text = passage(hit.text, None, _PASSING_WORK_CHARS)
    fields = {**document.fields, "full_length": len(hit.text)}
    return hit._replace(document=document._replace(text=text, fields=fields))


def render_reading(answer: Answer, query: str) -> str:
    """Whole messages while they fit. Of one that never would, the part that `query` points to."""
    next_id = answer.next_ref
    fields = {"note": NOTE, "action": "read", "warnings": few_warnings(answer.warnings)}
    room = RESULT_CHARS - len(to_json(fields)) - _ENVELOPE_SLACK
    terms = leading_terms(parse_query(query)) or None
    entries: list[Entry] = []
    for whole in answer.hits:
        hit, width = in_reading(whole, is_first=not entries), RESULT_CHARS
        shown = entry(hit, None, answer.zone, width)
        while not entries and len(to_json(shown)) > room and width:
            width = width * 7 // 8
            shown = entry(hit, terms, answer.zone, width)
        room -= len(to_json(shown)) + 1
        if entries and room < 0:
            next_id = shown["message_id"]
            break
        entries.append(shown)
    return success({**fields, "hits": entries, "next_message_id": next_id}, max_chars=RESULT_CHARS)
