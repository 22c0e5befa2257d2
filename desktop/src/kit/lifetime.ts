import type { Dispose } from "./atoms";

/** Runs `cleanup` when the plugin is disabled, reloaded or removed. */
export type Defer = (cleanup: Dispose) => void;

export function onWindow<K extends keyof WindowEventMap>(
  type: K,
  listener: (event: WindowEventMap[K]) => void,
): Dispose {
  window.addEventListener(type, listener);
  return () => window.removeEventListener(type, listener);
}

export function every(ms: number, action: () => void): Dispose {
  const timer = setInterval(action, ms);
  return () => clearInterval(timer);
}
