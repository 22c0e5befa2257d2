"""From one tool call to the external pages that it found or read."""

from .calls import addresses_used, pages_of_call
from .tools import fetches

__all__ = ["addresses_used", "fetches", "pages_of_call"]
