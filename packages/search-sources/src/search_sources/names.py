"""What Hermes knows the plugin by."""

PLUGIN_ID = "search-sources"
