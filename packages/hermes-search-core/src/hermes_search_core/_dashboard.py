"""The files through which Hermes finds a plugin's routes, and its tab in the web dashboard."""

import json
from typing import NamedTuple


class DashboardTab(NamedTuple):
    path: str
    """Such as `/recall`."""
    icon: str
    """One of the dashboard's own, such as `Clock`."""
    script: str
    """The text of a classic script, which registers the tab's component."""


def dashboard_files(
    plugin_id: str, *, version: str, label: str, description: str, tab: DashboardTab | None = None
) -> dict[str, str]:
    """The text of each file of `plugins/<id>/dashboard/` but `plugin_api.py`, by name."""
    manifest = {
        "name": plugin_id,
        "label": label,
        "version": version,
        "description": description,
        **({"icon": tab.icon, "tab": {"path": tab.path}} if tab else {"tab": {"hidden": True}}),
        "entry": "index.js",
        "api": "plugin_api.py",
    }
    no_tab = "// The web dashboard loads this file. The plugin has no tab there.\n"
    # The manifest comes last: Hermes must not find it before the file that it names.
    return {
        "index.js": tab.script if tab else no_tab,
        "manifest.json": json.dumps(manifest, indent=2) + "\n",
    }
