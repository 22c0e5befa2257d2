// What is built, and where it is committed. Paths are relative to desktop/.
export const PLUGINS = [
  {
    id: "search-sources",
    sources: "src/sources",
    package: "../packages/search-sources/src/search_sources",
    // People copy this file to another machine by hand, so its place stays.
    desktopFile: "plugin.js",
    prefix: "ssrc",
  },
  {
    id: "snow-search",
    sources: "src/recall",
    package: "../packages/snow-search/src/snow_search",
    prefix: "snow",
  },
];
