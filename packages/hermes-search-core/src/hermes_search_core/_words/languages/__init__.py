"""What a question needs in languages other than English and Chinese.

A stored text gets the same keys whatever its language, so all of this is on the question's side.
"""

from .detection import GERMAN_SIGNS, languages_of
from .inflection import compound_start, variant_keys
from .unspaced import content_spans, doubtful_stem
from .vocabulary import vocabulary

__all__ = [
    "GERMAN_SIGNS",
    "compound_start",
    "content_spans",
    "doubtful_stem",
    "languages_of",
    "variant_keys",
    "vocabulary",
]
