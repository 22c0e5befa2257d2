"""Where Hermes and Desktop look for the plugin's files, and what is there now."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hermes_search_core import HostFiles, hermes_home, plugin_enabled, using_home

from ..names import PLUGIN_ID

FILES = HostFiles(PLUGIN_ID)

_PACKAGE = Path(__file__).parents[1]
_FIRST_OF_OURS = (0, 3)


class PluginDirectory(NamedTuple):
    path: Path
    name: str
    manifest: str

    @property
    def is_earlier_plugin(self) -> bool:
        version = tuple(map(int, re.findall(r"[0-9]+", _field(self.manifest, "version"))))
        return self.name == PLUGIN_ID and version < _FIRST_OF_OURS


def plugin_directories() -> list[PluginDirectory]:
    found = []
    for path in sorted((hermes_home() / "plugins").glob("*/plugin.y*ml")):
        if path.suffix in (".yaml", ".yml"):
            with suppress(OSError):
                text = path.read_text(encoding="utf-8-sig", errors="replace")
                found.append(
                    PluginDirectory(path.parent, _field(text, "name") or path.parent.name, text)
                )
    return found


def earlier_plugins() -> list[Path]:
    return [one.path for one in plugin_directories() if one.is_earlier_plugin]


def bundle() -> Path | None:
    """This plugin as a plugin directory, which brings its own bridge. None for a pip install."""
    installed = (
        d.path for d in plugin_directories() if d.name == PLUGIN_ID and not d.is_earlier_plugin
    )
    return next(installed, _PACKAGE if (_PACKAGE / "plugin.yaml").is_file() else None)


def has_bridge() -> bool:
    home = hermes_home()
    folders = [FILES.bridge_folder(home)]
    if (directory := bundle()) and directory.parent.resolve() == (home / "plugins").resolve():
        folders.append(directory / "dashboard")
    return any(
        (folder / "manifest.json").is_file() and (folder / "plugin_api.py").is_file()
        for folder in folders
    )


def default_profile_has_routes() -> bool:
    with using_home(FILES.root_home):
        return plugin_enabled(PLUGIN_ID) and has_bridge() and not earlier_plugins()


def shipped_desktop_file() -> Path:
    """In the package, or for an editable install in the checkout."""
    packaged = _PACKAGE / "desktop" / "plugin.js"
    is_checkout = _PACKAGE.parent.name == "src" and not packaged.is_file()
    return (
        _PACKAGE.parent.parent.parent.parent / "desktop" / "plugin.js" if is_checkout else packaged
    )


def _field(manifest: str, name: str) -> str:
    found = re.search(rf"^{name}:[ \t]*[\"']?([^\s\"'#]+)", manifest, re.M)
    return found[1] if found else ""
