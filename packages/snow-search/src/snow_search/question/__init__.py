"""Understand a question: what it is about, who spoke, when, and what kind of answer it wants."""

from .reading import understand

__all__ = ["understand"]
