"""The active profile's records. Every function raises StoreError if they cannot be reached."""

from .database import set_aside
from .operations import (
    conversation,
    count,
    forget_before,
    forget_record,
    forget_session,
    get,
    latest_in,
    recent,
    records,
    save,
    search,
    urls_of,
)

__all__ = [
    "conversation",
    "count",
    "forget_before",
    "forget_record",
    "forget_session",
    "get",
    "latest_in",
    "recent",
    "records",
    "save",
    "search",
    "set_aside",
    "urls_of",
]
