import type { PluginContext } from "@hermes/plugin-sdk";

export function remember(storage: PluginContext["storage"], key: string, value: unknown) {
  try {
    storage.set(key, value);
  } catch {
    // Storage is full, so the value lasts only as long as this window.
  }
}
