"""Hermes's chat history: what it holds, who may see it, and how to search it."""

from .database import in_a_hurry
from .facade import History, history_for
from .values import (
    ALWAYS,
    SPOKEN,
    Conversation,
    Excerpt,
    Extent,
    Found,
    IndexStatus,
    Listing,
    Message,
    MessageHit,
    Order,
    Request,
    Session,
    Span,
    TitleHit,
    Viewer,
)

__all__ = [
    "ALWAYS",
    "SPOKEN",
    "Conversation",
    "Excerpt",
    "Extent",
    "Found",
    "History",
    "IndexStatus",
    "Listing",
    "Message",
    "MessageHit",
    "Order",
    "Request",
    "Session",
    "Span",
    "TitleHit",
    "Viewer",
    "history_for",
    "in_a_hurry",
]
