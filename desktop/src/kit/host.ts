// All that a pane knows of the program that shows it. `hosts/` has an adapter for each.
import type { Atom, ReadableAtom } from "./atoms";
import type { Language } from "./i18n";
import type { Defer } from "./lifetime";

export interface RequestOptions {
  method?: string;
  body?: object;
  timeoutMs?: number;
}

/** One Hermes profile on one machine. */
export interface Profile {
  name: string;
  /** Tells it from a profile of the same name on another machine. */
  key: string;
  /** Calls one of the plugin's own routes there. A failure's text has any HTTP status. */
  request(path: string, options: RequestOptions): Promise<unknown>;
}

export interface Host {
  kind: "desktop" | "dashboard";
  defer: Defer;
  /** The profile whose records are shown. The object changes only when the profile does. */
  profile: ReadableAtom<Profile>;
  /** The stored id of the chat in front, null for a new one. Absent if the host cannot say. */
  conversation?: ReadableAtom<string | null>;
  language: ReadableAtom<Language>;
  /** Counts the host's signs that records or the connection may have changed. */
  activity: ReadableAtom<number>;
  /** JSON, shared by all profiles and windows. */
  storage: {
    get(key: string, fallback: unknown): unknown;
    set(key: string, value: unknown): void;
  };

  notify(message: string, kind?: "info" | "warning"): void;
  /** Each of these three says whether it worked. `actions.ts` tells the user when not. */
  writeClipboard(text: string): Promise<boolean>;
  openLink(url: string): Promise<boolean>;
  openConversation(id: string): Promise<boolean>;
  /** Absent where there is no message box. Says whether one took the text. */
  addToDraft?(text: string): Promise<boolean>;

  /** Brings a pane forward. */
  revealPane(id: string): void;
  paneVisibility(id: string): ReadableAtom<boolean>;
  focus: PaneFocus;
}

export interface PaneFocus {
  /** The pane that should take the keyboard as soon as it shows, and who had it before. */
  request: Atom<string | undefined>;
  opener?: Element | null;
  /** The id of each pane that is in the page. */
  mounted: Map<HTMLElement, string>;
}
