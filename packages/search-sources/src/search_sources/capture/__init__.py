"""From one tool call to the external pages that it found or read."""

from .calls import pages_of_call
from .request import addresses_used, secrets_sent
from .tools import fetches

__all__ = ["addresses_used", "fetches", "pages_of_call", "secrets_sent"]
