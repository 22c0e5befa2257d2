"""Where a history lies, and where what we keep about it does."""

from pathlib import Path
from typing import NamedTuple

from ..names import PLUGIN_ID


class Location(NamedTuple):
    home: Path
    folder: str = ""
    """The folder of its `state.db`, within the home."""
    index_folder: str = "index"

    @property
    def data(self) -> Path:
        return self.home / "plugin-data" / PLUGIN_ID

    @property
    def history(self) -> Path:
        return self.home / self.folder

    @property
    def vectors(self) -> Path:
        return self.data / "vectors" / self.index_folder
