"""Show the passage behind each cited sentence, with no model. It needs the `words` extra."""

from .checking import CheckedLink, check_links
from .claims import Claim
from .fragments import passage_url, plain_passage

__all__ = ["CheckedLink", "Claim", "check_links", "passage_url", "plain_passage"]
