// The entry for Hermes Desktop: two panes, the capsule and a settings page.
import * as sdk from "@hermes/plugin-sdk";
import type { ReactNode } from "react";
import { type DesktopPane, startInDesktop } from "../kit/hosts/desktop";
import { PLUGIN_ID } from "../kit/identity";
import { fields } from "../kit/reading";
import { AppContext, type PaneId, startApp } from "./app";
import { Capsule } from "./components/Capsule";
import { SearchesPane } from "./components/SearchesPane";
import { IconSettings } from "./components/Settings";
import { SourcesPane } from "./components/SourcesPane";
import { MESSAGES } from "./i18n";
import { readTurn } from "./records";
import { STYLES } from "./styles";

function register(ctx: sdk.PluginContext) {
  const withApp = (children: ReactNode) => (
    <AppContext.Provider value={app}>{children}</AppContext.Provider>
  );
  const pane = (id: PaneId, content: ReactNode): DesktopPane => ({
    title: (language) => MESSAGES[language].panes[id],
    command: (language) => MESSAGES[language].commands[id],
    keywords: ["search", "sources", "citations", "history"],
    render: () => withApp(content),
  });
  const { host, within } = startInDesktop(ctx, STYLES, {
    sources: pane("sources", <SourcesPane />),
    recent: pane("recent", <SearchesPane />),
  });
  const app = startApp(host, {
    drawsCapsules: sdk.TRANSCRIPT_DIRECTIVE_AREA !== undefined,
    hasSettingsPage: ctx.registerSettingsPage !== undefined,
  });

  function receive({ payload }: sdk.GatewayEvent) {
    const turn = readTurn(fields(payload).record);
    if (turn) app.library.get().announce(turn);
    else app.library.get().refresh();
  }
  host.defer(sdk.host.onEvent("gateway.ready", app.heartbeat.beat));
  host.defer(sdk.host.onEvent("message.start", app.heartbeat.beat));
  host.defer(sdk.host.onEvent(`plugin.${PLUGIN_ID}.turn.recorded`, receive));

  const settings = () => within(withApp(<IconSettings />));
  let removeSettings: sdk.Dispose | undefined;
  function registerSettings() {
    removeSettings?.();
    removeSettings = ctx.registerSettingsPage?.({
      id: "settings",
      title: MESSAGES[host.language.get()].name,
      icon: "globe",
      render: settings,
    });
  }
  registerSettings();
  host.defer(host.language.listen(registerSettings));

  if (sdk.TRANSCRIPT_DIRECTIVE_AREA) {
    ctx.register({
      id: "directive",
      area: sdk.TRANSCRIPT_DIRECTIVE_AREA,
      data: {
        name: PLUGIN_ID,
        render: ({ attrs }: sdk.DirectiveProps) => within(withApp(<Capsule attrs={attrs} />)),
      },
    });
  }
}

export default {
  id: PLUGIN_ID,
  name: "Search sources",
  description: "See every page behind a reply, cited first.",
  register,
};
