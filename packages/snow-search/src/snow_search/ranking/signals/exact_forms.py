"""Favour a text with the quoted phrases and punctuated forms as they were typed."""

from collections.abc import Sequence

from ...types import Hit, Request


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    return [(1 + hit.exactness) / 2 for hit in hits]
