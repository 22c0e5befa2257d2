"""What Hermes needs in the plugin's `dashboard/` folder to mount the routes."""

from hermes_search_core import dashboard_files

from . import __version__
from .names import PLUGIN_ID


def files() -> dict[str, str]:
    """`setup` writes them, and a bundle is built with them."""
    description = "The routes behind the Sources pane of Hermes Desktop."
    return dashboard_files(PLUGIN_ID, version=__version__, label="Sources", description=description)
