// The backend adds a directive to replies only while a window says that it can draw one.
import * as sdk from "@hermes/plugin-sdk";
import type { Backend, Outcome } from "./backend";
import { type Defer, onWindow } from "./lifetime";

const INTERVAL_MS = 4 * 60_000;

export function startHeartbeat(backend: Backend, defer: Defer, onInterval: () => void) {
  // New at each start, so that a reloaded plugin's goodbye cannot cancel its successor's ping.
  const instance = crypto.getRandomValues(new Uint32Array(3)).join("-");
  // A Desktop without directives would show ours as raw text, so it never asks for them.
  const drawsCapsules = sdk.TRANSCRIPT_DIRECTIVE_AREA !== undefined;
  /** The backend's version, or why it gave none. */
  const status = sdk.atom<Outcome<string> | undefined>(undefined);
  let latest = 0;

  async function beat() {
    const mine = ++latest;
    const outcome = await (drawsCapsules ? backend.ping(instance) : backend.health());
    if (mine === latest) status.set(outcome);
  }

  const timer = setInterval(onInterval, INTERVAL_MS);
  defer(() => clearInterval(timer));
  if (drawsCapsules) {
    const leave = () => void backend.bye(instance);
    defer(onWindow("pagehide", leave));
    defer(leave);
  }
  return { status, beat };
}
