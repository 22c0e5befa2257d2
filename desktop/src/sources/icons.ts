import { remember } from "../kit/actions";
import { atom } from "../kit/atoms";
import type { Host } from "../kit/host";
import { onWindow } from "../kit/lifetime";
import type { Address } from "./addresses";
import { isPublicHost } from "./publicHosts";

export const ICON_MODES = ["all", "site", "off"] as const;
export type IconMode = (typeof ICON_MODES)[number];

const KEY = "iconMode";
const GOOGLE = "https://www.google.com/s2/favicons";

/** Where to look for a site's icon, in order. */
export function iconUrls({ host, domain }: Address, mode: IconMode): string[] {
  if (mode === "off" || !isPublicHost(host)) return [];
  const own = `https://${host}/favicon.ico`;
  if (mode === "site") return [own];
  return [
    `${GOOGLE}?domain=${domain}&sz=64`,
    `https://icons.duckduckgo.com/ip3/${domain}.ico`,
    own,
  ];
}

/** For a site that it does not know, Google sends a 16-pixel globe, which loads like any icon. */
export const isPlaceholder = (image: HTMLImageElement) =>
  image.src.startsWith(GOOGLE) && image.naturalWidth === 16;

export function createIcons(host: Host) {
  function stored(): IconMode {
    const value = host.storage.get(KEY, "all");
    // Written before version 0.2, by people who had declined the icon services.
    if (value === "app") return "site";
    return ICON_MODES.find((mode) => mode === value) ?? "all";
  }

  const mode = atom(stored());
  // Turning icons off in one window turns them off in all.
  host.defer(onWindow("storage", () => mode.set(stored())));
  /** Icon URLs that failed, so that no other card asks again. */
  const missing = new Set<string>();
  host.defer(onWindow("online", () => missing.clear()));
  return {
    mode,
    missing,
    choose(choice: IconMode) {
      mode.set(choice);
      remember(host, KEY, choice);
    },
  };
}
