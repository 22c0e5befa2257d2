"""From one tool call to the external pages that it found, read or failed to read."""

from ..record.calls import Call
from .browser import opened_in_browser
from .calls import outcome_of, pages_of_call, parts_of, reaches_the_web
from .readable import BETWEEN_TEXTS, readable
from .request import addresses_used, as_mapping, secrets_sent
from .tools import fetches

__all__ = [
    "BETWEEN_TEXTS",
    "Call",
    "addresses_used",
    "as_mapping",
    "fetches",
    "opened_in_browser",
    "outcome_of",
    "pages_of_call",
    "parts_of",
    "reaches_the_web",
    "readable",
    "secrets_sent",
]
