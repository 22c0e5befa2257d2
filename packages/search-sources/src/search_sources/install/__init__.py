"""Connect the plugin to Desktop."""

from .steps import set_up, undo

__all__ = ["set_up", "undo"]
