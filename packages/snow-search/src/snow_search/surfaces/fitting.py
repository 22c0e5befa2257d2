"""Fit hits into a number of characters: context gives way first, then passages, then hits."""

from collections import Counter
from dataclasses import replace
from datetime import tzinfo

from hermes_search_core import Query, passage, term_spans, to_json

from ..dates import readable
from ..importers import imported_from
from ..types import Answer, Hit
from .context import Entry, add_context

_WIDEST_PASSAGE = 2000
_WHOLE_COMMAND = 1000
_CONCISE_PASSAGE = 600
_USUAL_PASSAGE = 360
_NARROW_PASSAGES = (240, 160, 100)
_PASSAGE_SHARE = 0.35
_MARKED_TERMS = 24
_SNIPPET_BEFORE = 24
_SNIPPET_CHARS = 72


def fit(answer: Answer, room: int) -> list[Entry]:
    """The hits as JSON values that take about `room` characters at most."""
    hits, terms, zone = answer.hits, answer.terms, answer.zone
    is_concise = answer.request.is_concise
    if not hits:
        return []
    usual = min(max(int(room * _PASSAGE_SHARE / len(hits)), _USUAL_PASSAGE), _WIDEST_PASSAGE)
    usual = min(usual, _CONCISE_PASSAGE) if is_concise and terms else usual
    terms = terms and leading_terms(terms)
    entries = [entry(hit, terms, zone, usual) for hit in hits]
    if (size := len(to_json(entries))) <= room:
        return add_context(entries, hits, terms, room - size, is_concise=is_concise)
    for width in _NARROW_PASSAGES:
        for shown, hit in zip(entries, hits, strict=True):
            _narrow(shown, hit, terms, width)
        if (size := len(to_json(entries))) <= room:
            break
    while entries and size > room:
        # The fullest store gives up its last hit, so that no store is lost to another.
        fullest = Counter(kept["source"] for kept in entries).most_common(1)[0][0]
        last = max(n for n, kept in enumerate(entries) if kept["source"] == fullest)
        size -= len(to_json(entries.pop(last))) + 1
    return entries


def leading_terms(query: Query) -> Query:
    """Finding a term in a text takes a pass over it, so a pasted page is marked by its start."""
    if len(query.terms) + len(query.loose) + len(query.exact) <= _MARKED_TERMS:
        return query
    most = _MARKED_TERMS
    return replace(
        query, terms=query.terms[:most], loose=query.loose[:most], exact=query.exact[:most]
    )


def entry(hit: Hit, terms: Query | None, zone: tzinfo | None, width: int) -> Entry:
    document, content = hit.document, excerpt(hit, terms, width)
    shown: Entry = {
        "source": document.store,
        "score": round(hit.score, 2),
        "confidence": hit.confidence,
        "content": content,
        **document.fields,
    }
    if len(content) < len(hit.text) and document.kind != "digest":
        shown.setdefault("full_length", len(hit.text))
    if document.thread:
        shown["session_id"] = document.thread
        if assistant := imported_from(document.thread):
            shown["imported_from"] = assistant
    if document.time is not None:
        shown["date"] = readable(document.time, zone)
    if hit.repeats > 1:
        shown["repeats"] = hit.repeats
    if hit.by_meaning:
        shown["found_by"] = "meaning"
    if hit.later is not None:
        shown["later"] = hit.later
    if document.is_work:
        shown["kind"] = document.kind
    if document.role:
        shown |= {"message_id": document.ref, "timestamp": document.time, "role": document.role}
        if terms and not document.is_work:
            shown["snippet"] = _snippet(content, terms)
        if terms:
            shown["context"] = []
    elif hit.is_in_body and terms:
        shown["snippet"] = _snippet(passage(document.body, terms, _USUAL_PASSAGE), terms)
    return shown


def excerpt(hit: Hit, terms: Query | None, width: int) -> str:
    if len(hit.text) <= max(width, _WHOLE_COMMAND if hit.document.kind == "command" else 0):
        return hit.text
    if hit.document.kind == "digest":
        lines = hit.text.split("\n")[: max(1, width // 60)]
        return "\n".join(line[: width // len(lines) - 1] for line in lines)
    return focused_passage(hit.text, terms, width, hit.focus)


def focused_passage(text: str, terms: Query | None, width: int, focus: str) -> str:
    """From where `focus` stands, or else around the terms."""
    if focus and (start := text.find(focus)) >= 0:
        return passage(text[max(0, min(start, len(text) - width)) :], None, width)
    return passage(text, terms, width)


def _narrow(shown: Entry, hit: Hit, terms: Query | None, width: int) -> None:
    if hit.document.kind == "digest":
        shown["content"] = excerpt(hit, terms, width)
    elif len(shown["content"]) > width:
        shown["content"] = focused_passage(shown["content"], terms, width, hit.focus)
        shown["full_length"] = len(hit.text)


def _snippet(text: str, terms: Query) -> str:
    """The words around the first match, with each match marked as >>>word<<<."""
    marks = term_spans(text, terms, _SNIPPET_CHARS)
    at = max(0, marks[0][0] - _SNIPPET_BEFORE) if marks else 0
    if at and marks:
        at = text.find(" ", at, marks[0][0]) + 1 or at
    end, parts = at + _SNIPPET_CHARS, []
    for first, last in marks:
        if first >= end:
            break
        parts += [text[at:first], ">>>", text[first:last], "<<<"]
        at = last
    return "".join(parts) + text[at:end]
