"""The names that configs, prompts and readers of results depend on."""

PLUGIN_ID = "grok-x-search"
TOOL = "grok_x_search"
"""Also the toolset, and the section of Hermes's config."""
KEY_VARIABLE = "GROK_X_SEARCH_API_KEY"
IDENTITY = {"provider": "grok-responses", "tool": TOOL}
"""In every result, failures included."""
