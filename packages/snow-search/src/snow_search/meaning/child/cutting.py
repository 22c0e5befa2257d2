"""A text's passages, as a model gets them."""

import re
from typing import NamedTuple

from hermes_search_core import REDACTED, find_secrets

from ..passages import split_passages
from .codes import digest

_BLANK = "\ue000"
_BLANKS = re.compile(f"{_BLANK}+")


class Passage(NamedTuple):
    text: str
    digest: int
    start: int
    end: int


def cut(text: str, *, masks: bool, most: int, is_fine: bool = False) -> list[Passage]:
    """Secrets are sought in the whole text, as a passage may lack the words that give one away."""
    spans = split_passages(text, most, is_fine=is_fine)
    shown = _blanked(text) if masks else text
    pieces = [_BLANKS.sub(REDACTED, shown[start:end]) for start, end in spans]
    return [
        Passage(piece, digest(piece), start, end)
        for piece, (start, end) in zip(pieces, spans, strict=True)
    ]


def _blanked(text: str) -> str:
    """Of the same length, so that positions hold."""
    pieces, done = [], 0
    for secret in find_secrets(text):
        pieces += [text[done : secret.start], _BLANK * (secret.end - secret.start)]
        done = secret.end
    return "".join(pieces) + text[done:]
