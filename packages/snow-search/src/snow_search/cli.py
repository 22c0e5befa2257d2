"""Where the `snow-search` command starts."""

from .surfaces.cli import main, run

__all__ = ["main", "run"]
