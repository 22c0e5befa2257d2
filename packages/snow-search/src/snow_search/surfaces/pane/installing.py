"""Put the pane where Desktop and the dashboard look for it, and take it away again."""

from collections.abc import Iterator
from pathlib import Path

from hermes_search_core import HostFiles, hermes_home, plugin_enabled

from ... import bridge
from ...names import PLUGIN_ID

_PACKAGE = Path(__file__).parents[2]
_DESKTOP_HALF = _PACKAGE / "desktop" / "plugin.js"
_ROUTES = "# From `snow-search setup`.\nfrom snow_search.api import router\n"
_FILES = HostFiles(PLUGIN_ID)


def install() -> Iterator[str]:
    """Yields what it did, step by step."""
    yield from _FILES.write(_DESKTOP_HALF.read_bytes(), None if _bundle() else _bridge())
    if not plugin_enabled(PLUGIN_ID):
        yield f"The plugin is not enabled yet. Run: hermes plugins enable {PLUGIN_ID}"
    yield "Restart Hermes Desktop or `hermes dashboard`, and open Recall."
    if _bundle():
        yield "In Desktop, first turn Recall on under Capabilities > Plugins."
    yield "If Desktop runs on another machine, copy plugin.js there too."


def remove() -> Iterator[str]:
    return _FILES.undo(_bundle())


def files_are_current() -> bool | None:
    """None if the pane was never installed in this profile."""
    folder = _FILES.bridge_folder(hermes_home())
    wanted = {} if _bundle() else {folder / n: text.encode() for n, text in _bridge().items()}
    wanted[_FILES.desktop_file] = _DESKTOP_HALF.read_bytes()
    if not next(iter(wanted)).is_file():
        return None
    return all(path.is_file() and path.read_bytes() == content for path, content in wanted.items())


def _bridge() -> dict[str, str]:
    return {"plugin_api.py": _ROUTES, **bridge.files()}


def _bundle() -> Path | None:
    """This plugin as a plugin directory, which brings its own bridge. None for a pip install."""
    folders = (hermes_home() / "plugins" / PLUGIN_ID, _PACKAGE)
    return next((folder for folder in folders if (folder / "plugin.yaml").is_file()), None)
