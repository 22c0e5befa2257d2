"""Favour the speaker that "did I say" or "did you say" asks about."""

from collections.abc import Sequence

from ...types import Hit, Request

OTHER_SPEAKER = 0.6


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    wanted = ("", request.question.role)
    return [
        OTHER_SPEAKER if request.asks_who_said and hit.document.role not in wanted else 1.0
        for hit in hits
    ]
