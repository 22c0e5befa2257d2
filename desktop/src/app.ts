// Everything that one run of the plugin holds, and the events that keep it current.
import * as sdk from "@hermes/plugin-sdk";
import type { ReactNode } from "react";
import { createBackend } from "./backend";
import { openCache } from "./cache";
import { startHeartbeat } from "./heartbeat";
import { followLanguage, MESSAGES } from "./i18n";
import { createIcons } from "./icons";
import { PLUGIN_ID } from "./identity";
import { openLibrary, type Selection } from "./library";
import type { Defer } from "./lifetime";
import { fields, readTurn } from "./records";
import { createShell, type PaneId } from "./shell";

export type App = ReturnType<typeof startApp>;

const { host } = sdk;
const SETTLED = new Set(["open", "closed", "error"]);

export function startApp(
  ctx: sdk.PluginContext,
  defer: Defer,
  renderPane: Record<PaneId, () => ReactNode>,
) {
  const backend = createBackend(ctx);
  const language = followLanguage(ctx, defer);
  const shell = createShell(ctx, defer, () => MESSAGES[language.get()], renderPane);
  const heartbeat = startHeartbeat(backend, defer, sync);
  const conversation = host.state.focusedStoredSessionId ?? sdk.atom(null);
  const library = sdk.atom(openProfile());
  defer(() => library.get().close());

  function openProfile() {
    const profile = host.state.profile.get() || "default";
    // Two machines can each have a profile of one name.
    const connection = host.state.connectionId?.get();
    const owner = connection ? `${profile}@${connection}` : profile;
    return openLibrary(owner, backend, openCache(ctx.storage, owner));
  }

  async function sync() {
    await Promise.all([heartbeat.beat(), library.get().refresh()]);
  }

  function switchProfile() {
    library.get().close();
    heartbeat.status.set(undefined);
    library.set(openProfile());
    sync();
  }

  function leaveOtherConversations(id: string | null) {
    const { selection, shelf } = library.get();
    const turn = shelf.get().turns.get(selection.get()?.id ?? "");
    if (turn?.session_id !== id) selection.set(undefined);
  }

  function receive({ payload }: sdk.GatewayEvent) {
    const turn = readTurn(fields(payload).record);
    if (turn) library.get().announce(turn);
    else library.get().refresh();
  }

  defer(host.state.profile.listen(switchProfile));
  if (host.state.connectionId) defer(host.state.connectionId.listen(switchProfile));
  defer(host.state.gateway.listen((state) => SETTLED.has(state) && library.get().refresh()));
  defer(conversation.listen(leaveOtherConversations));
  defer(host.onEvent("gateway.ready", sync));
  defer(host.onEvent("message.start", heartbeat.beat));
  defer(host.onEvent("message.complete", () => library.get().refresh()));
  defer(host.onEvent(`plugin.${PLUGIN_ID}.turn.recorded`, receive));
  sync();

  return {
    backend,
    language,
    shell,
    library,
    conversation,
    sync,
    status: heartbeat.status,
    icons: createIcons(ctx.storage, defer),
    hasSettingsPage: ctx.registerSettingsPage !== undefined,
    show(turn: Selection) {
      library.get().selection.set({ id: turn.id, total: turn.total, cited: turn.cited });
      library.get().reload(turn.id);
      shell.openPane("sources");
    },
  };
}
