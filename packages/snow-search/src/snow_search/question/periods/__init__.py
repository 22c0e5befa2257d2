"""Periods of time: found inside a question, or given as arguments."""

from .bounds import read_bounds
from .phrases import Phrase, find_phrases
from .spans import calendar_starts

__all__ = ["Phrase", "calendar_starts", "find_phrases", "read_bounds"]
