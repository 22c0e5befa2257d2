export const PLUGIN_ID = "search-sources";
export const VERSION = PLUGIN_VERSION;
