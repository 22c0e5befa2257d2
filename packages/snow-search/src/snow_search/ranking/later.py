"""Place the newest statement on the leading hit's subject."""

from collections.abc import Sequence

from ..types import MEDIUM, Hit, Request

_LEAST_FOR_NOW = 0.35


def may_be_outdated(request: Request, lead: Hit) -> bool:
    """A question that names a time, a kind of work or a lone common word has no one subject."""
    question, query = request.question, request.query
    is_plain = question.intent == "search" and request.order == "relevance" and not question.period
    is_narrowed = request.named_roles or request.kinds or request.wants.kind in ("page", "error")
    is_narrowed = (
        is_narrowed or request.wants.is_change or lead.document.kind in ("error", "output")
    )
    is_keyword = len(query.terms) == 1 and question.topic == query.terms[0].text
    least = _LEAST_FOR_NOW if request.wants.is_about_now else MEDIUM
    is_told = not lead.document.is_routine and lead.score >= least
    return (
        is_plain
        and is_told
        and not (is_narrowed or (is_keyword and not request.wants.is_about_now))
    )


def with_later(request: Request, hits: Sequence[Hit], lead: Hit, statement: Hit) -> list[Hit]:
    """It follows the older hit, unless the question is about the present."""
    ref = statement.document.ref
    statement = next((hit for hit in hits if hit.document.ref == ref), statement)
    rest = [hit for hit in hits if hit.document.ref != ref]
    at = rest.index(lead)
    rest[at] = lead._replace(later=ref)
    # Shared names alone are too little to displace the command or the file that was found.
    leads = request.wants.is_about_now and (statement.held or not lead.document.is_work)
    rest.insert(at if leads else at + 1, statement)
    said = [hit for hit in rest if hit.document.store == lead.document.store]
    return [hit for hit in rest if hit not in said[max(request.limit, 2) :]]
