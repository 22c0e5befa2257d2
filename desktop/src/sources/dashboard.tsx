// The entry for Hermes's web dashboard: one tab with both panes.
import { startInDashboard } from "../kit/hosts/dashboard";
import { AppContext, startApp } from "./app";
import { BothPanes } from "./components/BothPanes";
import { STYLES } from "./styles";
import tab from "./styles/tab.css";

startInDashboard(STYLES + tab, (host) => (
  <AppContext.Provider value={startApp(host, { drawsCapsules: false, hasSettingsPage: false })}>
    <BothPanes />
  </AppContext.Provider>
));
