// The adapter for Hermes's web dashboard, where a plugin has one tab.
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from "react";
import { atom, useValue } from "../atoms";
import { Root } from "../components/Root";
import type { Host, Profile } from "../host";
import { type Language, toLanguage } from "../i18n";
import { PLUGIN_ID } from "../identity";
import { withQuery } from "../routes";
import theme from "../styles/dashboard.css";
import { ALWAYS, addStyles, createFocus, openTab, watchActivity, writeClipboard } from "./browser";

const NOTICE_MS = 6000;
const sdk = window.__HERMES_PLUGIN_SDK__;
// The dashboard never unloads a plugin.
const forever = () => {};

/** The profile chosen in the sidebar. Empty for the one that the dashboard was started in. */
const chosenProfile = () => new URLSearchParams(location.search).get("profile") ?? "";

const profileOf = (chosen: string): Profile => ({
  name: chosen || "default",
  key: chosen || "(dashboard)",
  request: (path, { method, body, timeoutMs }) =>
    sdk.fetchJSON(withQuery(`/api/plugins/${PLUGIN_ID}${path}`, { profile: chosen }), {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: timeoutMs ? AbortSignal.timeout(timeoutMs) : undefined,
    }),
});

const slot = (key: string) => `hermes.plugin.${PLUGIN_ID}.${key}`;
const storage: Host["storage"] = {
  get(key, fallback) {
    try {
      return JSON.parse(localStorage.getItem(slot(key)) ?? "");
    } catch {
      return fallback;
    }
  },
  set: (key, value) => localStorage.setItem(slot(key), JSON.stringify(value)),
};

async function openConversation(id: string) {
  const chat = `${window.__HERMES_BASE_PATH__ ?? ""}/chat`;
  // The SDK has no way to navigate, but the dashboard's router follows the history.
  history.pushState(null, "", withQuery(chat, { resume: id, profile: chosenProfile() }));
  dispatchEvent(new PopStateEvent("popstate"));
  return true;
}

/** A dashboard on another machine, over plain HTTP, has no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  const supply = (event: ClipboardEvent) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}

/** A theme says nothing of being dark, so its background is judged. */
function isDark(): boolean {
  const colour = getComputedStyle(document.documentElement).getPropertyValue("--background-base");
  const paint = new OffscreenCanvas(1, 1).getContext("2d");
  if (!paint) return true;
  paint.fillStyle = colour;
  paint.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = paint.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
}

function useIsDark() {
  const [dark, setDark] = useState(isDark);
  useEffect(() => {
    const observer = new MutationObserver(() => setDark(isDark()));
    observer.observe(document.documentElement, { attributeFilter: ["style"] });
    return () => observer.disconnect();
  }, []);
  return dark;
}

/** The dashboard gives a tab no height, so it takes what is left of the window below its top. */
function useTop() {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const tab = element.current as HTMLElement;
    const observer = new ResizeObserver(() =>
      requestAnimationFrame(() =>
        tab.style.setProperty("--ssrc-top", `${Math.max(0, tab.getBoundingClientRect().top)}px`),
      ),
    );
    observer.observe(tab);
    return () => observer.disconnect();
  }, []);
  return element;
}

const profile = atom(profileOf(chosenProfile()));
const language = atom<Language>("en");
const notice = atom<{ message: string } | undefined>(undefined);
const host: Host = {
  kind: "dashboard",
  defer: forever,
  profile,
  language,
  activity: watchActivity(forever)[0],
  storage,
  notify(message) {
    const shown = { message };
    notice.set(shown);
    setTimeout(() => notice.get() === shown && notice.set(undefined), NOTICE_MS);
  },
  writeClipboard: async (text) => (await writeClipboard(text)) || copyByCommand(text),
  openLink: openTab,
  openConversation,
  // The tab's own layout follows `focus.request`.
  revealPane() {},
  paneVisibility: () => ALWAYS,
  focus: createFocus(),
};

function Tab({ content }: { content: () => ReactNode }) {
  const { locale } = sdk.useI18n();
  const [ready, setReady] = useState(false);
  const message = useValue(notice)?.message;
  useLayoutEffect(() => language.set(toLanguage(locale)), [locale]);
  // The dashboard mounts a tab anew for each profile, and only then names it in the address.
  useEffect(() => {
    const timer = setTimeout(() => {
      const chosen = profileOf(chosenProfile());
      if (chosen.key !== profile.get().key) profile.set(chosen);
      setReady(true);
    });
    return () => clearTimeout(timer);
  }, []);

  return (
    <div ref={useTop()} className={useIsDark() ? "ssrc-tab dark" : "ssrc-tab"}>
      {ready && <Root host={host}>{content()}</Root>}
      <p className="ssrc ssrc-toast" aria-live="polite">
        {message}
      </p>
    </div>
  );
}

/** Registers the plugin's tab. `start` runs when it is first opened, and returns its content. */
export function startInDashboard(styles: string, start: (host: Host) => ReactNode) {
  addStyles(styles + theme, forever);
  let started: ReactNode;
  const content = () => (started ??= start(host));
  window.__HERMES_PLUGINS__.register(PLUGIN_ID, () => <Tab content={content} />);
}
