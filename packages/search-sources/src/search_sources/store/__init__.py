"""The active profile's records. Every function raises StoreError if they cannot be reached."""

from .database import set_aside
from .json_files import damaged as damaged_files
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
from .secrets import mask_all, with_secrets

__all__ = [
    "conversation",
    "count",
    "damaged_files",
    "forget_before",
    "forget_record",
    "forget_session",
    "get",
    "latest_in",
    "mask_all",
    "recent",
    "records",
    "save",
    "search",
    "set_aside",
    "urls_of",
    "with_secrets",
]
