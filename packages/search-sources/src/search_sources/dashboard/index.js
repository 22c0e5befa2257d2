// search-sources 0.4.0 for Hermes's web dashboard. MIT licence.
// Generated: edit desktop/src and run "npm run build".
"use strict";
(() => {
  var __create = Object.create;
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __getProtoOf = Object.getPrototypeOf;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __commonJS = (cb, mod) => function __require() {
    try {
      return mod || (0, cb[__getOwnPropNames(cb)[0]])((mod = { exports: {} }).exports, mod), mod.exports;
    } catch (e) {
      throw mod = 0, e;
    }
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toESM = (mod, isNodeMode, target) => (target = mod != null ? __create(__getProtoOf(mod)) : {}, __copyProps(
    // If the importer is in node compatibility mode or this is not an ESM
    // file that has been converted to a CommonJS file using a Babel-
    // compatible transform (i.e. "__esModule" has not been set), then set
    // "default" to the CommonJS "module.exports" for node compatibility.
    isNodeMode || !mod || !mod.__esModule ? __defProp(target, "default", { value: mod, enumerable: true }) : target,
    mod
  ));

  // tools/dashboard/react.cjs
  var require_react = __commonJS({
    "tools/dashboard/react.cjs"(exports, module) {
      "use strict";
      module.exports = window.__HERMES_PLUGIN_SDK__.React;
    }
  });

  // src/kit/hosts/dashboard.tsx
  var import_react5 = __toESM(require_react(), 1);

  // src/kit/atoms.ts
  var import_react = __toESM(require_react(), 1);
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
  var useValue = (source) => (0, import_react.useSyncExternalStore)(source.listen, source.get);

  // src/kit/components/Root.tsx
  var import_react4 = __toESM(require_react(), 1);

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

  // tools/dashboard/jsx-runtime.js
  var import_react2 = __toESM(require_react(), 1);
  var import_react3 = __toESM(require_react(), 1);
  var jsx = (type, props, key) => (0, import_react2.createElement)(type, key === void 0 ? props : { ...props, key });
  var jsxs = jsx;

  // src/kit/components/Root.tsx
  var HostContext = (0, import_react4.createContext)(void 0);
  function Root({ host: host2, children }) {
    return jsx(HostContext.Provider, { value: host2, children }, useValue(host2.profile).key);
  }
  var useHost = () => (0, import_react4.useContext)(HostContext);
  var useProfile = () => useValue(useHost().profile);
  var useLanguage = () => useValue(useHost().language);
  var useWords = () => WORDS[useLanguage()];
  var kept = new WeakMap();
  function useKeptAtom(key, initial) {
    const profile2 = useProfile();
    return (0, import_react4.useMemo)(() => {
      const atoms = kept.get(profile2) ?? new Map();
      kept.set(profile2, atoms);
      if (!atoms.has(key)) atoms.set(key, atom(initial));
      return atoms.get(key);
    }, [profile2, key]);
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
  var PLUGIN_ID = "search-sources";
  var VERSION = "0.4.0";

  // src/kit/reading.ts
  var DECEPTIVE = /[\p{Bidi_Control}\p{Surrogate}]/gu;
  var LAST_SECOND = 253402300799;
  var fields = (value) => typeof value === "object" && value !== null ? value : {};
  function listOf(value, read) {
    return Array.isArray(value) ? value.flatMap((item) => read(item) ?? []) : [];
  }
  function line(value, limit) {
    if (typeof value !== "string") return "";
    const text = value.slice(0, limit).replace(DECEPTIVE, "").replace(/[\s\p{Cc}]+/gu, " ").trim();
    return value.length > limit ? `${text}…` : text;
  }
  var whole = (value, most = 1e9) => typeof value === "number" && value > 0 && value <= most ? Math.floor(value) : 0;
  var seconds = (value) => whole(value, LAST_SECOND);

  // src/kit/routes.ts
  var TIMEOUT_MS = 15e3;
  function diagnose(error) {
    const text = String(fields(error).message ?? error);
    const status = /(?:^|\s)([45]\d\d):/.exec(text)?.[1];
    if (status === "404" && text.includes('"Unknown ')) return "gone";
    if (status === "404" || status === "405") return "absent";
    return status === void 0 || status === "502" || status === "504" ? "offline" : "failed";
  }
  async function call(profile2, path, read, options = {}) {
    let body;
    try {
      body = await profile2.request(path, { timeoutMs: TIMEOUT_MS, ...options });
    } catch (error) {
      return { problem: diagnose(error) };
    }
    const value = read(body);
    return value === void 0 ? { problem: "failed" } : { value };
  }
  function withQuery(path, parameters) {
    const given = Object.entries(parameters).flatMap(
      ([name, value]) => value === void 0 || value === "" ? [] : [[name, String(value)]]
    );
    if (!given.length) return path;
    return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`;
  }

  // src/kit/styles/dashboard.css
  var dashboard_default = `
/* Desktop's variables, from the dashboard's theme. Some themes' text colour is too faint to be
   thinned for small print, so it is first moved away from the background. */
.ssrc-tab {
  --ui-base: color-mix(in srgb, var(--midground-base) 28%, black);
  --ui-accent: var(--midground-base);
  --ui-text-primary: var(--ui-base);
  --ui-text-secondary: color-mix(in srgb, var(--ui-base) 80%, transparent);
  --ui-text-tertiary: color-mix(in srgb, var(--ui-base) 62%, transparent);
  --ui-text-quaternary: color-mix(in srgb, var(--ui-base) 40%, transparent);
  --ui-bg-editor: color-mix(in srgb, white 45%, var(--background-base));
  --ui-bg-elevated: color-mix(in srgb, white 80%, var(--background-base));
  --ui-stroke-primary: color-mix(in srgb, var(--midground-base) 35%, transparent);
  --ui-stroke-tertiary: color-mix(in srgb, var(--midground-base) 16%, transparent);
  --ui-row-hover-background: color-mix(in srgb, var(--midground-base) 6%, transparent);
  --ui-control-hover-background: color-mix(in srgb, var(--midground-base) 10%, transparent);
  --ui-red: #c62348;
  --ui-green: #17805c;
  --ui-yellow: #b57514;
  --ui-orange: #cf6038;
  position: relative;
  display: flex;
  box-sizing: border-box;
  height: calc(100dvh - var(--ssrc-top, 5rem) - 2rem);
  min-height: 360px;
  overflow: hidden;
  border: 1px solid var(--ui-stroke-tertiary);
  border-radius: var(--radius);
  background: var(--ui-bg-editor);
  color-scheme: light;
  container: tab / inline-size;
  font-family: var(--theme-font-sans);
  letter-spacing: normal;
  text-transform: none;
}
.ssrc-tab.dark {
  --ui-base: color-mix(in srgb, var(--midground-base) 70%, white);
  --ui-bg-editor: color-mix(in srgb, var(--midground-base) 2.5%, var(--background-base));
  --ui-bg-elevated: color-mix(in srgb, var(--midground-base) 6%, var(--background-base));
  --ui-red: #ff7b86;
  --ui-green: #4ade80;
  --ui-yellow: #ffbd38;
  --ui-orange: #f59563;
  color-scheme: dark;
}
.ssrc-tab > .ssrc-pane {
  flex: 1;
}
.ssrc-tab code {
  background: none;
  font-family: var(--theme-font-mono);
}
.ssrc-toast:not(:empty) {
  position: absolute;
  inset: auto 0 52px;
  width: fit-content;
  max-width: 90%;
  margin: 0 auto;
  padding: 8px 14px;
  border: 1px solid var(--ui-stroke-primary);
  border-radius: 10px;
  background: var(--ui-bg-elevated);
}
`;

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
  async function writeClipboard(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      return false;
    }
  }
  async function openTab(url) {
    window.open(url, "_blank", "noopener,noreferrer");
    return true;
  }

  // src/kit/hosts/dashboard.tsx
  var NOTICE_MS = 6e3;
  var sdk = window.__HERMES_PLUGIN_SDK__;
  var forever = () => {
  };
  var chosenProfile = () => new URLSearchParams(location.search).get("profile") ?? "";
  var profileOf = (chosen) => ({
    name: chosen || "default",
    key: chosen || "(dashboard)",
    request: (path, { method, body, timeoutMs }) => sdk.fetchJSON(withQuery(`/api/plugins/${PLUGIN_ID}${path}`, { profile: chosen }), {
      method,
      headers: { "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: timeoutMs ? AbortSignal.timeout(timeoutMs) : void 0
    })
  });
  var slot = (key) => `hermes.plugin.${PLUGIN_ID}.${key}`;
  var storage = {
    get(key, fallback) {
      try {
        return JSON.parse(localStorage.getItem(slot(key)) ?? "");
      } catch {
        return fallback;
      }
    },
    set: (key, value) => localStorage.setItem(slot(key), JSON.stringify(value))
  };
  async function openConversation(id) {
    const chat = `${window.__HERMES_BASE_PATH__ ?? ""}/chat`;
    history.pushState(null, "", withQuery(chat, { resume: id, profile: chosenProfile() }));
    dispatchEvent(new PopStateEvent("popstate"));
    return true;
  }
  function isDark() {
    const colour = getComputedStyle(document.documentElement).getPropertyValue("--background-base");
    const paint = new OffscreenCanvas(1, 1).getContext("2d");
    if (!paint) return true;
    paint.fillStyle = colour;
    paint.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0] = paint.getImageData(0, 0, 1, 1).data;
    return 0.3 * red + 0.59 * green + 0.11 * blue < 128;
  }
  function useIsDark() {
    const [dark, setDark] = (0, import_react5.useState)(isDark);
    (0, import_react5.useEffect)(() => {
      const observer = new MutationObserver(() => setDark(isDark()));
      observer.observe(document.documentElement, { attributeFilter: ["style"] });
      return () => observer.disconnect();
    }, []);
    return dark;
  }
  function useTop() {
    const element = (0, import_react5.useRef)(null);
    (0, import_react5.useLayoutEffect)(() => {
      const tab = element.current;
      const observer = new ResizeObserver(
        () => requestAnimationFrame(
          () => tab.style.setProperty("--ssrc-top", `${Math.max(0, tab.getBoundingClientRect().top)}px`)
        )
      );
      observer.observe(tab);
      return () => observer.disconnect();
    }, []);
    return element;
  }
  var profile = atom(profileOf(chosenProfile()));
  var language = atom("en");
  var notice = atom(void 0);
  var host = {
    kind: "dashboard",
    defer: forever,
    profile,
    language,
    activity: watchActivity(forever)[0],
    storage,
    notify(message) {
      const shown = { message };
      notice.set(shown);
      setTimeout(() => notice.get() === shown && notice.set(void 0), NOTICE_MS);
    },
    writeClipboard,
    openLink: openTab,
    openConversation,
    // The tab's own layout follows `focus.request`.
    revealPane() {
    },
    paneVisibility: () => ALWAYS,
    focus: createFocus()
  };
  function Tab({ content }) {
    const { locale } = sdk.useI18n();
    const [ready, setReady] = (0, import_react5.useState)(false);
    const message = useValue(notice)?.message;
    (0, import_react5.useLayoutEffect)(() => language.set(toLanguage(locale)), [locale]);
    (0, import_react5.useEffect)(() => {
      const timer = setTimeout(() => {
        const chosen = profileOf(chosenProfile());
        if (chosen.key !== profile.get().key) profile.set(chosen);
        setReady(true);
      });
      return () => clearTimeout(timer);
    }, []);
    return jsxs("div", { ref: useTop(), className: useIsDark() ? "ssrc-tab dark" : "ssrc-tab", children: [
      ready && jsx(Root, { host, children: content() }),
      jsx("p", { className: "ssrc ssrc-toast", "aria-live": "polite", children: message })
    ] });
  }
  function startInDashboard(styles, start) {
    addStyles(styles + dashboard_default, forever);
    let started;
    const content = () => started ??= start(host);
    window.__HERMES_PLUGINS__.register(PLUGIN_ID, () => jsx(Tab, { content }));
  }

  // src/sources/app.ts
  var import_react6 = __toESM(require_react(), 1);

  // src/kit/actions.ts
  var words = (host2) => WORDS[host2.language.get()];
  async function copy(host2, text) {
    const copied = await host2.writeClipboard(text);
    if (!copied) host2.notify(words(host2).copyFailed, "warning");
    return copied;
  }
  async function openLink(host2, url) {
    if (!await host2.openLink(url)) host2.notify(words(host2).openFailed, "warning");
  }
  async function openConversation2(host2, id) {
    if (!await host2.openConversation(id)) host2.notify(words(host2).conversationFailed, "warning");
  }
  var withoutReferences = (text, sign = "＠") => text.replace(/(?<![\w/])@/g, sign);
  async function addToDraft(host2, text) {
    if (await host2.addToDraft?.(text)) return;
    if (await copy(host2, text)) host2.notify(words(host2).pasteIntoDraft);
  }
  function openPane(host2, id) {
    host2.focus.opener = document.activeElement;
    host2.revealPane(id);
    host2.focus.request.set(id);
  }
  function remember(host2, key, value) {
    try {
      host2.storage.set(key, value);
    } catch {
    }
  }

  // src/sources/records.ts
  var RECORD_ID = /^ss-[0-9a-f]{12}$/;
  var MAX_URL = 8192;
  function readAddress(value) {
    const url = typeof value === "string" && value.length <= MAX_URL ? parseUrl(value) : void 0;
    if (url?.protocol !== "https:" && url?.protocol !== "http:") {
      return { url: line(value, 300), host: "", domain: "" };
    }
    url.username = "";
    url.password = "";
    return { url: url.href, host: url.host, domain: url.hostname.replace(/^www\./, "") };
  }
  function parseUrl(text) {
    try {
      return new URL(text);
    } catch {
      return void 0;
    }
  }
  function readSource(value) {
    const given = fields(value);
    const address = readAddress(given.url);
    if (!address.url) return void 0;
    return {
      ...address,
      title: line(given.title, 300) || address.domain || address.url,
      snippet: line(given.snippet, 500),
      queries: listOf(given.queries, (query) => line(query, 300) || void 0),
      cited: given.cited === true,
      read: typeof given.read === "boolean" ? given.read : void 0
    };
  }
  function readPages(value) {
    const given = fields(value);
    const seen = new Set();
    const sources = listOf(given.sources, readSource).filter(
      ({ url }) => !seen.has(url) && seen.add(url)
    );
    const cited = sources.filter((source) => source.cited);
    const total = Math.max(whole(given.total), sources.length);
    const links = listOf(given.unretrieved, (link) => readAddress(link).url || void 0);
    return {
      total,
      cited: Math.min(Math.max(whole(given.cited), cited.length), total),
      sources: [...cited, ...sources.filter((source) => !source.cited)],
      unretrieved: [...new Set(links)]
    };
  }
  function readSummary(value) {
    const given = fields(value);
    if (typeof given.id !== "string" || !RECORD_ID.test(given.id)) return void 0;
    return {
      id: given.id,
      label: line(given.label, 200),
      created: seconds(given.created),
      session_id: line(given.session_id, 300),
      total: whole(given.total),
      cited: whole(given.cited)
    };
  }
  function readTurn(value) {
    const summary = readSummary(value);
    return summary && { ...summary, ...readPages(value) };
  }
  function readConversation(value) {
    return { ...readPages(value), replies: listOf(fields(value).records, readSummary).length };
  }
  function readHit(value) {
    const source = readSource(value);
    const turn = readSummary({ ...fields(value), id: fields(value).record_id });
    return source && turn && { source, turn };
  }

  // src/sources/backend.ts
  var RECENT_LIMIT = 100;
  var SEARCH_LIMIT = 50;
  var ok = (body) => fields(body).ok === true || void 0;
  var version = (body) => ok(body) && line(fields(body).version, 32);
  var list = (key, read) => (body) => Array.isArray(fields(body)[key]) ? listOf(fields(body)[key], read) : void 0;
  var listing = (body) => {
    const records = list("records", readSummary)(body);
    const setAside = listOf(fields(body).set_aside, (name) => line(name, 80) || void 0);
    return records && { records, setAside: setAside.at(-1) };
  };
  function createBackend(profile2) {
    return {
      health: () => call(profile2, "/health", version),
      ping: (instance) => call(profile2, "/ping", version, { method: "POST", body: { version: VERSION, instance } }),
      bye: (instance) => call(profile2, "/bye", ok, { method: "POST", body: { instance } }),
      recent: () => call(profile2, `/recent?limit=${RECENT_LIMIT}`, listing),
      record: (id) => call(profile2, `/record/${id}`, readTurn),
      forget: (id) => call(profile2, `/record/${id}`, ok, { method: "DELETE" }),
      conversation: (id) => call(profile2, `/session/${encodeURIComponent(id)}`, readConversation),
      search: (query) => call(
        profile2,
        withQuery("/search", { q: query, limit: SEARCH_LIMIT }),
        list("results", readHit)
      )
    };
  }

  // src/sources/cache.ts
  var KEY = "records";
  var MAX_TURNS = 40;
  var MAX_SOURCES = 80;
  var MAX_CHARACTERS = 9e5;
  var timeOf = (entry) => Number(entry.seen ?? entry.created) || 0;
  function openCache(host2, profile2) {
    const entries = () => listOf(host2.storage.get(KEY, []), fields).filter((entry) => entry.id);
    const without = (id) => entries().filter((entry) => entry.id !== id || (entry.profile ?? profile2) !== profile2);
    const turnsOf = (owner) => listOf(
      entries().filter((entry) => entry.profile === owner),
      readTurn
    );
    function save(all2) {
      let room = MAX_CHARACTERS - 1;
      const kept2 = all2.sort((a, b) => timeOf(b) - timeOf(a)).slice(0, MAX_TURNS).filter((entry) => {
        const size = JSON.stringify(entry).length + 1;
        if (size > room) return false;
        room -= size;
        return true;
      });
      remember(host2, KEY, kept2);
    }
    return {
      read: () => ({ own: turnsOf(profile2), unclaimed: turnsOf(void 0) }),
      put(turn) {
        const now = Math.floor(Date.now() / 1e3);
        const first = entries().find((entry) => entry.id === turn.id)?.seen ?? now;
        const seen = turn.created > now ? first : void 0;
        const sources = turn.sources.slice(0, MAX_SOURCES);
        save([{ ...turn, sources, profile: profile2, seen }, ...without(turn.id)]);
      },
      remove: (id) => save(without(id))
    };
  }

  // src/sources/heartbeat.ts
  function startHeartbeat(host2, drawsCapsules) {
    const instance = crypto.getRandomValues(new Uint32Array(3)).join("-");
    const status = atom(void 0);
    const pinged = new Map();
    let latest = 0;
    async function beat() {
      const mine = ++latest;
      const profile2 = host2.profile.get();
      const backend = createBackend(profile2);
      if (drawsCapsules) pinged.set(profile2.key, profile2);
      const outcome = await (drawsCapsules ? backend.ping(instance) : backend.health());
      if (mine === latest) status.set(outcome);
    }
    function leave() {
      for (const profile2 of pinged.values()) createBackend(profile2).bye(instance);
    }
    host2.defer(onWindow("pagehide", leave));
    host2.defer(leave);
    return { status, beat };
  }

  // iana:top-level-domains
  var top_level_domains_default = `
aaa aarp abb abbott abbvie abc able abogado abudhabi ac academy accenture accountant accountants
aco actor ad ads adult ae aeg aero aetna af afl africa ag agakhan agency ai aig airbus airforce
airtel akdn al alibaba alipay allfinanz allstate ally alsace alstom am amazon americanexpress
americanfamily amex amfam amica amsterdam analytics android anquan anz ao aol apartments app apple
aq aquarelle ar arab aramco archi army arpa art arte as asda asia associates at athleta attorney au
auction audi audible audio auspost author auto autos aw aws ax axa az azure ba baby baidu banamex
band bank bar barcelona barclaycard barclays barefoot bargains baseball basketball bauhaus bayern
bb bbc bbt bbva bcg bcn bd be beats beauty beer berlin best bestbuy bet bf bg bh bharti bi bible
bid bike bing bingo bio biz bj black blackfriday blockbuster blog bloomberg blue bm bms bmw bn
bnpparibas bo boats boehringer bofa bom bond boo book booking bosch bostik boston bot boutique box
br bradesco bridgestone broadway broker brother brussels bs bt build builders business buy buzz bv
bw by bz bzh ca cab cafe cal call calvinklein cam camera camp canon capetown capital capitalone car
caravan cards care career careers cars casa case cash casino cat catering catholic cba cbn cbre cc
cd center ceo cern cf cfa cfd cg ch chanel channel charity chase chat cheap chintai christmas
chrome church ci cipriani circle cisco citadel citi citic city ck cl claims cleaning click clinic
clinique clothing cloud club clubmed cm cn co coach codes coffee college cologne com commbank
community company compare computer comsec condos construction consulting contact contractors
cooking cool coop corsica country coupon coupons courses cpa cr credit creditcard creditunion
cricket crown crs cruise cruises cu cuisinella cv cw cx cy cymru cyou cz dad dance data date dating
datsun day dclk dds de deal dealer deals degree delivery dell deloitte delta democrat dental
dentist desi design dev dhl diamonds diet digital direct directory discount discover dish diy dj dk
dm dnp do docs doctor dog domains dot download drive dtv dubai dupont durban dvag dvr dz earth eat
ec eco edeka edu education ee eg email emerck energy engineer engineering enterprises epson
equipment er ericsson erni es esq estate et eu eurovision eus events exchange expert exposed
express extraspace fage fail fairwinds faith family fan fans farm farmers fashion fast fedex
feedback ferrari ferrero fi fidelity fido film final finance financial fire firestone firmdale fish
fishing fit fitness fj fk flickr flights flir florist flowers fly fm fo foo food football ford
forex forsale forum foundation fox fr free fresenius frl frogans frontier ftr fujitsu fun fund
furniture futbol fyi ga gal gallery gallo gallup game games gap garden gay gb gbiz gd gdn ge gea
gent genting george gf gg ggee gh gi gift gifts gives giving gl glass gle global globo gm gmail
gmbh gmo gmx gn godaddy gold goldpoint golf goo goodyear goog google gop got gov gp gq gr grainger
graphics gratis green gripe grocery group gs gt gu gucci guge guide guitars guru gw gy hair hamburg
hangout haus hbo hdfc hdfcbank health healthcare help helsinki here hermes hiphop hisamitsu hitachi
hiv hk hkt hm hn hockey holdings holiday homedepot homegoods homes homesense honda horse hospital
host hosting hot hotels hotmail house how hr hsbc ht hu hughes hyatt hyundai ibm icbc ice icu id ie
ieee ifm ikano il im imamat imdb immo immobilien in inc industries infiniti info ing ink institute
insurance insure int international intuit investments io ipiranga iq ir irish is ismaili ist
istanbul it itau itv jaguar java jcb je jeep jetzt jewelry jio jll jm jmp jnj jo jobs joburg jot
joy jp jpmorgan jprs juegos juniper kaufen kddi ke kerryhotels kerryproperties kfh kg kh ki kia
kids kim kindle kitchen kiwi km kn koeln komatsu kosher kp kpmg kpn kr krd kred kuokgroup kw ky
kyoto kz la lacaixa lamborghini lamer land landrover lanxess lasalle lat latino latrobe law lawyer
lb lc lds lease leclerc lefrak legal lego lexus lgbt li lidl life lifeinsurance lifestyle lighting
like lilly limited limo lincoln link live living lk llc llp loan loans locker locus lol london
lotte lotto love lpl lplfinancial lr ls lt ltd ltda lu lundbeck luxe luxury lv ly ma madrid maif
maison makeup man management mango map market marketing markets marriott marshalls mattel mba mc
mckinsey md me med media meet melbourne meme memorial men menu merckmsd mg mh miami microsoft mil
mini mint mit mitsubishi mk ml mlb mls mm mma mn mo mobi mobile moda moe moi mom monash money
monster mormon mortgage moscow moto motorcycles mov movie mp mq mr ms msd mt mtn mtr mu museum
music mv mw mx my mz na nab nagoya name navy nba nc ne nec net netbank netflix network neustar new
news next nextdirect nexus nf nfl ng ngo nhk ni nico nike nikon ninja nissan nissay nl no nokia
norton now nowruz nowtv np nr nra nrw ntt nu nyc nz obi observer office okinawa olayan olayangroup
ollo om omega one ong onl online ooo open oracle orange org organic origins osaka otsuka ott ovh pa
page panasonic paris pars partners parts party pay pccw pe pet pf pfizer pg ph pharmacy phd philips
phone photo photography photos physio pics pictet pictures pid pin ping pink pioneer pizza pk pl
place play playstation plumbing plus pm pn pnc pohl poker politie porn post pr praxi press prime
pro prod productions prof progressive promo properties property protection pru prudential ps pt pub
pw pwc py qa qpon quebec quest racing radio re read realestate realtor realty recipes red
redumbrella rehab reise reisen reit reliance ren rent rentals repair report republican rest
restaurant review reviews rexroth rich richardli ricoh ril rio rip ro rocks rodeo rogers room rs
rsvp ru rugby ruhr run rw rwe ryukyu sa saarland safe safety sakura sale salon samsclub samsung
sandvik sandvikcoromant sanofi sap sarl sas save saxo sb sbi sbs sc scb schaeffler schmidt
scholarships school schule schwarz science scot sd se search seat secure security seek select sener
services seven sew sex sexy sfr sg sh shangrila sharp shell shia shiksha shoes shop shopping shouji
show si silk sina singles site sj sk ski skin sky skype sl sling sm smart smile sn sncf so soccer
social softbank software sohu solar solutions song sony soy spa space sport spot sr srl ss st stada
staples star statebank statefarm stc stcgroup stockholm storage store stream studio study style su
sucks supplies supply support surf surgery suzuki sv swatch swiss sx sy sydney systems sz tab
taipei talk taobao target tatamotors tatar tattoo tax taxi tc tci td tdk team tech technology tel
temasek tennis teva tf tg th thd theater theatre tiaa tickets tienda tips tires tirol tj tjmaxx tjx
tk tkmaxx tl tm tmall tn to today tokyo tools top toray toshiba total tours town toyota toys tr
trade trading training travel travelers travelersinsurance trust trv tt tube tui tunes tushu tv tvs
tw tz ua ubank ubs ug uk unicom university uno uol ups us uy uz va vacations vana vanguard vc ve
vegas ventures verisign xn--vermgensberater-ctb xn--vermgensberatung-pwb versicherung vet vg vi
viajes video vig viking villas vin vip virgin visa vision viva vivo vlaanderen vn vodka volvo vote
voting voto voyage vu wales walmart walter wang wanggou watch watches weather weatherchannel webcam
weber website wed wedding weibo weir wf whoswho wien wiki williamhill win windows wine winners wme
wolterskluwer woodside work works world wow ws wtc wtf xbox xerox xihuan xin xxx xyz yachts yahoo
yamaxun yandex ye yodobashi yoga yokohama you youtube yt yun za zappos zara zero zip zm zone
zuerich zw xn--qxam xn--qxa6a xn--90ae xn--90ais xn--d1acj3b xn--e1a4c xn--80aqecdr1a xn--j1aef
xn--d1alf xn--l1acc xn--80adxhks xn--80asehdb xn--c1avg xn--p1acf xn--p1ai xn--80aswg xn--90a3ac
xn--j1amh xn--80ao21a xn--y9a3aq xn--4dbrk0ce xn--9dbq2a xn--mgbca7dzdo xn--mgba3a3ejt
xn--mgbayh7gpa xn--mgbcpq6gpa1a xn--lgbbat1ad8j xn--mgberp4a5d4ar xn--mgba7c0bbn0a xn--mgbc0a9azcg
xn--mgbaam7a8h xn--mgba3a4f16a xn--mgbbh1a xn--mgbab2bd xn--ngbe9e0a xn--mgbbh1a71e xn--pgbs0dh
xn--mgbpl2fh xn--ogbpf8fl xn--ngbc5azd xn--mgbtx2b xn--ngbrx xn--mgb9awbf xn--ygbi2ammx xn--wgbl6a
xn--mgbi4ecexp xn--fhbei xn--wgbh1c xn--mgbx4cd0ab xn--mgbah1a3hjkrd xn--4gbrim xn--mgbt3dhd
xn--mgbai9azgqp6j xn--mgbgu82a xn--11b4c3d xn--c2br7g xn--h2brj9c xn--h2breg3eve xn--h2brj9c8c
xn--i1b6b1a6a2e xn--54b7fta0cc xn--45brj9c xn--45br5cyl xn--s9brj9c xn--gecrj9c xn--3hcrj9c
xn--xkc2dl3a5ee0h xn--xkc2al3hye2a xn--clchc0ea0b2g2a9gcd xn--fpcrj9c3d xn--2scrj9c xn--rvc1e0am3e
xn--fzc2c9e2c xn--42c2d9a xn--o3cw4h xn--q7ce6a xn--node xn--q9jyb4c xn--cckwcxetd xn--gckr3f0f
xn--qcka1pmc xn--tckwe xn--cck2b3b xn--1ck2e1b xn--bck1b9a5dre4c xn--eckvdtc9d xn--rhqv96g
xn--fiq64b xn--fiqs8s xn--fiqz9s xn--fiq228c5hs xn--jlq480n2rg xn--vhquv xn--1qqw23a xn--vuq861b
xn--nyqy26a xn--45q11c xn--55qx5d xn--55qw42g xn--kprw13d xn--kpry57d xn--czru2d xn--czrs0t
xn--czr694b xn--w4rs40l xn--w4r85el8fhu5dnra xn--3ds443g xn--pssy2u xn--tiq49xqyj xn--fjq720a
xn--fct429k xn--xhq521b xn--9krt00a xn--30rr7y xn--6qq986b3xl xn--kput3i xn--otu796d xn--zfr164b
xn--mxtq1m xn--yfro4i67o xn--efvy88h xn--9et52u xn--rovu88b xn--nqv7f xn--b4w605ferd xn--unup4y
xn--mix891f xn--3pxu8k xn--6frz82g xn--nqv7fs00ema xn--ses554g xn--hxt814e xn--5tzm5g xn--io0a7i
xn--8y0a063a xn--flw351e xn--g2xx48c xn--gk3at1e xn--3bst00m xn--fzys8d69uvgm xn--kcrx77d1x4a
xn--jvr189m xn--imr513n xn--5su34j936bgsg xn--j6w193g xn--t60b56a xn--mk1bu44c xn--cg4bki
xn--3e0b707e
`;

  // src/sources/publicHosts.ts
  var words2 = (text) => new Set(text.trim().split(/\s+/));
  var PUBLIC_ENDINGS = words2(top_level_domains_default);
  var PRIVATE_LABELS = words2("corp int internal intra intranet lan local localhost private vpn");
  var PRIVATE_DOMAINS = words2(`
  arpa prod fritz.box myfritz.net speedport.ip routerlogin.net tplinkwifi.net plex.direct
  localtest.me lvh.me localhost.direct nip.io sslip.io xip.io traefik.me ts.net
`);
  var EMBEDDED_ADDRESS = /(^|[.-])\d{1,3}([.-]\d{1,3}){3}[.-]/;
  function isPublicHost(host2) {
    if (!/^[a-z0-9.-]+$/.test(host2) || EMBEDDED_ADDRESS.test(host2)) return false;
    const labels = host2.replace(/\.$/, "").split(".");
    return labels.length > 1 && PUBLIC_ENDINGS.has(labels.at(-1) ?? "") && !labels.slice(0, -2).some((label) => label.split("-").some((x) => PRIVATE_LABELS.has(x))) && !labels.some((_, start) => PRIVATE_DOMAINS.has(labels.slice(start).join(".")));
  }

  // src/sources/icons.ts
  var ICON_MODES = ["all", "site", "off"];
  var KEY2 = "iconMode";
  var GOOGLE = "https://www.google.com/s2/favicons";
  function iconUrls({ host: host2, domain }, mode) {
    if (mode === "off" || !isPublicHost(host2)) return [];
    const own = `https://${host2}/favicon.ico`;
    if (mode === "site") return [own];
    return [
      `${GOOGLE}?domain=${domain}&sz=64`,
      `https://icons.duckduckgo.com/ip3/${domain}.ico`,
      own
    ];
  }
  var isPlaceholder = (image) => image.src.startsWith(GOOGLE) && image.naturalWidth === 16;
  function createIcons(host2) {
    function stored() {
      const value = host2.storage.get(KEY2, "all");
      if (value === "app") return "site";
      return ICON_MODES.find((mode2) => mode2 === value) ?? "all";
    }
    const mode = atom(stored());
    host2.defer(onWindow("storage", () => mode.set(stored())));
    const missing = new Set();
    host2.defer(onWindow("online", () => missing.clear()));
    return {
      mode,
      missing,
      choose(choice) {
        mode.set(choice);
        remember(host2, KEY2, choice);
      }
    };
  }

  // src/sources/library.ts
  function openLibrary(backend, cache) {
    const cached = cache.read();
    const shelf = atom({
      turns: new Map([...cached.unclaimed, ...cached.own].map((turn) => [turn.id, turn])),
      problems: new Map(),
      recent: cached.own,
      listing: "loading",
      revision: 0
    });
    const selection = atom(void 0);
    const current = new Set();
    const unclaimed = new Set(cached.unclaimed.map((turn) => turn.id));
    const loading = new Set();
    const forgotten = new Set();
    let latestListing = 0;
    let closed = false;
    const update = (change) => shelf.set({ ...shelf.get(), ...change });
    function place(id, turn, problem) {
      const turns = new Map(shelf.get().turns);
      const problems = new Map(shelf.get().problems);
      if (turn) turns.set(id, turn);
      else turns.delete(id);
      if (problem) problems.set(id, problem);
      else problems.delete(id);
      update({ turns, problems });
    }
    function drop(id) {
      const { recent, revision, turns } = shelf.get();
      const known = turns.has(id) || recent.some((turn) => turn.id === id);
      place(id, void 0, "gone");
      if (!known) return;
      cache.remove(id);
      update({ recent: recent.filter((turn) => turn.id !== id), revision: revision + 1 });
    }
    async function reload(id) {
      if (closed || loading.has(id)) return;
      loading.add(id);
      const { value, problem } = await backend.record(id);
      loading.delete(id);
      if (closed || forgotten.has(id)) return;
      if (value || problem === "gone") current.add(id);
      if (problem === "gone") return drop(id);
      if (value) cache.put(value);
      const held = shelf.get().turns.get(id);
      const changed = value && JSON.stringify(value) !== JSON.stringify(held);
      place(id, changed ? value : held, problem);
    }
    function reconcile(recent) {
      const listed = new Set(recent.map((turn) => turn.id));
      const oldest = recent.length < RECENT_LIMIT ? 0 : recent.at(-1)?.created ?? 0;
      for (const turn of shelf.get().turns.values()) {
        const wasUnclaimed = unclaimed.delete(turn.id);
        if (listed.has(turn.id)) {
          if (wasUnclaimed) cache.put(turn);
        } else if (turn.created >= oldest || !current.has(turn.id)) {
          reload(turn.id);
        }
      }
      for (const [id, problem] of shelf.get().problems) {
        if (problem !== "gone" || listed.has(id)) reload(id);
      }
    }
    async function refresh() {
      const listing2 = ++latestListing;
      const { value, problem } = await backend.recent();
      if (closed || listing2 !== latestListing) return;
      if (problem) return update({ listing: problem });
      const before = shelf.get();
      const recent = value.records.filter((turn) => !forgotten.has(turn.id));
      const same = before.listing === "ready" && ids(before.recent) === ids(recent);
      if (!same) update({ recent, listing: "ready", revision: before.revision + 1 });
      if (before.setAside !== value.setAside) update({ setAside: value.setAside });
      reconcile(recent);
    }
    return {
      backend,
      shelf,
      selection,
      refresh,
      reload,
      /** Fetches a turn unless the backend has already answered for it. */
      load: (id) => current.has(id) || reload(id),
      /** Takes a turn from an event. Events reach every profile's windows, so it is not listed yet. */
      announce(turn) {
        current.add(turn.id);
        unclaimed.add(turn.id);
        place(turn.id, turn);
        refresh();
      },
      async forget(id) {
        const { problem } = await backend.forget(id);
        if (problem && problem !== "gone") return problem;
        forgotten.add(id);
        cache.remove(id);
        drop(id);
        update({ revision: shelf.get().revision + 1 });
        if (selection.get()?.id === id) selection.set(void 0);
        return void 0;
      },
      close() {
        closed = true;
      }
    };
  }
  var ids = (turns) => turns.map((turn) => turn.id).join();

  // src/sources/app.ts
  var SYNC_MS = 4 * 6e4;
  function startApp(host2, { drawsCapsules, hasSettingsPage }) {
    const heartbeat = startHeartbeat(host2, drawsCapsules);
    const library = atom(openProfile());
    host2.defer(() => library.get().close());
    function openProfile() {
      const profile2 = host2.profile.get();
      return openLibrary(createBackend(profile2), openCache(host2, profile2.key));
    }
    async function sync() {
      await Promise.all([heartbeat.beat(), library.get().refresh()]);
    }
    function switchProfile() {
      library.get().close();
      heartbeat.status.set(void 0);
      library.set(openProfile());
      sync();
    }
    function leaveOtherConversations(id) {
      const { selection, shelf } = library.get();
      const turn = shelf.get().turns.get(selection.get()?.id ?? "");
      if (turn?.session_id !== id) selection.set(void 0);
    }
    host2.defer(host2.profile.listen(switchProfile));
    host2.defer(host2.activity.listen(() => library.get().refresh()));
    if (host2.conversation) host2.defer(host2.conversation.listen(leaveOtherConversations));
    host2.defer(every(SYNC_MS, sync));
    sync();
    return {
      library,
      sync,
      heartbeat,
      icons: createIcons(host2),
      hasSettingsPage,
      show(turn) {
        library.get().selection.set({ id: turn.id, total: turn.total, cited: turn.cited });
        library.get().reload(turn.id);
        openPane(host2, "sources");
      }
    };
  }
  var AppContext = (0, import_react6.createContext)(void 0);
  var useApp = () => (0, import_react6.useContext)(AppContext);
  var useLibrary = () => useValue(useApp().library);
  var useShelf = () => useValue(useLibrary().shelf);

  // src/sources/components/BothPanes.tsx
  var import_react21 = __toESM(require_react(), 1);

  // src/kit/components/controls.tsx
  var import_react7 = __toESM(require_react(), 1);

  // src/kit/terms.ts
  var VISIBLE_WIDTH = 70;
  var UNSPACED = "\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{scx=Thai}";
  var UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
  var IN_WORD = new RegExp(`(?![${UNSPACED}])[\\p{L}\\p{N}]`, "u");
  var SEPARATORS = /[\s"“”„«»‹›「」『』《》〈〉【】（），。、；：？！・]+/;
  var EDGE_PUNCTUATION = /^['([]+(?=[\p{L}\p{N}])|(?<=[\p{L}\p{N}])[')\],.;:?!]+$/gu;
  var SHORT = 2;
  var fold = (text) => text.replace(/[‘’‛ʼ´`′]/g, "'").replace(/[‐-―−]/g, "-").normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase().replaceAll("ς", "σ").replaceAll("ß", "ss");
  var termsOf = (query) => query.split(SEPARATORS).flatMap((word) => word.split(UNSPACED_RUN)).map((word) => fold(word).replace(EDGE_PUNCTUATION, "")).filter(Boolean);
  var segmenter = new Intl.Segmenter("zh", { granularity: "word" });
  var wordsOf = (term) => UNSPACED_RUN.test(term) ? [...segmenter.segment(term)].map((word) => word.segment) : [term];
  function foldWithOrigins(text) {
    const origins = [];
    let folded2 = "";
    for (const { 0: letter, index } of text.matchAll(/\P{M}\p{M}*/gu)) {
      folded2 += letter < "" && letter !== "`" ? letter.toLowerCase() : fold(letter);
      while (origins.length < folded2.length) origins.push([index, index + letter.length]);
    }
    return [folded2, origins];
  }
  function* occurrences(text, part) {
    for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + 1)) {
      yield [at, at + part.length];
    }
  }
  function placesOf(term, text) {
    if (UNSPACED_RUN.test(term)) {
      const letters = [...term];
      const pairs = letters.slice(1).map((letter, index) => letters[index] + letter);
      return (pairs.length ? pairs : letters).flatMap((pair) => [...occurrences(text, pair)]);
    }
    const joined = (at) => IN_WORD.test(text[at - 1] ?? "") && IN_WORD.test(text[at] ?? "");
    return [...occurrences(text, term)].filter(
      ([start, end]) => !joined(start) && (term.length > SHORT || !joined(end))
    );
  }
  function findTerms(text, terms) {
    if (!terms.length) return [];
    const [folded2, origins] = foldWithOrigins(text);
    const places = terms.flatMap((term) => placesOf(term, folded2)).sort((a, b) => a[0] - b[0]);
    const ranges = [];
    for (const [first, afterLast] of places) {
      const start = origins[first]?.[0] ?? 0;
      const end = origins[afterLast - 1]?.[1] ?? 0;
      const previous = ranges.at(-1);
      if (previous && start <= previous[1]) previous[1] = Math.max(previous[1], end);
      else ranges.push([start, end]);
    }
    return ranges;
  }
  function fromFirstTerm(text, terms) {
    const before = text.slice(0, findTerms(text, terms)[0]?.[0] ?? 0);
    const width = before.replace(/[^\p{Script=Latin}\p{ASCII}]/gu, "ww").length;
    if (width <= VISIBLE_WIDTH) return text;
    const lead = /(?<= )[\p{Script=Latin}\p{ASCII}]{12,30}$|.{0,12}$/u.exec(before)?.[0] ?? "";
    return `…${lead}${text.slice(before.length)}`;
  }

  // src/kit/components/Glyph.tsx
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
    plug: "M6 2v3M10 2v3M4 5h8v2.5a4 4 0 0 1-8 0ZM8 11.5V14"
  };
  function Glyph({ name }) {
    return jsx("svg", { className: `ssrc-glyph ssrc-glyph-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true", children: jsx("path", { d: PATHS[name] }) });
  }

  // src/kit/components/controls.tsx
  var COPIED_MS = 1600;
  function IconButton({
    glyph,
    label,
    ...rest
  }) {
    return jsx("button", { type: "button", className: "ssrc-icon-button", "aria-label": label, title: label, ...rest, children: jsx(Glyph, { name: glyph }) });
  }
  function CopyButton(props) {
    const host2 = useHost();
    const t = useWords();
    const [copied, setCopied] = (0, import_react7.useState)(false);
    (0, import_react7.useEffect)(() => {
      if (!copied) return;
      const timer = setTimeout(() => setCopied(false), COPIED_MS);
      return () => clearTimeout(timer);
    }, [copied]);
    return jsxs(import_react3.Fragment, { children: [
      jsxs(
        "button",
        {
          type: "button",
          className: props.children ? "ssrc-quiet-button" : "ssrc-icon-button",
          "aria-label": props.label,
          title: props.label,
          onClick: async () => setCopied(await copy(host2, props.text())),
          children: [
            jsx(Glyph, { name: copied ? "check" : "copy" }),
            props.children
          ]
        }
      ),
      jsx("span", { className: "ssrc-spoken", "aria-live": "polite", children: copied && t.copied })
    ] });
  }
  function SearchBox(props) {
    const t = useWords();
    const input = (0, import_react7.useRef)(null);
    const clear = () => {
      props.onChange("");
      input.current?.focus();
    };
    return jsxs("div", { className: "ssrc-search", children: [
      jsx(Glyph, { name: "search" }),
      jsx(
        "input",
        {
          ref: input,
          type: "search",
          "aria-label": props.label,
          placeholder: props.label,
          value: props.value,
          maxLength: 200,
          spellCheck: false,
          onChange: (event) => props.onChange(event.target.value),
          onKeyDown: (event) => {
            if (event.key !== "Escape" || !props.value || event.nativeEvent.isComposing) return;
            event.stopPropagation();
            clear();
          }
        }
      ),
      props.value && jsx(IconButton, { glyph: "close", label: t.clear, onClick: clear })
    ] });
  }
  function Switch(props) {
    const group = (0, import_react7.useId)();
    return jsx("div", { className: "ssrc-switch", role: "radiogroup", "aria-label": props.label, children: Object.keys(props.options).map((option) => jsxs("label", { children: [
      jsx(
        "input",
        {
          type: "radio",
          name: group,
          checked: option === props.value,
          onChange: () => props.onChange(option)
        }
      ),
      props.options[option]
    ] }, option)) });
  }
  function Marked(props) {
    const { text, terms = [], ranges = findTerms(text, terms) } = props;
    return [
      ...ranges.flatMap(([start, end], index) => [
        text.slice(ranges[index - 1]?.[1] ?? 0, start),
        jsx("mark", { children: text.slice(start, end) }, start)
      ]),
      text.slice(ranges.at(-1)?.[1] ?? 0)
    ];
  }

  // src/sources/i18n/en.ts
  var en2 = {
    ...en,
    name: "Search sources",
    panes: { sources: "Sources", recent: "Searches" },
    commands: { sources: "Open Sources", recent: "Open Searches" },
    searched: (count) => `Searched ${counted(count, "page")}`,
    pages: (count) => counted(count, "page"),
    replies: (count) => counted(count, "reply", "replies"),
    citedCount: (count) => `${figure(count)} cited`,
    readCount: (count) => `${figure(count)} read`,
    uncheckedCount: (count) => `${counted(count, "link")} not checked`,
    scope: "Sources to show",
    scopes: { reply: "This reply", conversation: "Whole conversation" },
    elsewhere: "Found in another conversation.",
    queries: "Search queries",
    moreQueries: (count) => `${figure(count)} more`,
    fewerQueries: "Show fewer",
    filter: "Filter sources",
    site: "Filter by site",
    allSites: "All sites",
    matches: (count) => counted(count, "match", "matches"),
    showMore: (count) => `Show more (${figure(count)} left)`,
    partial: (kept2, total) => `Details are available for ${figure(kept2)} of ${counted(total, "page")}.`,
    cited: "Cited",
    alsoFound: "Also found",
    found: "Found",
    notChecked: "Not checked",
    notCheckedHint: (count) => count === 1 ? "The reply gives this link, but the agent never retrieved it. It may well be right." : "The reply gives these links, but the agent never retrieved them. They may well be right.",
    read: "Read",
    readHint: "The agent fetched this page.",
    listed: "Listed",
    listedHint: "A search listed this page; the agent did not open it.",
    notWeb: "Not a web link",
    ask: "Ask about this page",
    question: (title, url) => `About “${title}” <${url}>: `,
    copyAs: (format) => `Copy as ${format}`,
    search: "Search past sources",
    untitled: "Untitled search",
    older: "Search to find older pages.",
    bestMatches: (count) => `Best ${figure(count)} matches`,
    showReply: "Show this reply’s sources",
    goToConversation: "Go to the conversation",
    forgetQuestion: "Forget these sources? The conversation stays.",
    forgetFailed: "Not forgotten: the backend did not confirm it. Try again.",
    loading: "Loading sources…",
    savedCopy: "Showing what this window saved.",
    states: {
      noSources: {
        title: "No sources yet",
        next: "Ask something that needs the web. The pages behind the reply will appear here."
      },
      noSearches: {
        title: "No searches yet",
        next: "Ask something that needs the web. Each reply that used it will be listed here."
      },
      noMatch: { title: "Nothing matches", next: "Try fewer words, or different ones." },
      gone: {
        title: "Details unavailable",
        next: "This record was forgotten, has expired or belongs to another profile. Ask again to get fresh sources."
      }
    },
    setAside: {
      title: "Earlier records are missing",
      next: (file) => `Their database was corrupt, and was set aside as ${file}. This command says what to do:`
    },
    siteIcons: "Site icons",
    iconModes: {
      all: {
        name: "All",
        contacts: "Asks Google’s favicon service, then DuckDuckGo’s, then the site itself. They see your IP address and the domain, never the page."
      },
      site: {
        name: "Site only",
        contacts: "Asks each site for its own /favicon.ico. Only that site sees your IP address."
      },
      off: { name: "Off", contacts: "Shows a letter instead. Contacts no one." }
    },
    privateHosts: "Private, local and intranet hosts are never looked up."
  };

  // src/sources/i18n/zh.ts
  var zh2 = {
    ...zh,
    name: "搜索来源",
    panes: { sources: "来源", recent: "搜索记录" },
    commands: { sources: "打开来源", recent: "打开搜索记录" },
    searched: (count) => `已搜索 ${figure(count)} 个网页`,
    pages: (count) => `${figure(count)} 个网页`,
    replies: (count) => `${figure(count)} 条回复`,
    citedCount: (count) => `引用 ${figure(count)} 个`,
    readCount: (count) => `读取 ${figure(count)} 个`,
    uncheckedCount: (count) => `${figure(count)} 个链接未核实`,
    scope: "来源范围",
    scopes: { reply: "本条回复", conversation: "整个对话" },
    elsewhere: "这些来源出自另一个对话。",
    queries: "搜索词",
    moreQueries: (count) => `还有 ${figure(count)} 个`,
    fewerQueries: "收起",
    filter: "筛选来源",
    site: "按网站筛选",
    allSites: "全部网站",
    matches: (count) => `${figure(count)} 个结果`,
    showMore: (count) => `显示更多（还有 ${figure(count)} 个）`,
    partial: (kept2, total) => `共 ${figure(total)} 个网页，其中 ${figure(kept2)} 个有详情。`,
    cited: "已引用",
    alsoFound: "其他网页",
    found: "找到的网页",
    notChecked: "未核实",
    notCheckedHint: () => "回复中给出了以下链接，但智能体没有检索过。链接未必有误，可以自行打开确认。",
    read: "已读取",
    readHint: "智能体读取了这个网页。",
    listed: "仅列出",
    listedHint: "这个网页出现在搜索结果中，智能体没有打开它。",
    notWeb: "不是网页链接",
    ask: "就此网页提问",
    question: (title, url) => `关于“${title}” <${url}>：`,
    copyAs: (format) => `复制为 ${format}`,
    search: "搜索历史来源",
    untitled: "未命名的搜索",
    older: "更早的网页可以通过搜索找到。",
    bestMatches: (count) => `最相关的 ${figure(count)} 个结果`,
    showReply: "查看这条回复的来源",
    goToConversation: "前往对话",
    forgetQuestion: "删除这些来源记录？对话会保留。",
    forgetFailed: "未能删除：后端没有确认，请重试。",
    loading: "正在加载来源…",
    savedCopy: "当前显示的是此窗口保存的内容。",
    states: {
      noSources: {
        title: "还没有来源",
        next: "提一个需要联网的问题，回复所依据的网页会显示在这里。"
      },
      noSearches: {
        title: "还没有搜索记录",
        next: "提一个需要联网的问题，每条联网的回复都会列在这里。"
      },
      noMatch: { title: "没有匹配的结果", next: "试试减少或更换关键词。" },
      gone: {
        title: "详情不可用",
        next: "这条记录已被删除、已过期，或属于其他配置档案。重新提问即可获得新的来源。"
      }
    },
    setAside: {
      title: "较早的记录已缺失",
      next: (file) => `数据库已损坏，并已另存为 ${file}。以下命令会说明如何处理：`
    },
    siteIcons: "网站图标",
    iconModes: {
      all: {
        name: "全部",
        contacts: "依次请求 Google 的图标服务、DuckDuckGo 的图标服务和网站本身。对方能看到你的 IP 地址和域名，看不到具体网页。"
      },
      site: {
        name: "仅网站",
        contacts: "只向各网站请求它自己的 /favicon.ico。只有该网站能看到你的 IP 地址。"
      },
      off: { name: "关闭", contacts: "改为显示字母，不联系任何一方。" }
    },
    privateHosts: "私有、本机和内网地址一律不会查询。"
  };

  // src/sources/i18n/zh-hant.ts
  var zhHant2 = {
    ...zhHant,
    name: "搜尋來源",
    panes: { sources: "來源", recent: "搜尋紀錄" },
    commands: { sources: "開啟來源", recent: "開啟搜尋紀錄" },
    searched: (count) => `已搜尋 ${figure(count)} 個網頁`,
    pages: (count) => `${figure(count)} 個網頁`,
    replies: (count) => `${figure(count)} 則回覆`,
    citedCount: (count) => `引用 ${figure(count)} 個`,
    readCount: (count) => `讀取 ${figure(count)} 個`,
    uncheckedCount: (count) => `${figure(count)} 個連結未查證`,
    scope: "來源範圍",
    scopes: { reply: "這則回覆", conversation: "整段對話" },
    elsewhere: "這些來源出自另一段對話。",
    queries: "搜尋字詞",
    moreQueries: (count) => `還有 ${figure(count)} 個`,
    fewerQueries: "收合",
    filter: "篩選來源",
    site: "依網站篩選",
    allSites: "所有網站",
    matches: (count) => `${figure(count)} 個結果`,
    showMore: (count) => `顯示更多（還有 ${figure(count)} 個）`,
    partial: (kept2, total) => `共 ${figure(total)} 個網頁，其中 ${figure(kept2)} 個有詳細資料。`,
    cited: "已引用",
    alsoFound: "其他網頁",
    found: "找到的網頁",
    notChecked: "未查證",
    notCheckedHint: () => "回覆中提供了以下連結，但代理沒有擷取過。連結未必有誤，可以自行開啟確認。",
    read: "已讀取",
    readHint: "代理讀取了這個網頁。",
    listed: "僅列出",
    listedHint: "這個網頁出現在搜尋結果中，代理沒有開啟它。",
    notWeb: "不是網頁連結",
    ask: "針對這個網頁提問",
    question: (title, url) => `關於「${title}」 <${url}>：`,
    copyAs: (format) => `複製為 ${format}`,
    search: "搜尋過往來源",
    untitled: "未命名的搜尋",
    older: "更早的網頁可以透過搜尋找到。",
    bestMatches: (count) => `最相關的 ${figure(count)} 個結果`,
    showReply: "查看這則回覆的來源",
    goToConversation: "前往對話",
    forgetQuestion: "要刪除這些來源紀錄嗎？對話會保留。",
    forgetFailed: "未能刪除：後端沒有確認，請再試一次。",
    loading: "正在載入來源…",
    savedCopy: "目前顯示的是這個視窗儲存的內容。",
    states: {
      noSources: {
        title: "還沒有來源",
        next: "問一個需要上網的問題，回覆所依據的網頁會顯示在這裡。"
      },
      noSearches: {
        title: "還沒有搜尋紀錄",
        next: "問一個需要上網的問題，每則用到網路的回覆都會列在這裡。"
      },
      noMatch: { title: "沒有相符的結果", next: "試著減少或更換關鍵字。" },
      gone: {
        title: "無法取得詳細資料",
        next: "這筆紀錄已被刪除、已過期，或屬於其他設定檔。重新提問即可取得新的來源。"
      }
    },
    setAside: {
      title: "較早的紀錄已遺失",
      next: (file) => `資料庫已損毀，並已另存為 ${file}。以下指令會說明如何處理：`
    },
    siteIcons: "網站圖示",
    iconModes: {
      all: {
        name: "全部",
        contacts: "依序詢問 Google 的圖示服務、DuckDuckGo 的圖示服務和網站本身。對方看得到你的 IP 位址和網域，看不到是哪個網頁。"
      },
      site: {
        name: "僅網站",
        contacts: "只向各網站索取它自己的 /favicon.ico。只有該網站看得到你的 IP 位址。"
      },
      off: { name: "關閉", contacts: "改為顯示字母，不聯絡任何一方。" }
    },
    privateHosts: "私人、本機和內部網路的位址一律不會查詢。"
  };

  // src/sources/i18n/index.ts
  var MESSAGES = { en: en2, zh: zh2, "zh-hant": zhHant2 };
  var useMessages = () => MESSAGES[useLanguage()];

  // src/sources/components/SearchesPane.tsx
  var import_react16 = __toESM(require_react(), 1);

  // src/kit/components/List.tsx
  var import_react8 = __toESM(require_react(), 1);
  var CONTROLS = ":is(a[href], button):not([role=alertdialog] *)";
  var all = (within, selector) => [
    ...within?.querySelectorAll(selector) ?? []
  ];
  var listStop = (pane) => all(pane, '.ssrc-list [tabindex="0"]')[0];
  function destination(key, from, list2) {
    const stops = all(list2, "[data-stop]");
    const here = stops.findLastIndex((stop) => (stop.closest("li") ?? stop).contains(from));
    const controls = all(stops[here]?.closest("li"), CONTROLS);
    const box = all(list2.closest(".ssrc-pane"), "[type=search]")[0];
    return {
      ArrowDown: stops[here + 1],
      ArrowUp: stops[here - 1] ?? box,
      Home: stops[0],
      End: stops.at(-1),
      ArrowRight: controls[controls.indexOf(from) + 1],
      ArrowLeft: controls[controls.indexOf(from) - 1]
    }[key];
  }
  function List({ children }) {
    const element = (0, import_react8.useRef)(null);
    (0, import_react8.useLayoutEffect)(() => {
      const list2 = element.current;
      let current = null;
      function leaveOneStop() {
        const controls = all(list2, CONTROLS);
        current = controls.find((control) => control === document.activeElement) ?? (current?.isConnected ? current : list2.querySelector("[data-stop]"));
        for (const control of controls) {
          const index = control === current ? "0" : "-1";
          if (control.getAttribute("tabindex") !== index) control.setAttribute("tabindex", index);
        }
      }
      leaveOneStop();
      const observer = new MutationObserver(leaveOneStop);
      observer.observe(list2, { childList: true, subtree: true });
      list2.addEventListener("focusin", leaveOneStop);
      return () => {
        observer.disconnect();
        list2.removeEventListener("focusin", leaveOneStop);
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
      jsx("div", { ref: element, className: "ssrc-list", onKeyDown, children })
    );
  }
  function Group(props) {
    return jsxs("div", { className: "ssrc-group", children: [
      jsxs("h3", { children: [
        props.title,
        " ",
        props.count !== void 0 && jsx("span", { children: figure(props.count) })
      ] }),
      props.hint && jsx("p", { className: "ssrc-hint", children: props.hint }),
      jsx("ul", { "aria-label": props.title, children: props.children })
    ] });
  }
  function More({ label, onMore }) {
    const button = (0, import_react8.useRef)(null);
    (0, import_react8.useEffect)(() => {
      if (!button.current) return;
      const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && onMore(), {
        root: button.current.closest(".ssrc-scroll"),
        rootMargin: "600px"
      });
      observer.observe(button.current);
      return () => observer.disconnect();
    }, [onMore]);
    return jsx("button", { ref: button, type: "button", className: "ssrc-button ssrc-more", "data-stop": true, onClick: onMore, children: label });
  }

  // src/kit/components/useAnswer.ts
  var import_react9 = __toESM(require_react(), 1);
  var RETRY_MS = 4e3;
  function useAnswer(ask, subject, { name, revision, delayMs = 0 }) {
    const activity = useValue(useHost().activity);
    const kept2 = useKeptAtom(`answer ${name}`, void 0);
    const [attempt, setAttempt] = (0, import_react9.useState)(0);
    const [last, setLast] = (0, import_react9.useState)(() => {
      const answer = kept2.get();
      return answer?.subject === subject && answer.revision === revision ? answer : void 0;
    });
    (0, import_react9.useEffect)(() => {
      let wanted = true;
      async function askNow() {
        const outcome = await ask(subject);
        if (!wanted) return;
        kept2.set({ subject, revision, outcome });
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
      /** What `outcome` is about: the previous subject while the next answer is on its way. */
      subject: last?.subject,
      pending: last?.subject !== subject,
      retry: () => setAttempt(attempt + 1)
    };
  }

  // src/kit/i18n/dates.ts
  var date = (seconds2) => new Date(seconds2 * 1e3);
  var timeOf2 = (seconds2, t) => date(seconds2).toLocaleTimeString(t.tag, { hour: "numeric", minute: "2-digit" });
  function dayOf(seconds2, t) {
    if (!seconds2) return t.undated;
    const day = date(seconds2);
    const now = new Date();
    const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
    if (day.toDateString() === now.toDateString()) return t.today;
    if (day.toDateString() === yesterday.toDateString()) return t.yesterday;
    const year = day.getFullYear() === now.getFullYear() ? void 0 : "numeric";
    return day.toLocaleDateString(t.tag, { year, month: "short", day: "numeric" });
  }
  var momentOf = (seconds2, t) => seconds2 ? `${dayOf(seconds2, t)} ${timeOf2(seconds2, t)}` : "";

  // src/sources/components/Card.tsx
  var import_react11 = __toESM(require_react(), 1);

  // src/sources/export.ts
  var percent = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  var openable = (items) => items.filter((item) => item.host);
  var markdownText = (text) => text.replace(/[\\`*_[\]<>&~|$]/g, "\\$&");
  var markdownUrl = (url) => url.replace(/[()<>\\`|]/g, percent).replace(/&(?=#?\w+;)/g, "\\&");
  var markdownLink = (text, url) => `[${markdownText(text)}](${markdownUrl(url)})`;
  function toMarkdown(sources, unchecked, t) {
    const link = (source) => markdownLink(source.title, source.url);
    const cited = openable(sources).filter((source) => source.cited);
    const others = openable(sources).filter((source) => !source.cited);
    const sections = [
      [t.cited, cited.map((source, index) => `${index + 1}. ${link(source)}`)],
      [cited.length ? t.alsoFound : t.found, others.map((source) => `- ${link(source)}`)],
      [t.notChecked, openable(unchecked).map(({ url }) => `- ${markdownLink(url, url)}`)]
    ];
    return sections.filter(([, items]) => items.length).map(([heading, items]) => `## ${heading}

${items.join("\n")}
`).join("\n");
  }
  var TEX_COMMANDS = {
    "\\": "\\textbackslash{}",
    "{": "\\textbraceleft{}",
    "}": "\\textbraceright{}",
    "~": "\\textasciitilde{}",
    "^": "\\textasciicircum{}"
  };
  var texText = (text) => text.replace(/[\\{}~^#$%&_]/g, (character) => TEX_COMMANDS[character] ?? `\\${character}`);
  function toBibtex(sources, accessed) {
    const uses = new Map();
    const entries = openable(sources).map((source) => {
      const site = source.domain.replace(/[^a-z0-9]+/g, "-");
      const use = (uses.get(site) ?? 0) + 1;
      uses.set(site, use);
      const lines = [
        `title = {{${texText(source.title)}}}`,
        `howpublished = {${texText(source.domain)}}`,
        `url = {${source.url.replace(/[\\{}^]/g, percent)}}`,
        ...accessed ? [`urldate = {${localDate(accessed)}}`] : []
      ];
      return `@misc{${site}-${use},
${lines.map((text) => `  ${text},
`).join("")}}
`;
    });
    return entries.join("\n");
  }
  function localDate(seconds2) {
    const offset = new Date(seconds2 * 1e3).getTimezoneOffset() * 60;
    return new Date((seconds2 - offset) * 1e3).toISOString().slice(0, 10);
  }
  var toQuestion = (source, t) => t.question(withoutReferences(source.title), withoutReferences(source.url, "%40"));

  // src/sources/matching.ts
  function readableUrl({ url }) {
    const short = url.replace(/^https:\/\//, "");
    try {
      return line(decodeURI(short), 500);
    } catch {
      return short;
    }
  }
  var folded = new WeakMap();
  function searchable(page) {
    const text = folded.get(page) ?? fold([page.title, page.snippet, page.url, readableUrl(page)].join(" "));
    folded.set(page, text);
    return text;
  }
  function matcher(terms, site) {
    const wanted = terms.flatMap(wordsOf);
    return (page) => (!site || page.domain === site) && wanted.every((term) => searchable(page).includes(term));
  }
  function countDomains(sources) {
    const counts = new Map();
    for (const { domain } of sources) {
      if (domain) counts.set(domain, (counts.get(domain) ?? 0) + 1);
    }
    return [...counts].sort((a, b) => b[1] - a[1]);
  }

  // src/sources/components/SiteIcon.tsx
  var import_react10 = __toESM(require_react(), 1);
  var TINTS = ["accent", "green", "orange", "red", "yellow"];
  var GENERIC = /^(.{1,2}|blog|com|developer|docs|help|news|org|support)$/;
  function badge(domain) {
    const labels = domain.split(".").slice(0, -1);
    const name = labels.find((label) => !GENERIC.test(label)) ?? domain;
    const sum = [...name].reduce((total, letter2) => total + letter2.charCodeAt(0), 0);
    const letter = /[a-z0-9]/.exec(name.replace(/^xn--/, ""))?.[0] ?? "?";
    return { letter: letter.toUpperCase(), tint: TINTS[sum % TINTS.length] };
  }
  function SiteIcon({ address }) {
    const { icons } = useApp();
    const mode = useValue(icons.mode);
    const [settled, setSettled] = (0, import_react10.useState)();
    const url = iconUrls(address, mode).find((candidate) => !icons.missing.has(candidate));
    const shown = settled?.shown && settled.url === url;
    const { letter, tint } = badge(address.domain);
    function settle(tried, found) {
      if (!found) icons.missing.add(tried);
      setSettled({ url: tried, shown: found });
    }
    return jsx(
      "span",
      {
        className: "ssrc-site",
        "data-letter": shown ? void 0 : letter,
        "data-tint": tint,
        "aria-hidden": "true",
        children: url && jsx(
          "img",
          {
            alt: "",
            referrerPolicy: "no-referrer",
            loading: "lazy",
            draggable: false,
            onLoad: (event) => settle(url, !isPlaceholder(event.currentTarget)),
            onError: () => settle(url, false),
            src: url
          },
          url
        )
      }
    );
  }

  // src/sources/components/Card.tsx
  function Link({ to, id, children }) {
    const host2 = useHost();
    if (!to.host) {
      return jsx("span", { id, className: "ssrc-title", dir: "auto", children });
    }
    const open = (event) => {
      if (event.button > 1) return;
      event.preventDefault();
      openLink(host2, to.url);
    };
    return jsx(
      "a",
      {
        id,
        className: "ssrc-title",
        dir: "auto",
        href: to.url,
        title: to.url,
        target: "_blank",
        rel: "noopener noreferrer",
        "data-stop": true,
        onClick: open,
        onAuxClick: open,
        children
      }
    );
  }
  var Card = (0, import_react11.memo)(function Card2({ source, terms, number, children }) {
    const host2 = useHost();
    const t = useMessages();
    const titleId = (0, import_react11.useId)();
    const depth = source.read ? "read" : "listed";
    return jsxs("li", { className: "ssrc-card", children: [
      jsx(Link, { to: source, id: titleId, children: jsx(Marked, { text: source.title, terms }) }),
      jsxs("div", { className: "ssrc-meta", children: [
        jsx(SiteIcon, { address: source }),
        jsx("span", { className: "ssrc-domain", children: jsx("bdi", { children: source.domain ? jsx(Marked, { text: source.domain, terms }) : t.notWeb }) }),
        source.read !== void 0 && jsxs("span", { className: `ssrc-depth ssrc-${depth}`, title: t[`${depth}Hint`], children: [
          jsx(Glyph, { name: depth }),
          t[depth]
        ] }),
        jsx("span", { className: "ssrc-spacer" }),
        source.host && jsx(
          IconButton,
          {
            glyph: "ask",
            label: t.ask,
            "aria-describedby": titleId,
            onClick: () => addToDraft(host2, toQuestion(source, t))
          }
        ),
        source.cited && jsxs("span", { className: "ssrc-cited", children: [
          t.cited,
          " ",
          number && jsx("b", { children: number })
        ] })
      ] }),
      source.snippet && jsx("p", { className: "ssrc-snippet", dir: "auto", children: jsx(Marked, { text: fromFirstTerm(source.snippet, terms), terms }) }),
      children
    ] });
  });
  function UncheckedLink({ address, terms }) {
    return jsxs("li", { className: "ssrc-card ssrc-unchecked", children: [
      jsx(Glyph, { name: "caution" }),
      jsx(Link, { to: address, children: jsx(Marked, { text: readableUrl(address), terms }) })
    ] });
  }

  // src/kit/components/Pane.tsx
  var import_react12 = __toESM(require_react(), 1);
  var REFRESH_MS = 4e3;
  function useFocusRefuge(pane) {
    (0, import_react12.useEffect)(() => {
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
      const forget = ({ target }) => queueMicrotask(() => {
        if (focused === target && focused.isConnected) focused = void 0;
      });
      element.addEventListener("focusin", note, listening);
      element.addEventListener("focusout", forget, listening);
      observer.observe(element, { childList: true, subtree: true });
      return () => {
        listening.abort();
        observer.disconnect();
      };
    }, [pane]);
  }
  function Pane({ id, label, onRefresh, children }) {
    const host2 = useHost();
    const { focus } = host2;
    const element = (0, import_react12.useRef)(null);
    const visible = useValue(host2.paneVisibility(id));
    const wanted = useValue(focus.request) === id;
    useFocusRefuge(element);
    (0, import_react12.useEffect)(() => {
      const pane = element.current;
      focus.mounted.set(pane, id);
      return () => void focus.mounted.delete(pane);
    }, [focus, id]);
    (0, import_react12.useEffect)(() => {
      if (!visible || !onRefresh) return;
      onRefresh();
      return every(REFRESH_MS, () => document.hidden || onRefresh());
    }, [onRefresh, visible]);
    (0, import_react12.useEffect)(() => {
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
      } else if (event.key === "ArrowDown" && target.matches(".ssrc-pane, [type=search]")) {
        event.preventDefault();
        listStop(event.currentTarget)?.focus();
      }
    }
    return jsxs(
      "section",
      {
        ref: element,
        className: "ssrc ssrc-pane",
        lang: useWords().tag,
        dir: "ltr",
        "aria-label": label,
        tabIndex: -1,
        onKeyDown,
        onClickCapture: ignoreSecondClick,
        onAuxClickCapture: ignoreSecondClick,
        children: [
          jsx("h2", { className: "ssrc-spoken", children: label }),
          children
        ]
      }
    );
  }

  // src/kit/components/states.tsx
  var import_react13 = __toESM(require_react(), 1);
  function useHermesCommand() {
    const { name } = useProfile();
    const named = name !== "default" && /^\w[\w-]*$/.test(name);
    return (command) => named ? `hermes -p ${name} ${command}` : `hermes ${command}`;
  }
  function Commands({ lines }) {
    const t = useWords();
    return jsxs("div", { className: "ssrc-command", children: [
      jsx("code", { children: lines.join("\n") }),
      jsx(CopyButton, { label: t.copyCommand, text: () => lines.join("\n") })
    ] });
  }
  function Remedy(props) {
    const t = useWords();
    const hermes = useHermesCommand();
    const [trying, setTrying] = (0, import_react13.useState)(false);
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
    return jsxs(import_react3.Fragment, { children: [
      commands.length > 0 && jsx(Commands, { lines: commands.map(hermes) }),
      jsx("button", { type: "button", className: "ssrc-button", onClick: retry, children: trying ? t.retrying : t.retry })
    ] });
  }
  function Notice(props) {
    return jsxs("div", { className: "ssrc-notice", role: "status", children: [
      jsx("span", { className: "ssrc-notice-glyph", children: jsx(Glyph, { name: props.glyph }) }),
      jsx("h3", { children: props.title }),
      jsx("p", { children: props.next }),
      props.children
    ] });
  }
  function FaultNotice(props) {
    const glyph = props.fault === "failed" ? "caution" : "plug";
    return jsx(Notice, { glyph, ...useWords().faults[props.fault], children: jsx(Remedy, { ...props }) });
  }
  function Loading({ label }) {
    return jsxs("div", { className: "ssrc-loading", role: "status", children: [
      jsx("span", { className: "ssrc-spoken", children: label }),
      jsx("div", {}),
      jsx("div", {}),
      jsx("div", {})
    ] });
  }
  function Banner({ title, children }) {
    return jsxs("div", { className: "ssrc-banner", role: "status", children: [
      jsxs("strong", { children: [
        jsx(Glyph, { name: "caution" }),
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
    return jsxs(Banner, { title: mismatch.title, children: [
      jsx("p", { children: mismatch.next(mismatch.parts[kind], VERSION, backend) }),
      jsx(Commands, { lines: [backend ? hermes(setup) : setup] })
    ] });
  }

  // src/sources/components/Settings.tsx
  var import_react14 = __toESM(require_react(), 1);
  function IconSettings() {
    const { icons } = useApp();
    const t = useMessages();
    const chosen = useValue(icons.mode);
    const group = (0, import_react14.useId)();
    return jsxs("fieldset", { className: "ssrc ssrc-settings", lang: t.tag, dir: "ltr", children: [
      jsx("legend", { children: t.siteIcons }),
      ICON_MODES.map((mode) => jsxs("label", { children: [
        jsx(
          "input",
          {
            type: "radio",
            name: group,
            checked: mode === chosen,
            "aria-label": t.iconModes[mode].name,
            "aria-describedby": group + mode,
            onChange: () => icons.choose(mode)
          }
        ),
        jsx("strong", { children: t.iconModes[mode].name }),
        jsx("span", { id: group + mode, children: t.iconModes[mode].contacts })
      ] }, mode)),
      jsx("p", { children: t.privateHosts })
    ] });
  }
  function FoldedSettings() {
    const t = useMessages();
    const chosen = useValue(useApp().icons.mode);
    return jsxs("details", { className: "ssrc-folded", children: [
      jsxs("summary", { children: [
        jsx(Glyph, { name: "next" }),
        t.siteIcons,
        " · ",
        t.iconModes[chosen].name
      ] }),
      jsx(IconSettings, {})
    ] });
  }

  // src/sources/components/states.tsx
  var GLYPHS = {
    noSources: "globe",
    noSearches: "history",
    noMatch: "search",
    gone: "history"
  };
  function Notice2({ state }) {
    return jsx(Notice, { glyph: GLYPHS[state], ...useMessages().states[state] });
  }
  var Loading2 = () => jsx(Loading, { label: useMessages().loading });
  function Trouble({ problem, onRetry }) {
    const app = useApp();
    if (problem === "gone") return jsx(Notice2, { state: "gone" });
    const retry = () => {
      onRetry?.();
      return app.sync();
    };
    return jsx(FaultNotice, { fault: problem, check: "doctor", onRetry: retry });
  }
  function StaleBanner({ problem }) {
    const app = useApp();
    const t = useMessages();
    const { listing: listing2 } = useShelf();
    const fault = listing2 === "loading" || listing2 === "ready" ? problem : listing2;
    if (!fault || fault === "gone") return null;
    return jsxs(Banner, { title: t.faults[fault].title, children: [
      jsxs("p", { children: [
        t.savedCopy,
        " ",
        t.faults[fault].next
      ] }),
      jsx(Remedy, { fault, check: "doctor", onRetry: app.sync })
    ] });
  }
  function SetAsideBanner() {
    const t = useMessages();
    const hermes = useHermesCommand();
    const { setAside } = useShelf();
    if (!setAside) return null;
    return jsxs(Banner, { title: t.setAside.title, children: [
      jsx("p", { children: t.setAside.next(setAside) }),
      jsx(Commands, { lines: [hermes("search-sources doctor")] })
    ] });
  }
  function Empty({ state }) {
    return useShelf().setAside ? null : jsx(Notice2, { state });
  }

  // src/sources/components/Frame.tsx
  function Frame({ id, children }) {
    const { heartbeat, hasSettingsPage } = useApp();
    return jsxs(Pane, { id, label: useMessages().panes[id], onRefresh: useLibrary().refresh, children: [
      jsx(VersionBanner, { backend: useValue(heartbeat.status)?.value }),
      jsx(SetAsideBanner, {}),
      children,
      !hasSettingsPage && jsx(FoldedSettings, {})
    ] });
  }

  // src/sources/components/TurnRow.tsx
  var import_react15 = __toESM(require_react(), 1);
  function TurnRow({ turn }) {
    const app = useApp();
    const host2 = useHost();
    const t = useMessages();
    const selected = useValue(useLibrary().selection)?.id === turn.id;
    const [confirming, setConfirming] = (0, import_react15.useState)(false);
    const forgetButton = (0, import_react15.useRef)(null);
    const labelId = (0, import_react15.useId)();
    const details = [t.pages(turn.total), ...turn.cited ? [t.citedCount(turn.cited)] : []];
    function cancel() {
      setConfirming(false);
      forgetButton.current?.focus();
    }
    return jsxs("li", { className: "ssrc-card ssrc-row", children: [
      jsx(
        "button",
        {
          type: "button",
          id: labelId,
          className: "ssrc-title",
          dir: "auto",
          "aria-current": selected || void 0,
          "data-stop": true,
          onClick: () => app.show(turn),
          children: turn.label || t.untitled
        }
      ),
      jsxs("div", { className: "ssrc-row-details", children: [
        jsx("span", { children: [...turn.created ? [timeOf2(turn.created, t)] : [], ...details].join(" · ") }),
        turn.session_id && jsx(
          IconButton,
          {
            glyph: "conversation",
            label: t.goToConversation,
            "aria-describedby": labelId,
            onClick: () => openConversation2(host2, turn.session_id)
          }
        ),
        jsx(
          IconButton,
          {
            ref: forgetButton,
            glyph: "trash",
            label: t.forget,
            "aria-describedby": labelId,
            "aria-expanded": confirming,
            onClick: () => setConfirming(!confirming)
          }
        )
      ] }),
      confirming && jsx(ConfirmForget, { id: turn.id, onCancel: cancel })
    ] });
  }
  function ConfirmForget({ id, onCancel }) {
    const t = useMessages();
    const library = useLibrary();
    const [failed, setFailed] = (0, import_react15.useState)(false);
    const cancelButton = (0, import_react15.useRef)(null);
    (0, import_react15.useEffect)(() => cancelButton.current?.focus(), []);
    async function forget() {
      const row = cancelButton.current?.closest("li");
      const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
      const refuge = neighbour?.querySelector("[data-stop]") ?? row?.closest(".ssrc-pane");
      if (await library.forget(id)) setFailed(true);
      else refuge?.focus();
    }
    return jsxs(
      "div",
      {
        className: "ssrc-confirm",
        role: "alertdialog",
        "aria-label": t.forgetQuestion,
        onKeyDown: (event) => {
          if (event.key !== "Escape") return;
          event.stopPropagation();
          onCancel();
        },
        children: [
          jsx("p", { "aria-live": "polite", children: failed ? t.forgetFailed : t.forgetQuestion }),
          jsx("button", { ref: cancelButton, type: "button", className: "ssrc-button", onClick: onCancel, children: t.cancel }),
          jsx("button", { type: "button", className: "ssrc-button ssrc-danger", onClick: forget, children: t.forget })
        ]
      }
    );
  }

  // src/sources/components/SearchesPane.tsx
  var TYPING_PAUSE_MS = 180;
  function SearchesPane() {
    const t = useMessages();
    const [text, setText] = (0, import_react16.useState)("");
    const query = text.trim();
    return jsxs(Frame, { id: "recent", children: [
      jsx("div", { className: "ssrc-top", children: jsx(SearchBox, { label: t.search, value: text, onChange: setText }) }),
      query ? jsx(Results, { query }) : jsx(Recent, {})
    ] });
  }
  function Recent() {
    const t = useMessages();
    const { recent, listing: listing2 } = useShelf();
    if (!recent.length) {
      if (listing2 === "loading") return jsx(Loading2, {});
      return listing2 === "ready" ? jsx(Empty, { state: "noSearches" }) : jsx(Trouble, { problem: listing2 });
    }
    const days = new Map();
    for (const turn of recent) {
      const day = dayOf(turn.created, t);
      days.set(day, [...days.get(day) ?? [], turn]);
    }
    return jsxs("div", { className: "ssrc-scroll", children: [
      jsx(StaleBanner, {}),
      jsx(List, { children: [...days].map(([day, turns]) => jsx(Group, { title: day, children: turns.map((turn) => jsx(TurnRow, { turn }, turn.id)) }, day)) }),
      recent.length === RECENT_LIMIT && jsx("p", { className: "ssrc-end", children: t.older })
    ] });
  }
  function Results({ query }) {
    const t = useMessages();
    const { outcome, subject, retry } = useAnswer(useLibrary().backend.search, query, {
      name: "search",
      revision: useShelf().revision,
      delayMs: TYPING_PAUSE_MS
    });
    const terms = (0, import_react16.useMemo)(() => termsOf(subject ?? ""), [subject]);
    if (!outcome) return jsx(Loading2, {});
    if (outcome.problem) return jsx(Trouble, { problem: outcome.problem, onRetry: retry });
    const hits = outcome.value;
    if (!hits.length) return jsx(Notice2, { state: "noMatch" });
    const title = hits.length < SEARCH_LIMIT ? t.matches(hits.length) : t.bestMatches(hits.length);
    return jsx("div", { className: "ssrc-scroll", "aria-busy": subject !== query, children: jsx(List, { children: jsx(Group, { title, children: hits.map(({ source, turn }) => jsx(Card, { source, terms, children: jsx(Origin, { turn }) }, turn.id + source.url)) }) }) }, subject);
  }
  function Origin({ turn }) {
    const app = useApp();
    const host2 = useHost();
    const t = useMessages();
    return jsxs("div", { className: "ssrc-origin", children: [
      jsxs(
        "button",
        {
          type: "button",
          className: "ssrc-quiet-button",
          title: t.showReply,
          onClick: () => app.show({ id: turn.id, total: 0, cited: 0 }),
          children: [
            jsx(Glyph, { name: "history" }),
            jsxs("span", { children: [
              dayOf(turn.created, t),
              " · ",
              jsx("bdi", { children: turn.label || t.untitled })
            ] })
          ]
        }
      ),
      turn.session_id && jsx(
        IconButton,
        {
          glyph: "conversation",
          label: t.goToConversation,
          onClick: () => openConversation2(host2, turn.session_id)
        }
      )
    ] });
  }

  // src/sources/components/SourcesPane.tsx
  var import_react20 = __toESM(require_react(), 1);

  // src/sources/components/PagesView.tsx
  var import_react19 = __toESM(require_react(), 1);

  // src/sources/components/Queries.tsx
  var import_react17 = __toESM(require_react(), 1);
  var FOLDED = 3;
  function Queries({ queries }) {
    const t = useMessages();
    const [open, setOpen] = (0, import_react17.useState)(false);
    if (!queries.length) return null;
    const foldable = queries.length > FOLDED + 1;
    return jsxs("ul", { className: "ssrc-queries", "aria-label": t.queries, children: [
      (foldable && !open ? queries.slice(0, FOLDED) : queries).map((query) => jsxs("li", { children: [
        jsx(Glyph, { name: "search" }),
        jsx("span", { dir: "auto", title: query, children: query })
      ] }, query)),
      foldable && jsx("li", { className: "ssrc-queries-toggle", children: jsx(
        "button",
        {
          type: "button",
          className: "ssrc-quiet-button",
          "aria-expanded": open,
          onClick: () => setOpen(!open),
          children: open ? t.fewerQueries : t.moreQueries(queries.length - FOLDED)
        }
      ) })
    ] });
  }

  // src/sources/components/SourceList.tsx
  var import_react18 = __toESM(require_react(), 1);
  var BATCH = 15;
  function SourceList({ sources, unchecked, numbers, terms }) {
    const t = useMessages();
    const [limit, setLimit] = (0, import_react18.useState)(BATCH);
    const cited = sources.filter((source) => source.cited);
    const others = sources.filter((source) => !source.cited);
    const afterCited = limit - cited.length;
    const afterUnchecked = afterCited - unchecked.length;
    const left = others.length - afterUnchecked;
    const cards = (items) => items.map((source) => jsx(Card, { source, number: numbers.get(source), terms }, source.url));
    return jsxs(List, { children: [
      cited.length > 0 && jsx(Group, { title: t.cited, count: cited.length, children: cards(cited.slice(0, limit)) }),
      unchecked.length > 0 && afterCited > 0 && jsx(
        Group,
        {
          title: t.notChecked,
          count: unchecked.length,
          hint: t.notCheckedHint(unchecked.length),
          children: unchecked.slice(0, afterCited).map((address) => jsx(UncheckedLink, { address, terms }, address.url))
        }
      ),
      others.length > 0 && afterUnchecked > 0 && jsx(Group, { title: numbers.size ? t.alsoFound : t.found, count: others.length, children: cards(others.slice(0, afterUnchecked)) }),
      left > 0 && jsx(More, { label: t.showMore(left), onMore: () => setLimit(limit + BATCH) })
    ] });
  }

  // src/sources/components/PagesView.tsx
  function Heading(props) {
    return jsxs("div", { className: "ssrc-heading", children: [
      jsx("h2", { children: useMessages().pages(props.total) }),
      jsx("p", { children: props.details.join(" · ") }),
      jsx("span", { children: props.aside })
    ] });
  }
  function PagesView({ pages, aside, accessed = 0, children }) {
    const t = useMessages();
    const [text, setText] = (0, import_react19.useState)("");
    const [chosenSite, setSite] = (0, import_react19.useState)("");
    const terms = (0, import_react19.useMemo)(() => termsOf(text), [text]);
    const all2 = (0, import_react19.useMemo)(() => survey(pages), [pages]);
    const menu = (0, import_react19.useDeferredValue)(all2.domains, []);
    const site = all2.domains.some(([domain]) => domain === chosenSite) ? chosenSite : "";
    const wanted = matcher(terms, site);
    const sources = pages.sources.filter(wanted);
    const unchecked = all2.unchecked.filter(wanted);
    const shown = sources.length + unchecked.length;
    const filtering = terms.length > 0 || site !== "";
    const complete = pages.sources.length === pages.total;
    const details = [
      t.citedCount(pages.cited),
      ...all2.read && complete ? [t.readCount(all2.read)] : []
    ];
    return jsxs(import_react3.Fragment, { children: [
      jsxs("div", { className: "ssrc-scroll", children: [
        jsx(Heading, { total: pages.total, details, aside }),
        children,
        jsx(Queries, { queries: all2.queries }),
        jsxs("div", { className: "ssrc-filters", children: [
          jsx(SearchBox, { label: t.filter, value: text, onChange: setText }),
          jsxs("span", { className: "ssrc-select", children: [
            jsxs("select", { "aria-label": t.site, value: site, onChange: (e) => setSite(e.target.value), children: [
              jsx("option", { value: "", children: t.allSites }),
              menu.map(([domain, count]) => jsx("option", { value: domain, children: `${domain} (${count})` }, domain))
            ] }),
            jsx(Glyph, { name: "down" })
          ] })
        ] }),
        jsx(
          SourceList,
          {
            sources,
            unchecked,
            numbers: all2.numbers,
            terms
          },
          `${site} ${text}`
        ),
        filtering && !shown && jsx(Notice2, { state: "noMatch" }),
        !complete && jsx("p", { className: "ssrc-end", children: t.partial(pages.sources.length, pages.total) })
      ] }),
      jsxs("div", { className: "ssrc-foot", children: [
        jsx("span", { "aria-live": "polite", children: filtering && t.matches(shown) }),
        shown > 0 && jsx(CopyButton, { label: t.copyAs("Markdown"), text: () => toMarkdown(sources, unchecked, t), children: "Markdown" }),
        sources.length > 0 && jsx(CopyButton, { label: t.copyAs("BibTeX"), text: () => toBibtex(sources, accessed), children: "BibTeX" })
      ] })
    ] });
  }
  function survey({ sources, unretrieved }) {
    const cited = sources.filter((source) => source.cited);
    return {
      queries: [...new Set(sources.flatMap((source) => source.queries))],
      domains: countDomains(sources),
      numbers: new Map(cited.map((source, index) => [source, index + 1])),
      read: sources.filter((source) => source.read).length,
      unchecked: unretrieved.map(readAddress)
    };
  }

  // src/sources/components/SourcesPane.tsx
  var NONE = atom(null);
  function SourcesPane() {
    const t = useMessages();
    const focused = useValue(useHost().conversation ?? NONE);
    const chosen = useValue(useLibrary().selection);
    const { recent, listing: listing2, turns } = useShelf();
    const latest = recent.find((turn) => turn.session_id === focused) ?? recent[0];
    const subject = chosen ?? latest;
    const session = subject && turns.get(subject.id)?.session_id;
    const [widened, setWidened] = (0, import_react20.useState)();
    const scope = session && widened && widened.during === chosen ? "conversation" : "reply";
    const setScope = (next) => setWidened(next === "reply" ? void 0 : { during: chosen });
    function content() {
      if (session && scope === "conversation") return jsx(Conversation, { id: session }, session);
      if (subject) return jsx(Reply, { subject, focused }, subject.id);
      if (listing2 === "loading") return jsx(Loading2, {});
      return listing2 === "ready" ? jsx(Empty, { state: "noSources" }) : jsx(Trouble, { problem: listing2 });
    }
    return jsxs(Frame, { id: "sources", children: [
      session && jsx(Switch, { label: t.scope, options: t.scopes, value: scope, onChange: setScope }),
      content()
    ] });
  }
  function Reply({ subject, focused }) {
    const t = useMessages();
    const library = useLibrary();
    const { turns, problems } = useShelf();
    const turn = turns.get(subject.id);
    const problem = problems.get(subject.id);
    (0, import_react20.useEffect)(() => void library.load(subject.id), [library, subject.id]);
    if (!turn) {
      return jsxs(import_react3.Fragment, { children: [
        subject.total > 0 && jsx(Heading, { total: subject.total, details: [t.citedCount(subject.cited)] }),
        problem ? jsx(Trouble, { problem }) : jsx(Loading2, {})
      ] });
    }
    const elsewhere = focused && turn.session_id && turn.session_id !== focused;
    return jsxs(PagesView, { pages: turn, aside: momentOf(turn.created, t), accessed: turn.created, children: [
      jsx(StaleBanner, { problem }),
      elsewhere && jsx("p", { className: "ssrc-hint", children: t.elsewhere })
    ] });
  }
  function Conversation({ id }) {
    const t = useMessages();
    const { outcome, retry } = useAnswer(useLibrary().backend.conversation, id, {
      name: "conversation",
      revision: useShelf().revision
    });
    if (!outcome) return jsx(Loading2, {});
    if (outcome.problem) return jsx(Trouble, { problem: outcome.problem, onRetry: retry });
    if (!outcome.value.replies) return jsx(Trouble, { problem: "gone" });
    return jsx(PagesView, { pages: outcome.value, aside: t.replies(outcome.value.replies) });
  }

  // src/sources/components/BothPanes.tsx
  function BothPanes() {
    const t = useMessages();
    const { request } = useHost().focus;
    const [front, setFront] = useKept("front pane", "recent");
    (0, import_react21.useEffect)(() => request.listen((id) => id && setFront(id)), [request, setFront]);
    const options = { recent: t.panes.recent, sources: t.panes.sources };
    return jsxs("div", { className: "ssrc-both", "data-front": front, children: [
      jsx("div", { className: "ssrc ssrc-choice", lang: t.tag, children: jsx(Switch, { label: t.name, value: front, options, onChange: setFront }) }),
      jsx(SearchesPane, {}),
      jsx(SourcesPane, {})
    ] });
  }

  // src/kit/styles/base.css
  var base_default = `
.ssrc {
  /* Desktop's tertiary text is too faint for small print (under 4.5:1). */
  --ssrc-muted: color-mix(in srgb, var(--ui-text-secondary) 90%, transparent);
  --ssrc-wash: color-mix(in srgb, var(--ui-base) 4.5%, transparent);
  --ssrc-line: color-mix(in srgb, var(--ui-base) 11%, transparent);
  color: var(--ui-text-primary);
  font-size: 13px;
  line-height: 1.45;
  text-align: start;
}
.ssrc button,
.ssrc select,
.ssrc summary,
.ssrc label {
  cursor: pointer;
}
.ssrc:focus-visible,
.ssrc :focus-visible {
  outline: 2px solid var(--ui-accent);
  outline-offset: -2px;
}
.ssrc mark {
  border-radius: 2px;
  background: color-mix(in srgb, var(--ui-yellow) 30%, transparent);
  color: var(--ui-text-primary);
}
.ssrc-spoken {
  position: absolute;
  width: 1px;
  height: 1px;
  overflow: hidden;
  clip-path: inset(50%);
  white-space: nowrap;
}
.ssrc .ssrc-glyph {
  flex: none;
  width: 14px;
  height: 14px;
  fill: none;
  stroke: currentColor;
  stroke-width: 1.35;
  stroke-linecap: round;
  stroke-linejoin: round;
}
.ssrc-glyph-caution {
  color: var(--ui-yellow);
}
.ssrc-glyph-check {
  color: var(--ui-green);
}
`;

  // src/kit/styles/cards.css
  var cards_default = `
.ssrc-card {
  position: relative;
  display: flex;
  flex-direction: column;
  gap: 2px;
  padding: 6px 8px 9px;
  border-radius: 10px;
}
.ssrc-card:has([data-stop]):hover {
  background: var(--ui-row-hover-background);
}
.ssrc-card:has([data-stop]:focus-visible) {
  outline: 2px solid var(--ui-accent);
  outline-offset: -2px;
}
.ssrc .ssrc-title,
.ssrc-snippet {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.ssrc .ssrc-title {
  outline: none;
  color: var(--ui-text-primary);
  font-weight: 600;
  line-height: 1.38;
  text-align: start;
  text-decoration: none;
}
/* The whole card is the link; its buttons lie above. */
.ssrc-card [data-stop]::after {
  position: absolute;
  inset: 0;
  content: "";
}
.ssrc-snippet {
  color: var(--ssrc-muted);
  font-size: 12px;
}
/* Drawn above the title, but read after it. */
.ssrc-meta {
  display: flex;
  order: -1;
  align-items: center;
  gap: 6px;
  height: 24px;
  color: var(--ssrc-muted);
  font-size: 11.5px;
}
.ssrc-meta .ssrc-icon-button {
  margin: 0 -3px 0 -6px;
}
@media (hover: hover) {
  .ssrc-card:not(:hover, :focus-within, :has([aria-current]))
    .ssrc-icon-button:not([aria-expanded="true"]) {
    opacity: 0;
  }
}

.ssrc-row {
  gap: 0;
  padding: 8px 4px 4px 8px;
}
.ssrc-card.ssrc-row:has([aria-current]) {
  background: var(--ui-row-hover-background);
}
.ssrc-row-details,
.ssrc-origin {
  display: flex;
  align-items: center;
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-row-details span {
  flex: 1;
}
.ssrc-confirm {
  position: relative;
  display: flex;
  flex-wrap: wrap;
  justify-content: end;
  gap: 6px;
  margin: 4px 4px 4px 0;
  padding: 9px 10px;
  border: 1px solid var(--ssrc-line);
  border-radius: 8px;
  background: var(--ui-bg-elevated);
  font-size: 12px;
}
.ssrc-confirm p {
  width: 100%;
}
`;

  // src/kit/styles/controls.css
  var controls_default = `
.ssrc-button,
.ssrc-quiet-button,
.ssrc-icon-button {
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
.ssrc-button {
  padding: 3px 11px;
  border: 1px solid var(--ssrc-line);
  color: var(--ui-text-primary);
  font-weight: 500;
}
.ssrc-danger {
  border-color: color-mix(in srgb, var(--ui-red) 45%, transparent);
  color: color-mix(in srgb, var(--ui-red) 75%, var(--ui-base));
}
.ssrc-quiet-button {
  padding: 0 7px;
  color: var(--ui-text-secondary);
}
.ssrc-icon-button {
  width: 24px;
  color: var(--ui-text-tertiary);
}
.ssrc-button:hover,
.ssrc-quiet-button:hover,
.ssrc-icon-button:hover {
  background: var(--ui-control-hover-background);
  color: var(--ui-text-primary);
}

.ssrc-search,
.ssrc-select {
  position: relative;
  display: flex;
  align-items: center;
  min-width: 0;
  height: 30px;
  border: 1px solid var(--ssrc-line);
  border-radius: 8px;
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-search {
  flex: 1;
  gap: 6px;
  padding: 0 2px 0 9px;
}
.ssrc-search:has(input:focus-visible) {
  outline: 2px solid var(--ui-accent);
  outline-offset: -1px;
}
.ssrc .ssrc-search input {
  flex: 1;
  min-width: 0;
  height: 100%;
  outline: none;
  background: none;
  color: var(--ui-text-primary);
}
.ssrc-search input::placeholder {
  color: var(--ssrc-muted);
}
.ssrc-search input::-webkit-search-cancel-button {
  display: none;
}
.ssrc-select select {
  width: 104px;
  height: 100%;
  padding: 0 24px 0 9px;
  border-radius: 7px;
  appearance: none;
  background: none;
  color: var(--ui-text-secondary);
  text-overflow: ellipsis;
}
.ssrc-select option {
  background: var(--ui-bg-elevated);
  color: var(--ui-text-primary);
}
.ssrc-select .ssrc-glyph {
  position: absolute;
  right: 6px;
  pointer-events: none;
}

.ssrc-switch {
  display: flex;
  flex: none;
  margin: 12px 14px 2px;
  padding: 2px;
  border-radius: 9px;
  background: var(--ssrc-wash);
}
.ssrc-switch label {
  position: relative;
  flex: 1 1 0;
  padding: 4px 8px;
  border-radius: 7px;
  color: var(--ssrc-muted);
  font-size: 12px;
  font-weight: 500;
  text-align: center;
  white-space: nowrap;
}
.ssrc-switch label:has(:checked) {
  background: var(--ui-bg-elevated);
  box-shadow: 0 0 0 1px var(--ssrc-line);
  color: var(--ui-text-primary);
}
.dark .ssrc-switch label:has(:checked) {
  background: var(--ssrc-line);
  box-shadow: none;
}
.ssrc-switch input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  border-radius: inherit;
  appearance: none;
  cursor: inherit;
}
@media (forced-colors: active) {
  .ssrc-switch label:has(:checked) {
    text-decoration: underline;
  }
}
`;

  // src/kit/styles/panes.css
  var panes_default = `
.ssrc-pane {
  position: relative;
  display: flex;
  flex-direction: column;
  height: 100%;
  min-height: 0;
  overflow: hidden auto;
}
.ssrc-scroll {
  position: relative;
  flex: 1;
  min-height: 120px;
  padding-bottom: 12px;
  overflow: hidden auto;
  scroll-padding: 56px 0 24px;
  scrollbar-width: thin;
}
.ssrc-scroll[aria-busy="true"] {
  opacity: 0.6;
  transition: opacity 150ms 300ms;
}
.ssrc-top {
  display: flex;
  padding: 12px 14px 2px;
}
.ssrc-foot {
  display: flex;
  flex: none;
  align-items: center;
  gap: 2px;
  min-height: 37px;
  padding: 6px 8px 6px 14px;
  border-top: 1px solid var(--ssrc-line);
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-foot > :first-child,
.ssrc-spacer {
  flex: 1;
}

.ssrc-heading {
  display: flex;
  flex-wrap: wrap;
  align-items: baseline;
  gap: 0 8px;
  padding: 12px 14px 0;
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-heading h2 {
  color: var(--ui-text-primary);
  font-size: 15px;
  font-weight: 650;
}
.ssrc-heading span {
  margin-left: auto;
}
.ssrc-queries span,
.ssrc-domain,
.ssrc-origin span {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.ssrc .ssrc-queries .ssrc-glyph,
.ssrc .ssrc-depth .ssrc-glyph {
  width: 12px;
  height: 12px;
}
.ssrc-filters {
  display: flex;
  gap: 6px;
  padding: 12px 14px 0;
}

.ssrc-group h3 {
  padding: 16px 14px 4px;
  color: var(--ui-text-secondary);
  font-size: 12px;
  font-weight: 600;
}
.ssrc-group h3 span {
  margin-left: 2px;
  color: var(--ssrc-muted);
  font-weight: 400;
}
.ssrc-group ul {
  padding: 0 6px;
}
.ssrc-hint,
.ssrc-end {
  padding: 0 14px 4px;
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-end {
  padding-top: 14px;
  text-align: center;
}
.ssrc-more {
  display: flex;
  margin: 10px auto 0;
}
`;

  // src/kit/styles/states.css
  var states_default = `
.ssrc-notice {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  gap: 6px;
  padding: 56px 22px 24px;
  text-align: center;
}
.ssrc-notice h3 {
  font-size: 14px;
  font-weight: 600;
}
.ssrc-notice p {
  max-width: 280px;
  color: var(--ssrc-muted);
  font-size: 12.5px;
  text-wrap: pretty;
}
.ssrc-notice .ssrc-button {
  margin-top: 8px;
}
.ssrc-notice-glyph {
  margin-bottom: 6px;
  padding: 11px;
  border-radius: 50%;
  background: var(--ssrc-wash);
  color: var(--ui-text-tertiary);
}
.ssrc .ssrc-notice-glyph .ssrc-glyph {
  width: 22px;
  height: 22px;
  stroke-width: 1.1;
}
.ssrc-banner {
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
.ssrc-banner strong {
  display: flex;
  align-items: center;
  gap: 6px;
  color: var(--ui-text-primary);
  font-weight: 600;
}
.ssrc-banner .ssrc-button {
  margin-top: 4px;
}
.ssrc-command {
  display: flex;
  align-items: start;
  width: 100%;
  max-width: 360px;
  margin-top: 4px;
  padding: 3px 3px 3px 9px;
  border: 1px solid var(--ssrc-line);
  border-radius: 8px;
  background: var(--ui-bg-elevated);
}
.ssrc-command code {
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
.ssrc-loading {
  flex: 1;
  padding: 4px 14px;
}
.ssrc-loading div {
  --ssrc-bar: linear-gradient(var(--ssrc-line) 0 0) no-repeat;
  height: 56px;
  margin-top: 22px;
  background:
    var(--ssrc-bar) 0 0 / 35% 9px,
    var(--ssrc-bar) 0 20px / 85% 11px,
    var(--ssrc-bar) 0 41px / 65% 9px;
  opacity: 0.7;
}
@media (prefers-reduced-motion: no-preference) {
  .ssrc-loading div {
    animation: ssrc-pulse 900ms ease-in-out infinite alternate;
  }
}
@keyframes ssrc-pulse {
  to {
    opacity: 0.3;
  }
}
`;

  // src/kit/styles/index.ts
  var KIT_STYLES = [base_default, controls_default, panes_default, cards_default, states_default].join("");

  // src/sources/styles/capsule.css
  var capsule_default = `
.ssrc.ssrc-capsule {
  display: inline-flex;
  align-items: center;
  gap: 8px;
  max-width: 100%;
  min-height: 32px;
  margin: 4px 0;
  padding: 4px 8px 4px 6px;
  border: 1px solid var(--ssrc-line);
  border-radius: 16px;
  background: var(--ui-bg-elevated);
  color: var(--ssrc-muted);
  font-size: 12px;
  cursor: pointer;
  transition: border-color 120ms;
}
.ssrc.ssrc-capsule:hover,
.ssrc.ssrc-capsule[aria-current] {
  border-color: var(--ui-stroke-primary);
}
.ssrc.ssrc-capsule:focus-visible {
  outline-offset: 1px;
}
.ssrc-stack {
  display: flex;
  flex: none;
  align-items: center;
}
.ssrc-stack > .ssrc-glyph {
  margin: 0 -1px 0 4px;
}
.ssrc-stack .ssrc-site {
  width: 20px;
  height: 20px;
  border-radius: 50%;
  background: var(--ui-bg-elevated);
  box-shadow:
    0 0 0 1px var(--ssrc-line),
    0 0 0 2px var(--ui-bg-elevated);
}
.ssrc-stack .ssrc-site + .ssrc-site {
  margin-left: -3px;
}
.ssrc .ssrc-stack .ssrc-site img {
  inset: 3px;
  width: 14px;
  height: 14px;
  border-radius: 3px;
}
.ssrc-capsule-text {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 10px;
}
.ssrc-capsule-total {
  color: var(--ui-text-primary);
  font-weight: 550;
}
.ssrc-capsule-warning {
  display: inline-flex;
  align-items: center;
  gap: 4px;
}
.ssrc-capsule > .ssrc-glyph-next {
  margin-left: -3px;
  color: var(--ui-text-quaternary);
}
`;

  // src/sources/styles/pages.css
  var pages_default = `
/* A long name loses its start: the end is what says whose site it is. */
.ssrc-domain {
  color: var(--ui-text-secondary);
  direction: rtl;
}
.ssrc-domain bdi {
  direction: ltr;
}
.ssrc-depth {
  position: relative;
  display: flex;
  flex: none;
  align-items: center;
  gap: 3px;
  margin-left: 2px;
  cursor: default;
}
.ssrc-read {
  color: color-mix(in srgb, var(--ui-green) 72%, var(--ui-base));
}
.ssrc-cited {
  display: flex;
  flex: none;
  gap: 4px;
  padding: 1px 7px;
  border-radius: 9px;
  background: color-mix(in srgb, var(--ui-accent) 11%, transparent);
  color: color-mix(in srgb, var(--ui-accent) 85%, var(--ui-base));
  font-size: 11px;
  font-weight: 500;
}
.ssrc-cited b {
  min-width: 18px;
  margin: -1px -7px -1px 0;
  padding: 1px 4px;
  border-radius: 9px;
  background: color-mix(in srgb, var(--ui-accent) 14%, transparent);
  color: color-mix(in srgb, var(--ui-accent) 65%, var(--ui-base));
  font-weight: 700;
  text-align: center;
}
.ssrc-unchecked {
  flex-direction: row;
  gap: 7px;
  margin: 4px 8px 0;
  padding: 7px 9px;
  border: 1px dashed color-mix(in srgb, var(--ui-yellow) 60%, transparent);
  border-radius: 8px;
  font-size: 12px;
}
.ssrc-unchecked .ssrc-glyph {
  margin-top: 1px;
}
.ssrc .ssrc-unchecked .ssrc-title {
  font-weight: 400;
  -webkit-line-clamp: 3;
}
.ssrc-origin {
  justify-content: space-between;
  margin: 0 -3px -4px -7px;
}
.ssrc-origin .ssrc-quiet-button {
  flex: 0 1 auto;
  min-width: 0;
}
.ssrc-queries {
  display: flex;
  flex-wrap: wrap;
  gap: 5px;
  padding: 8px 14px 0;
}
.ssrc-queries li:not(.ssrc-queries-toggle) {
  display: flex;
  align-items: center;
  gap: 5px;
  max-width: 100%;
  min-height: 24px;
  padding: 0 9px 0 7px;
  border-radius: 12px;
  background: var(--ssrc-wash);
  color: var(--ui-text-secondary);
  font-size: 12px;
}
`;

  // src/sources/styles/settings.css
  var settings_default = `
.ssrc-settings {
  display: grid;
  gap: 8px;
  max-width: 560px;
  min-width: 0;
}
.ssrc-settings legend {
  margin-bottom: 8px;
  font-size: 14px;
  font-weight: 600;
}
.ssrc-settings label {
  display: grid;
  grid-template-columns: auto 1fr;
  align-items: center;
  gap: 2px 10px;
  padding: 9px 12px;
  border: 1px solid var(--ssrc-line);
  border-radius: 10px;
}
.ssrc-settings label:has(:checked) {
  border-color: var(--ui-accent);
  background: color-mix(in srgb, var(--ui-accent) 5%, transparent);
}
.ssrc-settings input {
  accent-color: var(--ui-accent);
}
.ssrc-settings input:focus-visible {
  outline-offset: 2px;
}
.ssrc-settings strong {
  font-weight: 600;
}
.ssrc-settings span {
  grid-column: 2;
}
.ssrc-settings span,
.ssrc-settings p {
  color: var(--ssrc-muted);
  font-size: 12px;
}

.ssrc-folded {
  flex: none;
  border-top: 1px solid var(--ssrc-line);
}
.ssrc-folded summary {
  display: flex;
  align-items: center;
  gap: 4px;
  padding: 8px 11px;
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-folded[open] summary .ssrc-glyph {
  rotate: 90deg;
}
.ssrc-folded .ssrc-settings {
  padding: 0 14px 12px;
}
.ssrc-folded legend {
  display: none;
}
`;

  // src/sources/styles/sites.css
  var sites_default = `
.ssrc-site {
  --ssrc-tint: var(--ui-accent);
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  box-sizing: border-box;
  width: 16px;
  height: 16px;
  overflow: hidden;
  border-radius: 4px;
  font-size: 9.5px;
  font-weight: 700;
  line-height: 1;
}
.ssrc-site[data-tint="green"] {
  --ssrc-tint: var(--ui-green);
}
.ssrc-site[data-tint="orange"] {
  --ssrc-tint: var(--ui-orange);
}
.ssrc-site[data-tint="red"] {
  --ssrc-tint: var(--ui-red);
}
.ssrc-site[data-tint="yellow"] {
  --ssrc-tint: var(--ui-yellow);
}
/* Most icons are drawn for a light page. */
.dark .ssrc-site:not([data-letter]) {
  background: var(--ui-base);
}
.ssrc .ssrc-site[data-letter] {
  background: color-mix(in srgb, var(--ssrc-tint) 22%, var(--ui-bg-elevated));
  color: color-mix(in srgb, var(--ssrc-tint) 55%, var(--ui-base));
}
.ssrc-site::before {
  content: attr(data-letter);
}
.ssrc .ssrc-site img {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  object-fit: contain;
}
.dark .ssrc-meta .ssrc-site img {
  padding: 1.5px;
}
.ssrc-site[data-letter] img {
  opacity: 0;
}
`;

  // src/sources/styles/index.ts
  var STYLES = [KIT_STYLES, sites_default, capsule_default, pages_default, settings_default].join("");

  // src/sources/styles/tab.css
  var tab_default = `
.ssrc-both {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) / minmax(280px, 30%) minmax(0, 1fr);
  min-width: 0;
}
.ssrc-both > .ssrc-pane:last-child {
  border-left: 1px solid var(--ssrc-line);
}
.ssrc-both > .ssrc-pane:last-child .ssrc-folded,
.ssrc-choice {
  display: none;
}
/* Too narrow for both, so a switch chooses one. */
@container tab (max-width: 679px) {
  .ssrc-both {
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }
  .ssrc-choice {
    display: block;
  }
  .ssrc-both > .ssrc-pane:last-child {
    border: 0;
  }
  .ssrc-both[data-front="recent"] > .ssrc-pane:last-child,
  .ssrc-both[data-front="sources"] > .ssrc-pane:not(:last-child) {
    display: none;
  }
}
`;

  // src/sources/dashboard.tsx
  startInDashboard(STYLES + tab_default, (host2) => jsx(AppContext.Provider, { value: startApp(host2, { drawsCapsules: false, hasSettingsPage: false }), children: jsx(BothPanes, {}) }));
})();
