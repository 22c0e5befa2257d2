"""Connect the plugin to Desktop and the dashboard, and take that back."""

from collections.abc import Iterator

from hermes_search_core import plugin_enabled

from .. import bridge
from ..names import PLUGIN_ID
from . import layout

_ROUTES = "# From `search-sources setup`.\nfrom search_sources.api import router\n"


def set_up() -> Iterator[str]:
    """Yields what it did, step by step."""
    files, desktop_half = layout.FILES, layout.shipped_desktop_file().read_bytes()
    for folder in layout.earlier_plugins():
        yield f"Moved the earlier plugin from {folder} to {files.displace(folder)}"
    if directory := layout.bundle():
        yield f"The plugin directory {directory} has its own bridge."
    own_bridge = None if directory else {"plugin_api.py": _ROUTES, **bridge.files()}
    yield from files.write(desktop_half, own_bridge)
    if not plugin_enabled(PLUGIN_ID):
        yield f"The plugin is not enabled yet. Run: hermes plugins enable {PLUGIN_ID}"
    yield "Restart Hermes Desktop, or `hermes dashboard`, which gets a Sources tab."
    yield "If Desktop shows no Sources pane, turn the plugin on under Capabilities > Plugins."
    yield "If it runs on another machine, copy plugin.js there too."


def undo() -> Iterator[str]:
    yield from layout.FILES.undo(layout.bundle())
    yield "Your records were kept."
