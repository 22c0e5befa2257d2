"""Judge citations: which may be shown, and where the links of a reply came from."""

from .matching import CitationMatch, match_citations
from .mentions import mentioned_links
from .policy import Citation, CitationPolicy
from .sentences import CitedSentence, cited_sentences
from .states import Mention, Retrieval

__all__ = [
    "Citation",
    "CitationMatch",
    "CitationPolicy",
    "CitedSentence",
    "Mention",
    "Retrieval",
    "cited_sentences",
    "match_citations",
    "mentioned_links",
]
