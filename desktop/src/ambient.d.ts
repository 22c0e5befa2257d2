/** The Python package's version, filled in by the build. */
declare const PLUGIN_VERSION: string;

declare module "*.css" {
  const text: string;
  export default text;
}

/** IANA's list, separated by white space. */
declare module "top-level-domains" {
  const text: string;
  export default text;
}

/** The part of Desktop's SDK that we use. Whatever may be undefined is absent on older builds. */
declare module "@hermes/plugin-sdk" {
  import type { ReactNode } from "react";

  export type Dispose = () => void;

  export interface ReadableAtom<T> {
    get(): T;
    listen(listener: (value: T) => void): Dispose;
  }

  export interface Atom<T> extends ReadableAtom<T> {
    set(value: T): void;
  }

  export interface GatewayEvent {
    type: string;
    payload?: unknown;
  }

  export interface DirectiveProps {
    attrs: Record<string, string>;
    source: string;
    streaming: boolean;
  }

  export interface Contribution {
    id: string;
    area: string;
    title?: string;
    render?: () => ReactNode;
    data?: unknown;
  }

  export interface RestOptions {
    method?: string;
    body?: object;
    timeoutMs?: number;
  }

  export interface PluginContext {
    register(contribution: Contribution): Dispose;
    rest(path: string, options?: RestOptions): Promise<unknown>;
    storage: {
      get(key: string, fallback: unknown): unknown;
      set(key: string, value: unknown): void;
    };
    onDispose?(cleanup: Dispose): void;
    os?: {
      openExternal?(url: string): Promise<boolean>;
      writeClipboard?(text: string): Promise<boolean>;
    };
    i18n?: {
      register(bundles: Record<string, Record<string, string>>): unknown;
      t(key: string): string;
    };
    registerSettingsPage?(page: {
      id: string;
      title: string;
      icon?: string;
      render: () => ReactNode;
    }): Dispose;
  }

  export interface Host {
    state: {
      profile: ReadableAtom<string>;
      gateway: ReadableAtom<string>;
      connectionId?: ReadableAtom<string | null>;
      focusedStoredSessionId?: ReadableAtom<string | null>;
    };
    onEvent(type: string, listener: (event: GatewayEvent) => void): Dispose;
    notify(notice: { message: string; kind?: "info" | "success" | "warning" | "error" }): unknown;
    navigate(route: string): void;
    paneVisibility?(paneId: string): ReadableAtom<boolean>;
    undismissPane?(paneId: string): void;
    revealPane?(paneId: string): void;
    openWorkspace?(id: string, tab: { title: string; render: () => ReactNode }): Dispose;
    openSession?(storedId: string): unknown;
    composer?: {
      insertText?(session: null, text: string, options: { mode: "block" }): Promise<boolean>;
      focus?(session: null): void;
    };
  }

  export const host: Host;
  export const PANES_AREA: string;
  export const PALETTE_AREA: string;
  export const TRANSCRIPT_DIRECTIVE_AREA: string | undefined;
  export const usePluginI18n: ((pluginId: string) => (key: string) => string) | undefined;
  export function atom<T>(value: T): Atom<T>;
  export function useValue<T>(atom: ReadableAtom<T>): T;
}
