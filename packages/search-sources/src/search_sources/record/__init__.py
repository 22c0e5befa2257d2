"""What is recorded of a turn, and the rules for its addresses and text."""

from .shapes import Conversation, Hit, Record, Source, Summary

__all__ = ["Conversation", "Hit", "Record", "Source", "Summary"]
