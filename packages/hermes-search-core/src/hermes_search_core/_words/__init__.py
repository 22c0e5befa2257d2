"""What a word is: how a text and a question become keys. It needs the `words` extra."""

from .folding import TABLE_VERSION, fold, fold_in_place
from .passages import needles, passage, term_spans, terms_in
from .query import parse_query
from .stems import stem, stemmer_version, word_forms
from .terms import Query, Term
from .tokens import Tokeniser, key_line, word_keys

__all__ = [
    "Query",
    "Term",
    "Tokeniser",
    "fold",
    "fold_in_place",
    "key_line",
    "needles",
    "parse_query",
    "passage",
    "stem",
    "term_spans",
    "terms_in",
    "word_forms",
    "word_keys",
    "words_version",
]

_RULES = 3
"""Raise it when the keys that a text gets change."""


def words_version() -> str:
    """Changes when a text may get other keys. Store it with them, and rebuild when it differs."""
    return f"{_RULES}-{stemmer_version()}-{TABLE_VERSION}"
