"""What Hermes needs in the plugin's `dashboard/` folder to mount the routes and show the tab."""

from pathlib import Path

from hermes_search_core import DashboardTab, dashboard_files

from . import __version__
from .names import PLUGIN_ID


def files() -> dict[str, str]:
    """`setup` writes them, and a bundle is built with them."""
    description = "Search and browse everything that the agent was told or did."
    script = (Path(__file__).parent / "dashboard" / "index.js").read_text(encoding="utf-8")
    tab = DashboardTab("/recall", "Clock", script)
    return dashboard_files(
        PLUGIN_ID, version=__version__, label="Recall", description=description, tab=tab
    )
