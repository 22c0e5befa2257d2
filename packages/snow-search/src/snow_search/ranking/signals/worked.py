"""Of several attempts, favour the one that worked."""

from collections.abc import Sequence

from ...types import Hit, Request

FAILED = 0.5


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    return [FAILED if is_failed_attempt(request, hit) else 1.0 for hit in hits]


def is_failed_attempt(request: Request, hit: Hit) -> bool:
    is_failed_call = hit.document.role == "assistant" and bool(hit.document.fields.get("failed"))
    return is_failed_call and request.wants.kind != "error"
