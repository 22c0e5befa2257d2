"""Write, and take back, the files that connect the plugin to Desktop."""

from hermes_search_core import hermes_home

from . import PLUGIN_ID


def has_bridge() -> bool:
    return (hermes_home() / "plugins" / PLUGIN_ID / "dashboard" / "manifest.json").is_file()
