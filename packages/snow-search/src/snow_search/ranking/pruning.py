"""Leave out the hits that would only take room: repeats, filler, and the far weaker."""

import re
from collections.abc import Sequence

from ..types import MEDIUM, Document, Hit, Ref, Request

WEAKEST = 0.3
"""A low match needs this share of the best hit's strength."""
_DIGITS = re.compile(r"\d+")


def without_repeats(hits: Sequence[Hit]) -> list[Hit]:
    """The first of each, with the number of all."""
    first: dict[object, Hit] = {}
    for hit in hits:
        if (kept := first.setdefault(key := _identity(hit.document), hit)) is not hit:
            first[key] = _joined(kept, hit)
    return list(first.values())


def _joined(kept: Hit, repeat: Hit) -> Hit:
    """A page and the call that fetched it are one visit, and the page tells more of it."""
    if kept.document.role == repeat.document.role:
        return kept._replace(repeats=kept.repeats + repeat.repeats)
    return kept._replace(document=repeat.document) if repeat.document.role == "tool" else kept


def _identity(document: Document) -> object:
    fields = document.fields
    if document.is_routine and document.role:
        return document.role, _DIGITS.sub("", document.text)
    if not document.is_work:
        return document.ref
    was_read = not fields.get("wrote") and fields.get("path")
    return document.kind, fields.get("url") or was_read or document.text


def without_requests_shown(hits: Sequence[Hit]) -> list[Hit]:
    """A piece of work comes with its request, which then needs no place of its own below it."""
    kept, shown = [], set[Ref]()
    for hit in hits:
        if hit.document.ref not in shown:
            kept.append(hit)
        if hit.document.is_work:
            shown.update(each.ref for each in hit.context if each.role == "user")
    return kept


def worth_showing(request: Request, hits: Sequence[Hit]) -> list[Hit]:
    """`hits` are one source's, the best first."""
    if request.wants.is_change and any(map(is_change, hits)):
        hits = [hit for hit in hits if is_change(hit) or not hit.document.is_work]
    if request.asks_who_said:
        role = request.question.role
        answered = {hit.document.thread for hit in hits if hit.full and hit.document.role == role}
        hits = [
            h for h in hits if h.document.role in ("", role) or h.document.thread not in answered
        ]
    if not request.is_concise or request.question.intent != "search":
        return list(hits)
    if not all(word.is_vague for word in request.query.words):
        hits = [hit for hit in hits if hit.full or not _is_filler(hit)]
    least = WEAKEST * max((hit.strength for hit in hits), default=0)
    return [hit for hit in hits if hit.full or hit.score >= MEDIUM or hit.strength >= least]


def is_change(hit: Hit) -> bool:
    """Whether it wrote to the file that the question names, and did not just mention that."""
    fields = hit.document.fields
    path = str(fields.get("path", "")).lower()
    names_it = sum(term.text.lower() in path for term in hit.held) >= min(len(hit.held), 2)
    return bool(fields.get("wrote")) and not fields.get("failed") and hit.full and names_it


def _is_filler(hit: Hit) -> bool:
    return bool(hit.held) and all(term.is_vague and not term.stands_for for term in hit.held)
