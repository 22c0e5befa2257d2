// What a plugin's `register` is given.
import type { Contribution, Dispose, PluginContext, RestOptions } from "@hermes/plugin-sdk";
import { bundles, logged, translate } from "./sdk";
import * as state from "./state";

const IPC_ERROR = "Error invoking remote method 'hermes:api': Error:";
const DEFAULT_TIMEOUT_MS = 30_000;

async function rest(pluginId: string, path: string, options: RestOptions = {}) {
  if (path.split("?")[0]?.split("/").includes("..")) throw new Error(`illegal path: ${path}`);
  const url = new URL(`/api/plugins/${pluginId}${path}`, location.href);
  const { scope } = state.optional({ scope: options.scope });
  if (scope) url.searchParams.set("profile", scope.profile);
  const abandon = new AbortController();
  const timer = setTimeout(() => abandon.abort(), options.timeoutMs ?? DEFAULT_TIMEOUT_MS);
  const response = await fetch(url, {
    signal: abandon.signal,
    method: options.method,
    headers: { "Content-Type": "application/json" },
    body: options.body && JSON.stringify(options.body),
  })
    .catch(() => {
      const cause = abandon.signal.aborted ? "Timed out connecting to" : "connect ECONNREFUSED";
      throw new Error(`${IPC_ERROR} ${cause} 127.0.0.1:${location.port}`);
    })
    .finally(() => clearTimeout(timer));
  if (!response.ok) throw new Error(`${IPC_ERROR} ${response.status}: ${await response.text()}`);
  return response.json();
}

export function createContext(pluginId: string, disposers: Dispose[]): PluginContext {
  const slot = (key: string) => `hermes.plugin.${pluginId}.${key}`;

  function register(contribution: Contribution) {
    const id = `${pluginId}:${contribution.id}`;
    const dispose = () => state.contributions.setKey(id, undefined);
    state.contributions.setKey(id, { ...contribution, id });
    disposers.push(dispose);
    return dispose;
  }

  return {
    register,
    rest: logged("rest", (path, options) => rest(pluginId, path, options)),
    storage: {
      get(key, fallback) {
        try {
          return JSON.parse(localStorage.getItem(slot(key)) ?? "");
        } catch {
          return fallback;
        }
      },
      set: (key, value) => localStorage.setItem(slot(key), JSON.stringify(value)),
    },
    ...state.optional<Partial<PluginContext>>({
      os: {
        openExternal: logged("openExternal", async (url) => {
          if (!navigator.webdriver) window.open(url, "_blank", "noopener,noreferrer");
          return true;
        }),
        writeClipboard: logged("writeClipboard", (text) =>
          navigator.clipboard.writeText(text).then(
            () => true,
            () => false,
          ),
        ),
      },
      i18n: {
        register(byLocale) {
          bundles.set(pluginId, byLocale);
          disposers.push(() => bundles.delete(pluginId));
        },
        t: (key) => translate(pluginId, state.locale.get(), key),
      },
      registerSettingsPage: (page) => register({ ...page, area: "settings.plugins" }),
    }),
    // Absent only when named: all but the very earliest Desktops have it.
    ...(!state.options.get("without")?.includes("onDispose") && {
      onDispose: (cleanup: Dispose) => void disposers.push(cleanup),
    }),
  };
}
