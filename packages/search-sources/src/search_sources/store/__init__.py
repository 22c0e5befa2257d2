"""The active profile's records. Every function raises StoreError if they cannot be reached."""

from .database import revision, set_aside
from .hermes_chats import compacted
from .json_files import damaged as damaged_files
from .operations import (
    browse,
    conversation,
    count,
    earlier_turns,
    find,
    forget_before,
    forget_orphans,
    forget_record,
    forget_session,
    forget_sessions,
    get,
    latest_in,
    recent,
    records,
    save,
    search,
    urls_of,
)
from .scope import Scope
from .secrets import mask_all, with_secrets

__all__ = [
    "Scope",
    "browse",
    "compacted",
    "conversation",
    "count",
    "damaged_files",
    "earlier_turns",
    "find",
    "forget_before",
    "forget_orphans",
    "forget_record",
    "forget_session",
    "forget_sessions",
    "get",
    "latest_in",
    "mask_all",
    "recent",
    "records",
    "revision",
    "save",
    "search",
    "set_aside",
    "urls_of",
    "with_secrets",
]
