"""Fit hits into a number of characters: context gives way first, then passages, then hits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import tzinfo
from json.encoder import encode_basestring
from typing import Any

from hermes_search_core import Query, passage, term_spans, to_json

from ..dates import readable
from ..types import Hit

Entry = dict[str, Any]

_WIDEST_PASSAGE = 2000
_USUAL_PASSAGE = 360
_NARROW_PASSAGES = (240, 160, 100)
_PASSAGE_SHARE = 0.35
_WIDEST_CONTEXT = 800
_NARROWEST_CONTEXT = 100
_TURN_CHARS = len('{"message_id":1234567890,"role":"assistant","content":},')
_LEADING_HITS = 3
_LEADING_CONTEXT = 200
_MARKED_TERMS = 24
_SNIPPET_BEFORE = 24
_SNIPPET_CHARS = 72


def fit(hits: Sequence[Hit], terms: Query | None, zone: tzinfo | None, room: int) -> list[Entry]:
    """The hits as JSON values that take about `room` characters at most."""
    if not hits:
        return []
    usual = min(max(int(room * _PASSAGE_SHARE / len(hits)), _USUAL_PASSAGE), _WIDEST_PASSAGE)
    terms = terms and leading_terms(terms)
    entries = [entry(hit, terms, zone, usual) for hit in hits]
    if (size := len(to_json(entries))) <= room:
        _add_context(entries, hits, terms, room - size)
        return entries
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
        shown["full_length"] = len(hit.text)
    if document.thread:
        shown["session_id"] = document.thread
    if document.time is not None:
        shown["date"] = readable(document.time, zone)
    if document.role:
        shown |= {"message_id": document.ref, "timestamp": document.time, "role": document.role}
        if terms:
            shown |= {"snippet": _snippet(content, terms), "context": []}
    elif hit.is_in_body and terms:
        shown["snippet"] = _snippet(passage(document.body, terms, _USUAL_PASSAGE), terms)
    return shown


def excerpt(hit: Hit, terms: Query | None, width: int) -> str:
    if len(hit.text) <= width:
        return hit.text
    if hit.document.kind == "digest":
        lines = hit.text.split("\n")[: max(1, width // 60)]
        return "\n".join(line[: width // len(lines) - 1] for line in lines)
    return passage(hit.text, terms, width)


def _narrow(shown: Entry, hit: Hit, terms: Query | None, width: int) -> None:
    if hit.document.kind == "digest":
        shown["content"] = excerpt(hit, terms, width)
    elif len(shown["content"]) > width:
        shown["content"] = passage(shown["content"], terms, width)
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


def _add_context(entries: list[Entry], hits: Sequence[Hit], terms: Query | None, room: int) -> None:
    """Give every hit its context if there is room, and else the best hits theirs."""
    wanting = [
        (shown, hit.context) for shown, hit in zip(entries, hits, strict=True) if hit.context
    ]
    lengths = sorted(len(message.text) for _, context in wanting for message in context)
    common = max(_fair_share(lengths, room - _TURN_CHARS * len(lengths)), _NARROWEST_CONTEXT)
    for rank, (shown, context) in enumerate(wanting):
        widest = max(common, _LEADING_CONTEXT) if rank < _LEADING_HITS else common
        for width in (widest, _NARROWEST_CONTEXT):
            # Looking for the terms is slow, so only the best hit's context is centred on them.
            texts = [passage(m.text, None if rank else terms, width) for m in context]
            size = sum(map(len, map(encode_basestring, texts))) + _TURN_CHARS * len(texts)
            if size <= room:
                break
        else:
            return
        room -= size
        shown["context"] = [
            {"message_id": message.ref, "role": message.role, "content": text}
            for message, text in zip(context, texts, strict=True)
        ]


def _fair_share(lengths: list[int], room: int) -> int:
    """The width to which texts of these ascending lengths must be cut to fit together."""
    for done, length in enumerate(lengths):
        share = room // (len(lengths) - done)
        if length > share:
            return min(share, _WIDEST_CONTEXT)
        room -= length
    return _WIDEST_CONTEXT
