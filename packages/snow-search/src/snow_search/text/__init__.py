"""Words: how a text and a question become keys, and how well the two match."""

from .folding import fold
from .matching import Collection, Match, confidence
from .passages import passage, spans
from .query import Query, Term, parse_query

__all__ = [
    "Collection",
    "Match",
    "Query",
    "Term",
    "confidence",
    "fold",
    "parse_query",
    "passage",
    "spans",
]
