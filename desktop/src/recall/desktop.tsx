// The entry for Hermes Desktop.
import type * as sdk from "@hermes/plugin-sdk";
import { startInDesktop } from "../kit/hosts/desktop";
import { PLUGIN_ID } from "../kit/identity";
import { PANE_ID, RecallPane } from "./components/RecallPane";
import { MESSAGES } from "./i18n";
import { STYLES } from "./styles";

function register(ctx: sdk.PluginContext) {
  startInDesktop(ctx, STYLES, {
    [PANE_ID]: {
      title: (language) => MESSAGES[language].name,
      command: (language) => MESSAGES[language].command,
      keywords: ["recall", "search", "history", "memory"],
      render: () => <RecallPane />,
    },
  });
}

export default {
  id: PLUGIN_ID,
  name: "Recall",
  description: "Search and browse everything that the agent was told or did.",
  register,
};
