// snow-search 0.2.0 for Hermes Desktop. MIT licence.
// Generated: edit desktop/src and run "npm run build".

// src/kit/hosts/desktop.tsx
import * as sdk2 from "@hermes/plugin-sdk";
import { useEffect } from "react";

// src/kit/i18n/en.ts
var figure = (count) => count.toLocaleString("en");
var counted = (count, one, many = `${one}s`) => `${figure(count)} ${count === 1 ? one : many}`;
var en = {
  tag: "en",
  findPane: (title) => `Look for the ${title} tab in the sidebar.`,
  clear: "Clear",
  openFailed: "The link did not open. Check that you have a default browser.",
  pasteIntoDraft: "Copied. Paste it into the message box.",
  copyCommand: "Copy the command",
  copied: "Copied",
  copyFailed: "Could not copy. Click in this window and try again.",
  today: "Today",
  yesterday: "Yesterday",
  undated: "Undated",
  conversationFailed: "The conversation did not open. It may have been deleted.",
  forget: "Forget",
  cancel: "Cancel",
  retry: "Try again",
  retrying: "Trying…",
  mismatch: {
    parts: { desktop: "The Desktop plugin", dashboard: "The dashboard tab" },
    title: "Versions differ",
    next: (part, own, backend) => `${part} is ${own} and the backend is ${backend || "older"}. Run this, then restart Hermes:`
  },
  faults: {
    offline: {
      title: "Hermes is offline",
      next: "Check that Hermes is running and connected, then try again."
    },
    absent: {
      title: "The backend is not set up",
      next: "Run this where Hermes is installed, then restart Hermes:"
    },
    failed: {
      title: "The backend could not answer",
      next: "Try again. If it keeps happening, this command says why:"
    }
  }
};

// src/kit/i18n/zh.ts
var zh = {
  tag: "zh-Hans",
  findPane: (title) => `请在侧边栏中查看“${title}”标签页。`,
  clear: "清除",
  openFailed: "无法打开链接，请检查是否设置了默认浏览器。",
  pasteIntoDraft: "已复制，粘贴到输入框即可。",
  copyCommand: "复制命令",
  copied: "已复制",
  copyFailed: "复制失败，请点击此窗口后重试。",
  today: "今天",
  yesterday: "昨天",
  undated: "日期不详",
  conversationFailed: "无法打开对话，它可能已被删除。",
  forget: "删除",
  cancel: "取消",
  retry: "重试",
  retrying: "正在重试…",
  mismatch: {
    parts: { desktop: "桌面插件", dashboard: "面板标签页" },
    title: "版本不一致",
    next: (part, own, backend) => `${part}为 ${own}，后端为${backend ? ` ${backend}` : "更早的版本"}。请运行以下命令，然后重启 Hermes：`
  },
  faults: {
    offline: { title: "Hermes 已离线", next: "请确认 Hermes 正在运行并已连接，然后重试。" },
    absent: {
      title: "后端尚未设置",
      next: "请在安装 Hermes 的机器上运行以下命令，然后重启 Hermes："
    },
    failed: { title: "后端未能响应", next: "请重试。如果问题持续，可用以下命令查看原因：" }
  }
};

// src/kit/i18n/zh-hant.ts
var zhHant = {
  tag: "zh-Hant",
  findPane: (title) => `請在側邊欄查看「${title}」分頁。`,
  clear: "清除",
  openFailed: "無法開啟連結，請檢查是否已設定預設瀏覽器。",
  pasteIntoDraft: "已複製，貼到輸入框即可。",
  copyCommand: "複製指令",
  copied: "已複製",
  copyFailed: "複製失敗，請點一下這個視窗再試一次。",
  today: "今天",
  yesterday: "昨天",
  undated: "日期不詳",
  conversationFailed: "無法開啟對話，它可能已被刪除。",
  forget: "刪除",
  cancel: "取消",
  retry: "再試一次",
  retrying: "正在重試…",
  mismatch: {
    parts: { desktop: "桌面外掛", dashboard: "儀表板分頁" },
    title: "版本不一致",
    next: (part, own, backend) => `${part}為 ${own}，後端為${backend ? ` ${backend}` : "較舊的版本"}。請執行以下指令，然後重新啟動 Hermes：`
  },
  faults: {
    offline: { title: "Hermes 已離線", next: "請確認 Hermes 正在執行且已連線，然後再試一次。" },
    absent: {
      title: "後端尚未設定",
      next: "請在安裝 Hermes 的電腦上執行以下指令，然後重新啟動 Hermes："
    },
    failed: { title: "後端無法回應", next: "請再試一次。如果問題持續，可用以下指令查看原因：" }
  }
};

// src/kit/i18n/index.ts
var WORDS = { en, zh, "zh-hant": zhHant };
function toLanguage(tag) {
  if (/^zh[-_](hant|tw|hk|mo)\b/i.test(tag)) return "zh-hant";
  return /^zh\b/i.test(tag) ? "zh" : "en";
}

// src/kit/actions.ts
var words = (host3) => WORDS[host3.language.get()];
async function copy(host3, text2) {
  const copied = await host3.writeClipboard(text2);
  if (!copied) host3.notify(words(host3).copyFailed, "warning");
  return copied;
}
async function openLink(host3, url) {
  if (!await host3.openLink(url)) host3.notify(words(host3).openFailed, "warning");
}
async function openConversation(host3, id2) {
  if (!await host3.openConversation(id2)) host3.notify(words(host3).conversationFailed, "warning");
}
var withoutReferences = (text2, sign = "＠") => text2.replace(/(?<![\w/])@/g, sign);
async function addToDraft(host3, text2) {
  if (await host3.addToDraft?.(text2)) return;
  if (await copy(host3, text2)) host3.notify(words(host3).pasteIntoDraft);
}
function openPane(host3, id2) {
  host3.focus.opener = document.activeElement;
  host3.revealPane(id2);
  host3.focus.request.set(id2);
}

// src/kit/atoms.ts
import { useSyncExternalStore } from "react";
function atom(initial) {
  const listeners = new Set();
  let current = initial;
  return {
    get: () => current,
    set(value) {
      if (Object.is(value, current)) return;
      current = value;
      for (const listener of [...listeners]) listener(value);
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    }
  };
}
var useValue = (source) => useSyncExternalStore(source.listen, source.get);

// src/kit/components/Root.tsx
import { createContext, useContext, useMemo } from "react";
import { jsx } from "react/jsx-runtime";
var HostContext = createContext(void 0);
function Root({ host: host3, children }) {
  return jsx(HostContext.Provider, { value: host3, children }, useValue(host3.profile).key);
}
var useHost = () => useContext(HostContext);
var useProfile = () => useValue(useHost().profile);
var useLanguage = () => useValue(useHost().language);
var useWords = () => WORDS[useLanguage()];
var kept = new WeakMap();
function useKeptAtom(key, initial) {
  const profile = useProfile();
  return useMemo(() => {
    const atoms = kept.get(profile) ?? new Map();
    kept.set(profile, atoms);
    if (!atoms.has(key)) atoms.set(key, atom(initial));
    return atoms.get(key);
  }, [profile, key]);
}
function useKept(key, initial) {
  const value = useKeptAtom(key, initial);
  return [useValue(value), value.set];
}
function ignoreSecondClick(event) {
  if (event.detail < 2 || !event.target.closest("a, button")) return;
  event.preventDefault();
  event.stopPropagation();
}

// src/kit/identity.ts
var PLUGIN_ID = "snow-search";
var VERSION = "0.2.0";

// src/kit/lifetime.ts
function onWindow(type, listener) {
  window.addEventListener(type, listener);
  return () => window.removeEventListener(type, listener);
}
function every(ms, action) {
  const timer = setInterval(action, ms);
  return () => clearInterval(timer);
}

// src/kit/hosts/browser.ts
var ALWAYS = atom(true);
var createFocus = () => ({
  request: atom(void 0),
  mounted: new Map()
});
function addStyles(styles, defer) {
  const style = document.createElement("style");
  style.dataset.plugin = PLUGIN_ID;
  style.textContent = styles;
  document.head.append(style);
  defer(() => style.remove());
}
function watchActivity(defer) {
  const activity = atom(0);
  const note = () => activity.set(activity.get() + 1);
  defer(onWindow("focus", note));
  defer(onWindow("online", note));
  return [activity, note];
}
async function writeClipboard(text2) {
  try {
    await navigator.clipboard.writeText(text2);
    return true;
  } catch {
    return false;
  }
}
async function openTab(url) {
  window.open(url, "_blank", "noopener,noreferrer");
  return true;
}

// src/kit/hosts/desktopProfiles.ts
import * as sdk from "@hermes/plugin-sdk";

// src/kit/reading.ts
var DECEPTIVE = /[\p{Bidi_Control}\p{Surrogate}]/gu;
var LAST_SECOND = 253402300799;
var fields = (value) => typeof value === "object" && value !== null ? value : {};
function listOf(value, read2) {
  return Array.isArray(value) ? value.flatMap((item) => read2(item) ?? []) : [];
}
function line(value, limit) {
  if (typeof value !== "string") return "";
  const text2 = value.slice(0, limit).replace(DECEPTIVE, "").replace(/[\s\p{Cc}]+/gu, " ").trim();
  return value.length > limit ? `${text2}…` : text2;
}
var whole = (value, most = 1e9) => typeof value === "number" && value > 0 && value <= most ? Math.floor(value) : 0;
var seconds = (value) => whole(value, LAST_SECOND);

// src/kit/routes.ts
var TIMEOUT_MS = 15e3;
function diagnose(error) {
  const text2 = String(fields(error).message ?? error);
  const status2 = /(?:^|\s)([45]\d\d):/.exec(text2)?.[1];
  if (status2 === "404" && text2.includes('"Unknown ')) return "gone";
  if (status2 === "404" || status2 === "405") return "absent";
  return status2 === void 0 || status2 === "502" || status2 === "504" ? "offline" : "failed";
}
async function call(profile, path, read2, options = {}) {
  let body;
  try {
    body = await profile.request(path, { timeoutMs: TIMEOUT_MS, ...options });
  } catch (error) {
    return { problem: diagnose(error) };
  }
  const value = read2(body);
  return value === void 0 ? { problem: "failed" } : { value };
}
function withQuery(path, parameters) {
  const given = Object.entries(parameters).flatMap(
    ([name, value]) => value === void 0 || value === "" ? [] : [[name, String(value)]]
  );
  if (!given.length) return path;
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`;
}

// src/kit/hosts/desktopProfiles.ts
var { state } = sdk.host;
var LOCAL = "local";
var activeOwner = () => ({
  profile: state.profile.get() || "default",
  connectionId: state.connectionId?.get() || LOCAL
});
function profileOf(ctx, owner) {
  const { profile: name, connectionId } = owner;
  const isUnnamed = connectionId === LOCAL && !state.connectionId?.get();
  return {
    name,
    key: isUnnamed ? name : `${name}@${connectionId}`,
    request(path, options) {
      const active = activeOwner();
      if (active.profile === name && active.connectionId === connectionId) {
        return ctx.rest(path, options);
      }
      return ctx.rest(withQuery(path, { profile: name }), { ...options, scope: owner });
    }
  };
}
function followProfile(ctx, defer) {
  function inFront() {
    const owner = state.focusedSessionOwner?.get();
    return profileOf(
      ctx,
      owner ? { profile: owner.profile, connectionId: owner.connectionId || LOCAL } : activeOwner()
    );
  }
  const profile = atom(inFront());
  function update() {
    const next = inFront();
    if (next.key !== profile.get().key) profile.set(next);
  }
  for (const source of [state.profile, state.connectionId, state.focusedSessionOwner]) {
    if (source) defer(source.listen(update));
  }
  return profile;
}

// src/kit/hosts/desktop.tsx
import { jsx as jsx2, jsxs } from "react/jsx-runtime";
var desktop = sdk2.host;
var SETTLED = new Set(["open", "closed", "error"]);
var PREVIOUS = Symbol.for(`${PLUGIN_ID}.dispose`);
var LANGUAGE_KEY = "language";
var useTranslator = sdk2.usePluginI18n ?? (() => void 0);
function beginLifetime(ctx) {
  const cleanups = [];
  const end = () => {
    for (const cleanup of cleanups.splice(0).reverse()) cleanup();
  };
  if (ctx.onDispose) {
    ctx.onDispose(end);
  } else {
    const shared = globalThis;
    shared[PREVIOUS]?.();
    shared[PREVIOUS] = end;
  }
  return (cleanup) => cleanups.push(cleanup);
}
function followLanguage(ctx, defer) {
  const page = document.documentElement;
  const bundles = Object.keys(WORDS).map((id2) => [id2, { [LANGUAGE_KEY]: id2 }]);
  ctx.i18n?.register(Object.fromEntries(bundles));
  const detect = () => toLanguage(ctx.i18n?.t(LANGUAGE_KEY) ?? page.lang);
  const language = atom(detect());
  const observer = new MutationObserver(() => language.set(detect()));
  observer.observe(page, { attributeFilter: ["lang"] });
  defer(() => observer.disconnect());
  return language;
}
function FollowTranslator({ language }) {
  const spoken = useTranslator(PLUGIN_ID)?.(LANGUAGE_KEY);
  useEffect(() => {
    if (spoken && spoken !== LANGUAGE_KEY) language.set(toLanguage(spoken));
  }, [language, spoken]);
  return null;
}
var bound = (source) => ({
  get: () => source.get(),
  listen: (listener) => source.listen(listener)
});
function startInDesktop(ctx, styles, panes) {
  const defer = beginLifetime(ctx);
  addStyles(styles, defer);
  const language = followLanguage(ctx, defer);
  const [activity, noteActivity] = watchActivity(defer);
  defer(desktop.state.gateway.listen((state2) => SETTLED.has(state2) && noteActivity()));
  defer(desktop.onEvent("gateway.ready", noteActivity));
  defer(desktop.onEvent("message.complete", noteActivity));
  const within = (children) => jsxs(Root, { host: host3, children: [
    jsx2(FollowTranslator, { language }),
    children
  ] });
  const renderers = new Map(
    Object.entries(panes).map(([id2, pane]) => [id2, () => within(pane.render())])
  );
  const visibility = new Map();
  const tabs = new Map();
  defer(() => {
    for (const close of tabs.values()) close();
  });
  const isShowing = (id2) => [...host3.focus.mounted].some(
    ([element, pane]) => pane === id2 && element.checkVisibility({ visibilityProperty: true })
  );
  function revealPane(id2) {
    const fullId = `${PLUGIN_ID}:${id2}`;
    desktop.undismissPane?.(fullId);
    if (desktop.revealPane) return desktop.revealPane(fullId);
    const [title, render] = [panes[id2]?.title(language.get()), renderers.get(id2)];
    if (isShowing(id2) || !title || !render) return;
    const close = desktop.openWorkspace?.(fullId, { title, render });
    if (close) tabs.set(id2, close);
    else host3.notify(WORDS[language.get()].findPane(title));
  }
  const { focusedStoredSessionId } = desktop.state;
  const host3 = {
    kind: "desktop",
    defer,
    profile: followProfile(ctx, defer),
    conversation: focusedStoredSessionId && bound(focusedStoredSessionId),
    language,
    activity,
    storage: ctx.storage,
    notify: (message, kind) => void desktop.notify({ message, kind }),
    writeClipboard: async (text2) => await ctx.os?.writeClipboard?.(text2) || writeClipboard(text2),
    openLink: (url) => ctx.os?.openExternal?.(url) ?? openTab(url),
    async openConversation(id2) {
      try {
        if (!desktop.openSession) desktop.navigate(`/${encodeURIComponent(id2)}`);
        else await desktop.openSession(id2, { profile: host3.profile.get().name });
        return true;
      } catch {
        return false;
      }
    },
    async addToDraft(text2) {
      const taken = await desktop.composer?.insertText?.(null, text2, { mode: "block" });
      if (taken) desktop.composer?.focus?.(null);
      return Boolean(taken);
    },
    revealPane,
    paneVisibility(id2) {
      const visible = visibility.get(id2) ?? bound(desktop.paneVisibility?.(`${PLUGIN_ID}:${id2}`) ?? ALWAYS);
      visibility.set(id2, visible);
      return visible;
    },
    focus: createFocus()
  };
  function registerPanes() {
    for (const [id2, pane] of Object.entries(panes)) {
      ctx.register({
        id: id2,
        area: sdk2.PANES_AREA,
        title: pane.title(language.get()),
        render: renderers.get(id2),
        data: { placement: "right", width: "340px" }
      });
      ctx.register({
        id: `open-${id2}`,
        area: sdk2.PALETTE_AREA,
        data: {
          id: `${PLUGIN_ID}.open-${id2}`,
          label: pane.command(language.get()),
          keywords: pane.keywords,
          run: () => openPane(host3, id2)
        }
      });
    }
  }
  registerPanes();
  defer(language.listen(registerPanes));
  return { host: host3, within };
}

// src/recall/components/RecallPane.tsx
import { useCallback as useCallback7, useRef as useRef9 } from "react";

// src/kit/components/Pane.tsx
import { useEffect as useEffect3, useRef as useRef2 } from "react";

// src/kit/components/List.tsx
import {
  useEffect as useEffect2,
  useLayoutEffect,
  useRef
} from "react";
import { jsx as jsx3, jsxs as jsxs2 } from "react/jsx-runtime";
var CONTROLS = ":is(a[href], button):not([role=alertdialog] *)";
var all = (within, selector) => [
  ...within?.querySelectorAll(selector) ?? []
];
var listStop = (pane) => all(pane, '.snow-list [tabindex="0"]')[0];
function destination(key, from, list) {
  const stops = all(list, "[data-stop]");
  const here = stops.findLastIndex((stop) => (stop.closest("li") ?? stop).contains(from));
  const controls = all(stops[here]?.closest("li"), CONTROLS);
  const box = all(list.closest(".snow-pane"), "[type=search]")[0];
  return {
    ArrowDown: stops[here + 1],
    ArrowUp: stops[here - 1] ?? box,
    Home: stops[0],
    End: stops.at(-1),
    ArrowRight: controls[controls.indexOf(from) + 1],
    ArrowLeft: controls[controls.indexOf(from) - 1]
  }[key];
}
function clickRow({ target, button, detail }) {
  const clicked = target;
  if (clicked.closest("a, button, [role=alertdialog], [data-selectable]")) return;
  if (button > 1 || detail > 1 || !getSelection()?.isCollapsed) return;
  clicked.closest("li")?.querySelector("[data-stop]")?.click();
}
function List({ children }) {
  const element = useRef(null);
  useLayoutEffect(() => {
    const list = element.current;
    let current = null;
    function leaveOneStop() {
      const controls = all(list, CONTROLS);
      current = controls.find((control) => control === document.activeElement) ?? (current?.isConnected ? current : list.querySelector("[data-stop]"));
      for (const control of controls) {
        const index = control === current ? "0" : "-1";
        if (control.getAttribute("tabindex") !== index) control.setAttribute("tabindex", index);
      }
    }
    leaveOneStop();
    const observer = new MutationObserver(leaveOneStop);
    observer.observe(list, { childList: true, subtree: true });
    list.addEventListener("focusin", leaveOneStop);
    return () => {
      observer.disconnect();
      list.removeEventListener("focusin", leaveOneStop);
    };
  }, []);
  function onKeyDown(event) {
    const target = event.target;
    if (event.altKey || event.ctrlKey || event.metaKey || !target.matches(CONTROLS)) return;
    const next = destination(event.key, target, event.currentTarget);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the rows inside.
    jsx3(
      "div",
      {
        ref: element,
        className: "snow-list",
        onKeyDown,
        onClick: clickRow,
        onAuxClick: clickRow,
        children
      }
    )
  );
}
function Scroll(props) {
  const element = useRef(null);
  const position = useKeptAtom(`scroll ${props.name}`, 0);
  useLayoutEffect(() => void element.current?.scrollTo(0, position.get()), [position]);
  return jsx3(
    "div",
    {
      ref: element,
      className: "snow-scroll",
      "aria-busy": props.busy,
      onScroll: ({ currentTarget }) => position.set(currentTarget.scrollTop),
      children: props.children
    }
  );
}
function More({ label, onMore }) {
  const button = useRef(null);
  useEffect2(() => {
    if (!button.current) return;
    const observer = new IntersectionObserver(
      // A busy browser reports several changes at once, and the last one stands.
      (changes) => changes.at(-1)?.isIntersecting && onMore(),
      { root: button.current.closest(".snow-scroll"), rootMargin: "600px" }
    );
    observer.observe(button.current);
    return () => observer.disconnect();
  }, [onMore]);
  return jsx3("button", { ref: button, type: "button", className: "snow-button snow-more", onClick: onMore, children: label });
}

// src/kit/components/Pane.tsx
import { jsx as jsx4, jsxs as jsxs3 } from "react/jsx-runtime";
var REFRESH_MS = 4e3;
function useFocusRefuge(pane) {
  useEffect3(() => {
    const element = pane.current;
    let focused;
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected) return;
      focused = void 0;
      if (document.activeElement === document.body) element.focus({ preventScroll: true });
    });
    const listening = new AbortController();
    const note = (event) => {
      focused = event.target;
    };
    const forget2 = ({ target }) => queueMicrotask(() => {
      if (focused === target && focused.isConnected) focused = void 0;
    });
    element.addEventListener("focusin", note, listening);
    element.addEventListener("focusout", forget2, listening);
    observer.observe(element, { childList: true, subtree: true });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [pane]);
}
function Pane({ id: id2, label, onRefresh, children }) {
  const host3 = useHost();
  const { focus } = host3;
  const element = useRef2(null);
  const visible = useValue(host3.paneVisibility(id2));
  const wanted = useValue(focus.request) === id2;
  useFocusRefuge(element);
  useEffect3(() => {
    const pane = element.current;
    focus.mounted.set(pane, id2);
    return () => void focus.mounted.delete(pane);
  }, [focus, id2]);
  useEffect3(() => {
    if (!visible || !onRefresh) return;
    onRefresh();
    return every(REFRESH_MS, () => document.hidden || onRefresh());
  }, [onRefresh, visible]);
  useEffect3(() => {
    if (!wanted) return;
    const frame = requestAnimationFrame(() => {
      element.current?.focus({ preventScroll: true });
      focus.request.set(void 0);
    });
    return () => cancelAnimationFrame(frame);
  }, [focus, wanted]);
  function onKeyDown(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
    const target = event.target;
    if (event.key === "Escape") {
      event.stopPropagation();
      if (focus.opener instanceof HTMLElement) focus.opener.focus();
    } else if (event.key === "ArrowDown" && target.matches(".snow-pane, [type=search]")) {
      event.preventDefault();
      listStop(event.currentTarget)?.focus();
    }
  }
  return jsxs3(
    "section",
    {
      ref: element,
      className: "snow snow-pane",
      lang: useWords().tag,
      dir: "ltr",
      "aria-label": label,
      tabIndex: -1,
      onKeyDown,
      onClickCapture: ignoreSecondClick,
      onAuxClickCapture: ignoreSecondClick,
      children: [
        jsx4("h2", { className: "snow-spoken", children: label }),
        children
      ]
    }
  );
}

// src/kit/components/states.tsx
import { useState as useState2 } from "react";

// src/kit/components/controls.tsx
import { useEffect as useEffect4, useId, useRef as useRef3, useState } from "react";

// src/kit/terms.ts
var UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}";
var UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
var IN_WORD = new RegExp(`(?![${UNSPACED}])[\\p{L}\\p{N}]`, "u");
var SHORT = 2;
var fold = (text2) => text2.replace(/[‘’‛ʼ´`′]/g, "'").replace(/[‐-―−]/g, "-").normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("ς", "σ").replaceAll("ß", "ss");
var segmenter = new Intl.Segmenter("zh", { granularity: "word" });
function foldWithOrigins(text2) {
  const origins = [];
  let folded = "";
  for (const { 0: letter, index } of text2.matchAll(/\P{M}\p{M}*/gu)) {
    folded += letter < "" && letter !== "`" ? letter.toLowerCase() : fold(letter);
    while (origins.length < folded.length) origins.push([index, index + letter.length]);
  }
  return [folded, origins];
}
function* occurrences(text2, part) {
  for (let at = text2.indexOf(part); part && at >= 0; at = text2.indexOf(part, at + 1)) {
    yield [at, at + part.length];
  }
}
function placesOf(term, text2) {
  if (UNSPACED_RUN.test(term)) {
    const letters = [...term];
    const pairs = letters.slice(1).map((letter, index) => letters[index] + letter);
    return (pairs.length ? pairs : letters).flatMap((pair) => [...occurrences(text2, pair)]);
  }
  const isInside = (at) => IN_WORD.test(text2[at - 1] ?? "") && IN_WORD.test(text2[at] ?? "");
  return [...occurrences(text2, term)].filter(
    ([start, end]) => !isInside(start) && (term.length > SHORT || !isInside(end))
  );
}
function joined(ranges) {
  const apart = [];
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const previous = apart.at(-1);
    if (previous && start <= previous[1]) previous[1] = Math.max(previous[1], end);
    else apart.push([start, end]);
  }
  return apart;
}
function findTerms(text2, terms) {
  if (!terms.length) return [];
  const [folded, origins] = foldWithOrigins(text2);
  return joined(
    terms.flatMap((term) => placesOf(term, folded)).map(([start, end]) => [origins[start]?.[0] ?? 0, origins[end - 1]?.[1] ?? 0])
  );
}

// src/kit/components/Glyph.tsx
import { jsx as jsx5 } from "react/jsx-runtime";
var PATHS = {
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.4 10.4 13.5 13.5",
  globe: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM2 8h12M8 2c-3.2 3.3-3.2 8.7 0 12M8 2c3.2 3.3 3.2 8.7 0 12",
  read: "M8 4.2C6.5 3 4.3 2.8 2 3.2v9c2.3-.4 4.5-.2 6 1 1.5-1.2 3.7-1.4 6-1v-9C11.7 2.8 9.5 3 8 4.2Zm0 0v9",
  listed: "M6 4.5h7.5M6 8h7.5M6 11.5h7.5M2.5 4.5H3M2.5 8H3M2.5 11.5H3",
  caution: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 5v3.5M8 10.9v.1",
  ask: "M4 2.5h8a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7.5l-3 2.5v-2.5H4a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2ZM8 5v4M6 7h4",
  conversation: "M4 2.5h8a2 2 0 0 1 2 2v5a2 2 0 0 1-2 2H7.5l-3 2.5v-2.5H4a2 2 0 0 1-2-2v-5a2 2 0 0 1 2-2ZM5.5 7h5M8.7 5.2 10.5 7 8.7 8.8",
  copy: "M7 5.5h5A1.5 1.5 0 0 1 13.5 7v5a1.5 1.5 0 0 1-1.5 1.5H7A1.5 1.5 0 0 1 5.5 12V7A1.5 1.5 0 0 1 7 5.5ZM2.5 10V4A1.5 1.5 0 0 1 4 2.5h6",
  check: "m3 8.5 3.2 3.2L13 4.8",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9M6.7 7.2v3.6M9.3 7.2v3.6",
  close: "m4 4 8 8M12 4l-8 8",
  next: "m6 4 4 4-4 4",
  down: "m4 6 4 4 4-4",
  history: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 4.8V8l2.2 1.4",
  calendar: "M4 3.5h8A1.5 1.5 0 0 1 13.5 5v7a1.5 1.5 0 0 1-1.5 1.5H4A1.5 1.5 0 0 1 2.5 12V5A1.5 1.5 0 0 1 4 3.5ZM2.5 7h11M5.5 2v3M10.5 2v3",
  link: "m6.3 9.7 3.4-3.4M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  person: "M8 2.5a2.6 2.6 0 1 0 0 5.2 2.6 2.6 0 0 0 0-5.2ZM3 13.5c.6-4.4 9.4-4.4 10 0",
  plug: "M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0ZM8 11.5V14",
  back: "M13 8H3.5M7.5 4l-4 4 4 4",
  filter: "M2.5 4.5h11M4.5 8h7M6.5 11.5h3",
  eye: "M1.5 8C4 3 12 3 14.5 8 12 13 4 13 1.5 8ZM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6Z",
  terminal: "m3 4.5 3.5 3.5L3 11.5M8.5 11.5H13",
  file: "M4 2h5l3.5 3.5V14H4ZM9 2v3.5h3.5"
};
function Glyph({ name }) {
  return jsx5("svg", { className: `snow-glyph snow-glyph-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true", children: jsx5("path", { d: PATHS[name] }) });
}

// src/kit/components/controls.tsx
import { Fragment, jsx as jsx6, jsxs as jsxs4 } from "react/jsx-runtime";
var COPIED_MS = 1600;
function IconButton({
  glyph,
  label,
  ...rest
}) {
  return jsx6("button", { type: "button", className: "snow-icon-button", "aria-label": label, title: label, ...rest, children: jsx6(Glyph, { name: glyph }) });
}
function CopyButton(props) {
  const host3 = useHost();
  const t = useWords();
  const [copied, setCopied] = useState(false);
  useEffect4(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return jsxs4(Fragment, { children: [
    jsxs4(
      "button",
      {
        type: "button",
        className: props.children ? "snow-quiet-button" : "snow-icon-button",
        "aria-label": props.label,
        title: props.label,
        "data-stop": props.isStop,
        onClick: async () => {
          const text2 = await props.text();
          if (text2) setCopied(await copy(host3, text2));
        },
        children: [
          jsx6(Glyph, { name: copied ? "check" : "copy" }),
          props.children
        ]
      }
    ),
    jsx6("span", { className: "snow-spoken", "aria-live": "polite", children: copied && t.copied })
  ] });
}
function SearchBox(props) {
  const t = useWords();
  const input = useRef3(null);
  const clear = () => {
    props.onChange("");
    input.current?.focus();
  };
  return jsxs4("div", { className: "snow-search", children: [
    jsx6(Glyph, { name: "search" }),
    jsx6(
      "input",
      {
        ref: input,
        type: "search",
        "aria-label": props.label,
        placeholder: props.label,
        value: props.value,
        maxLength: props.maxLength ?? 200,
        spellCheck: false,
        onChange: (event) => props.onChange(event.target.value),
        onKeyDown: (event) => {
          if (event.key !== "Escape" || !props.value || event.nativeEvent.isComposing) return;
          event.stopPropagation();
          clear();
        }
      }
    ),
    props.value && jsx6(IconButton, { glyph: "close", label: t.clear, onClick: clear })
  ] });
}
function Select(props) {
  return jsxs4("span", { className: "snow-select", children: [
    jsx6(
      "select",
      {
        "aria-label": props.label,
        value: props.value,
        onChange: (event) => props.onChange(event.target.value),
        children: props.options.map(([value, text2]) => jsx6("option", { value, children: text2 }, value))
      }
    ),
    jsx6(Glyph, { name: "down" })
  ] });
}
function Marked(props) {
  const { text: text2, terms = [], ranges = findTerms(text2, terms) } = props;
  return [
    ...ranges.flatMap(([start, end], index) => [
      text2.slice(ranges[index - 1]?.[1] ?? 0, start),
      jsx6("mark", { children: text2.slice(start, end) }, start)
    ]),
    text2.slice(ranges.at(-1)?.[1] ?? 0)
  ];
}

// src/kit/components/states.tsx
import { Fragment as Fragment2, jsx as jsx7, jsxs as jsxs5 } from "react/jsx-runtime";
function useHermesCommand() {
  const { name } = useProfile();
  const named = name !== "default" && /^\w[\w-]*$/.test(name);
  return (command) => named ? `hermes -p ${name} ${command}` : `hermes ${command}`;
}
function Commands({ lines }) {
  const t = useWords();
  return jsxs5("div", { className: "snow-command", children: [
    jsx7("code", { children: lines.join("\n") }),
    jsx7(CopyButton, { label: t.copyCommand, text: () => lines.join("\n") })
  ] });
}
function Remedy(props) {
  const t = useWords();
  const hermes = useHermesCommand();
  const [trying, setTrying] = useState2(false);
  const commands = {
    offline: [],
    failed: [`${PLUGIN_ID} ${props.check}`],
    absent: [`plugins enable ${PLUGIN_ID}`, `${PLUGIN_ID} setup`]
  }[props.fault];
  async function retry() {
    setTrying(true);
    await props.onRetry();
    setTrying(false);
  }
  return jsxs5(Fragment2, { children: [
    commands.length > 0 && jsx7(Commands, { lines: commands.map(hermes) }),
    jsx7("button", { type: "button", className: "snow-button", onClick: retry, children: trying ? t.retrying : t.retry })
  ] });
}
function Notice(props) {
  return jsxs5("div", { className: "snow-notice", role: "status", children: [
    jsx7("span", { className: "snow-notice-glyph", children: jsx7(Glyph, { name: props.glyph }) }),
    jsx7("h3", { children: props.title }),
    jsx7("p", { children: props.next }),
    props.children
  ] });
}
function FaultNotice(props) {
  const glyph = props.fault === "failed" ? "caution" : "plug";
  return jsx7(Notice, { glyph, ...useWords().faults[props.fault], children: jsx7(Remedy, { ...props }) });
}
function Loading({ label }) {
  return jsxs5("div", { className: "snow-loading", role: "status", children: [
    jsx7("span", { className: "snow-spoken", children: label }),
    jsx7("div", {}),
    jsx7("div", {}),
    jsx7("div", {})
  ] });
}
function Banner({ title, children }) {
  return jsxs5("div", { className: "snow-banner", role: "status", children: [
    jsxs5("strong", { children: [
      jsx7(Glyph, { name: "caution" }),
      title
    ] }),
    children
  ] });
}
function VersionBanner({ backend }) {
  const { mismatch } = useWords();
  const { kind } = useHost();
  const hermes = useHermesCommand();
  if (backend === void 0 || backend === VERSION) return null;
  const setup = `${PLUGIN_ID} setup`;
  return jsxs5(Banner, { title: mismatch.title, children: [
    jsx7("p", { children: mismatch.next(mismatch.parts[kind], VERSION, backend) }),
    jsx7(Commands, { lines: [backend ? hermes(setup) : setup] })
  ] });
}

// src/recall/i18n/en.ts
var en2 = {
  ...en,
  name: "Recall",
  command: "Recall: search your history",
  box: "Ask your history",
  searching: "Searching…",
  refining: "Looking by meaning…",
  showBest: "Show the best first",
  filters: "Filters",
  filter: {
    store: "Store",
    speaker: "Speaker",
    kind: "Kind",
    platform: "Platform",
    order: "Order"
  },
  any: {
    store: "All stores",
    speaker: "Anyone",
    kind: "Any kind",
    platform: "All platforms",
    order: "Usual order"
  },
  options: {
    store: {
      sessions: "Chats",
      facts: "Facts",
      memory: "Memory",
      skills: "Skills",
      soul: "SOUL.md"
    },
    speaker: { user: "User", assistant: "Assistant", tool: "Tool output" },
    kind: { said: "Said", command: "Commands", file: "Files", page: "Pages" },
    platform: { cli: "Terminal", cron: "Scheduled", desktop: "Desktop" },
    order: { relevance: "Best first", newest: "Newest first", oldest: "Oldest first" }
  },
  firstDay: "First day",
  lastDay: "Last day",
  since: (day) => `Since ${day}`,
  until: (day) => `Until ${day}`,
  chips: "How the question is read",
  remove: (chip) => `Remove: ${chip}`,
  readings: {
    intent: {
      overview: "A list of conversations",
      resume: "Where we left off",
      rules: "Standing rules",
      profile: "All about the user"
    },
    role: { user: "Said by the user", assistant: "Said by the assistant" },
    order: { newest: "Newest first", oldest: "Oldest first" },
    kind: {
      command: "Wants a command",
      file: "Wants a file",
      page: "Wants a page",
      error: "Wants an error"
    }
  },
  matches: (count) => counted(count, "match", "matches"),
  closest: "Closest matches",
  byDay: "By day",
  latest: "The latest conversation",
  respelled: (typed, found) => `Showing “${found}” for “${typed}”.`,
  absent: (words2) => `Not found anywhere: ${words2.map((word2) => `“${word2}”`).join(", ")}.`,
  warnings: "Some things need a look",
  timeline: "Timeline",
  dragToNarrow: "Drag to narrow",
  start: "Start of the period",
  end: "End of the period",
  kinds: {
    user: "User",
    assistant: "Assistant",
    command: "Command",
    file: "File",
    page: "Page",
    tool: "Tool call",
    web: "Web",
    output: "Output",
    error: "Error",
    conversation: "Conversation",
    facts: "Fact",
    memory: "Memory",
    skills: "Skill",
    soul: "SOUL.md"
  },
  untitled: "Untitled conversation",
  noText: "(no text)",
  failed: "Failed",
  byMeaning: "By meaning",
  partial: "Some words",
  outside: "Outside the period",
  repeats: (count) => `${figure(count)} times`,
  messages: (count) => counted(count, "message"),
  askedFor: "Asked:",
  later: "Said later",
  moreHere: (count) => `${figure(count)} more here`,
  more: "Show more",
  narrow: "The list ends here. Narrow the period or add a word to reach the rest.",
  goOn: (day) => `Continue with ${day}`,
  back: "Back to the list",
  reading: "Opening…",
  earlier: "Earlier messages",
  laterMessages: "Later messages",
  openInHermes: "Open in Hermes",
  openPage: "Open the page",
  useInDraft: "Use in my draft",
  draftLead: (source) => `Quoted from my history (${source}):`,
  copy: "Copy",
  showAll: "Show all",
  stillCut: "This is too long to show whole.",
  reveal: "Reveal the secret",
  conceal: "Hide the secret",
  readFailed: "That could not be read. Check that Hermes is running, and try again.",
  forgetMessage: "Forget this message",
  forgetConversation: "Forget this conversation",
  forgotMessage: "Message forgotten.",
  forgotConversation: "Conversation forgotten.",
  stillInHermes: "Hermes's own history still has it.",
  stillImported: "The imported copy is still stored.",
  howToDelete: "Delete it there",
  deletesAll: "This deletes the whole conversation, for good:",
  undo: "Undo",
  dismiss: "Dismiss",
  forgetFailed: "Hermes did not confirm that. Check that it is running, and try again.",
  work: {
    index: {
      building: "Indexing",
      meanwhile: "You can search now. It gets faster when this is done.",
      unavailable: "Searching without the index"
    },
    meaning: {
      building: "Preparing search by meaning",
      meanwhile: "You can search now. The newest come first.",
      unavailable: "Searching by words only"
    }
  },
  mend: { index: "This says why:", meaning: "To search by meaning too, run:" },
  empty: {
    history: {
      title: "No conversations yet",
      next: "Talk to Hermes, or bring in your chats with another assistant:"
    },
    narrowed: { title: "Nothing here", next: "The period or the filters leave nothing to show." },
    matches: {
      title: "Nothing matches",
      next: "Try fewer or other words, or empty the box to browse by day."
    },
    reader: {
      title: "Ask in plain words",
      next: "Try “what did I say about the budget last week?”, then pick a hit to read around it."
    },
    gone: { title: "This is gone", next: "It was forgotten or deleted. Pick another hit." }
  },
  widen: "Remove the filters"
};

// src/recall/i18n/zh.ts
var zh2 = {
  ...zh,
  name: "回忆",
  command: "回忆：搜索历史记录",
  box: "向历史记录提问",
  searching: "正在搜索…",
  refining: "正在按语义查找…",
  showBest: "最相关的排在前面",
  filters: "筛选",
  filter: { store: "范围", speaker: "发言者", kind: "类型", platform: "平台", order: "排序" },
  any: {
    store: "全部范围",
    speaker: "任何人",
    kind: "全部类型",
    platform: "全部平台",
    order: "默认排序"
  },
  options: {
    store: { sessions: "对话", facts: "事实", memory: "记忆", skills: "技能", soul: "SOUL.md" },
    speaker: { user: "用户", assistant: "助手", tool: "工具输出" },
    kind: { said: "发言", command: "命令", file: "文件", page: "网页" },
    platform: { cli: "终端", cron: "定时任务", desktop: "桌面端" },
    order: { relevance: "最相关在前", newest: "最新在前", oldest: "最早在前" }
  },
  firstDay: "开始日期",
  lastDay: "结束日期",
  since: (day) => `${day}起`,
  until: (day) => `截至${day}`,
  chips: "对问题的理解",
  remove: (chip) => `移除：${chip}`,
  readings: {
    intent: {
      overview: "列出对话",
      resume: "上次聊到哪里",
      rules: "长期规则",
      profile: "用户概况"
    },
    role: { user: "用户说的", assistant: "助手说的" },
    order: { newest: "最新在前", oldest: "最早在前" },
    kind: { command: "找命令", file: "找文件", page: "找网页", error: "找报错" }
  },
  matches: (count) => `${figure(count)} 条匹配`,
  closest: "最接近的结果",
  byDay: "按日期",
  latest: "最近一次对话",
  respelled: (typed, found) => `没有找到“${typed}”，显示的是“${found}”。`,
  absent: (words2) => `没有找到${words2.map((word2) => `“${word2}”`).join("、")}。`,
  warnings: "有几点需要留意",
  timeline: "时间线",
  dragToNarrow: "拖动以缩小范围",
  start: "时段起点",
  end: "时段终点",
  kinds: {
    user: "用户",
    assistant: "助手",
    command: "命令",
    file: "文件",
    page: "网页",
    tool: "工具调用",
    web: "上网",
    output: "输出",
    error: "报错",
    conversation: "对话",
    facts: "事实",
    memory: "记忆",
    skills: "技能",
    soul: "SOUL.md"
  },
  untitled: "未命名对话",
  noText: "（无文字）",
  failed: "失败",
  byMeaning: "语义匹配",
  partial: "部分匹配",
  outside: "不在该时段",
  repeats: (count) => `${figure(count)} 次`,
  messages: (count) => `${figure(count)} 条消息`,
  askedFor: "请求：",
  later: "后来的说法",
  moreHere: (count) => `还有 ${figure(count)} 条`,
  more: "显示更多",
  narrow: "列表到此为止。缩小时段或增加关键词，可以看到其余结果。",
  goOn: (day) => `从${day}继续`,
  back: "返回列表",
  reading: "正在打开…",
  earlier: "更早的消息",
  laterMessages: "之后的消息",
  openInHermes: "在 Hermes 中打开",
  openPage: "打开网页",
  useInDraft: "加入草稿",
  draftLead: (source) => `摘自我的历史记录（${source}）：`,
  copy: "复制",
  showAll: "显示全文",
  stillCut: "内容过长，无法完整显示。",
  reveal: "显示机密",
  conceal: "隐藏机密",
  readFailed: "读取失败。请确认 Hermes 正在运行，然后重试。",
  forgetMessage: "忘记这条消息",
  forgetConversation: "忘记这个对话",
  forgotMessage: "已忘记这条消息。",
  forgotConversation: "已忘记这个对话。",
  stillInHermes: "Hermes 自己的历史记录中仍有保留。",
  stillImported: "导入的副本仍有保留。",
  howToDelete: "从那里删除",
  deletesAll: "以下命令会永久删除整个对话：",
  undo: "撤销",
  dismiss: "关闭",
  forgetFailed: "Hermes 没有确认此操作。请确认它正在运行，然后重试。",
  work: {
    index: {
      building: "正在建立索引",
      meanwhile: "现在就可以搜索，完成后会更快。",
      unavailable: "搜索未使用索引"
    },
    meaning: {
      building: "正在准备语义搜索",
      meanwhile: "现在就可以搜索，最新的消息最先就绪。",
      unavailable: "目前只按关键词搜索"
    }
  },
  mend: { index: "可用以下命令查看原因：", meaning: "要同时按语义搜索，请运行：" },
  empty: {
    history: { title: "还没有对话", next: "先和 Hermes 聊一聊，或导入你与其他助手的对话：" },
    narrowed: { title: "这里没有内容", next: "当前的时段或筛选条件下没有结果。" },
    matches: { title: "没有匹配的内容", next: "试试减少或更换关键词，或清空输入框按日期浏览。" },
    reader: {
      title: "用平常的话提问",
      next: "比如“我上周关于预算说了什么？”，再选一条结果查看上下文。"
    },
    gone: { title: "内容已不存在", next: "它已被忘记或删除，请选择其他结果。" }
  },
  widen: "清除筛选条件"
};

// src/recall/i18n/zh-hant.ts
var zhHant2 = {
  ...zhHant,
  name: "回憶",
  command: "回憶：搜尋歷史記錄",
  box: "向歷史記錄提問",
  searching: "正在搜尋…",
  refining: "正在依語意尋找…",
  showBest: "最相關的排在前面",
  filters: "篩選",
  filter: { store: "範圍", speaker: "發言者", kind: "類型", platform: "平台", order: "排序" },
  any: {
    store: "全部範圍",
    speaker: "任何人",
    kind: "全部類型",
    platform: "全部平台",
    order: "預設排序"
  },
  options: {
    store: { sessions: "對話", facts: "事實", memory: "記憶", skills: "技能", soul: "SOUL.md" },
    speaker: { user: "使用者", assistant: "助理", tool: "工具輸出" },
    kind: { said: "發言", command: "指令", file: "檔案", page: "網頁" },
    platform: { cli: "終端機", cron: "排程工作", desktop: "桌面版" },
    order: { relevance: "最相關在前", newest: "最新在前", oldest: "最早在前" }
  },
  firstDay: "開始日期",
  lastDay: "結束日期",
  since: (day) => `${day}起`,
  until: (day) => `截至${day}`,
  chips: "對問題的理解",
  remove: (chip) => `移除：${chip}`,
  readings: {
    intent: {
      overview: "列出對話",
      resume: "上次聊到哪裡",
      rules: "長期規則",
      profile: "使用者概況"
    },
    role: { user: "使用者說的", assistant: "助理說的" },
    order: { newest: "最新在前", oldest: "最早在前" },
    kind: { command: "找指令", file: "找檔案", page: "找網頁", error: "找錯誤" }
  },
  matches: (count) => `${figure(count)} 筆符合`,
  closest: "最接近的結果",
  byDay: "依日期",
  latest: "最近一次對話",
  respelled: (typed, found) => `找不到「${typed}」，顯示的是「${found}」。`,
  absent: (words2) => `找不到${words2.map((word2) => `「${word2}」`).join("、")}。`,
  warnings: "有幾點需要留意",
  timeline: "時間軸",
  dragToNarrow: "拖曳以縮小範圍",
  start: "時段起點",
  end: "時段終點",
  kinds: {
    user: "使用者",
    assistant: "助理",
    command: "指令",
    file: "檔案",
    page: "網頁",
    tool: "工具呼叫",
    web: "上網",
    output: "輸出",
    error: "錯誤",
    conversation: "對話",
    facts: "事實",
    memory: "記憶",
    skills: "技能",
    soul: "SOUL.md"
  },
  untitled: "未命名對話",
  noText: "（無文字）",
  failed: "失敗",
  byMeaning: "語意相符",
  partial: "部分符合",
  outside: "不在該時段",
  repeats: (count) => `${figure(count)} 次`,
  messages: (count) => `${figure(count)} 則訊息`,
  askedFor: "要求：",
  later: "後來的說法",
  moreHere: (count) => `還有 ${figure(count)} 筆`,
  more: "顯示更多",
  narrow: "清單到此為止。縮小時段或增加關鍵字，即可看到其餘結果。",
  goOn: (day) => `從${day}繼續`,
  back: "返回清單",
  reading: "正在開啟…",
  earlier: "更早的訊息",
  laterMessages: "之後的訊息",
  openInHermes: "在 Hermes 中開啟",
  openPage: "開啟網頁",
  useInDraft: "加入草稿",
  draftLead: (source) => `摘自我的歷史記錄（${source}）：`,
  copy: "複製",
  showAll: "顯示全文",
  stillCut: "內容過長，無法完整顯示。",
  reveal: "顯示機密",
  conceal: "隱藏機密",
  readFailed: "讀取失敗。請確認 Hermes 正在執行，然後重試。",
  forgetMessage: "忘記這則訊息",
  forgetConversation: "忘記這個對話",
  forgotMessage: "已忘記這則訊息。",
  forgotConversation: "已忘記這個對話。",
  stillInHermes: "Hermes 自己的歷史記錄中仍有保留。",
  stillImported: "匯入的副本仍有保留。",
  howToDelete: "從那裡刪除",
  deletesAll: "以下指令會永久刪除整個對話：",
  undo: "復原",
  dismiss: "關閉",
  forgetFailed: "Hermes 沒有確認這項操作。請確認它正在執行，然後重試。",
  work: {
    index: {
      building: "正在建立索引",
      meanwhile: "現在就可以搜尋，完成後會更快。",
      unavailable: "搜尋未使用索引"
    },
    meaning: {
      building: "正在準備語意搜尋",
      meanwhile: "現在就可以搜尋，最新的訊息最先就緒。",
      unavailable: "目前只依關鍵字搜尋"
    }
  },
  mend: { index: "可用以下指令查看原因：", meaning: "若要同時依語意搜尋，請執行：" },
  empty: {
    history: { title: "還沒有對話", next: "先和 Hermes 聊一聊，或匯入你與其他助理的對話：" },
    narrowed: { title: "這裡沒有內容", next: "目前的時段或篩選條件下沒有結果。" },
    matches: { title: "沒有符合的內容", next: "試試減少或更換關鍵字，或清空輸入框依日期瀏覽。" },
    reader: {
      title: "用平常的話提問",
      next: "例如「我上週關於預算說了什麼？」，再選一筆結果查看前後文。"
    },
    gone: { title: "內容已不存在", next: "它已被忘記或刪除，請選擇其他結果。" }
  },
  widen: "清除篩選條件"
};

// src/recall/i18n/index.ts
var MESSAGES = { en: en2, zh: zh2, "zh-hant": zhHant2 };
var useMessages = () => MESSAGES[useLanguage()];
var wordFor = (words2, name) => Object.hasOwn(words2, name) ? words2[name] : name;

// src/recall/useStatus.ts
import { useCallback, useReducer, useRef as useRef4 } from "react";

// src/kit/components/useAnswer.ts
import { useEffect as useEffect5, useState as useState3 } from "react";
var RETRY_MS = 4e3;
function useAnswer(ask, subject, { name, revision, delayMs = 0 }) {
  const activity = useValue(useHost().activity);
  const kept2 = useKeptAtom(`answer ${name}`, void 0);
  const [attempt, setAttempt] = useState3(0);
  const [last, setLast] = useState3(() => {
    const answer = kept2.get();
    return answer?.subject === subject ? answer : void 0;
  });
  useEffect5(() => {
    let wanted = true;
    async function askNow() {
      const outcome = await ask(subject);
      if (!wanted) return;
      kept2.set({ subject, outcome, value: outcome.value ?? kept2.get()?.value });
      setLast(kept2.get());
      if (outcome.problem && outcome.problem !== "gone") timer = setTimeout(askNow, RETRY_MS);
    }
    let timer = setTimeout(askNow, kept2.get()?.subject === subject ? 0 : delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [ask, subject, delayMs, kept2, revision, activity, attempt]);
  return {
    outcome: last?.outcome,
    /** The last answer that was no fault, about whichever subject. */
    value: last?.value,
    /** What `outcome` is about: the previous subject while the next answer is on its way. */
    subject: last?.subject,
    pending: last?.subject !== subject,
    retry: () => setAttempt(attempt + 1)
  };
}

// src/recall/wire.ts
var UNSEEN = /[\p{Bidi_Control}\p{Surrogate}]|(?![\n\t])\p{Cc}/gu;
var LONGEST_TEXT = 200002;
var STAMP = 2 ** 32;
var text = (value) => typeof value === "string" ? value.slice(0, LONGEST_TEXT).replace(UNSEEN, "") : "";
var id = (value) => typeof value === "string" ? value : "";
var word = (value) => line(value, 80) || void 0;
var readRef = (value) => Number.isSafeInteger(value) ? value : id(value) || void 0;
function readParts(value) {
  const marks = [];
  let joined2 = "";
  for (const [index, part] of listOf(value, text).entries()) {
    if (index % 2 && part) marks.push([joined2.length, joined2.length + part.length]);
    joined2 += part;
  }
  return { text: joined2, marks };
}
function readEntry(value) {
  const given = fields(value);
  const ref = readRef(given.ref);
  if (ref === void 0) return void 0;
  const firstId = Number(readRef(given.message_id)) || 0;
  return {
    key: `${ref} ${firstId}`,
    ref,
    store: line(given.store, 40),
    kind: line(given.kind, 40),
    role: line(given.role, 40),
    time: seconds(given.time),
    conversation: id(given.conversation),
    title: line(given.title, 200),
    platform: line(given.platform, 40),
    ...readParts(given.parts),
    command: text(given.command),
    name: line(given.name ?? given.file ?? given.tool, 200),
    pageTitle: line(given.page_title, 200),
    url: /^https?:\/\/\S+$/i.test(id(given.url)) ? text(given.url) : "",
    firstId,
    messages: whole(given.message_count),
    repeats: whole(given.repeats),
    isCut: given.cut === true,
    isMasked: given.masked === true,
    hasFailed: given.failed === true,
    isPartial: given.partial === true,
    isOutside: given.outside === true,
    isByMeaning: given.by_meaning === true,
    isImported: given.imported === true,
    request: readEntry(given.request),
    later: readEntry(given.later)
  };
}
function readEntries(value) {
  const seen = new Map();
  return listOf(value, readEntry).map((entry) => {
    const count = seen.get(entry.key) ?? 0;
    seen.set(entry.key, count + 1);
    return { ...entry, key: `${entry.key} ${count}` };
  });
}
function readReading(value) {
  const { intent, role, order, kind, period } = fields(value);
  const { since, until, words: words2 } = fields(period);
  return {
    intent: line(intent, 40),
    role: line(role, 40),
    order: line(order, 40),
    kind: line(kind, 40),
    period: period ? {
      since: seconds(since) || void 0,
      until: seconds(until) || void 0,
      words: line(words2, 80)
    } : void 0
  };
}
function readResults(body) {
  const { mode, entries, total, more, reading, spellings, absent, warnings } = fields(body);
  if (mode !== "matches" && mode !== "days" && mode !== "latest") return void 0;
  const pairs = Object.entries(fields(spellings));
  return {
    mode,
    entries: readEntries(entries),
    total: whole(total),
    hasMore: more === true,
    lacksMeaning: fields(body).meaning === "unavailable",
    reading: readReading(reading),
    spellings: pairs.map(([typed, found]) => [line(typed, 80), line(found, 80)]),
    absent: listOf(absent, word),
    warnings: listOf(warnings, (warning) => line(warning, 400))
  };
}
function readBars(body) {
  const given = fields(body);
  const [edges, heights] = [listOf(given.edges, seconds), listOf(given.heights, whole)];
  if (!heights.length || edges.length !== heights.length + 1) return void 0;
  return { edges, heights, areCounts: given.are_counts === true };
}
function readPassage(body) {
  const { entries, earlier, later } = fields(body);
  if (!Array.isArray(entries)) return void 0;
  return { entries: readEntries(entries), earlier: readRef(earlier), later: readRef(later) };
}
function readKeptIn(body) {
  const names = fields(body).kept_in;
  if (!Array.isArray(names)) return void 0;
  return names.map(id).filter((name) => /^\w[\w.:-]*$/.test(name));
}
function readProgress(value) {
  const { state: state2, progress, reason } = fields(value);
  const percent = whole(Number(progress) * 100, 100);
  return { state: line(state2, 40), percent, reason: line(reason, 400) };
}
function readStatus(body) {
  const { version, platforms, revision, forgotten, index, meaning } = fields(body);
  if (typeof revision !== "number") return void 0;
  return {
    version: line(version, 32),
    platforms: listOf(platforms, (name) => id(name) || void 0),
    revision,
    forgotten: whole(forgotten, STAMP),
    index: readProgress(index),
    meaning: readProgress(meaning)
  };
}

// src/recall/backend.ts
var TIMEOUT_MS2 = 4e4;
var post = (body) => ({ method: "POST", body, timeoutMs: TIMEOUT_MS2 });
var status = (profile) => call(profile, "/status", readStatus);
var search = (profile, subject, wordsOnly) => call(profile, "/search", readResults, post({ ...JSON.parse(subject), words_only: wordsOnly }));
var timeline = (profile, subject) => call(profile, "/timeline", readBars, post(JSON.parse(subject)));
var read = (profile, body) => call(profile, "/read", readPassage, post(body));
var forget = (profile, ref, undo) => call(profile, "/forget", readKeptIn, post({ ref, undo }));

// src/recall/useStatus.ts
function useStatus() {
  const profile = useProfile();
  const last = useKeptAtom("status", void 0);
  const counted2 = useKeptAtom("changes", { any: 0, removals: 0 });
  const changes = useValue(counted2);
  const [tick, nextTick] = useReducer((count) => count + 1, 0);
  const isAsking = useRef4(false);
  const noteChange = useCallback(
    (isRemoval) => {
      const { any, removals } = counted2.get();
      counted2.set({ any: any + 1, removals: removals + Number(isRemoval) });
    },
    [counted2]
  );
  const ask = useCallback(async () => {
    isAsking.current = true;
    const outcome = await status(profile);
    isAsking.current = false;
    const [before, now] = [last.get(), outcome.value];
    if (now) last.set(now);
    const isRemoval = before?.forgotten !== now?.forgotten;
    if (before && now && (isRemoval || before.revision !== now.revision)) noteChange(isRemoval);
    return outcome;
  }, [profile, last, noteChange]);
  useAnswer(ask, "", { name: "status", revision: tick });
  const refresh = useCallback(() => isAsking.current || nextTick(), []);
  return { status: last.get(), changes, refresh, noteChange };
}

// src/recall/components/Finder.tsx
import { useCallback as useCallback4, useId as useId2 } from "react";

// src/recall/asking.ts
var STORES = ["sessions", "facts", "memory", "skills", "soul"];
var SPEAKERS = ["user", "assistant", "tool"];
var KINDS = ["said", "command", "file", "page"];
var ORDERS = ["relevance", "newest", "oldest"];
var FILTERS = ["store", "speaker", "kind", "platform", "order"];
var FIRST_LIMIT = 20;
var LAST_LIMIT = 300;
var NOTHING_ASKED = { query: "", ignore: [], limit: FIRST_LIMIT };
var ALL_TIME = { since: void 0, until: void 0 };
var isBrowsing = (asked) => !asked.query.trim();
var isBounded = (period) => Boolean(period.since || period.until);
var filtersOf = (asked) => isBrowsing(asked) ? ["platform"] : FILTERS;
var activeFilters = (asked) => filtersOf(asked).filter((name) => asked[name]);
function subjectOf(asked) {
  const { query, ignore, since, until, limit } = asked;
  const filters = Object.fromEntries(activeFilters(asked).map((name) => [name, asked[name]]));
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
  return JSON.stringify({
    query: query.trimStart(),
    ignore,
    ...filters,
    since,
    until,
    zone,
    limit
  });
}
var questionOf = (subject) => subject.replace(/,"limit":\d+}$/, "}");

// src/recall/periods.ts
var date = (seconds2) => new Date(seconds2 * 1e3);
function format(t, ...times) {
  const isThisYear = times.every((time) => date(time).getFullYear() === (new Date()).getFullYear());
  const year = isThisYear ? void 0 : "numeric";
  return new Intl.DateTimeFormat(t.tag, { year, month: "short", day: "numeric" });
}
var dayText = (seconds2, t) => format(t, seconds2).format(date(seconds2));
function periodText({ since, until }, t) {
  if (!until) return since ? t.since(dayText(since, t)) : "";
  if (!since) return t.until(dayText(until - 1, t));
  const [first, last] = [since, Math.max(since, until - 1)];
  const days = format(t, first, last);
  if (t.tag === "en") return days.formatRange(date(first), date(last));
  return [...new Set([first, last].map((time) => days.format(date(time))))].join("–");
}
function fieldValue(seconds2) {
  if (!seconds2) return "";
  const offset = date(seconds2).getTimezoneOffset() * 60;
  return date(seconds2 - offset).toISOString().slice(0, 10);
}
function dayStart(value, later = 0) {
  const day = new Date(`${value}T00:00`);
  const year = day.getFullYear();
  return year > 1970 && year < 2999 ? day.setDate(day.getDate() + later) / 1e3 : void 0;
}

// src/recall/useResults.ts
import { useCallback as useCallback2, useRef as useRef5 } from "react";
var TYPING_MS = 90;
var PAUSE_MS = 250;
function useInTurn(ask) {
  const queue = useRef5({ running: Promise.resolve(), latest: 0 });
  return useCallback2(
    (subject) => {
      const turn = ++queue.current.latest;
      const answer = queue.current.running.then(
        () => turn === queue.current.latest ? ask(subject) : { problem: "gone" }
      );
      queue.current.running = answer;
      return answer;
    },
    [ask]
  );
}
function useSearch(subject, wordsOnly, { any, removals }) {
  const profile = useProfile();
  const ask = useCallback2(
    async (asked) => {
      if (!asked) return { problem: "gone" };
      const { value, problem } = await search(profile, asked, wordsOnly);
      if (!value) return { problem };
      if (value.lacksMeaning) return { problem: "failed" };
      const { limit } = JSON.parse(asked);
      return { value: { ...value, question: questionOf(asked), limit, removals } };
    },
    [profile, wordsOnly, removals]
  );
  return useAnswer(useInTurn(ask), subject, {
    name: wordsOnly ? "words" : "meaning",
    revision: any,
    delayMs: wordsOnly ? TYPING_MS : PAUSE_MS
  });
}
function useResults(asked, changes, hasMeaning) {
  const subject = subjectOf(asked);
  const words2 = useSearch(subject, true, changes);
  const found = words2.outcome?.value;
  const isRefinable = hasMeaning && !words2.pending && found?.mode === "matches";
  const meaning = useSearch(isRefinable ? subject : "", false, changes);
  const refined = useRef5(void 0);
  refined.current = meaning.outcome?.value ?? refined.current;
  const isCurrent = refined.current?.question === found?.question && refined.current?.removals === found?.removals;
  return {
    /** What stands around the list comes from the words, so that it stays put. */
    found,
    list: isCurrent ? refined.current : found,
    problem: words2.outcome?.problem,
    pending: words2.pending,
    isRefining: isRefinable && meaning.pending,
    retry: words2.retry
  };
}

// src/recall/components/Filters.tsx
import { useEffect as useEffect6, useState as useState4 } from "react";
import { jsx as jsx8, jsxs as jsxs6 } from "react/jsx-runtime";
function optionText(filter, value, t) {
  const text2 = wordFor(t.options[filter], value);
  return text2.charAt(0).toUpperCase() + text2.slice(1);
}
function Filters({ asked, platforms, onChange }) {
  const t = useMessages();
  const choices = {
    store: STORES,
    speaker: SPEAKERS,
    kind: KINDS,
    platform: [...new Set([...platforms, ...asked.platform ? [asked.platform] : []])],
    order: ORDERS
  };
  const { since, until } = asked;
  return jsxs6("div", { className: "snow-filter-grid", children: [
    FILTERS.map((name) => jsx8("fieldset", { disabled: !filtersOf(asked).includes(name), children: jsx8(
      Select,
      {
        label: t.filter[name],
        value: asked[name] ?? "",
        options: [
          ["", t.any[name]],
          ...choices[name].map((value) => [
            value,
            optionText(name, value, t)
          ])
        ],
        onChange: (value) => onChange({ [name]: value || void 0 })
      }
    ) }, name)),
    jsxs6("div", { className: "snow-days", children: [
      jsx8(
        DayField,
        {
          label: t.firstDay,
          value: fieldValue(since),
          onChange: (day) => {
            const start = dayStart(day);
            onChange({ since: start, until: start && until && until <= start ? void 0 : until });
          }
        }
      ),
      jsx8(
        DayField,
        {
          label: t.lastDay,
          value: fieldValue(until && until - 1),
          onChange: (day) => {
            const end = dayStart(day, 1);
            onChange({ until: end, since: end && since && since >= end ? void 0 : since });
          }
        }
      )
    ] })
  ] });
}
function DayField(props) {
  const [typed, setTyped] = useState4(props.value);
  useEffect6(() => setTyped(props.value), [props.value]);
  return jsxs6("label", { children: [
    props.label,
    jsx8(
      "input",
      {
        type: "date",
        max: "2998-12-31",
        value: typed,
        onChange: ({ target: { value } }) => {
          setTyped(value);
          if (!value || dayStart(value)) props.onChange(value);
        }
      }
    )
  ] });
}

// src/recall/components/Chips.tsx
import { jsx as jsx9, jsxs as jsxs7 } from "react/jsx-runtime";
function chipsOf(asked, found, t) {
  const chips = [];
  const read2 = (name, text2) => asked.ignore.includes(name) || chips.push({ key: `read ${name}`, text: text2, removal: { ignore: [...asked.ignore, name] } });
  for (const name of ["intent", "role", "kind", "order"]) {
    if (found?.reading[name]) read2(name, wordFor(t.readings[name], found.reading[name]));
  }
  const period = found?.reading.period;
  if (isBounded(asked))
    chips.push({ key: "period", text: periodText(asked, t), removal: ALL_TIME });
  else if (period) read2("period", `${period.words} · ${periodText(period, t)}`);
  for (const name of activeFilters(asked)) {
    const text2 = optionText(name, asked[name] ?? "", t);
    chips.push({ key: name, text: text2, removal: { [name]: void 0 } });
  }
  return chips;
}
function summaryOf(found, t) {
  if (!found?.entries.length) return "";
  if (found.mode !== "matches") return found.mode === "days" ? t.byDay : t.latest;
  return found.total ? t.matches(found.total) : t.closest;
}
function Chips(props) {
  const t = useMessages();
  const chips = chipsOf(props.asked, props.found, t);
  return jsxs7("div", { className: "snow-summary", children: [
    jsx9("h2", { className: "snow-spoken", children: t.name }),
    jsx9("p", { role: "status", children: summaryOf(props.found, t) }),
    chips.length > 0 && jsx9("ul", { "aria-label": t.chips, children: chips.map(({ key, text: text2, removal }) => jsx9("li", { children: jsxs7(
      "button",
      {
        type: "button",
        className: "snow-chip",
        "aria-label": t.remove(text2),
        onClick: () => props.onChange(removal),
        children: [
          jsx9("span", { children: text2 }),
          jsx9(Glyph, { name: "close" })
        ]
      }
    ) }, key)) })
  ] });
}

// src/recall/components/Hits.tsx
import { memo, useLayoutEffect as useLayoutEffect2, useRef as useRef7, useState as useState6 } from "react";

// src/kit/components/useDates.ts
import { useEffect as useEffect7, useReducer as useReducer2 } from "react";

// src/kit/i18n/dates.ts
var date2 = (seconds2) => new Date(seconds2 * 1e3);
var formats = new Map();
function written(seconds2, t, options) {
  const key = JSON.stringify([t.tag, options, date2(seconds2).getTimezoneOffset()]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(t.tag, options));
  return formats.get(key).format(date2(seconds2));
}
var timeOf = (seconds2, t) => written(seconds2, t, { hour: "numeric", minute: "2-digit" });
function dayOf(seconds2, t) {
  if (!seconds2) return t.undated;
  const day = date2(seconds2);
  const now = new Date();
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (day.toDateString() === now.toDateString()) return t.today;
  if (day.toDateString() === yesterday.toDateString()) return t.yesterday;
  const year = day.getFullYear() === now.getFullYear() ? void 0 : "numeric";
  return written(seconds2, t, { year, month: "short", day: "numeric" });
}
var momentOf = (seconds2, t) => seconds2 ? `${dayOf(seconds2, t)} ${timeOf(seconds2, t)}` : "";

// src/kit/components/useDates.ts
var CHECK_MS = 2e4;
var today = () => (new Date()).toDateString();
function useDates() {
  const words2 = useWords();
  const [, check] = useReducer2(today, void 0, today);
  useEffect7(() => every(CHECK_MS, check), []);
  return {
    day: (seconds2) => dayOf(seconds2, words2),
    time: (seconds2) => timeOf(seconds2, words2),
    moment: (seconds2) => momentOf(seconds2, words2)
  };
}

// src/recall/grouping.ts
var dayOf2 = (entry) => new Date(entry.time * 1e3).toDateString();
function withRequestsOnce(entries) {
  const told = new Set(entries.map((entry) => entry.ref));
  return entries.map((entry) => {
    const request = told.has(entry.request?.ref) ? void 0 : entry.request;
    told.add(entry.request?.ref);
    return { ...entry, request };
  });
}
function grouped(entries, mode) {
  const groups = new Map();
  for (const entry of entries) {
    const key = mode === "days" ? dayOf2(entry) : entry.conversation || `store ${entry.store}`;
    const group = groups.get(key);
    if (group) group.entries.push(entry);
    else groups.set(key, { key, entries: [entry] });
  }
  return [...groups.values()];
}
function reusing(shown, groups) {
  const known = new Map(shown.map((group) => [JSON.stringify(group), group]));
  return groups.map((group) => known.get(JSON.stringify(group)) ?? group);
}
var entriesOf = (groups) => groups.flatMap((group) => group.entries);
var orderOf = (groups) => entriesOf(groups).map((entry) => entry.key);
function extended(shown, entries) {
  const places = new Map(orderOf(shown).map((key, place2) => [key, place2]));
  const place = (entry) => places.get(entry.key) ?? places.size;
  return entries.toSorted((a, b) => place(a) - place(b));
}
function heldThrough(key, shown, wanted) {
  const held = shown.slice(0, shown.findIndex((group) => group.key === key) + 1);
  return [...held, ...wanted.filter((group) => !held.some((kept2) => kept2.key === group.key))];
}
function without(ref, entries) {
  const kept2 = (entry) => entry?.ref === ref || entry?.conversation === ref ? void 0 : entry;
  return entries.filter(kept2).map((entry) => ({ ...entry, request: kept2(entry.request), later: kept2(entry.later) }));
}

// src/recall/components/EntryParts.tsx
import { Fragment as Fragment3, jsx as jsx10, jsxs as jsxs8 } from "react/jsx-runtime";
var GLYPHS = {
  command: "terminal",
  output: "terminal",
  error: "terminal",
  tool: "plug",
  file: "file",
  page: "globe"
};
var IN_CODE = ["command", "output", "error", "tool", "file"];
var storeOf = ({ store }) => store === "SOUL.md" ? "soul" : store;
var isMessage = (entry) => typeof entry.ref === "number";
function whatIs(entry, t) {
  if (entry.kind === "page" && !entry.url) return t.kinds.web;
  if (isMessage(entry)) return wordFor(t.kinds, entry.kind || entry.role);
  return wordFor(t.kinds, entry.conversation ? "conversation" : storeOf(entry));
}
function Label({ entry }) {
  const t = useMessages();
  const glyph = Object.hasOwn(GLYPHS, entry.kind) && GLYPHS[entry.kind];
  const isNamed = entry.name && (entry.store === "memory" || entry.kind === "output");
  return jsxs8(Fragment3, { children: [
    jsxs8("span", { className: "snow-label", "data-kind": entry.kind, children: [
      glyph && jsx10(Glyph, { name: glyph }),
      whatIs(entry, t)
    ] }),
    isNamed && jsx10("bdi", { className: "snow-name", children: entry.name }),
    entry.hasFailed && entry.kind !== "error" && jsx10("span", { className: "snow-failed", children: t.failed })
  ] });
}
function Body({ entry }) {
  const t = useMessages();
  const text2 = entry.text.trim() ? jsx10(Marked, { text: entry.text, ranges: entry.marks }) : t.noText;
  if (IN_CODE.includes(entry.kind)) {
    return jsx10("span", { className: "snow-code", "data-failed": entry.hasFailed ? "" : void 0, children: jsx10("code", { children: text2 }) });
  }
  return jsxs8("span", { className: "snow-prose", dir: "auto", children: [
    entry.url && entry.url !== entry.text && jsx10("bdi", { className: "snow-address", children: entry.url }),
    entry.pageTitle && entry.pageTitle !== entry.text && jsx10("b", { children: entry.pageTitle }),
    text2
  ] });
}

// src/recall/components/Forgetting.tsx
import { useEffect as useEffect8, useMemo as useMemo2, useRef as useRef6, useState as useState5 } from "react";
import { jsx as jsx11, jsxs as jsxs9 } from "react/jsx-runtime";
function useForgetting(noteChange) {
  const [host3, profile, t] = [useHost(), useProfile(), useMessages()];
  const [forgotten, setForgotten] = useState5([]);
  const [waiting, setWaiting] = useState5([]);
  return useMemo2(() => {
    async function send(target, undo) {
      if (waiting.includes(target.ref)) return;
      setWaiting((refs) => [...refs, target.ref]);
      const { value: keptIn, problem } = await forget(profile, target.ref, undo);
      setWaiting((refs) => refs.filter((ref) => ref !== target.ref));
      noteChange(true);
      if (problem && problem !== "gone") return host3.notify(t.forgetFailed, "warning");
      const others = (all2) => all2.filter(({ ref }) => ref !== target.ref);
      setForgotten(
        (all2) => undo || problem ? others(all2) : [...others(all2), { ...target, keptIn }]
      );
    }
    const last = forgotten.at(-1);
    return {
      /** Undo goes back through them, one at a time. */
      last,
      isWaitingFor: (ref) => waiting.includes(ref),
      /** `ref` is the entry's own, or its conversation's. */
      forget: (ref, entry) => send({ ref, entry }, false),
      undo: () => last && send(last, true),
      dismiss: () => setForgotten([])
    };
  }, [host3, profile, t, noteChange, forgotten, waiting]);
}
function ForgetButton(props) {
  const t = useMessages();
  const { target, entry, forgetting } = props;
  return jsx11(
    IconButton,
    {
      glyph: "trash",
      label: target === entry.conversation ? t.forgetConversation : t.forgetMessage,
      "aria-disabled": forgetting.isWaitingFor(target),
      onClick: () => forgetting.forget(target, entry)
    }
  );
}
function ForgottenBar({ forgetting }) {
  const t = useMessages();
  const hermes = useHermesCommand();
  const undo = useRef6(null);
  const { last } = forgetting;
  useEffect8(() => last && undo.current?.focus(), [last]);
  if (!last) return null;
  const { conversation, isImported } = last.entry;
  const deletion = isImported ? `${PLUGIN_ID} import --remove --session` : "sessions delete";
  const commands = last.keptIn?.map((name) => hermes(`${deletion} ${name}`)) ?? [];
  return jsxs9("div", { className: "snow-forgotten", children: [
    jsxs9("p", { role: "status", children: [
      jsx11("strong", { children: last.ref === conversation ? t.forgotConversation : t.forgotMessage }),
      " ",
      isImported ? t.stillImported : t.stillInHermes
    ] }),
    jsx11("button", { ref: undo, type: "button", className: "snow-button", onClick: forgetting.undo, children: t.undo }),
    jsx11(IconButton, { glyph: "close", label: t.dismiss, onClick: forgetting.dismiss }),
    commands.length > 0 && jsxs9("details", { children: [
      jsx11("summary", { children: t.howToDelete }),
      t.deletesAll,
      jsx11(Commands, { lines: commands })
    ] })
  ] });
}

// src/recall/components/HitCard.tsx
import { jsx as jsx12, jsxs as jsxs10 } from "react/jsx-runtime";
function HitCard({ entry, forgetting, opened, onOpen }) {
  const t = useMessages();
  const dates = useDates();
  const { request, later } = entry;
  const notes = [
    entry.repeats > 1 && t.repeats(entry.repeats),
    entry.isByMeaning ? t.byMeaning : entry.isPartial && t.partial,
    entry.isOutside && t.outside
  ].filter((note) => note !== false);
  return jsxs10("li", { className: "snow-card snow-hit", children: [
    jsx12(
      "button",
      {
        type: "button",
        className: "snow-open",
        "data-stop": true,
        "aria-current": opened?.key === entry.key || void 0,
        onClick: () => onOpen(entry),
        children: jsx12(Body, { entry })
      }
    ),
    jsxs10("div", { className: "snow-meta", children: [
      jsxs10("div", { className: "snow-facts", children: [
        jsx12(Label, { entry }),
        entry.time > 0 && jsx12("time", { title: dates.moment(entry.time), children: dates.day(entry.time) }),
        notes.map((note) => jsx12("span", { className: "snow-tag", children: note }, note))
      ] }),
      entry.conversation && jsx12(ForgetButton, { target: entry.ref, entry, forgetting }),
      entry.command && jsx12("span", { className: "snow-always", children: jsx12(CopyButton, { label: t.copyCommand, text: () => entry.command }) })
    ] }),
    request && jsxs10("p", { className: "snow-snippet", children: [
      t.askedFor,
      " ",
      jsx12(Marked, { text: request.text, ranges: request.marks })
    ] }),
    later && jsxs10("button", { type: "button", className: "snow-later", onClick: () => onOpen(later), children: [
      jsxs10("span", { className: "snow-label", children: [
        jsx12(Glyph, { name: "history" }),
        t.later,
        " · ",
        dates.day(later.time)
      ] }),
      jsx12(Body, { entry: later })
    ] })
  ] });
}
function ConversationCard({ entry, forgetting, opened, onOpen }) {
  const t = useMessages();
  const dates = useDates();
  const lines = entry.text.split("\n").map((line2) => line2.replace(/^(user|assistant): /, ""));
  const title = entry.title || lines.shift() || t.untitled;
  return jsxs10("li", { className: "snow-card snow-hit", children: [
    jsx12(
      "button",
      {
        type: "button",
        className: "snow-title",
        dir: "auto",
        "data-stop": true,
        "aria-current": opened?.key === entry.key || void 0,
        onClick: () => onOpen(entry),
        children: title
      }
    ),
    jsxs10("div", { className: "snow-meta", children: [
      jsxs10("div", { className: "snow-facts", children: [
        jsx12("time", { children: dates.time(entry.time) }),
        entry.platform && jsx12("bdi", { children: optionText("platform", entry.platform, t) }),
        entry.messages > 0 && jsx12("span", { children: t.messages(entry.messages) })
      ] }),
      entry.conversation && jsx12(ForgetButton, { target: entry.conversation, entry, forgetting })
    ] }),
    entry.kind === "digest" && jsx12("p", { className: "snow-snippet", dir: "auto", children: lines.join(" · ") })
  ] });
}

// src/recall/components/Hits.tsx
import { jsx as jsx13, jsxs as jsxs11 } from "react/jsx-runtime";
var SHOWN_IN_GROUP = 3;
function arranged(shown, list, gone, pointedAt) {
  if (!list) return { groups: [], wanted: [] };
  const isSame = shown.list?.question === list.question;
  const entries = without(gone, list.entries);
  const wasExtended = isSame && list.mode === "matches" && list.limit > FIRST_LIMIT;
  const ordered = wasExtended ? extended(shown.groups, entries) : entries;
  const wanted = reusing(shown.groups, grouped(ordered, list.mode));
  const isUnasked = shown.list?.removals === list.removals && shown.list.limit === list.limit;
  const isHeld = isSame && pointedAt && shown.list !== list && isUnasked;
  return { list, wanted, groups: isHeld ? heldThrough(pointedAt, shown.groups, wanted) : wanted };
}
function useArrangement(list, gone) {
  const element = useRef7(null);
  const [shown, setShown] = useState6(() => arranged({ groups: [], wanted: [] }, list, gone));
  useLayoutEffect2(() => {
    const pointedAt = element.current?.querySelector("[data-group]:hover");
    setShown((before) => arranged(before, list, gone, pointedAt?.dataset.group));
  }, [list, gone]);
  return {
    element,
    groups: shown.groups,
    question: shown.list?.question,
    mode: shown.list?.mode,
    isHeld: orderOf(shown.groups).join() !== orderOf(shown.wanted).join(),
    release: () => setShown((before) => ({ ...before, groups: before.wanted }))
  };
}
function Hits({ arrangement, opened, children, ...rest }) {
  const { element, groups, question, mode, isHeld, release } = arrangement;
  return jsx13("div", { ref: element, onPointerLeave: isHeld ? release : void 0, children: jsxs11(List, { children: [
    groups.map((group) => jsx13(
      HitGroup,
      {
        group,
        mode,
        opened: group.entries.some(({ key }) => key === opened?.key) ? opened : void 0,
        ...rest
      },
      group.key
    )),
    groups.length > 0 && children
  ] }, question) });
}
var HitGroup = memo(({ group, mode, ...rest }) => {
  const [isUnfolded, setUnfolded] = useState6(mode !== "matches" || rest.opened !== void 0);
  const t = useMessages();
  const dates = useDates();
  const list = useRef7(null);
  const entries = withRequestsOnce(group.entries);
  const [first] = group.entries;
  const isDay = mode === "days";
  const name = first.conversation ? first.title || t.untitled : wordFor(t.options.store, storeOf(first));
  const title = isDay ? dates.day(first.time) : name;
  const isFolded = !isUnfolded && entries.length > SHOWN_IN_GROUP + 1;
  const Card = isDay ? ConversationCard : HitCard;
  function unfold() {
    setUnfolded(true);
    requestAnimationFrame(
      () => list.current?.children[SHOWN_IN_GROUP]?.querySelector("[data-stop]")?.focus()
    );
  }
  return jsxs11(
    "div",
    {
      className: isDay ? "snow-group snow-day-group" : "snow-group snow-hit-group",
      "data-group": group.key,
      children: [
        jsxs11("h3", { children: [
          jsx13("bdi", { children: title }),
          !isDay && first.platform && jsx13("span", { children: optionText("platform", first.platform, t) })
        ] }),
        jsxs11("ul", { ref: list, "aria-label": title, children: [
          entries.slice(0, isFolded ? SHOWN_IN_GROUP : void 0).map((entry) => jsx13(Card, { entry, ...rest }, entry.key)),
          isFolded && jsx13("li", { children: jsx13("button", { type: "button", className: "snow-quiet-button", "data-stop": true, onClick: unfold, children: t.moreHere(entries.length - SHOWN_IN_GROUP) }) })
        ] })
      ]
    }
  );
});

// src/recall/components/states.tsx
import { Fragment as Fragment4, jsx as jsx14, jsxs as jsxs12 } from "react/jsx-runtime";
var MENDED_BY = { index: "doctor", meaning: "setup" };
function Empty(props) {
  const t = useMessages();
  const hermes = useHermesCommand();
  const { asked, found } = props;
  if (isBounded(asked) || activeFilters(asked).length || found.reading.period) {
    const cleared = Object.fromEntries(FILTERS.map((name) => [name, void 0]));
    const widen = () => props.onChange({ ...cleared, ...ALL_TIME, ignore: [...asked.ignore, "period"] });
    return jsx14(Notice, { glyph: "filter", ...t.empty.narrowed, children: jsx14("button", { type: "button", className: "snow-button", onClick: widen, children: t.widen }) });
  }
  if (!isBrowsing(asked)) return jsx14(Notice, { glyph: "search", ...t.empty.matches });
  return jsx14(Notice, { glyph: "history", ...t.empty.history, children: jsx14(Commands, { lines: [hermes(`${PLUGIN_ID} import`)] }) });
}
function Notes({ found }) {
  const t = useMessages();
  const absent = found.absent.filter((word2) => !found.spellings.some(([typed]) => typed === word2));
  const notes = found.spellings.map((pair) => t.respelled(...pair));
  if (absent.length) notes.push(t.absent(absent));
  return jsxs12(Fragment4, { children: [
    notes.length > 0 && jsx14("p", { className: "snow-hint snow-notes", children: notes.join(" ") }),
    found.warnings.length > 0 && jsx14(Banner, { title: t.warnings, children: found.warnings.map((warning) => jsx14("p", { lang: "en", children: warning }, warning)) })
  ] });
}
function Work({ name, progress }) {
  const t = useMessages();
  const hermes = useHermesCommand();
  const words2 = t.work[name];
  if (progress?.state === "building") {
    return jsxs12("div", { children: [
      jsxs12("label", { children: [
        words2.building,
        " · ",
        progress.percent,
        "%",
        jsx14("progress", { max: 100, value: progress.percent })
      ] }),
      jsx14("p", { children: words2.meanwhile })
    ] });
  }
  if (progress?.state !== "unavailable") return null;
  return jsxs12("details", { children: [
    jsx14("summary", { children: words2.unavailable }),
    jsx14("p", { lang: "en", children: progress.reason }),
    jsx14("p", { children: t.mend[name] }),
    jsx14(Commands, { lines: [hermes(`${PLUGIN_ID} ${MENDED_BY[name]}`)] })
  ] });
}

// src/recall/components/Timeline.tsx
import { useCallback as useCallback3, useState as useState7 } from "react";
import { jsx as jsx15, jsxs as jsxs13 } from "react/jsx-runtime";
var TYPING_MS2 = 200;
var PAGE = 7;
var clamp = (value, least, most) => Math.max(least, Math.min(most, value));
function Timeline({ asked, revision, ...rest }) {
  const profile = useProfile();
  const ask = useCallback3((subject) => timeline(profile, subject), [profile]);
  useDates();
  const { outcome } = useAnswer(
    useInTurn(ask),
    subjectOf({ ...asked, ...ALL_TIME, order: void 0, limit: FIRST_LIMIT }),
    { name: "timeline", revision: `${revision} ${(new Date()).getDate()}`, delayMs: TYPING_MS2 }
  );
  return jsx15("div", { className: "snow-timeline", children: outcome?.value && jsx15(Chart, { bars: outcome.value, ...rest }) });
}
function Chart({
  bars,
  listed,
  period,
  onChange
}) {
  const t = useMessages();
  const { edges, heights } = bars;
  const last = heights.length - 1;
  const [drag, setDrag] = useState7();
  const [hovered, setHovered] = useState7();
  const edge = (bar) => edges[bar];
  const barAt = (time) => clamp(
    edges.findLastIndex((start) => start <= time),
    0,
    last
  );
  const periodOf = ([start, end]) => ({ since: edge(start), until: edge(end + 1) });
  const picked = drag ? [Math.min(drag.anchor, drag.at), Math.max(drag.anchor, drag.at)] : [barAt(period.since ?? 0), barAt((period.until ?? Infinity) - 1)];
  function pick(span) {
    const { since, until } = periodOf(span);
    const isAll = span[0] === 0 && span[1] === last;
    onChange(isAll ? ALL_TIME : { since, until });
  }
  function barUnder({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return clamp(Math.floor((clientX - left) / width * heights.length), 0, last);
  }
  function begin(event) {
    if (event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const side = event.target.dataset.side;
    const at = barUnder(event);
    const isHandle = side && isBounded(period);
    setDrag({ anchor: isHandle ? picked[1 - Number(side)] : at, at });
  }
  function step(event, side) {
    const by = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -PAGE,
      PageUp: PAGE,
      Home: -Infinity,
      End: Infinity
    };
    if (!(event.key in by) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [start, end] = picked;
    const to = picked[side] + by[event.key];
    pick(side ? [start, clamp(to, start, last)] : [clamp(to, 0, end), end]);
  }
  function caption() {
    const span = drag ? picked : hovered === void 0 ? void 0 : [hovered, hovered];
    if (!span) return t.dragToNarrow;
    const count = heights.slice(span[0], span[1] + 1).reduce((sum, height) => sum + height, 0);
    const when = periodText(periodOf(span), t);
    return bars.areCounts && count ? `${when} · ${t.matches(count)}` : when;
  }
  const withHits = new Set(listed.filter(({ time }) => time).map(({ time }) => barAt(time)));
  const tallest = Math.max(1, ...heights);
  const share = (bar) => `${bar / heights.length * 100}%`;
  const isNarrowed = Boolean(drag) || isBounded(period);
  return jsxs13("fieldset", { "aria-label": t.timeline, children: [
    jsxs13(
      "div",
      {
        className: "snow-bars",
        "data-narrowed": isNarrowed ? "" : void 0,
        onPointerDown: begin,
        onPointerMove: (event) => {
          setHovered(barUnder(event));
          if (drag) setDrag({ ...drag, at: barUnder(event) });
        },
        onPointerUp: () => drag && pick(picked),
        onLostPointerCapture: () => setDrag(void 0),
        onPointerLeave: () => setHovered(void 0),
        children: [
          jsx15(
            "div",
            {
              className: "snow-span",
              style: { left: share(picked[0]), right: share(last - picked[1]) }
            }
          ),
          heights.map((height, bar) => jsx15(
            "i",
            {
              "data-picked": bar >= picked[0] && bar <= picked[1] ? "" : void 0,
              style: {
                height: height || withHits.has(bar) ? `${Math.max(20, Math.sqrt(height / tallest) * 100)}%` : 0
              }
            },
            edge(bar)
          )),
          [0, 1].map((side) => jsx15(
            "div",
            {
              role: "slider",
              tabIndex: 0,
              "data-side": side,
              "aria-label": side ? t.end : t.start,
              "aria-valuemin": 0,
              "aria-valuemax": last,
              "aria-valuenow": picked[side],
              "aria-valuetext": dayText(edge(picked[side] + side) - side, t),
              style: { left: share(picked[side] + side) },
              onKeyDown: (event) => step(event, side)
            },
            side
          ))
        ]
      }
    ),
    jsxs13("div", { className: "snow-axis", "data-pointed": drag || hovered !== void 0 ? "" : void 0, children: [
      jsx15("span", { children: dayText(edge(0), t) }),
      jsx15("span", { children: caption() }),
      jsx15("span", { children: t.today })
    ] })
  ] });
}

// src/recall/components/Finder.tsx
import { Fragment as Fragment5, jsx as jsx16, jsxs as jsxs14 } from "react/jsx-runtime";
var LONGEST_QUESTION = 1e4;
var STEP = 40;
function Finder({ status: status2, changes, forgetting, opened, onOpen }) {
  const t = useMessages();
  const kept2 = useKeptAtom("asked", NOTHING_ASKED);
  const asked = useValue(kept2);
  const [showsFilters, setShowsFilters] = useKept("filters", false);
  const filtersId = useId2();
  const hasMeaning = ["ready", "building"].includes(status2?.meaning.state ?? "");
  const { found, list, problem, pending, isRefining, retry } = useResults(
    asked,
    changes,
    hasMeaning
  );
  const arrangement = useArrangement(list, forgetting.last?.ref);
  function change(changed) {
    kept2.set({ ...kept2.get(), limit: FIRST_LIMIT, ...changed });
  }
  const open = useCallback4((entry) => onOpen(entry, kept2.get().query), [kept2, onOpen]);
  const extend = useCallback4(() => {
    if (list) kept2.set({ ...kept2.get(), limit: Math.min(list.limit + STEP, LAST_LIMIT) });
  }, [kept2, list]);
  function content() {
    if (!arrangement.groups.length && (pending || isRefining)) {
      return jsx16(Loading, { label: t.searching });
    }
    if (problem && problem !== "gone") {
      return jsx16(FaultNotice, { fault: problem, check: "doctor", onRetry: retry });
    }
    if (!found || !list) return null;
    return jsxs14(Fragment5, { children: [
      jsx16(Notes, { found }),
      list.entries.length === 0 && jsx16(Empty, { asked, found, onChange: change }),
      jsxs14(Hits, { arrangement, forgetting, opened, onOpen: open, children: [
        list.hasMore && list.limit < LAST_LIMIT && jsx16(More, { label: t.more, onMore: pending ? () => {
        } : extend }),
        list.hasMore && list.limit >= LAST_LIMIT && jsx16(End, { list, onChange: change })
      ] })
    ] });
  }
  return jsxs14("div", { className: "snow-finder", children: [
    jsx16(VersionBanner, { backend: status2?.version }),
    jsxs14("div", { className: "snow-top", children: [
      jsx16(
        SearchBox,
        {
          label: t.box,
          value: asked.query,
          maxLength: LONGEST_QUESTION,
          onChange: (query) => change({ query, ignore: [] })
        }
      ),
      jsx16(
        IconButton,
        {
          glyph: "filter",
          label: t.filters,
          "aria-expanded": showsFilters,
          "aria-controls": filtersId,
          onClick: () => setShowsFilters(!showsFilters)
        }
      )
    ] }),
    jsx16("div", { id: filtersId, hidden: !showsFilters, children: jsx16(Filters, { asked, platforms: status2?.platforms ?? [], onChange: change }) }),
    jsx16(
      Timeline,
      {
        asked,
        period: isBounded(asked) ? asked : found?.reading.period ?? {},
        revision: changes.any,
        listed: list?.mode === "matches" ? list.entries : [],
        onChange: change
      }
    ),
    jsx16(Chips, { asked, found: list, onChange: change }),
    jsx16(Scroll, { name: `hits ${arrangement.question}`, busy: pending, children: content() }),
    jsxs14("div", { className: "snow-float-anchor", children: [
      " ",
      arrangement.isHeld ? jsx16("button", { type: "button", className: "snow-button snow-float", onClick: arrangement.release, children: t.showBest }) : isRefining && jsx16("p", { className: "snow-float snow-refining", children: t.refining })
    ] }),
    jsxs14("div", { className: "snow-work", children: [
      jsx16(Work, { name: "index", progress: status2?.index }),
      jsx16(Work, { name: "meaning", progress: status2?.meaning })
    ] })
  ] });
}
function End({ list, onChange }) {
  const t = useMessages();
  const last = list.entries.at(-1)?.time ?? 0;
  if (list.mode !== "days") return jsx16("p", { className: "snow-end", children: t.narrow });
  const isOnlyDay = fieldValue(list.entries[0]?.time) === fieldValue(last);
  const until = isOnlyDay ? last : dayStart(fieldValue(last), 1);
  return jsx16(
    "button",
    {
      type: "button",
      className: "snow-button snow-more",
      "data-stop": true,
      onClick: () => onChange({ until }),
      children: t.goOn(dayText(last, t))
    }
  );
}

// src/recall/components/Reader.tsx
import { useCallback as useCallback6, useEffect as useEffect9, useLayoutEffect as useLayoutEffect3, useRef as useRef8 } from "react";

// src/recall/usePassage.ts
import { useCallback as useCallback5, useMemo as useMemo3, useState as useState8 } from "react";
function usePassage(start, query, revision) {
  const profile = useProfile();
  const [extent, setExtent] = useState8({ ref: start, earlier: 0, later: 0 });
  const pages = useMemo3(() => new Map(), [revision]);
  const ask = useCallback5(
    async (subject) => {
      async function page(ref, direction) {
        const known = pages.get(`${direction} ${ref}`);
        if (known) return { value: known };
        const outcome2 = await read(profile, { ref, direction, query });
        if (outcome2.value) pages.set(`${direction} ${ref}`, outcome2.value);
        return outcome2;
      }
      const wanted = JSON.parse(subject);
      const middle = await page(wanted.ref, "around");
      if (!middle.value) return middle;
      const passage = { ...middle.value };
      for (const side of ["earlier", "later"]) {
        for (let count = 0; count < wanted[side] && passage[side] !== void 0; count++) {
          const next = await page(passage[side], side);
          if (!next.value) return next;
          const parts = [passage.entries, next.value.entries];
          passage.entries = (side === "later" ? parts : parts.reverse()).flat();
          passage[side] = next.value[side];
        }
      }
      return { value: passage };
    },
    [profile, query, pages]
  );
  const { outcome, pending, retry } = useAnswer(ask, JSON.stringify(extent), {
    name: "passage",
    revision
  });
  const extend = useCallback5(
    (side) => pending || setExtent({ ...extent, [side]: extent[side] + 1 }),
    [extent, pending]
  );
  const readAround = useCallback5((ref) => setExtent((now) => ({ ...now, ref })), []);
  return { outcome, retry, extend, middle: extent.ref, readAround };
}

// src/recall/components/Message.tsx
import { useState as useState9 } from "react";
import { jsx as jsx17, jsxs as jsxs15 } from "react/jsx-runtime";
var LONGEST_QUOTE = 4e3;
function useWhole() {
  const [host3, profile, t] = [useHost(), useProfile(), useMessages()];
  return async (entry, options = {}) => {
    if (!entry.isCut && !options.reveal) return entry;
    const { value } = await read(profile, {
      ref: entry.ref,
      direction: "whole",
      ...options
    });
    const whole2 = value?.entries.find(({ key }) => key === entry.key);
    if (!whole2) host3.notify(t.readFailed, "warning");
    return whole2;
  };
}
function useDraft() {
  const [host3, t, wholeOf] = [useHost(), useMessages(), useWhole()];
  return async (entry) => {
    const text2 = (await wholeOf(entry))?.text;
    if (text2 === void 0) return;
    const quote = text2.length > LONGEST_QUOTE ? entry.text : text2;
    const source = [entry.title, whatIs(entry, t), fieldValue(entry.time)].filter(Boolean);
    const lead = t.draftLead(source.join(", "));
    await addToDraft(host3, withoutReferences(`${lead}
${quote.replace(/^/gm, "> ")}
`));
  };
}
function Message({ entry, previous, query, isTarget, forgetting }) {
  const [host3, t, dates] = [useHost(), useMessages(), useDates()];
  const [wholeOf, draft] = [useWhole(), useDraft()];
  const [whole2, setWhole] = useState9();
  const [revealed, setRevealed] = useState9();
  const shown = revealed ?? whole2 ?? entry;
  const isNewDay = entry.time > 0 && fieldValue(entry.time) !== fieldValue(previous?.time);
  async function toggleSecret() {
    setRevealed(revealed ? void 0 : await wholeOf(entry, { query, reveal: true }));
  }
  return jsxs15("li", { "data-selectable": true, "data-target": isTarget ? "" : void 0, children: [
    isNewDay && jsx17("h3", { className: "snow-day", children: dates.day(entry.time) }),
    jsxs15("div", { className: "snow-message", "data-role": entry.kind ? void 0 : entry.role, children: [
      jsxs15("div", { className: "snow-meta", children: [
        jsxs15("div", { className: "snow-facts", children: [
          jsx17(Label, { entry }),
          entry.time > 0 && jsx17("time", { children: dates.time(entry.time) })
        ] }),
        jsx17(
          CopyButton,
          {
            label: entry.command ? t.copyCommand : t.copy,
            isStop: true,
            text: async () => (revealed ?? whole2 ?? await wholeOf(entry))?.text
          }
        ),
        entry.url && jsx17(
          IconButton,
          {
            glyph: "globe",
            label: t.openPage,
            onClick: () => openLink(host3, entry.url)
          }
        ),
        host3.addToDraft && jsx17(IconButton, { glyph: "ask", label: t.useInDraft, onClick: () => draft(entry) }),
        isMessage(entry) && jsx17(ForgetButton, { target: entry.ref, entry, forgetting })
      ] }),
      jsx17(Body, { entry: shown }),
      jsxs15("div", { className: "snow-message-actions", children: [
        shown.isCut && shown !== entry && jsx17("span", { children: t.stillCut }),
        shown.isCut && shown === entry && jsxs15(
          "button",
          {
            type: "button",
            className: "snow-quiet-button",
            onClick: async () => setWhole(await wholeOf(entry, { query })),
            children: [
              jsx17(Glyph, { name: "down" }),
              t.showAll
            ]
          }
        ),
        entry.isMasked && isMessage(entry) && jsxs15("button", { type: "button", className: "snow-quiet-button", onClick: toggleSecret, children: [
          jsx17(Glyph, { name: "eye" }),
          revealed ? t.conceal : t.reveal
        ] })
      ] })
    ] })
  ] });
}

// src/recall/components/Reader.tsx
import { jsx as jsx18, jsxs as jsxs16 } from "react/jsx-runtime";
function targetIn(entries, hit) {
  const rows = entries.filter((entry) => entry.ref === (hit.firstId || hit.ref));
  const text2 = hit.text.replaceAll("…", "");
  return rows.find((row) => (row.command || row.text).includes(text2)) ?? rows[0];
}
function useScrolling(passage) {
  const element = useRef8(null);
  const anchor = useRef8(void 0);
  useLayoutEffect3(() => {
    const scroller = element.current;
    const row = scroller?.querySelector("li");
    if (!passage || !scroller || !row) {
      anchor.current = void 0;
      return;
    }
    if (anchor.current?.row.isConnected) {
      scroller.scrollTop += anchor.current.row.offsetTop - anchor.current.top;
    } else if (!anchor.current) {
      const target = scroller.querySelector("[data-target]") ?? row;
      scroller.scrollTop = target.offsetTop - scroller.clientHeight / 4;
      if (scroller.parentElement?.contains(document.activeElement)) {
        target.querySelector("[data-stop]")?.focus({ preventScroll: true });
      }
    }
    const second = row.nextElementSibling ?? row;
    anchor.current = { row: second, top: second.offsetTop };
  }, [passage]);
  return element;
}
function Reader({ opened: { entry: hit, query }, changes, forgetting, onClose }) {
  const [host3, t, draft] = [useHost(), useMessages(), useDraft()];
  const { outcome, retry, extend, middle, readAround } = usePassage(
    hit.firstId || hit.ref,
    query,
    changes.any
  );
  const passage = outcome?.value;
  const scroller = useScrolling(passage);
  const gone = forgetting.last?.ref;
  const entries = without(gone, passage?.entries ?? []);
  const target = targetIn(entries, hit);
  const rows = passage?.entries ?? [];
  const at = rows.findLastIndex((entry) => entry.ref === middle);
  const neighbour = useRef8(void 0);
  if (at >= 0) neighbour.current = rows[at + 1] ?? rows.findLast((entry) => entry.ref !== middle);
  const isMiddleGone = gone === middle || outcome?.problem === "gone";
  useEffect9(() => {
    if (isMiddleGone && neighbour.current) readAround(neighbour.current.ref);
  }, [isMiddleGone, readAround]);
  const back = useRef8(null);
  useLayoutEffect3(() => {
    if (back.current?.closest(".snow-pane")?.contains(document.activeElement)) back.current.focus();
  }, []);
  const readEarlier = useCallback6(() => extend("earlier"), [extend]);
  const readLater = useCallback6(() => extend("later"), [extend]);
  function onKeyDown(event) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    onClose();
  }
  function content() {
    if (!outcome) return jsx18(Loading, { label: t.reading });
    if (outcome.problem && outcome.problem !== "gone") {
      return jsx18(FaultNotice, { fault: outcome.problem, check: "doctor", onRetry: retry });
    }
    if (!passage || !entries.length) return jsx18(Notice, { glyph: "trash", ...t.empty.gone });
    return jsxs16(List, { children: [
      passage.earlier !== void 0 && jsx18(More, { label: t.earlier, onMore: readEarlier }),
      jsx18("ol", { children: entries.map((entry, index) => jsx18(
        Message,
        {
          entry,
          previous: entries[index - 1],
          query,
          isTarget: entry === target && entries.length > 1,
          forgetting
        },
        entry.key
      )) }),
      passage.later !== void 0 && jsx18(More, { label: t.laterMessages, onMore: readLater })
    ] });
  }
  const known = outcome?.problem === "gone" ? "" : (entries[0] ?? hit).title;
  const title = hit.conversation ? known || t.untitled : hit.name || whatIs(hit, t);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape serves the controls inside.
    jsxs16("div", { className: "snow-reader", onKeyDown, children: [
      jsxs16("div", { className: "snow-reader-head", children: [
        jsx18(IconButton, { glyph: "back", label: t.back, ref: back, onClick: onClose }),
        jsx18("h2", { dir: "auto", children: title }),
        hit.conversation && entries.length > 0 && jsx18(ForgetButton, { target: hit.conversation, entry: hit, forgetting })
      ] }),
      jsx18("div", { ref: scroller, className: "snow-scroll", children: content() }),
      jsxs16("div", { className: "snow-reader-foot", children: [
        hit.conversation && !hit.isImported && jsxs16(
          "button",
          {
            type: "button",
            className: "snow-button",
            onClick: () => openConversation(host3, hit.conversation),
            children: [
              jsx18(Glyph, { name: "conversation" }),
              t.openInHermes
            ]
          }
        ),
        host3.addToDraft && target && jsxs16("button", { type: "button", className: "snow-button", onClick: () => draft(target), children: [
          jsx18(Glyph, { name: "ask" }),
          t.useInDraft
        ] })
      ] })
    ] })
  );
}

// src/recall/components/RecallPane.tsx
import { jsx as jsx19, jsxs as jsxs17 } from "react/jsx-runtime";
var PANE_ID = "recall";
function RecallPane() {
  const t = useMessages();
  const { status: status2, changes, refresh, noteChange } = useStatus();
  const [opened, setOpened] = useKept("opened", void 0);
  const opener = useRef9(null);
  const forgetting = useForgetting(noteChange);
  const open = useCallback7(
    (entry, query) => {
      opener.current = document.activeElement;
      setOpened({ entry, query });
    },
    [setOpened]
  );
  function close() {
    setOpened(void 0);
    requestAnimationFrame(() => opener.current?.focus());
  }
  return jsxs17(Pane, { id: PANE_ID, label: t.name, onRefresh: refresh, children: [
    jsxs17("div", { className: "snow-recall", "data-reading": opened ? "" : void 0, children: [
      jsx19(
        Finder,
        {
          status: status2,
          changes,
          forgetting,
          opened: opened?.entry,
          onOpen: open
        }
      ),
      opened ? jsx19(
        Reader,
        {
          opened,
          changes,
          forgetting,
          onClose: close
        },
        opened.entry.key
      ) : jsx19("div", { className: "snow-reader snow-reader-idle", children: jsx19(Notice, { glyph: "history", ...t.empty.reader }) })
    ] }),
    jsx19(ForgottenBar, { forgetting })
  ] });
}

// src/kit/styles/base.css
var base_default = `
.snow {
  /* Desktop's tertiary text is too faint for small print (under 4.5:1). */
  --snow-muted: color-mix(in srgb, var(--ui-text-secondary) 90%, transparent);
  --snow-wash: color-mix(in srgb, var(--ui-base) 4.5%, transparent);
  --snow-line: color-mix(in srgb, var(--ui-base) 11%, transparent);
  color: var(--ui-text-primary);
  font-size: 13px;
  line-height: 1.45;
  text-align: start;
}
.snow button,
.snow select,
.snow summary,
.snow label {
  cursor: pointer;
}
.snow:focus-visible,
.snow :focus-visible {
  outline: 2px solid var(--ui-accent);
  outline-offset: -2px;
}
.snow mark {
  border-radius: 2px;
  background: color-mix(in srgb, var(--ui-yellow) 30%, transparent);
  color: var(--ui-text-primary);
}
.snow-spoken {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
}
.snow .snow-glyph {
  flex: none;
  width: 14px;
  height: 14px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.35;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.snow-glyph-caution {
  color: var(--ui-yellow);
}
.snow-glyph-check {
  color: var(--ui-green);
}
`;

// src/kit/styles/cards.css
var cards_default = `
.snow-card {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 2px;
  padding: 6px 8px 9px;
  border-radius: 10px;
}
.snow-card:has([data-stop]):hover {
  background: var(--ui-row-hover-background);
  cursor: pointer;
}
.snow-card [data-selectable],
.snow-confirm {
  cursor: auto;
  user-select: text;
}
.snow-card:has([data-stop]:focus-visible) {
  outline: 2px solid var(--ui-accent);
  outline-offset: -2px;
}
.snow .snow-title,
.snow-snippet {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.snow .snow-title {
  outline: none;
  color: var(--ui-text-primary);
  font-weight: 600;
  line-height: 1.38;
  text-align: start;
  text-decoration: none;
}
.snow-snippet {
  color: var(--snow-muted);
  font-size: 12px;
}
/* Drawn above the title, but read after it. */
.snow-meta {
  display: flex;
  flex-wrap: wrap;
  order: -1;
  align-items: center;
  gap: 0 6px;
  min-height: 24px;
  color: var(--snow-muted);
  font-size: 11.5px;
}
.snow-meta .snow-icon-button {
  margin: 0 -3px 0 -6px;
}
@media (hover: hover) {
  .snow-card:not(:hover, :focus-within, :has([aria-current]))
    .snow-icon-button:not([aria-expanded="true"]) {
    opacity: 0;
  }
}

.snow-row {
  gap: 0;
  padding: 8px 4px 4px 8px;
}
.snow-card.snow-row:has([aria-current]) {
  background: var(--ui-row-hover-background);
}
.snow-row-details,
.snow-origin {
  display: flex;
  align-items: center;
  color: var(--snow-muted);
  font-size: 12px;
}
.snow-row-details > span {
  flex: 1;
}
.snow-confirm {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  justify-content: end;
  gap: 6px;
  margin: 4px 4px 4px 0;
  padding: 9px 10px;
  border: 1px solid var(--snow-line);
  border-radius: 8px;
  background: var(--ui-bg-elevated);
  font-size: 12px;
}
.snow-confirm p {
  width: 100%;
}
`;

// src/kit/styles/controls.css
var controls_default = `
.snow-button,
.snow-quiet-button,
.snow-icon-button {
  position: relative;
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 5px;
  min-height: 24px;
  border-radius: 6px;
  font-size: 12px;
}
.snow-button {
  padding: 3px 11px;
  border: 1px solid var(--snow-line);
  color: var(--ui-text-primary);
  font-weight: 500;
}
.snow-button:is(:disabled, [aria-disabled="true"]) {
  opacity: 0.5;
  cursor: default;
}
.snow-danger {
  border-color: color-mix(in srgb, var(--ui-red) 45%, transparent);
  color: color-mix(in srgb, var(--ui-red) 75%, var(--ui-base));
}
.snow-quiet-button {
  padding: 0 7px;
  color: var(--ui-text-secondary);
}
.snow-icon-button {
  width: 24px;
  color: var(--ui-text-tertiary);
}
.snow-button:hover,
.snow-quiet-button:hover,
.snow-icon-button:hover {
  background: var(--ui-control-hover-background);
  color: var(--ui-text-primary);
}

.snow-search,
.snow-select {
  position: relative;
  display: flex;
  align-items: center;
  min-width: 0;
  height: 30px;
  border: 1px solid var(--snow-line);
  border-radius: 8px;
  color: var(--snow-muted);
  font-size: 12px;
}
.snow-search {
  flex: 1;
  gap: 6px;
  padding: 0 2px 0 9px;
}
.snow-search:has(input:focus-visible) {
  outline: 2px solid var(--ui-accent);
  outline-offset: -1px;
}
.snow .snow-search input {
  flex: 1;
  min-width: 0;
  height: 100%;
  outline: none;
  background: none;
  color: var(--ui-text-primary);
}
.snow-search input::placeholder {
  color: var(--snow-muted);
}
.snow-search input::-webkit-search-cancel-button {
  display: none;
}
.snow-select select {
  flex: 1;
  width: 104px;
  height: 100%;
  padding: 0 24px 0 9px;
  border-radius: 7px;
  appearance: none;
  background: none;
  color: var(--ui-text-secondary);
  text-overflow: ellipsis;
}
.snow-select option {
  background: var(--ui-bg-elevated);
  color: var(--ui-text-primary);
}
.snow-select .snow-glyph {
  position: absolute;
  right: 6px;
  pointer-events: none;
}

.snow-switch {
  display: flex;
  flex-wrap: wrap;
  max-width: 380px;
  flex: none;
  margin: 12px 14px 4px;
  padding: 2px;
  border-radius: 9px;
  background: var(--snow-wash);
}
.snow-switch label {
  position: relative;
  flex: 1 1 0;
  min-width: fit-content;
  align-content: center;
  padding: 4px;
  border-radius: 7px;
  color: var(--snow-muted);
  font-size: 12px;
  font-weight: 500;
  text-align: center;
}
.snow-switch label:has(:checked) {
  background: var(--ui-bg-elevated);
  box-shadow: 0 0 0 1px var(--snow-line);
  color: var(--ui-text-primary);
}
.dark .snow-switch label:has(:checked) {
  background: var(--snow-line);
  box-shadow: none;
}
.snow-switch input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  border-radius: inherit;
  appearance: none;
  cursor: inherit;
}
@media (forced-colors: active) {
  .snow-switch label:has(:checked) {
    text-decoration: underline;
  }
}
`;

// src/kit/styles/panes.css
var panes_default = `
.snow-pane {
  position: relative;
  display: flex;
  flex-direction: column;
  height: 100%;
  min-height: 0;
  overflow: hidden auto;
  container: pane / inline-size;
}
.snow-scroll {
  position: relative;
  flex: 1;
  min-height: 120px;
  padding-bottom: 12px;
  overflow: hidden auto;
  scroll-padding: 56px 0 24px;
  scrollbar-width: thin;
}
.snow-scroll[aria-busy="true"] li {
  opacity: 0.55;
  transition: opacity 150ms 300ms;
}
.snow-top {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 12px 14px 2px;
}
.snow-foot {
  display: flex;
  flex-wrap: wrap;
  flex: none;
  align-items: center;
  gap: 2px;
  min-height: 37px;
  padding: 6px 8px 6px 14px;
  border-top: 1px solid var(--snow-line);
  color: var(--snow-muted);
  font-size: 12px;
}
.snow-foot > :first-child,
.snow-spacer {
  flex: 1;
}

.snow-filters {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
  padding: 12px 14px 0;
}

.snow-group h3 {
  padding: 16px 14px 4px;
  color: var(--ui-text-secondary);
  font-size: 12px;
  font-weight: 600;
}
.snow-group h3 span {
  margin-left: 2px;
  color: var(--snow-muted);
  font-weight: 400;
}
.snow-group ul {
  padding: 0 6px;
}
.snow-hint,
.snow-end {
  padding: 0 14px 4px;
  color: var(--snow-muted);
  font-size: 12px;
}
.snow-end {
  padding-top: 14px;
  text-align: center;
}
.snow-more {
  display: flex;
  margin: 10px auto 0;
}
`;

// src/kit/styles/states.css
var states_default = `
.snow-notice {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  gap: 6px;
  padding: 56px 22px 24px;
  text-align: center;
}
.snow-notice h3 {
  font-size: 14px;
  font-weight: 600;
}
.snow-notice p {
  max-width: 280px;
  color: var(--snow-muted);
  font-size: 12.5px;
  text-wrap: pretty;
}
.snow-notice .snow-button {
  margin-top: 8px;
}
.snow-notice-glyph {
  margin-bottom: 6px;
  padding: 11px;
  border-radius: 50%;
  background: var(--snow-wash);
  color: var(--ui-text-tertiary);
}
.snow .snow-notice-glyph .snow-glyph {
  width: 22px;
  height: 22px;
  stroke-width: 1.1;
}
.snow-banner {
  display: grid;
  flex: none;
  justify-items: start;
  gap: 4px;
  margin: 12px 14px 2px;
  padding: 9px 11px 11px;
  border: 1px solid color-mix(in srgb, var(--ui-yellow) 35%, transparent);
  border-radius: 10px;
  background: color-mix(in srgb, var(--ui-yellow) 8%, transparent);
  color: var(--ui-text-secondary);
  font-size: 12px;
}
.snow-banner strong {
  display: flex;
  align-items: center;
  gap: 6px;
  color: var(--ui-text-primary);
  font-weight: 600;
}
.snow-banner .snow-button {
  margin-top: 4px;
}
.snow-command {
  display: flex;
  align-items: start;
  width: 100%;
  max-width: 360px;
  margin-top: 4px;
  padding: 3px 3px 3px 9px;
  border: 1px solid var(--snow-line);
  border-radius: 8px;
  background: var(--ui-bg-elevated);
}
.snow-command code {
  flex: 1;
  padding: 3px 0;
  color: var(--ui-text-primary);
  font-size: 11px;
  line-height: 18px;
  overflow-wrap: anywhere;
  text-align: left;
  white-space: pre-wrap;
  user-select: text;
}
.snow-loading {
  flex: 1;
  padding: 4px 14px;
}
.snow-loading div {
  --snow-bar: linear-gradient(var(--snow-line) 0 0) no-repeat;
  height: 56px;
  margin-top: 22px;
  background:
    var(--snow-bar) 0 0 / 35% 9px,
    var(--snow-bar) 0 20px / 85% 11px,
    var(--snow-bar) 0 41px / 65% 9px;
  opacity: 0.7;
}
@media (prefers-reduced-motion: no-preference) {
  .snow-loading div {
    animation: snow-pulse 900ms ease-in-out infinite alternate;
  }
}
@keyframes snow-pulse {
  to {
    opacity: 0.3;
  }
}
`;

// src/kit/styles/index.ts
var KIT_STYLES = [base_default, controls_default, panes_default, cards_default, states_default].join("");

// src/recall/styles/entries.css
var entries_default = `
.snow-hit-group h3 {
  display: flex;
  align-items: baseline;
  gap: 6px;
  padding: 14px 14px 3px;
  color: var(--ui-text-primary);
  font-size: 13px;
}
.snow-hit-group h3 bdi {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.snow-hit-group h3 span {
  flex: none;
  max-width: 40%;
  overflow: hidden;
  font-size: 11.5px;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.snow-day-group h3 {
  padding: 12px 14px 2px;
  color: var(--snow-muted);
}
.snow-day-group .snow-card {
  gap: 1px;
  padding: 7px 8px 2px;
}
.snow-day-group .snow-meta {
  order: 1;
}
.snow-day-group + .snow-day-group,
.snow-hit-group + .snow-hit-group {
  margin-top: 6px;
  border-top: 1px solid color-mix(in srgb, var(--snow-line) 60%, transparent);
}
.snow-hit {
  padding: 3px 8px 8px;
}
.snow-card.snow-hit:has([aria-current]) {
  background: var(--ui-row-hover-background);
}
.snow-recall .snow-meta {
  flex-wrap: nowrap;
  align-items: start;
  gap: 0;
}
.snow-recall .snow-meta .snow-icon-button {
  margin: 0;
}
.snow .snow-recall .snow-meta .snow-always .snow-icon-button {
  opacity: 1;
}
.snow-always {
  display: flex;
}
.snow-facts {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-items: center;
  gap: 2px 8px;
  min-width: 0;
  padding: 3px 0;
  overflow-wrap: anywhere;
}
.snow-label {
  display: inline-flex;
  align-items: center;
  gap: 4px;
  color: var(--ui-text-secondary);
  font-size: 11.5px;
  font-weight: 600;
}
.snow-tag,
.snow-failed {
  padding: 0 6px;
  border-radius: 8px;
  background: var(--snow-wash);
  color: var(--ui-text-secondary);
  font-size: 11px;
}
.snow-failed {
  background: color-mix(in srgb, var(--ui-red) 13%, transparent);
}
.snow-failed,
.snow-label[data-kind="error"] {
  color: color-mix(in srgb, var(--ui-red) 65%, var(--ui-base));
  font-weight: 600;
}

.snow .snow-open {
  outline: none;
  text-align: start;
}
.snow-prose,
.snow-code,
.snow-address {
  display: block;
  /* Stacked accents must not climb out of their row. */
  overflow: hidden;
  overflow-wrap: anywhere;
}
.snow-prose b {
  display: block;
  font-weight: 600;
}
.snow-address {
  color: var(--snow-muted);
  font-size: 11.5px;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.snow-code {
  padding: 5px 8px;
  border: 1px solid var(--snow-line);
  border-radius: 7px;
  background: var(--snow-wash);
}
.snow .snow-code code {
  display: block;
  padding: 0;
  color: var(--ui-text-primary);
  font-size: 11.5px;
  line-height: 1.5;
  white-space: pre-wrap;
}
.snow-hit .snow-code code {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 8;
}
.snow-code[data-failed] {
  border-color: color-mix(in srgb, var(--ui-red) 40%, transparent);
  background: color-mix(in srgb, var(--ui-red) 6%, transparent);
}
.snow-open + .snow-meta + .snow-snippet {
  margin-top: 2px;
}
.snow-later {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 1px;
  margin-top: 5px;
  padding: 5px 8px 6px 10px;
  border-left: 2px solid var(--ui-accent);
  border-radius: 0 7px 7px 0;
  background: color-mix(in srgb, var(--ui-accent) 7%, transparent);
  text-align: start;
}
.snow-later:hover {
  background: color-mix(in srgb, var(--ui-accent) 13%, transparent);
}
`;

// src/recall/styles/finder.css
var finder_default = `
.snow-recall {
  position: relative;
  display: flex;
  flex: 1;
  min-height: 0;
}
.snow-finder {
  position: relative;
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  overflow: hidden auto;
}
.snow-finder .snow-search {
  height: 34px;
  font-size: 13px;
}
.snow-finder .snow-top > .snow-icon-button {
  width: 34px;
  height: 34px;
  border: 1px solid var(--snow-line);
  border-radius: 8px;
  color: var(--ui-text-secondary);
}
.snow-finder .snow-top > [aria-expanded="true"] {
  background: var(--ui-control-hover-background);
}
.snow-finder > .snow-scroll {
  border-top: 1px solid var(--snow-line);
}

.snow-filter-grid,
.snow-days {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}
.snow-filter-grid {
  padding: 6px 14px 0;
}
.snow-recall fieldset {
  min-width: 0;
}
.snow-filter-grid fieldset {
  flex: 1 1 116px;
}
.snow-filter-grid fieldset:disabled {
  opacity: 0.5;
}
.snow-filter-grid select {
  width: 100%;
}
.snow-days {
  width: 100%;
}
.snow-days label {
  display: grid;
  flex: 1 1 128px;
  gap: 2px;
  color: var(--snow-muted);
  font-size: 11.5px;
}
.snow-days input {
  height: 30px;
  padding: 0 6px 0 9px;
  border: 1px solid var(--snow-line);
  border-radius: 8px;
  background: none;
  color: var(--ui-text-secondary);
  font-size: 12px;
}

.snow-summary,
.snow-summary ul {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px;
  min-width: 0;
}
.snow-summary {
  flex: none;
  min-height: 36px;
  padding: 4px 14px 8px;
}
.snow-summary p {
  margin-right: auto;
  padding-right: 6px;
  font-size: 12px;
  font-weight: 600;
}
.snow-summary li {
  max-width: 100%;
}
.snow-chip {
  display: flex;
  align-items: center;
  gap: 4px;
  max-width: 100%;
  min-height: 24px;
  padding: 2px 6px 2px 10px;
  border-radius: 12px;
  background: color-mix(in srgb, var(--ui-accent) 12%, transparent);
  font-size: 12px;
  overflow-wrap: anywhere;
  text-align: start;
}
.snow-chip:hover {
  background: color-mix(in srgb, var(--ui-accent) 22%, transparent);
}
.snow .snow-chip .snow-glyph {
  width: 12px;
  height: 12px;
}
.snow-notes {
  padding-top: 10px;
  overflow-wrap: anywhere;
}
.snow-finder .snow-banner p {
  overflow-wrap: anywhere;
}

.snow-work {
  display: grid;
  flex: none;
  gap: 6px;
  padding: 8px 14px;
  border-top: 1px solid var(--snow-line);
  color: var(--snow-muted);
  font-size: 11.5px;
  overflow-wrap: anywhere;
}
.snow-work:empty {
  display: none;
}
.snow-work label {
  color: var(--ui-text-primary);
  cursor: auto;
}
.snow-work details p {
  margin-top: 4px;
}
.snow-work progress {
  display: block;
  width: 100%;
  height: 3px;
  margin: 3px 0;
  border: 0;
  appearance: none;
  background: var(--snow-line);
}
.snow-work progress::-webkit-progress-bar {
  background: none;
}
.snow-work progress::-webkit-progress-value {
  background: var(--ui-accent);
}
.snow-work progress::-moz-progress-bar {
  background: var(--ui-accent);
}
/* It lies over the list, so that its coming and going moves nothing. */
.snow-float-anchor {
  position: relative;
}
.snow .snow-float {
  position: absolute;
  inset: auto 0 10px;
  width: fit-content;
  margin: 0 auto;
  padding: 4px 12px;
  border: 1px solid var(--ui-stroke-primary);
  border-radius: 14px;
  background: var(--ui-bg-elevated);
  font-size: 12px;
}
.snow-refining {
  color: var(--snow-muted);
  pointer-events: none;
}

.snow-forgotten {
  display: grid;
  flex: none;
  grid-template-columns: 1fr auto auto;
  align-items: center;
  gap: 2px 6px;
  padding: 8px 8px 8px 14px;
  border-top: 1px solid var(--ui-stroke-primary);
  background: var(--ui-bg-elevated);
  color: var(--snow-muted);
  font-size: 12px;
}
.snow-forgotten strong {
  color: var(--ui-text-primary);
  font-weight: 600;
}
.snow-forgotten details {
  grid-column: 1 / -1;
}
`;

// src/recall/styles/reader.css
var reader_default = `
/* Over the list, which keeps its place underneath. */
.snow-reader {
  position: absolute;
  inset: 0;
  display: flex;
  flex-direction: column;
  min-width: 0;
}
.snow-reader-idle {
  display: none;
}
.snow-recall[data-reading] .snow-finder {
  visibility: hidden;
}
@container pane (width >= 720px) {
  .snow-recall .snow-finder {
    flex: 0 0 clamp(340px, 42%, 520px);
    border-right: 1px solid var(--snow-line);
  }
  .snow-recall[data-reading] .snow-finder {
    visibility: visible;
  }
  .snow-reader {
    position: static;
    display: flex;
    flex: 1;
  }
  .snow-reader-idle .snow-notice {
    justify-content: center;
  }
}

.snow-reader-head,
.snow-reader-foot {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  padding: 8px 14px;
}
.snow-reader-head {
  min-height: 46px;
  padding-left: 8px;
  border-bottom: 1px solid var(--snow-line);
}
.snow-reader-head h2 {
  flex: 1;
  overflow: hidden;
  font-size: 14px;
  font-weight: 600;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.snow-reader-foot {
  flex-wrap: wrap;
  border-top: 1px solid var(--snow-line);
}
.snow-reader-foot:empty {
  display: none;
}
.snow-reader .snow-scroll {
  overflow-anchor: none;
}
.snow-reader ol {
  max-width: 760px;
  margin: 0 auto;
  padding: 0 6px;
}
.snow-day {
  padding: 12px 0 4px;
  color: var(--snow-muted);
  font-size: 11.5px;
  font-weight: 500;
  text-align: center;
}
.snow-message {
  position: relative;
  margin-top: 4px;
  padding: 3px 8px 8px;
  border: 1px solid transparent;
  border-radius: 10px;
  user-select: text;
}
.snow-message[data-role="user"] {
  background: var(--snow-wash);
}
[data-target] > .snow-message {
  border-color: color-mix(in srgb, var(--ui-accent) 60%, transparent);
}
.snow-message .snow-prose {
  white-space: pre-wrap;
}
@media (hover: hover) {
  .snow-message:not(:hover, :focus-within) .snow-icon-button {
    opacity: 0;
  }
}
.snow-message-actions {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  margin: 3px 0 -4px -7px;
  color: var(--snow-muted);
  font-size: 12px;
}
.snow-message-actions:empty {
  display: none;
}
.snow-message-actions span {
  padding: 0 7px;
}
`;

// src/recall/styles/timeline.css
var timeline_default = `
.snow-timeline {
  flex: none;
  height: 70px;
  padding: 12px 14px 0;
  user-select: none;
}
.snow-bars {
  position: relative;
  display: flex;
  align-items: end;
  height: 38px;
  padding-top: 4px;
  border-bottom: 1px solid var(--ui-stroke-primary);
  cursor: crosshair;
  touch-action: pan-y;
}
.snow-bars i {
  flex: 1;
  min-width: 0;
  border-radius: 2px 2px 0 0;
  background: color-mix(in srgb, var(--ui-base) 22%, transparent);
  clip-path: inset(0 10% round 2px 2px 0 0);
  forced-color-adjust: none;
}
.snow-bars i[data-picked] {
  background: color-mix(in srgb, var(--ui-accent) 80%, transparent);
}
.snow-bars[data-narrowed] .snow-span {
  position: absolute;
  top: 0;
  bottom: 0;
  background: color-mix(in srgb, var(--ui-accent) 11%, transparent);
}
.snow-bars [role="slider"] {
  position: absolute;
  top: 0;
  bottom: 0;
  width: 12px;
  border-radius: 4px;
}
.snow-bars [data-side="0"] {
  translate: -100%;
}
.snow-bars[data-narrowed] [role="slider"] {
  cursor: ew-resize;
}
.snow-bars[data-narrowed] [role="slider"]::before,
.snow-bars:focus-within [role="slider"]::before {
  position: absolute;
  inset: 0 auto 0 0;
  width: 2px;
  border-radius: 1px;
  background: var(--ui-accent);
  content: "";
}
.snow .snow-bars [data-side="0"]::before {
  inset: 0 0 0 auto;
}
.snow-axis {
  display: flex;
  justify-content: space-between;
  gap: 8px;
  padding-top: 3px;
  color: var(--snow-muted);
  font-size: 11px;
  white-space: nowrap;
}
.snow-axis[data-pointed] {
  justify-content: center;
  color: var(--ui-text-primary);
}
.snow-axis[data-pointed] :nth-child(odd) {
  display: none;
}
@container pane (width < 280px) {
  .snow-axis:not([data-pointed]) :nth-child(2) {
    display: none;
  }
}
`;

// src/recall/styles/index.ts
var STYLES = [KIT_STYLES, finder_default, timeline_default, entries_default, reader_default].join("");

// src/recall/desktop.tsx
import { jsx as jsx20 } from "react/jsx-runtime";
function register(ctx) {
  startInDesktop(ctx, STYLES, {
    [PANE_ID]: {
      title: (language) => MESSAGES[language].name,
      command: (language) => MESSAGES[language].command,
      keywords: ["recall", "search", "history", "memory"],
      render: () => jsx20(RecallPane, {})
    }
  });
}
var desktop_default = {
  id: PLUGIN_ID,
  name: "Recall",
  description: "Search and browse everything that the agent was told or did.",
  register
};
export {
  desktop_default as default
};
