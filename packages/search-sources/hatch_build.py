"""Ship the Desktop half, which the repository keeps once, in `desktop/plugin.js`."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_PACKAGED = "search_sources/desktop/plugin.js"


class DesktopHalf(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # An sdist has the file already, and an editable install reads it from the checkout.
        if version == "editable" or (root / "src" / _PACKAGED).is_file():
            return
        built = root.parent.parent / "desktop" / "plugin.js"
        if not built.is_file():
            raise FileNotFoundError(
                f"{built} is missing. Build search-sources inside its repository, or from an sdist."
            )
        target = f"src/{_PACKAGED}" if self.target_name == "sdist" else _PACKAGED
        build_data["force_include"][str(built)] = target
