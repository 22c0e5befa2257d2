// What any page can do, for both adapters.
import { type Atom, atom } from "../atoms";
import type { PaneFocus } from "../host";
import { PLUGIN_ID } from "../identity";
import { type Defer, onWindow } from "../lifetime";

export const ALWAYS = atom(true);

export const createFocus = (): PaneFocus => ({
  request: atom<string | undefined>(undefined),
  mounted: new Map(),
});

export function addStyles(styles: string, defer: Defer) {
  const style = document.createElement("style");
  style.dataset.plugin = PLUGIN_ID;
  style.textContent = styles;
  document.head.append(style);
  defer(() => style.remove());
}

/** A counter that goes up when the user or the network comes back, and a way to add to it. */
export function watchActivity(defer: Defer): [Atom<number>, () => void] {
  const activity = atom(0);
  const note = () => activity.set(activity.get() + 1);
  defer(onWindow("focus", note));
  defer(onWindow("online", note));
  return [activity, note];
}

export async function writeClipboard(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

export async function openTab(url: string): Promise<boolean> {
  window.open(url, "_blank", "noopener,noreferrer");
  return true;
}
