"""Favour what was said by someone whom the question names."""

import re
from collections.abc import Sequence

from hermes_search_core import fold, needles

from ...types import Hit, Request

WEIGHT = 0.4
# Hermes puts "[name] " before what is said in a group, and transcripts put "Name: ".
_SPEAKER = re.compile(r"\[([^\]\n]{1,40})\] |([^\s:：]{1,20}(?: [^\s:：]{1,20})?)[:：] ")


def score(request: Request, hits: Sequence[Hit]) -> list[float]:
    if len({term for hit in hits for term in hit.held}) < 2:
        return [1.0] * len(hits)
    return [1 + WEIGHT * _is_by_someone_named(hit) for hit in hits]


def _is_by_someone_named(hit: Hit) -> bool:
    if not (found := _SPEAKER.match(hit.text)):
        return False
    return fold(found[1] or found[2]).startswith(tuple(needles(term)[0] for term in hit.held))
