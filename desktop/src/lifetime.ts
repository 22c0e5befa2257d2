import type { Dispose, PluginContext } from "@hermes/plugin-sdk";

/** Runs `cleanup` when the plugin is disabled, reloaded or removed. */
export type Defer = (cleanup: Dispose) => void;

const PREVIOUS = Symbol.for("search-sources.dispose");

export function beginLifetime(ctx: PluginContext): Defer {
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

export function onWindow(type: string, listener: () => void): Dispose {
  window.addEventListener(type, listener);
  return () => window.removeEventListener(type, listener);
}
