"""Follow a turn through Hermes's hooks, from the question to the reply."""

from .recorder import Recorder

__all__ = ["Recorder"]
