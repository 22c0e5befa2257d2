"""Judge citations: which may be shown, and where the links of a reply came from."""

from .matching import CitationMatch, match_citations
from .mentions import mentioned_links
from .policy import Citation, CitationPolicy

__all__ = ["Citation", "CitationMatch", "CitationPolicy", "match_citations", "mentioned_links"]
