"""Periods of time: found inside a question, or given as arguments."""

from .bounds import read_bounds
from .phrases import Period, Phrase, find_phrases
from .spans import calendar_starts

__all__ = ["Period", "Phrase", "calendar_starts", "find_phrases", "read_bounds"]
