"""For a question that asks when, favour a text that names a time."""

import re
from collections.abc import Sequence

from hermes_search_core import fold

from ...types import Hit, Request

WEIGHT = 0.5
_OPENING = 600
_TELLS_TIME = re.compile(
    r"\b(?:yesterday|today|tonight|tomorrow|ago|recently|since|(?:last|next|this) \w+"
    r"|(?:week|weekend|month|year)s?|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:19|20)\d\d)\b"
)


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    if not request.query.asks_when:
        return [1.0] * len(hits)
    return [1 + WEIGHT * bool(_TELLS_TIME.search(fold(hit.text), 0, _OPENING)) for hit in hits]
