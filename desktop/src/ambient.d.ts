/** The Python package's name and version, filled in by the build. */
declare const BUILT_PLUGIN_ID: string;
declare const BUILT_PLUGIN_VERSION: string;

/** The part of the web dashboard's SDK that we use. */
interface Window {
  __HERMES_BASE_PATH__?: string;
  __HERMES_PLUGINS__: { register(name: string, tab: import("react").ComponentType): void };
  __HERMES_PLUGIN_SDK__: {
    fetchJSON(path: string, options: RequestInit): Promise<unknown>;
    useI18n(): { locale: string };
  };
}

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "punycode.js" {
  export function toUnicode(domain: string): string;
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

  export interface Owner {
    connectionId: string;
    profile: string;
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
    scope?: Owner;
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
      focusedSessionOwner?: ReadableAtom<Owner | null>;
      focusedStoredSessionId?: ReadableAtom<string | null>;
    };
    onEvent(type: string, listener: (event: GatewayEvent) => void): Dispose;
    notify(notice: { message: string; kind?: "info" | "success" | "warning" | "error" }): unknown;
    navigate(route: string): void;
    paneVisibility?(paneId: string): ReadableAtom<boolean>;
    undismissPane?(paneId: string): void;
    revealPane?(paneId: string): void;
    openWorkspace?(id: string, tab: { title: string; render: () => ReactNode }): Dispose;
    openSession?(storedId: string, options: { profile: string }): Promise<unknown>;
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
}
