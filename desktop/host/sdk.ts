// What a plugin gets when it imports "@hermes/plugin-sdk".
import type { Host } from "@hermes/plugin-sdk";
import { useStore } from "@nanostores/react";
import { atom, computed, type ReadableAtom } from "nanostores";
import * as state from "./state";

export const bundles = new Map<string, Record<string, Record<string, string>>>();

export function translate(pluginId: string, locale: string, key: string): string {
  const byLocale = bundles.get(pluginId);
  return byLocale?.[locale]?.[key] ?? byLocale?.en?.[key] ?? key;
}

export function logged<A extends unknown[], R>(name: string, action: (...args: A) => R) {
  return (...args: A): R => {
    state.calls.push({ name, args });
    return action(...args);
  };
}

/** Panes with one placement stack as tabs. `?dock=left` moves the last away, as a user can. */
export const layout = computed(
  [state.contributions, state.dismissed, state.frontPane],
  (all, dismissed, frontId) => {
    const tabs = Object.values(all).filter((c) => c.area === "panes" && !dismissed.includes(c.id));
    const docked = state.options.has("dock") ? tabs.pop() : undefined;
    return { tabs, docked, front: tabs.find((pane) => pane.id === frontId) ?? tabs[0] };
  },
);

const visibility = new Map<string, ReadableAtom<boolean>>();

function paneVisibility(id: string) {
  const visible =
    visibility.get(id) ??
    computed(layout, ({ front, docked }) => [front?.id, docked?.id].includes(id));
  visibility.set(id, visible);
  return visible;
}

const focusedSessionOwner = computed(
  [state.owner, state.profile, state.connectionId],
  (owner, profile, connectionId) => owner ?? { profile, connectionId: connectionId ?? "local" },
);

async function openSession(id: string) {
  await new Promise((resolve) => setTimeout(resolve, 20));
  if (state.deleted.get().includes(id)) throw new Error("Session not found");
  state.session.set(id);
}

const host: Host = {
  state: {
    profile: state.profile,
    gateway: state.gateway,
    ...state.optional({
      connectionId: state.connectionId,
      focusedStoredSessionId: state.session,
      focusedSessionOwner,
    }),
  },
  onEvent(type, listener) {
    const entry = { type, listener };
    state.listeners.add(entry);
    return () => state.listeners.delete(entry);
  },
  notify: logged("notify", ({ message }) => state.toast.set(message)),
  navigate: logged("navigate", () => {}),
  ...state.optional<Partial<Host>>({
    paneVisibility,
    undismissPane: logged("undismissPane", (id) =>
      state.dismissed.set(state.dismissed.get().filter((other) => other !== id)),
    ),
    revealPane: logged("revealPane", (id) => state.frontPane.set(id)),
    openWorkspace(_id, tab) {
      state.workspace.set(tab);
      return () => state.workspace.set(undefined);
    },
    openSession: logged("openSession", openSession),
    composer: {
      async insertText(_session, text) {
        state.draft.set([state.draft.get(), text].filter(Boolean).join("\n"));
        return true;
      },
      focus: () => document.querySelector("textarea")?.focus(),
    },
  }),
};

function usePluginI18n(pluginId: string) {
  const locale = useStore(state.locale);
  return (key: string) => translate(pluginId, locale, key);
}

export const sdk = {
  host,
  atom,
  useValue: useStore,
  PANES_AREA: "panes",
  PALETTE_AREA: "palette",
  ...state.optional({ usePluginI18n }),
  // Absent only when named: without it there is no capsule to look at.
  ...(!state.options.get("without")?.includes("TRANSCRIPT_DIRECTIVE_AREA") && {
    TRANSCRIPT_DIRECTIVE_AREA: "transcript.directives",
  }),
};
