module.exports = window.__HERMES_PLUGIN_SDK__.React;
