import type { Dispose } from "./atoms";

/** Runs `cleanup` when the plugin is disabled, reloaded or removed. */
export type Defer = (cleanup: Dispose) => void;

export function onWindow(type: string, listener: () => void): Dispose {
  window.addEventListener(type, listener);
  return () => window.removeEventListener(type, listener);
}

export function every(ms: number, action: () => void): Dispose {
  const timer = setInterval(action, ms);
  return () => clearInterval(timer);
}
