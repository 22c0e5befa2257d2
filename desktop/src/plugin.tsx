import * as sdk from "@hermes/plugin-sdk";
import type { ReactNode } from "react";
import { startApp } from "./app";
import { Capsule } from "./components/Capsule";
import { Root } from "./components/Root";
import { SearchesPane } from "./components/SearchesPane";
import { IconSettings } from "./components/Settings";
import { SourcesPane } from "./components/SourcesPane";
import { MESSAGES } from "./i18n";
import { PLUGIN_ID } from "./identity";
import { beginLifetime } from "./lifetime";
import { STYLES } from "./styles";

function register(ctx: sdk.PluginContext) {
  const defer = beginLifetime(ctx);

  const style = document.createElement("style");
  style.dataset.plugin = PLUGIN_ID;
  style.textContent = STYLES;
  document.head.append(style);
  defer(() => style.remove());

  const within = (children: ReactNode) => <Root app={app}>{children}</Root>;
  // Two panes: Desktop disables a plugin whose only pane is closed.
  const panes = {
    sources: () => within(<SourcesPane />),
    recent: () => within(<SearchesPane />),
  };
  const settings = () => within(<IconSettings />);
  const app = startApp(ctx, defer, panes);

  let removeSettings: sdk.Dispose | undefined;
  // Desktop reads titles once, so they are registered again in each new language.
  function registerTitled() {
    const t = MESSAGES[app.language.get()];
    for (const id of ["sources", "recent"] as const) {
      ctx.register({
        id,
        area: sdk.PANES_AREA,
        title: t.panes[id],
        render: panes[id],
        data: { placement: "right", width: "340px" },
      });
      ctx.register({
        id: `open-${id}`,
        area: sdk.PALETTE_AREA,
        data: {
          id: `${PLUGIN_ID}.open-${id}`,
          label: t.commands[id],
          keywords: ["search", "sources", "citations", "history"],
          run: () => app.shell.openPane(id),
        },
      });
    }
    removeSettings?.();
    removeSettings = ctx.registerSettingsPage?.({
      id: "settings",
      title: t.name,
      icon: "globe",
      render: settings,
    });
  }
  registerTitled();
  defer(app.language.listen(registerTitled));

  if (sdk.TRANSCRIPT_DIRECTIVE_AREA) {
    ctx.register({
      id: "directive",
      area: sdk.TRANSCRIPT_DIRECTIVE_AREA,
      data: {
        name: PLUGIN_ID,
        render: ({ attrs }: sdk.DirectiveProps) => within(<Capsule attrs={attrs} />),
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
