// What we ask of Desktop, with a way round each member that older builds lack.
import * as sdk from "@hermes/plugin-sdk";
import type { ReactNode } from "react";
import { toQuestion } from "./export";
import type { Messages } from "./i18n/en";
import { PLUGIN_ID } from "./identity";
import type { Defer } from "./lifetime";
import type { Address, Source } from "./records";

export type PaneId = "sources" | "recent";

const { host } = sdk;

export function createShell(
  ctx: sdk.PluginContext,
  defer: Defer,
  messages: () => Messages,
  renderPane: Record<PaneId, () => ReactNode>,
) {
  const tabs = new Map<PaneId, sdk.Dispose>();
  defer(() => {
    for (const close of tabs.values()) close();
  });

  /** The pane that should take the keyboard as soon as it shows. */
  const focusRequest = sdk.atom<PaneId | undefined>(undefined);
  let opener: Element | null = null;
  const mounted = new Map<HTMLElement, PaneId>();

  const isShowing = (pane: PaneId) =>
    [...mounted].some(
      ([element, id]) => id === pane && element.checkVisibility({ visibilityProperty: true }),
    );

  async function copy(text: string): Promise<boolean> {
    const copied =
      (await ctx.os?.writeClipboard?.(text)) ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    if (!copied) host.notify({ kind: "warning", message: messages().copyFailed });
    return Boolean(copied);
  }

  return {
    focusRequest,
    copy,

    /** Notes a pane's element, until the returned function is called. */
    mount(pane: PaneId, element: HTMLElement): sdk.Dispose {
      mounted.set(element, pane);
      return () => void mounted.delete(element);
    },

    openPane(pane: PaneId) {
      const id = `${PLUGIN_ID}:${pane}`;
      const title = messages().panes[pane];
      opener = document.activeElement;
      host.undismissPane?.(id);
      if (host.revealPane) {
        host.revealPane(id);
      } else if (!isShowing(pane)) {
        const close = host.openWorkspace?.(id, { title, render: renderPane[pane] });
        if (close) tabs.set(pane, close);
        else host.notify({ message: messages().findPane(title) });
      }
      focusRequest.set(pane);
    },

    /** Gives the keyboard back to whatever opened a pane. */
    returnFocus() {
      if (opener instanceof HTMLElement) opener.focus();
    },

    async openLink({ url, host: site }: Address) {
      if (!site) return;
      if (!ctx.os?.openExternal) {
        window.open(url, "_blank", "noopener,noreferrer");
      } else if (!(await ctx.os.openExternal(url))) {
        host.notify({ kind: "warning", message: messages().openFailed });
      }
    },

    async openConversation(id: string) {
      try {
        if (host.openSession) await host.openSession(id);
        else host.navigate(`/${encodeURIComponent(id)}`);
      } catch {
        host.notify({ kind: "warning", message: messages().conversationFailed });
      }
    },

    async ask(source: Source) {
      const question = toQuestion(source, messages());
      if (await host.composer?.insertText?.(null, question, { mode: "block" })) {
        host.composer?.focus?.(null);
      } else if (await copy(question)) {
        host.notify({ message: messages().pasteToAsk });
      }
    },
  };
}
