// The backend adds a directive to replies only while a window says that it can draw one.
import { atom } from "../kit/atoms";
import type { Host, Profile } from "../kit/host";
import { onWindow } from "../kit/lifetime";
import type { Outcome } from "../kit/routes";
import { createBackend } from "./backend";

/** A window that draws no capsules would show a directive as raw text, so it never pings. */
export function startHeartbeat(host: Host, drawsCapsules: boolean) {
  // New at each start, so that a reloaded plugin's goodbye cannot cancel its successor's ping.
  const instance = crypto.getRandomValues(new Uint32Array(3)).join("-");
  /** The backend's version, or why it gave none. */
  const status = atom<Outcome<string> | undefined>(undefined);
  const pinged = new Map<string, Profile>();
  let latest = 0;

  async function beat() {
    const mine = ++latest;
    const profile = host.profile.get();
    const backend = createBackend(profile);
    if (drawsCapsules) pinged.set(profile.key, profile);
    const outcome = await (drawsCapsules ? backend.ping(instance) : backend.health());
    if (mine === latest) status.set(outcome);
  }

  function leave() {
    for (const profile of pinged.values()) createBackend(profile).bye(instance);
  }
  host.defer(onWindow("pagehide", leave));
  host.defer(leave);
  return { status, beat };
}
