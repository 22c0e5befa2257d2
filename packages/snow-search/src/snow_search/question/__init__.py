"""Understand a question: what it is about, who spoke, when, and what kind of answer it wants."""

from .names import is_used_as_name
from .reading import understand

__all__ = ["is_used_as_name", "understand"]
