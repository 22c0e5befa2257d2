// Everything that one run of the plugin holds, and the events that keep it current.
import { createContext, useContext } from "react";
import { openPane } from "../kit/actions";
import { atom, useValue } from "../kit/atoms";
import type { Host } from "../kit/host";
import { PLUGIN_ID } from "../kit/identity";
import { every, onWindow } from "../kit/lifetime";
import { createBackend } from "./backend";
import { NO_CACHE, openCache } from "./cache";
import { startHeartbeat } from "./heartbeat";
import { createIcons } from "./icons";
import { openLibrary, type Selection } from "./library";

export type App = ReturnType<typeof startApp>;
export type PaneId = "sources" | "recent";

interface Abilities {
  drawsCapsules: boolean;
  hasSettingsPage: boolean;
}

const SYNC_MS = 4 * 60_000;

export function startApp(host: Host, { drawsCapsules, hasSettingsPage }: Abilities) {
  const heartbeat = startHeartbeat(host, drawsCapsules);
  const library = atom(openProfile());
  host.defer(() => library.get().close());

  function openProfile() {
    const profile = host.profile.get();
    // The dashboard cannot load without its backend, and its browser may be a shared one.
    const cache = host.kind === "desktop" ? openCache(host, profile.key) : NO_CACHE;
    return openLibrary(createBackend(profile), cache);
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
    const turn = shelf.get().turns.get(selection.get()?.id ?? "") ?? selection.get();
    if (turn?.session_id !== id) selection.set(undefined);
  }

  host.defer(host.profile.listen(switchProfile));
  host.defer(host.activity.listen(() => library.get().refresh()));
  if (host.conversation) host.defer(host.conversation.listen(leaveOtherConversations));
  // Another window changes the cache when it forgets a turn.
  host.defer(onWindow("storage", ({ key }) => key?.includes(PLUGIN_ID) && library.get().poll()));
  host.defer(every(SYNC_MS, sync));
  sync();

  return {
    library,
    sync,
    heartbeat,
    icons: createIcons(host),
    hasSettingsPage,
    show({ id, total, cited, attention, session_id }: Selection) {
      library.get().selection.set({ id, total, cited, attention, session_id });
      library.get().reload(id);
      openPane(host, "sources");
    },
  };
}

export const AppContext = createContext<App>(undefined as never);
export const useApp = () => useContext(AppContext);
export const useLibrary = () => useValue(useApp().library);
export const useShelf = () => useValue(useLibrary().shelf);
