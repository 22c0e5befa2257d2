// The adapter for Hermes Desktop, with a way round each member that older builds lack.
import * as sdk from "@hermes/plugin-sdk";
import { type ReactNode, useEffect } from "react";
import { openPane } from "../actions";
import { type Atom, atom, type Dispose, type ReadableAtom } from "../atoms";
import { Root } from "../components/Root";
import type { Host } from "../host";
import { type Language, toLanguage, WORDS } from "../i18n";
import { PLUGIN_ID } from "../identity";
import type { Defer } from "../lifetime";
import { ALWAYS, addStyles, createFocus, openTab, watchActivity, writeClipboard } from "./browser";
import { followProfile } from "./desktopProfiles";

export interface DesktopPane {
  title(language: Language): string;
  /** Its entry in the command palette. */
  command(language: Language): string;
  keywords: string[];
  render(): ReactNode;
}

const desktop = sdk.host;
const SETTLED = new Set(["open", "closed", "error"]);
const PREVIOUS = Symbol.for(`${PLUGIN_ID}.dispose`);
/** The one key in the bundles that Desktop holds for us: it answers with the language in use. */
const LANGUAGE_KEY = "language";
const useTranslator = sdk.usePluginI18n ?? (() => undefined);

function beginLifetime(ctx: sdk.PluginContext): Defer {
  const cleanups: Dispose[] = [];
  const end = () => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  };
  if (ctx.onDispose) {
    ctx.onDispose(end);
  } else {
    // The earliest Desktops never say when we end, so each start ends the one before it.
    const shared = globalThis as { [PREVIOUS]?: Dispose };
    shared[PREVIOUS]?.();
    shared[PREVIOUS] = end;
  }
  return (cleanup) => cleanups.push(cleanup);
}

function followLanguage(ctx: sdk.PluginContext, defer: Defer): Atom<Language> {
  const page = document.documentElement;
  const bundles = Object.keys(WORDS).map((id) => [id, { [LANGUAGE_KEY]: id }]);
  ctx.i18n?.register(Object.fromEntries(bundles));

  const detect = () => toLanguage(ctx.i18n?.t(LANGUAGE_KEY) ?? page.lang);
  const language = atom(detect());
  const observer = new MutationObserver(() => language.set(detect()));
  observer.observe(page, { attributeFilter: ["lang"] });
  defer(() => observer.disconnect());
  return language;
}

/** For a Desktop that changes language without saying so in the page. */
function FollowTranslator({ language }: { language: Atom<Language> }) {
  const spoken = useTranslator(PLUGIN_ID)?.(LANGUAGE_KEY);
  useEffect(() => {
    // Desktop answers with the key itself while it holds no bundle of ours.
    if (spoken && spoken !== LANGUAGE_KEY) language.set(toLanguage(spoken));
  }, [language, spoken]);
  return null;
}

/** Desktop's atoms have methods that may need their `this`; ours are passed around bare. */
const bound = <T,>(source: ReadableAtom<T>): ReadableAtom<T> => ({
  get: () => source.get(),
  listen: (listener) => source.listen(listener),
});

/** Call this first in `register`. Closing a plugin's only pane disables the plugin. */
export function startInDesktop(
  ctx: sdk.PluginContext,
  styles: string,
  panes: Record<string, DesktopPane>,
) {
  const defer = beginLifetime(ctx);
  addStyles(styles, defer);
  const language = followLanguage(ctx, defer);
  const [activity, noteActivity] = watchActivity(defer);
  defer(desktop.state.gateway.listen((state) => SETTLED.has(state) && noteActivity()));
  defer(desktop.onEvent("gateway.ready", noteActivity));
  defer(desktop.onEvent("message.complete", noteActivity));

  const within = (children: ReactNode) => (
    <Root host={host}>
      <FollowTranslator language={language} />
      {children}
    </Root>
  );
  const renderers = new Map(
    Object.entries(panes).map(([id, pane]) => [id, () => within(pane.render())]),
  );
  const visibility = new Map<string, ReadableAtom<boolean>>();
  const tabs = new Map<string, Dispose>();
  defer(() => {
    for (const close of tabs.values()) close();
  });

  const isShowing = (id: string) =>
    [...host.focus.mounted].some(
      ([element, pane]) => pane === id && element.checkVisibility({ visibilityProperty: true }),
    );

  function revealPane(id: string) {
    const fullId = `${PLUGIN_ID}:${id}`;
    desktop.undismissPane?.(fullId);
    if (desktop.revealPane) return desktop.revealPane(fullId);
    const [title, render] = [panes[id]?.title(language.get()), renderers.get(id)];
    if (isShowing(id) || !title || !render) return;
    const close = desktop.openWorkspace?.(fullId, { title, render });
    if (close) tabs.set(id, close);
    else host.notify(WORDS[language.get()].findPane(title));
  }

  const { focusedStoredSessionId } = desktop.state;
  const host: Host = {
    kind: "desktop",
    defer,
    profile: followProfile(ctx, defer),
    conversation: focusedStoredSessionId && bound(focusedStoredSessionId),
    language,
    activity,
    storage: ctx.storage,
    notify: (message, kind) => void desktop.notify({ message, kind }),
    writeClipboard: async (text) => (await ctx.os?.writeClipboard?.(text)) || writeClipboard(text),
    openLink: (url) => ctx.os?.openExternal?.(url) ?? openTab(url),
    async openConversation(id) {
      try {
        if (!desktop.openSession) desktop.navigate(`/${encodeURIComponent(id)}`);
        else await desktop.openSession(id, { profile: host.profile.get().name });
        return true;
      } catch {
        return false;
      }
    },
    async addToDraft(text) {
      const taken = await desktop.composer?.insertText?.(null, text, { mode: "block" });
      if (taken) desktop.composer?.focus?.(null);
      return Boolean(taken);
    },
    revealPane,
    paneVisibility(id) {
      const visible =
        visibility.get(id) ?? bound(desktop.paneVisibility?.(`${PLUGIN_ID}:${id}`) ?? ALWAYS);
      visibility.set(id, visible);
      return visible;
    },
    focus: createFocus(),
  };

  // Desktop reads titles once, so they are registered again in each new language.
  function registerPanes() {
    for (const [id, pane] of Object.entries(panes)) {
      ctx.register({
        id,
        area: sdk.PANES_AREA,
        title: pane.title(language.get()),
        render: renderers.get(id),
        data: { placement: "right", width: "340px" },
      });
      ctx.register({
        id: `open-${id}`,
        area: sdk.PALETTE_AREA,
        data: {
          id: `${PLUGIN_ID}.open-${id}`,
          label: pane.command(language.get()),
          keywords: pane.keywords,
          run: () => openPane(host, id),
        },
      });
    }
  }
  registerPanes();
  defer(language.listen(registerPanes));

  /** `within` wraps anything else that Desktop renders for the plugin. */
  return { host, within };
}
