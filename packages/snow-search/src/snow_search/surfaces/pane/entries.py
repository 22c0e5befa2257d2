"""A document as the pane draws it."""

from itertools import pairwise

from hermes_search_core import REDACTED, Query, term_spans, valid_unicode

from ...importers import is_imported
from ...types import Document
from ..fitting import focused_passage, leading_terms

Entry = dict[str, object]

# Half a command is not safe to run, so one is sent whole for copying, or not at all.
_COPIED = 8000
_FIELDS = ("failed", "path", "url", "tool", "wrote", "name", "file", "message_id", "message_count")


def entry(document: Document, terms: Query | None, width: int, focus: str = "") -> Entry:
    """`parts` is its text, cut to `width`, in pieces of which every second one is a match."""
    terms = leading_terms(terms) if terms else None
    text = focused_passage(document.text, terms, width, focus)
    edges = [edge for span in term_spans(text, terms) for edge in span] if terms else []
    parts = [text[start:end] for start, end in pairwise([0, *edges, len(text)])]
    is_cut = len(text) < len(document.text)
    if not document.text.startswith(text):
        parts[0] = f"…{parts[0]}"
    if not document.text.endswith(text):
        parts[-1] += "…"
    shown = {
        "ref": document.ref,
        "store": document.store,
        "kind": document.kind,
        "role": document.role,
        "time": document.time,
        "conversation": document.thread,
        "title": document.title,
        "platform": document.platform,
        "cut": is_cut or "full_length" in document.fields,
        "command": document.kind == "command" and len(document.text) <= _COPIED and document.text,
        "imported": bool(document.thread) and is_imported(document.thread),
        "masked": REDACTED in document.text,
        "page_title": document.kind == "page" and document.fields.get("title"),
        **{name: document.fields.get(name) for name in _FIELDS},
    }
    return {
        name: valid_unicode(value) if isinstance(value, str) else value
        for name, value in shown.items()
        if value
    } | {"parts": list(map(valid_unicode, parts))}
