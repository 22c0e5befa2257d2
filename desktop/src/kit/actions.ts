// What a user asks of the host, with a word to the user when the host cannot do it.
import type { Host } from "./host";
import { WORDS } from "./i18n";

const words = (host: Host) => WORDS[host.language.get()];

export async function copy(host: Host, text: string): Promise<boolean> {
  const copied = await host.writeClipboard(text);
  if (!copied) host.notify(words(host).copyFailed, "warning");
  return copied;
}

export async function openLink(host: Host, url: string) {
  if (!(await host.openLink(url))) host.notify(words(host).openFailed, "warning");
}

export async function openConversation(host: Host, id: string) {
  if (!(await host.openConversation(id))) host.notify(words(host).conversationFailed, "warning");
}

/** Hermes expands `@file:…` and its like in a message, so quoted text must not hold one. */
export const withoutReferences = (text: string, sign = "＠") => text.replace(/(?<![\w/])@/g, sign);

/** Nothing is sent. Where no message box takes the text, it is copied. */
export async function addToDraft(host: Host, text: string) {
  if (await host.addToDraft?.(text)) return;
  if (await copy(host, text)) host.notify(words(host).pasteIntoDraft);
}

export function openPane(host: Host, id: string) {
  host.focus.opener = document.activeElement;
  host.revealPane(id);
  host.focus.request.set(id);
}

export function remember(host: Pick<Host, "storage">, key: string, value: unknown) {
  try {
    host.storage.set(key, value);
  } catch {
    // Storage is full, so the value lasts only as long as this window.
  }
}
