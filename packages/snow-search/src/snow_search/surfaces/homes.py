"""The `Recall` that Hermes's process keeps for each profile."""

from pathlib import Path

from hermes_search_core import hermes_home

from ..recall import Recall

_PATIENCE_SECONDS = 4.0

_open: dict[Path, Recall] = {}


def current_recall() -> Recall:
    home = hermes_home()
    return _open.get(home) or _open.setdefault(home, Recall(home, patience=_PATIENCE_SECONDS))
