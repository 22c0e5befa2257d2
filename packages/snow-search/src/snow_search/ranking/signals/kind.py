"""Favour the kind of thing that was asked for. Unasked, bulk counts for less than what was said."""

from collections.abc import Sequence

from ...types import Hit, Request

WANTED = 1.5
UNASKED = {"": 1.0, "output": 0.6, "page": 0.8, "error": 0.9}
OTHER_WORK = 0.9


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    wanted, kinds = request.wants.kind, (hit.document.kind for hit in hits)
    return [WANTED if kind and kind == wanted else UNASKED.get(kind, OTHER_WORK) for kind in kinds]
