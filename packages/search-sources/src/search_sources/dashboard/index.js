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
  function diagnose(error2) {
    const text = String(fields(error2).message ?? error2);
    const status = /(?:^|\s)([45]\d\d):/.exec(text)?.[1];
    if (status === "404" && text.includes('"Unknown ')) return "gone";
    if (status === "404" || status === "405") return "absent";
    return status === void 0 || status === "502" || status === "504" ? "offline" : "failed";
  }
  async function call(profile2, path, read, options = {}) {
    let body;
    try {
      body = await profile2.request(path, { timeoutMs: TIMEOUT_MS, ...options });
    } catch (error2) {
      return { problem: diagnose(error2) };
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
  function copyByCommand(text) {
    const supply = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const copied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    return copied;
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
    writeClipboard: async (text) => await writeClipboard(text) || copyByCommand(text),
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

  // node_modules/punycode.js/punycode.es6.js
  var maxInt = 2147483647;
  var base = 36;
  var tMin = 1;
  var tMax = 26;
  var skew = 38;
  var damp = 700;
  var initialBias = 72;
  var initialN = 128;
  var delimiter = "-";
  var regexPunycode = /^xn--/;
  var regexSeparators = /[\x2E\u3002\uFF0E\uFF61]/g;
  var errors = {
    "overflow": "Overflow: input needs wider integers to process",
    "not-basic": "Illegal input >= 0x80 (not a basic code point)",
    "invalid-input": "Invalid input"
  };
  var baseMinusTMin = base - tMin;
  var floor = Math.floor;
  var stringFromCharCode = String.fromCharCode;
  function error(type) {
    throw new RangeError(errors[type]);
  }
  function map(array, callback) {
    const result = [];
    let length = array.length;
    while (length--) {
      result[length] = callback(array[length]);
    }
    return result;
  }
  function mapDomain(domain, callback) {
    const parts = domain.split("@");
    let result = "";
    if (parts.length > 1) {
      result = parts[0] + "@";
      domain = parts[1];
    }
    domain = domain.replace(regexSeparators, ".");
    const labels = domain.split(".");
    const encoded = map(labels, callback).join(".");
    return result + encoded;
  }
  var basicToDigit = function(codePoint) {
    if (codePoint >= 48 && codePoint < 58) {
      return 26 + (codePoint - 48);
    }
    if (codePoint >= 65 && codePoint < 91) {
      return codePoint - 65;
    }
    if (codePoint >= 97 && codePoint < 123) {
      return codePoint - 97;
    }
    return base;
  };
  var adapt = function(delta, numPoints, firstTime) {
    let k = 0;
    delta = firstTime ? floor(delta / damp) : delta >> 1;
    delta += floor(delta / numPoints);
    for (; delta > baseMinusTMin * tMax >> 1; k += base) {
      delta = floor(delta / baseMinusTMin);
    }
    return floor(k + (baseMinusTMin + 1) * delta / (delta + skew));
  };
  var decode = function(input) {
    const output = [];
    const inputLength = input.length;
    let i = 0;
    let n = initialN;
    let bias = initialBias;
    let basic = input.lastIndexOf(delimiter);
    if (basic < 0) {
      basic = 0;
    }
    for (let j = 0; j < basic; ++j) {
      if (input.charCodeAt(j) >= 128) {
        error("not-basic");
      }
      output.push(input.charCodeAt(j));
    }
    for (let index = basic > 0 ? basic + 1 : 0; index < inputLength; ) {
      const oldi = i;
      for (let w = 1, k = base; ; k += base) {
        if (index >= inputLength) {
          error("invalid-input");
        }
        const digit = basicToDigit(input.charCodeAt(index++));
        if (digit >= base) {
          error("invalid-input");
        }
        if (digit > floor((maxInt - i) / w)) {
          error("overflow");
        }
        i += digit * w;
        const t = k <= bias ? tMin : k >= bias + tMax ? tMax : k - bias;
        if (digit < t) {
          break;
        }
        const baseMinusT = base - t;
        if (w > floor(maxInt / baseMinusT)) {
          error("overflow");
        }
        w *= baseMinusT;
      }
      const out = output.length + 1;
      bias = adapt(i - oldi, out, oldi == 0);
      if (floor(i / out) > maxInt - n) {
        error("overflow");
      }
      n += floor(i / out);
      i %= out;
      output.splice(i++, 0, n);
    }
    return String.fromCodePoint(...output);
  };
  var toUnicode = function(input) {
    return mapDomain(input, function(string) {
      return regexPunycode.test(string) ? decode(string.slice(4).toLowerCase()) : string;
    });
  };

  // src/sources/addresses.ts
  var MAX_URL = 8192;
  var DISTINCT = /^(?!.*[丶丿乀乁㇐-㇣〇ノソゾン][a-z0-9])[a-z0-9ー\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}-]+$/u;
  var WESTERN = /^[a-z0-9ß-öø-ÿ-]+$/;
  var WHOLE_SCRIPTS = ["Cyrillic", "Greek", "Arabic", "Hebrew", "Thai", "Devanagari"].map(
    (script) => new RegExp(`^[\\p{sc=${script}}0-9.-]+$`, "u")
  );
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
  function readableDomain(domain) {
    if (!domain.includes("xn--")) return domain;
    try {
      const name = toUnicode(domain);
      const isPlain = name.split(".").every((label) => DISTINCT.test(label) || WESTERN.test(label)) || WHOLE_SCRIPTS.some((script) => script.test(name));
      return isPlain ? name : domain;
    } catch {
      return domain;
    }
  }
  function readableUrl({ url, domain }) {
    const short = url.replace(/^https:\/\//, "").replace(domain, () => readableDomain(domain));
    try {
      return line(decodeURI(short), 500);
    } catch {
      return short;
    }
  }

  // src/sources/records.ts
  var LINK_STATES = [
    "read",
    "listed",
    "failed",
    "mentioned",
    "given",
    "unretrieved"
  ];
  var MATCHES = ["close", "loose", "none", "unknown"];
  var RECORD_ID = /^ss-[0-9a-f]{12}$/;
  var lines = (value, limit) => listOf(value, (item) => line(item, limit) || void 0);
  function distinct(pages) {
    const seen = new Set();
    return pages.filter(({ url }) => !seen.has(url) && seen.add(url));
  }
  function readPage(given) {
    const address = readAddress(given.url);
    if (!address.url) return void 0;
    const key = address.host ? String(given.key ?? given.url) : address.url;
    return { ...address, key, title: line(given.title, 300) };
  }
  function readSource(value) {
    const given = fields(value);
    const page = readPage(given);
    const post = fields(given.post);
    return page && {
      ...page,
      snippet: line(given.snippet, 500),
      queries: lines(given.queries, 300),
      cited: given.cited === true,
      read: typeof given.read === "boolean" ? given.read : void 0,
      authors: lines(given.authors, 80),
      year: whole(given.year, 9999),
      post: given.post ? { posted_at: line(post.posted_at, 40), flags: lines(post.flags, 60) } : void 0
    };
  }
  function readClaim(value, page) {
    const given = fields(value);
    const { url } = readAddress(given.open);
    const claim = {
      text: line(given.text, 500),
      shown: line(given.shown, 500),
      match: MATCHES.find((match) => match === given.match) ?? "unknown",
      missing: lines(given.missing, 200),
      open: url.split("#")[0] === page.url.split("#")[0] ? url : page.url
    };
    return claim.text || claim.shown || claim.missing.length ? claim : void 0;
  }
  function readLink(value) {
    const given = fields(value);
    const page = readPage(given);
    const state = LINK_STATES.find((known) => known === given.state);
    if (!page || !state) return void 0;
    return {
      ...page,
      state,
      earlier: given.earlier === true,
      attention: given.attention === true,
      claims: listOf(given.claims, (claim) => readClaim(claim, page))
    };
  }
  function readPages(value) {
    const given = fields(value);
    const sources = distinct(listOf(given.sources, readSource));
    const cited = sources.filter((source) => source.cited);
    const total = Math.max(whole(given.total), sources.length);
    const links = distinct([
      ...listOf(given.links, readLink),
      ...listOf(given.unretrieved, (url) => readLink({ url, state: "unretrieved", attention: true }))
    ]);
    return {
      total,
      cited: Math.min(Math.max(whole(given.cited), cited.length), total),
      attention: links.filter((link) => link.attention).length,
      sources: [...cited, ...sources.filter((source) => !source.cited)],
      links,
      failed: listOf(given.failed, (url) => readPage({ url })?.key)
    };
  }
  function readSummary(value) {
    const given = fields(value);
    if (typeof given.id !== "string" || !RECORD_ID.test(given.id)) return void 0;
    return {
      id: given.id,
      label: line(given.label, 200),
      question: line(given.question, 250),
      created: seconds(given.created),
      session_id: line(given.session_id, 512),
      total: whole(given.total),
      cited: whole(given.cited),
      attention: whole(given.attention)
    };
  }
  function readTurn(value) {
    const summary = readSummary(value);
    return summary && { ...summary, ...readPages(value) };
  }
  function readConversation(value) {
    return { ...readPages(value), turns: listOf(fields(value).records, readSummary) };
  }
  function readHit(value) {
    const readSighting = (item) => readSummary({ ...fields(item), id: fields(item).record_id });
    const source = readSource(value);
    const first = readSighting(value);
    const others = listOf(fields(value).turns, readSighting).filter(({ id }) => id !== first?.id);
    return source && first && { source, turns: [first, ...others] };
  }

  // src/sources/backend.ts
  var SEARCH_LIMIT = 50;
  var PAGE_SIZE = 50;
  var ok = (body) => fields(body).ok === true || void 0;
  var version = (body) => ok(body) && line(fields(body).version, 32);
  function readListing(body) {
    const given = fields(body);
    if (!Array.isArray(given.records)) return void 0;
    return {
      turns: listOf(given.records, readSummary),
      /** Leads to the older turns. Empty at the end. */
      next: line(given.next, 500),
      /** Changes when anyone adds or forgets a record. */
      revision: line(given.revision, 100),
      setAside: listOf(given.set_aside, (name) => line(name, 80) || void 0).at(-1)
    };
  }
  function readResults(body) {
    const { results, period } = fields(body);
    if (!Array.isArray(results)) return void 0;
    const { since, until, text } = fields(period);
    return {
      hits: listOf(results, readHit),
      /** The query's words that were read as a date, and the seconds that they stand for. */
      period: { text: line(text, 200), since: seconds(since), until: seconds(until) }
    };
  }
  function readExport(body) {
    const { text } = fields(body);
    return typeof text === "string" ? text : void 0;
  }
  var pathOf = ({ record, session = "" }) => record ? `/record/${record}` : `/session/${encodeURIComponent(session)}`;
  function createBackend(profile2) {
    const post = (body) => ({ method: "POST", body });
    return {
      health: () => call(profile2, "/health", version),
      ping: (instance) => call(profile2, "/ping", version, post({ version: VERSION, instance })),
      bye: (instance) => call(profile2, "/bye", ok, post({ instance })),
      recent: (from = {}) => call(profile2, withQuery("/recent", { limit: PAGE_SIZE, ...from }), readListing),
      record: (record) => call(profile2, pathOf({ record }), readTurn),
      conversation: (session) => call(profile2, pathOf({ session }), readConversation),
      forget: (subject) => call(profile2, pathOf(subject), ok, { method: "DELETE" }),
      search: (q, until) => call(profile2, withQuery("/search", { q, limit: SEARCH_LIMIT, until }), readResults),
      /** `urls` keeps only those pages. */
      export: (format, subject, urls) => call(profile2, "/export", readExport, post({ format, ...subject, urls }))
    };
  }

  // src/sources/cache.ts
  var KEY = "records";
  var MAX_TURNS = 40;
  var MAX_SOURCES = 80;
  var MAX_CHARACTERS = 9e5;
  var NO_CACHE = { read: () => ({ own: [], unclaimed: [] }), put() {
  }, remove() {
  } };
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
        const sources = turn.sources.slice(0, MAX_SOURCES).map(({ key, ...source }) => key === source.url ? source : { ...source, key });
        save([{ ...turn, sources, profile: profile2, seen }, ...without(turn.id)]);
      },
      remove(id) {
        if (entries().some((entry) => entry.id === id)) save(without(id));
      }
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
  var PRIVATE_LABELS = words2(`
  corp int internal intra intranet lan local localhost private vpn staging
  jira confluence jenkins grafana kibana artifactory sharepoint webmail owa sso
`);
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
  var versionOf = ({ revision, turns }) => [revision, ...turns.map(({ id }) => id)].join();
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
    let pages = new Map();
    let version2;
    let lastAsked = 0;
    let lastAnswered = 0;
    let closed = false;
    const update = (change) => shelf.set({ ...shelf.get(), ...change });
    const pageName = (before, cursor) => `${before} ${cursor}`;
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
      cache.remove(id);
      place(id, void 0, "gone");
      update({ recent: shelf.get().recent.filter((turn) => turn.id !== id) });
    }
    async function reload(id) {
      if (closed || loading.has(id)) return;
      loading.add(id);
      const { value, problem } = await backend.record(id);
      loading.delete(id);
      if (closed || forgotten.has(id)) return;
      const isFirst = !current.has(id);
      if (value || problem === "gone") current.add(id);
      if (problem === "gone") return drop(id);
      const held = shelf.get().turns.get(id);
      const changed = value && JSON.stringify(value) !== JSON.stringify(held);
      if (value && (changed || isFirst)) cache.put(value);
      place(id, changed ? value : held, problem);
    }
    function reconcile(listed, changed) {
      const { turns, problems } = shelf.get();
      for (const turn of [...turns.values(), ...changed ? cache.read().own : []]) {
        const wasUnclaimed = unclaimed.delete(turn.id);
        if (listed.has(turn.id)) {
          if (wasUnclaimed) cache.put(turn);
        } else if (changed || wasUnclaimed) {
          reload(turn.id);
        }
      }
      for (const [id, problem] of problems) {
        if (problem !== "gone" || listed.has(id)) reload(id);
      }
    }
    async function refresh() {
      const mine = ++lastAsked;
      const { value, problem } = await backend.recent();
      if (closed || mine < lastAnswered) return;
      lastAnswered = mine;
      const before = shelf.get();
      if (problem) return before.listing === problem ? void 0 : update({ listing: problem });
      const recent = value.turns.filter((turn) => !forgotten.has(turn.id));
      const changed = before.listing !== "ready" || version2 !== versionOf(value);
      if (changed) {
        version2 = versionOf(value);
        pages = new Map([[pageName(void 0, ""), value]]);
        update({ recent, listing: "ready", revision: before.revision + 1 });
      }
      if (before.setAside !== value.setAside) update({ setAside: value.setAside });
      reconcile(new Set(recent.map((turn) => turn.id)), changed);
    }
    async function browse(before, depth) {
      const known = pages;
      const turns = new Map();
      let cursor = "";
      for (let count = 0; count < depth && (cursor || !count); count++) {
        const held = known.get(pageName(before, cursor));
        const page = held ? { value: held } : await backend.recent({ before, cursor });
        if (page.problem) return page;
        known.set(pageName(before, cursor), page.value);
        for (const turn of page.value.turns) turns.set(turn.id, turn);
        cursor = page.value.next;
      }
      return { value: { turns: [...turns.values()], more: cursor !== "" } };
    }
    async function forget(subject) {
      const { problem } = await backend.forget(subject);
      if (problem && problem !== "gone") return problem;
      const { turns, recent } = shelf.get();
      const ids = subject.record ? [subject.record] : [...turns.values(), ...recent].flatMap(
        (turn) => turn.session_id === subject.session ? turn.id : []
      );
      for (const id of ids) {
        forgotten.add(id);
        if (selection.get()?.id === id) selection.set(void 0);
        drop(id);
      }
      refresh();
      return void 0;
    }
    return {
      backend,
      shelf,
      selection,
      refresh,
      /** Refreshes unless an answer is on its way: a slow backend gets no queue. */
      poll: () => void (lastAnswered === lastAsked && refresh()),
      reload,
      browse,
      forget,
      /** Fetches a turn unless the backend has already answered for it. */
      load: (id) => current.has(id) || reload(id),
      /** Takes a turn from an event. Events reach every profile's windows, so it is not listed yet. */
      announce(turn) {
        current.add(turn.id);
        unclaimed.add(turn.id);
        place(turn.id, turn);
        refresh();
      },
      close() {
        closed = true;
      }
    };
  }

  // src/sources/app.ts
  var SYNC_MS = 4 * 6e4;
  function startApp(host2, { drawsCapsules, hasSettingsPage }) {
    const heartbeat = startHeartbeat(host2, drawsCapsules);
    const library = atom(openProfile());
    host2.defer(() => library.get().close());
    function openProfile() {
      const profile2 = host2.profile.get();
      const cache = host2.kind === "desktop" ? openCache(host2, profile2.key) : NO_CACHE;
      return openLibrary(createBackend(profile2), cache);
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
      const turn = shelf.get().turns.get(selection.get()?.id ?? "") ?? selection.get();
      if (turn?.session_id !== id) selection.set(void 0);
    }
    host2.defer(host2.profile.listen(switchProfile));
    host2.defer(host2.activity.listen(() => library.get().refresh()));
    if (host2.conversation) host2.defer(host2.conversation.listen(leaveOtherConversations));
    host2.defer(onWindow("storage", ({ key }) => key?.includes(PLUGIN_ID) && library.get().poll()));
    host2.defer(every(SYNC_MS, sync));
    sync();
    return {
      library,
      sync,
      heartbeat,
      icons: createIcons(host2),
      hasSettingsPage,
      show({ id, total, cited, attention, session_id }) {
        library.get().selection.set({ id, total, cited, attention, session_id });
        library.get().reload(id);
        openPane(host2, "sources");
      }
    };
  }
  var AppContext = (0, import_react6.createContext)(void 0);
  var useApp = () => (0, import_react6.useContext)(AppContext);
  var useLibrary = () => useValue(useApp().library);
  var useShelf = () => useValue(useLibrary().shelf);

  // src/sources/components/BothPanes.tsx
  var import_react24 = __toESM(require_react(), 1);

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
    for (let at = text.indexOf(part); part && at >= 0; at = text.indexOf(part, at + 1)) {
      yield [at, at + part.length];
    }
  }
  function placesOf(term, text) {
    if (UNSPACED_RUN.test(term)) {
      const letters = [...term];
      const pairs = letters.slice(1).map((letter, index) => letters[index] + letter);
      return (pairs.length ? pairs : letters).flatMap((pair) => [...occurrences(text, pair)]);
    }
    const isInside = (at) => IN_WORD.test(text[at - 1] ?? "") && IN_WORD.test(text[at] ?? "");
    return [...occurrences(text, term)].filter(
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
  function findTerms(text, terms) {
    if (!terms.length) return [];
    const [folded2, origins] = foldWithOrigins(text);
    return joined(
      terms.flatMap((term) => placesOf(term, folded2)).map(([start, end]) => [origins[start]?.[0] ?? 0, origins[end - 1]?.[1] ?? 0])
    );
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
          "data-stop": props.isStop,
          onClick: async () => {
            const text = await props.text();
            if (text) setCopied(await copy(host2, text));
          },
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
      props.value && jsx(IconButton, { glyph: "close", label: t.clear, onClick: clear })
    ] });
  }
  function Select(props) {
    return jsxs("span", { className: "ssrc-select", children: [
      jsx(
        "select",
        {
          "aria-label": props.label,
          value: props.value,
          onChange: (event) => props.onChange(event.target.value),
          children: props.options.map(([value, text]) => jsx("option", { value, children: text }, value))
        }
      ),
      jsx(Glyph, { name: "down" })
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
    attentionCount: (count) => `${counted(count, "link")} to check`,
    readCount: (count) => `${figure(count)} read`,
    scope: "Sources to show",
    scopes: { reply: "This reply", conversation: "Whole conversation" },
    elsewhere: "Found in another conversation.",
    queries: "Search queries",
    moreQueries: (count) => `${figure(count)} more`,
    filter: "Filter sources",
    showFewer: "Show fewer",
    showAll: "Show all",
    state: "Filter by state",
    allStates: "All states",
    showNewest: "Show the newest sources",
    site: "Filter by site",
    allSites: "All sites",
    matches: (count) => counted(count, "match", "matches"),
    showMore: (count) => `Show more (${figure(count)} left)`,
    partial: (kept2, total) => `Details are available for ${figure(kept2)} of ${counted(total, "page")}.`,
    sections: {
      attention: "To check",
      cited: "Cited",
      linked: "Also linked",
      found: "Also found",
      failed: "Tried without success"
    },
    found: "Found",
    linkStates: {
      read: { name: "Read", hint: "The agent fetched this page." },
      listed: { name: "Listed", hint: "A search listed this page; the agent did not open it." },
      failed: {
        name: "Failed",
        hint: "The agent tried to fetch this page, and got an error, nothing or a bot wall."
      },
      mentioned: {
        name: "Mentioned",
        hint: "This link appeared inside another page or a tool’s result. The agent did not open it."
      },
      given: {
        name: "Given",
        hint: "This link came from you, a memory or the system prompt. The agent did not open it."
      },
      unretrieved: {
        name: "Not retrieved",
        hint: "No tool returned this link, and you did not give it. It may still be right."
      }
    },
    earlier: (state) => `${state} earlier`,
    etAl: " et al.",
    replySays: "Reply",
    passageFrom: { page: "Page", summary: "Search summary" },
    wording: {
      close: "close wording",
      loose: "loosely similar wording",
      none: "different wording",
      unknown: "not compared"
    },
    noPassage: {
      none: "No passage is worded like this.",
      unknown: "Too little text to compare, or in another language."
    },
    missingFrom: { page: "Not in the retrieved text: ", summary: "Not in the summary: " },
    separator: "; ",
    openPassage: "Open the page at this passage",
    moreSentences: (count) => counted(count, "more sentence"),
    exportFailed: "Nothing was copied: the backend did not give the text. Try again.",
    nothingToCopy: "None of these pages was retrieved, so there is nothing to copy.",
    notWeb: "Not a web link",
    ask: "Ask about this page",
    question: (title, url) => `About “${title}” <${url}>: `,
    copyAs: (format) => `Copy as ${format}`,
    search: "Search past sources",
    untitled: "Untitled search",
    bestMatches: (count) => `Best ${figure(count)} matches`,
    showReply: "Show this reply’s sources",
    goToConversation: "Go to the conversation",
    searching: "Searching…",
    jumpToDate: "Jump to a date",
    upTo: "On or before",
    showOlder: "Show older",
    moreReplies: (count) => counted(count, "more reply", "more replies"),
    readAsDate: (words3, first, last) => `“${words3}”: ${first === last ? first : `${first || "…"} – ${last || "…"}`}`,
    forgetQuestion: "Forget this reply’s sources? The conversation stays.",
    forgetConversationQuestion: "Forget the sources of all these replies? The conversation stays.",
    forgetting: "Forgetting…",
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
      noneHere: {
        title: "No sources in this chat",
        next: "Ask something that needs the web. Other chats’ sources are in Searches."
      },
      noneThatOld: { title: "Nothing that old", next: "Choose a later date." },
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
    privateHosts: "IP addresses and names that look private, such as nas.lan or jira.example.com, are never looked up. A private server under an ordinary name can be: to keep its name from the icon services, choose Site only or Off."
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
    attentionCount: (count) => `${figure(count)} 个链接待核对`,
    readCount: (count) => `读取 ${figure(count)} 个`,
    scope: "来源范围",
    scopes: { reply: "本条回复", conversation: "整个对话" },
    elsewhere: "这些来源出自另一个对话。",
    queries: "搜索词",
    moreQueries: (count) => `还有 ${figure(count)} 个`,
    filter: "筛选来源",
    showFewer: "收起",
    showAll: "显示全部",
    state: "按状态筛选",
    allStates: "全部状态",
    showNewest: "查看最新的来源",
    site: "按网站筛选",
    allSites: "全部网站",
    matches: (count) => `${figure(count)} 个结果`,
    showMore: (count) => `显示更多（还有 ${figure(count)} 个）`,
    partial: (kept2, total) => `共 ${figure(total)} 个网页，其中 ${figure(kept2)} 个有详情。`,
    sections: {
      attention: "待核对",
      cited: "已引用",
      linked: "其他链接",
      found: "其他网页",
      failed: "未能读取的网页"
    },
    found: "找到的网页",
    linkStates: {
      read: { name: "已读取", hint: "智能体读取了这个网页。" },
      listed: { name: "仅列出", hint: "这个网页出现在搜索结果中，智能体没有打开它。" },
      failed: { name: "读取失败", hint: "智能体尝试读取这个网页，但遇到错误、空白内容或人机验证。" },
      mentioned: { name: "被提及", hint: "这个链接出现在其他网页或工具结果中，智能体没有打开它。" },
      given: { name: "已提供", hint: "这个链接来自你、记忆或系统提示词，智能体没有打开它。" },
      unretrieved: { name: "未检索", hint: "没有工具返回过这个链接，你也没有提供它。链接未必有误。" }
    },
    earlier: (state) => `此前${state}`,
    etAl: " 等",
    replySays: "回复",
    passageFrom: { page: "网页", summary: "搜索摘要" },
    wording: { close: "措辞接近", loose: "措辞部分相似", none: "措辞不同", unknown: "未作比较" },
    noPassage: { none: "没有措辞相似的段落。", unknown: "文本太少或语言不同，无法比较。" },
    missingFrom: { page: "读取到的文本中没有：", summary: "摘要中没有：" },
    separator: "；",
    openPassage: "打开网页并定位到这一段",
    moreSentences: (count) => `还有 ${figure(count)} 句`,
    exportFailed: "未能复制：后端没有返回内容，请重试。",
    nothingToCopy: "这些网页都没有被检索到，没有可复制的内容。",
    notWeb: "不是网页链接",
    ask: "就此网页提问",
    question: (title, url) => `关于“${title}” <${url}>：`,
    copyAs: (format) => `复制为 ${format}`,
    search: "搜索历史来源",
    untitled: "未命名的搜索",
    bestMatches: (count) => `最相关的 ${figure(count)} 个结果`,
    showReply: "查看这条回复的来源",
    goToConversation: "前往对话",
    searching: "正在搜索…",
    jumpToDate: "跳转到日期",
    upTo: "截至",
    showOlder: "显示更早的记录",
    moreReplies: (count) => `还有 ${figure(count)} 条回复`,
    readAsDate: (words3, first, last) => `“${words3}”：${first === last ? first : `${first || "…"}至${last || "…"}`}`,
    forgetQuestion: "删除这条回复的来源记录？对话会保留。",
    forgetConversationQuestion: "删除所有这些回复的来源记录？对话会保留。",
    forgetting: "正在删除…",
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
      noneHere: {
        title: "这个对话还没有来源",
        next: "提一个需要联网的问题。其他对话的来源在“搜索记录”中。"
      },
      noneThatOld: { title: "没有这么早的记录", next: "请选择较晚的日期。" },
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
    privateHosts: "IP 地址和看起来属于内网的名称（如 nas.lan、jira.example.com）不会查询。使用普通域名的内部服务器仍可能被查询：如不想让图标服务看到其名称，请选择“仅网站”或“关闭”。"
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
    attentionCount: (count) => `${figure(count)} 個連結待核對`,
    readCount: (count) => `讀取 ${figure(count)} 個`,
    scope: "來源範圍",
    scopes: { reply: "這則回覆", conversation: "整段對話" },
    elsewhere: "這些來源出自另一段對話。",
    queries: "搜尋字詞",
    moreQueries: (count) => `還有 ${figure(count)} 個`,
    filter: "篩選來源",
    showFewer: "收合",
    showAll: "顯示全部",
    state: "依狀態篩選",
    allStates: "所有狀態",
    showNewest: "查看最新的來源",
    site: "依網站篩選",
    allSites: "所有網站",
    matches: (count) => `${figure(count)} 個結果`,
    showMore: (count) => `顯示更多（還有 ${figure(count)} 個）`,
    partial: (kept2, total) => `共 ${figure(total)} 個網頁，其中 ${figure(kept2)} 個有詳細資料。`,
    sections: {
      attention: "待核對",
      cited: "已引用",
      linked: "其他連結",
      found: "其他網頁",
      failed: "未能讀取的網頁"
    },
    found: "找到的網頁",
    linkStates: {
      read: { name: "已讀取", hint: "代理讀取了這個網頁。" },
      listed: { name: "僅列出", hint: "這個網頁出現在搜尋結果中，代理沒有開啟它。" },
      failed: { name: "讀取失敗", hint: "代理嘗試讀取這個網頁，但遇到錯誤、空白內容或人機驗證。" },
      mentioned: { name: "被提及", hint: "這個連結出現在其他網頁或工具結果中，代理沒有開啟它。" },
      given: { name: "已提供", hint: "這個連結來自你、記憶或系統提示詞，代理沒有開啟它。" },
      unretrieved: { name: "未擷取", hint: "沒有工具傳回過這個連結，你也沒有提供它。連結未必有誤。" }
    },
    earlier: (state) => `先前${state}`,
    etAl: " 等",
    replySays: "回覆",
    passageFrom: { page: "網頁", summary: "搜尋摘要" },
    wording: { close: "措辭接近", loose: "措辭部分相似", none: "措辭不同", unknown: "未作比較" },
    noPassage: { none: "沒有措辭相似的段落。", unknown: "文字太少或語言不同，無法比較。" },
    missingFrom: { page: "讀取到的文字中沒有：", summary: "摘要中沒有：" },
    separator: "；",
    openPassage: "開啟網頁並跳到這一段",
    moreSentences: (count) => `還有 ${figure(count)} 句`,
    exportFailed: "未能複製：後端沒有傳回內容，請再試一次。",
    nothingToCopy: "這些網頁都沒有被擷取，沒有可複製的內容。",
    notWeb: "不是網頁連結",
    ask: "針對這個網頁提問",
    question: (title, url) => `關於「${title}」 <${url}>：`,
    copyAs: (format) => `複製為 ${format}`,
    search: "搜尋過往來源",
    untitled: "未命名的搜尋",
    bestMatches: (count) => `最相關的 ${figure(count)} 個結果`,
    showReply: "查看這則回覆的來源",
    goToConversation: "前往對話",
    searching: "正在搜尋…",
    jumpToDate: "跳至日期",
    upTo: "截至",
    showOlder: "顯示更早的紀錄",
    moreReplies: (count) => `還有 ${figure(count)} 則回覆`,
    readAsDate: (words3, first, last) => `「${words3}」：${first === last ? first : `${first || "…"}至${last || "…"}`}`,
    forgetQuestion: "要刪除這則回覆的來源紀錄嗎？對話會保留。",
    forgetConversationQuestion: "要刪除所有這些回覆的來源紀錄嗎？對話會保留。",
    forgetting: "正在刪除…",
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
      noneHere: {
        title: "這段對話還沒有來源",
        next: "問一個需要上網的問題。其他對話的來源在「搜尋紀錄」中。"
      },
      noneThatOld: { title: "沒有這麼早的紀錄", next: "請選擇較晚的日期。" },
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
    privateHosts: "IP 位址和看起來屬於內部網路的名稱（如 nas.lan、jira.example.com）不會查詢。使用一般網域的內部伺服器仍可能被查詢：若不想讓圖示服務看到其名稱，請選擇「僅網站」或「關閉」。"
  };

  // src/sources/i18n/index.ts
  var MESSAGES = { en: en2, zh: zh2, "zh-hant": zhHant2 };
  var useMessages = () => MESSAGES[useLanguage()];

  // src/kit/components/Pane.tsx
  var import_react9 = __toESM(require_react(), 1);

  // src/kit/components/List.tsx
  var import_react8 = __toESM(require_react(), 1);
  var CONTROLS = ":is(a[href], button):not([role=alertdialog] *)";
  var all = (within, selector) => [
    ...within?.querySelectorAll(selector) ?? []
  ];
  var listStop = (pane) => all(pane, '.ssrc-list [tabindex="0"]')[0];
  function destination(key, from, list) {
    const stops = all(list, "[data-stop]");
    const here = stops.findLastIndex((stop) => (stop.closest("li") ?? stop).contains(from));
    const controls = all(stops[here]?.closest("li"), CONTROLS);
    const box = all(list.closest(".ssrc-pane"), "[type=search]")[0];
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
    const element = (0, import_react8.useRef)(null);
    (0, import_react8.useLayoutEffect)(() => {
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
      jsx(
        "div",
        {
          ref: element,
          className: "ssrc-list",
          onKeyDown,
          onClick: clickRow,
          onAuxClick: clickRow,
          children
        }
      )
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
  function Scroll(props) {
    const element = (0, import_react8.useRef)(null);
    const position = useKeptAtom(`scroll ${props.name}`, 0);
    (0, import_react8.useLayoutEffect)(() => void element.current?.scrollTo(0, position.get()), [position]);
    return jsx(
      "div",
      {
        ref: element,
        className: "ssrc-scroll",
        "aria-busy": props.busy,
        onScroll: ({ currentTarget }) => position.set(currentTarget.scrollTop),
        children: props.children
      }
    );
  }
  function More({ label, onMore }) {
    const button = (0, import_react8.useRef)(null);
    (0, import_react8.useEffect)(() => {
      if (!button.current) return;
      const observer = new IntersectionObserver(
        // A busy browser reports several changes at once, and the last one stands.
        (changes) => changes.at(-1)?.isIntersecting && onMore(),
        { root: button.current.closest(".ssrc-scroll"), rootMargin: "600px" }
      );
      observer.observe(button.current);
      return () => observer.disconnect();
    }, [onMore]);
    return jsx("button", { ref: button, type: "button", className: "ssrc-button ssrc-more", onClick: onMore, children: label });
  }

  // src/kit/components/Pane.tsx
  var REFRESH_MS = 4e3;
  function useFocusRefuge(pane) {
    (0, import_react9.useEffect)(() => {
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
    const element = (0, import_react9.useRef)(null);
    const visible = useValue(host2.paneVisibility(id));
    const wanted = useValue(focus.request) === id;
    useFocusRefuge(element);
    (0, import_react9.useEffect)(() => {
      const pane = element.current;
      focus.mounted.set(pane, id);
      return () => void focus.mounted.delete(pane);
    }, [focus, id]);
    (0, import_react9.useEffect)(() => {
      if (!visible || !onRefresh) return;
      onRefresh();
      return every(REFRESH_MS, () => document.hidden || onRefresh());
    }, [onRefresh, visible]);
    (0, import_react9.useEffect)(() => {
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
  var import_react10 = __toESM(require_react(), 1);
  function useHermesCommand() {
    const { name } = useProfile();
    const named = name !== "default" && /^\w[\w-]*$/.test(name);
    return (command) => named ? `hermes -p ${name} ${command}` : `hermes ${command}`;
  }
  function Commands({ lines: lines2 }) {
    const t = useWords();
    return jsxs("div", { className: "ssrc-command", children: [
      jsx("code", { children: lines2.join("\n") }),
      jsx(CopyButton, { label: t.copyCommand, text: () => lines2.join("\n") })
    ] });
  }
  function Remedy(props) {
    const t = useWords();
    const hermes = useHermesCommand();
    const [trying, setTrying] = (0, import_react10.useState)(false);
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
  var import_react11 = __toESM(require_react(), 1);
  function IconSettings() {
    const { icons } = useApp();
    const t = useMessages();
    const chosen = useValue(icons.mode);
    const group = (0, import_react11.useId)();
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
    noneHere: "globe",
    noneThatOld: "calendar",
    noMatch: "search",
    gone: "history"
  };
  function Notice2({ state, children }) {
    return jsx(Notice, { glyph: GLYPHS[state], ...useMessages().states[state], children });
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
    const { listing } = useShelf();
    const fault = listing === "loading" || listing === "ready" ? problem : listing;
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
    return jsxs(Pane, { id, label: useMessages().panes[id], onRefresh: useLibrary().poll, children: [
      jsx(VersionBanner, { backend: useValue(heartbeat.status)?.value }),
      jsx(SetAsideBanner, {}),
      children,
      !hasSettingsPage && jsx(FoldedSettings, {})
    ] });
  }

  // src/sources/components/Hits.tsx
  var import_react18 = __toESM(require_react(), 1);

  // src/kit/components/useAnswer.ts
  var import_react12 = __toESM(require_react(), 1);
  var RETRY_MS = 4e3;
  function useAnswer(ask, subject, { name, revision, delayMs = 0 }) {
    const activity = useValue(useHost().activity);
    const kept2 = useKeptAtom(`answer ${name}`, void 0);
    const [attempt, setAttempt] = (0, import_react12.useState)(0);
    const [last, setLast] = (0, import_react12.useState)(() => {
      const answer = kept2.get();
      return answer?.subject === subject ? answer : void 0;
    });
    (0, import_react12.useEffect)(() => {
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

  // src/kit/components/useDates.ts
  var import_react13 = __toESM(require_react(), 1);

  // src/kit/i18n/dates.ts
  var date = (seconds2) => new Date(seconds2 * 1e3);
  var formats = new Map();
  function written(seconds2, t, options) {
    const key = JSON.stringify([t.tag, options, date(seconds2).getTimezoneOffset()]);
    if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(t.tag, options));
    return formats.get(key).format(date(seconds2));
  }
  var timeOf2 = (seconds2, t) => written(seconds2, t, { hour: "numeric", minute: "2-digit" });
  function dayOf(seconds2, t) {
    if (!seconds2) return t.undated;
    const day = date(seconds2);
    const now = new Date();
    const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
    if (day.toDateString() === now.toDateString()) return t.today;
    if (day.toDateString() === yesterday.toDateString()) return t.yesterday;
    const year = day.getFullYear() === now.getFullYear() ? void 0 : "numeric";
    return written(seconds2, t, { year, month: "short", day: "numeric" });
  }
  var momentOf = (seconds2, t) => seconds2 ? `${dayOf(seconds2, t)} ${timeOf2(seconds2, t)}` : "";

  // src/kit/components/useDates.ts
  var CHECK_MS = 2e4;
  var today = () => (new Date()).toDateString();
  function useDates() {
    const words3 = useWords();
    const [, check] = (0, import_react13.useReducer)(today, void 0, today);
    (0, import_react13.useEffect)(() => every(CHECK_MS, check), []);
    return {
      day: (seconds2) => dayOf(seconds2, words3),
      time: (seconds2) => timeOf2(seconds2, words3),
      moment: (seconds2) => momentOf(seconds2, words3)
    };
  }

  // src/sources/entries.ts
  var SECTIONS = ["attention", "cited", "linked", "found", "failed"];
  var wasRetrieved = (state) => state === void 0 || state === "read" || state === "listed";
  function entryOfSource(source) {
    const { url, host: host2, domain, key, title, cited, read } = source;
    const state = read === void 0 ? void 0 : read ? "read" : "listed";
    const section = cited ? "cited" : "found";
    return { url, host: host2, domain, key, title, section, state, earlier: false, claims: [], source };
  }
  function entryOfLink({ attention, ...link }, known) {
    const section = attention ? "attention" : wasRetrieved(link.state) ? "cited" : "linked";
    const claims = link.claims.toSorted(
      (a, b) => Math.sign(b.missing.length) - Math.sign(a.missing.length)
    );
    return { ...known, ...link, title: known?.title || link.title, claims, section };
  }
  function entriesOf({ sources, links, failed }) {
    const entries = new Map();
    sources.forEach((source, index) => {
      entries.set(source.url, {
        ...entryOfSource(source),
        number: source.cited ? index + 1 : void 0
      });
    });
    for (const link of links) entries.set(link.url, entryOfLink(link, entries.get(link.url)));
    for (const page of failed.flatMap((url) => readPage({ url }) ?? [])) {
      if (entries.has(page.url)) continue;
      entries.set(page.url, {
        ...page,
        section: "failed",
        state: "failed",
        earlier: false,
        claims: []
      });
    }
    const place = (entry) => SECTIONS.indexOf(entry.section);
    return [...entries.values()].sort((a, b) => place(a) - place(b));
  }

  // src/sources/components/Card.tsx
  var import_react16 = __toESM(require_react(), 1);

  // src/sources/components/Claims.tsx
  var import_react14 = __toESM(require_react(), 1);

  // src/sources/components/PageLink.tsx
  function PageLink({ url, ...rest }) {
    const host2 = useHost();
    if (!url) {
      return jsx("span", { id: rest.id, className: rest.className, dir: "auto", children: rest.children });
    }
    const open = (event) => {
      if (event.button > 1) return;
      event.preventDefault();
      openLink(host2, url);
    };
    return jsx(
      "a",
      {
        dir: "auto",
        href: url,
        title: url,
        target: "_blank",
        rel: "noopener noreferrer",
        onClick: open,
        onAuxClick: open,
        ...rest
      }
    );
  }

  // src/sources/components/Claims.tsx
  var FOLDED = 2;
  function rangesOfMissing({ text, missing }) {
    return joined(
      missing.flatMap((item) => {
        const part = item.replace(/…$/, "");
        return [...occurrences(text, part)].filter(
          ([start, end]) => !(/^\d/.test(part) && /\d[.,]?$/.test(text.slice(0, start))) && !(/\d$/.test(item) && /^[.,]?\d/.test(text.slice(end)))
        );
      })
    );
  }
  function Claims({ entry, terms }) {
    const t = useMessages();
    const [open, setOpen] = (0, import_react14.useState)(false);
    const { claims } = entry;
    const foldable = claims.length > FOLDED && !terms.length;
    return jsxs(import_react3.Fragment, { children: [
      (foldable && !open ? claims.slice(0, FOLDED) : claims).map((claim, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two sentences can be alike, and none moves.
        jsx(Comparison, { claim, entry, terms }, index)
      )),
      foldable && jsx(
        "button",
        {
          type: "button",
          className: "ssrc-quiet-button ssrc-unfold",
          "aria-expanded": open,
          onClick: () => setOpen(!open),
          children: open ? t.showFewer : t.moreSentences(claims.length - FOLDED)
        }
      )
    ] });
  }
  function Comparison({ claim, entry, terms }) {
    const t = useMessages();
    const basis = entry.state === "read" ? "page" : "summary";
    const isLacking = claim.missing.length > 0;
    return jsxs("div", { className: "ssrc-claim", "data-basis": basis, "data-selectable": true, children: [
      claim.text && jsxs("div", { className: "ssrc-said", "data-lacking": isLacking || void 0, children: [
        jsx("span", { className: "ssrc-caption", children: t.replySays }),
        jsx("p", { dir: "auto", children: jsx(
          Marked,
          {
            text: claim.text,
            terms,
            ranges: isLacking ? rangesOfMissing(claim) : void 0
          }
        ) })
      ] }),
      (claim.shown || wasRetrieved(entry.state)) && jsxs("div", { className: "ssrc-passage", children: [
        jsxs("span", { className: "ssrc-caption", children: [
          t.passageFrom[basis],
          claim.shown && ` · ${t.wording[claim.match]}`
        ] }),
        claim.shown ? jsx(PageLink, { url: entry.host && claim.open, title: t.openPassage, children: jsx(Marked, { text: claim.shown, terms }) }) : jsx("p", { className: "ssrc-no-passage", children: t.noPassage[claim.match === "unknown" ? "unknown" : "none"] })
      ] }),
      isLacking && jsxs("p", { className: "ssrc-missing", children: [
        jsx(Glyph, { name: "caution" }),
        jsxs("span", { children: [
          t.missingFrom[basis],
          jsx("bdi", { children: claim.missing.join(t.separator) })
        ] })
      ] })
    ] });
  }

  // src/sources/components/SiteIcon.tsx
  var import_react15 = __toESM(require_react(), 1);
  var TINTS = ["accent", "green", "orange", "red", "yellow"];
  var GENERIC = /^(\w{1,2}|blog|com|developer|docs|help|news|org|support)$/;
  function badge(domain) {
    const labels = domain.split(".").slice(0, -1);
    const name = labels.find((label) => !GENERIC.test(label)) ?? domain;
    const sum = [...name].reduce((total, letter2) => total + letter2.charCodeAt(0), 0);
    const letter = /[\p{L}\p{N}]/u.exec(name.replace(/^xn--/, ""))?.[0] ?? "?";
    return { letter: letter.toUpperCase(), tint: TINTS[sum % TINTS.length] };
  }
  function SiteIcon({ address, letterOnly }) {
    const { icons } = useApp();
    const mode = useValue(icons.mode);
    const [settled, setSettled] = (0, import_react15.useState)();
    const url = iconUrls(address, letterOnly ? "off" : mode).find(
      (candidate) => !icons.missing.has(candidate)
    );
    const shown = settled?.shown && settled.url === url;
    const { letter, tint } = badge(readableDomain(address.domain));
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
  var BATCH = 15;
  var NAMED_AUTHORS = 3;
  var STATE_GLYPHS = {
    read: "read",
    listed: "listed",
    failed: "close",
    mentioned: "link",
    given: "person",
    unretrieved: "caution"
  };
  function titleOf(entry) {
    if (entry.title && entry.title !== entry.domain) return entry.title;
    return entry.source && readableDomain(entry.domain) || readableUrl(entry);
  }
  var Card = (0, import_react16.memo)(function Card2({ entry, terms, children }) {
    const host2 = useHost();
    const t = useMessages();
    const titleId = (0, import_react16.useId)();
    const { source, state, claims } = entry;
    const title = titleOf(entry);
    const needsAttention = entry.section === "attention";
    const hasPassage = claims.some(
      ({ shown }) => shown && (!terms.length || findTerms(shown, terms).length)
    );
    const snippet = !hasPassage && source?.snippet;
    const ask = () => addToDraft(host2, t.question(withoutReferences(title), withoutReferences(entry.url, "%40")));
    return jsxs("li", { className: needsAttention ? "ssrc-card ssrc-attention" : "ssrc-card", children: [
      jsx(PageLink, { url: entry.host && entry.url, id: titleId, className: "ssrc-title", "data-stop": true, children: jsx(Marked, { text: title, terms }) }),
      jsxs("div", { className: "ssrc-meta", children: [
        jsxs("span", { className: "ssrc-source", children: [
          jsx(SiteIcon, { address: entry, letterOnly: !wasRetrieved(state) }),
          jsx("span", { className: "ssrc-domain", children: jsx("bdi", { children: entry.domain ? jsx(Marked, { text: readableDomain(entry.domain), terms }) : t.notWeb }) })
        ] }),
        state && jsxs("span", { className: "ssrc-state", "data-state": state, title: t.linkStates[state].hint, children: [
          jsx(Glyph, { name: STATE_GLYPHS[state] }),
          entry.earlier ? t.earlier(t.linkStates[state].name) : t.linkStates[state].name
        ] }),
        jsxs("span", { className: "ssrc-meta-end", children: [
          entry.host && host2.addToDraft && jsx(IconButton, { glyph: "ask", label: t.ask, "aria-describedby": titleId, onClick: ask }),
          source?.cited && jsxs("span", { className: "ssrc-cited", children: [
            jsx("span", { children: t.sections.cited }),
            " ",
            entry.number && jsx("b", { children: entry.number })
          ] })
        ] })
      ] }),
      source && jsx(Byline, { source, terms }),
      state && !wasRetrieved(state) && jsx("p", { className: "ssrc-reason", children: t.linkStates[state].hint }),
      snippet ? jsx("p", { className: "ssrc-snippet", dir: "auto", children: jsx(Marked, { text: fromFirstTerm(snippet, terms), terms }) }) : null,
      claims.length > 0 && jsx(Claims, { entry, terms }),
      children
    ] });
  });
  function Byline({ source: { authors, year, post }, terms }) {
    const t = useMessages();
    const parts = [
      authors.slice(0, NAMED_AUTHORS).join(", ") + (authors.length > NAMED_AUTHORS ? t.etAl : ""),
      year,
      post && momentOf(Date.parse(post.posted_at) / 1e3, t),
      ...(post?.flags ?? []).map((flag) => flag.replaceAll("_", " "))
    ].filter(Boolean);
    if (!parts.length) return null;
    return jsx("p", { className: "ssrc-snippet ssrc-byline", children: jsx(Marked, { text: parts.join(" · "), terms }) });
  }

  // src/sources/components/useActions.tsx
  var import_react17 = __toESM(require_react(), 1);
  function useActions(subject, session, row) {
    const host2 = useHost();
    const t = useMessages();
    const { selection } = useLibrary();
    const [confirming, setConfirming] = (0, import_react17.useState)(false);
    const forgetButton = (0, import_react17.useRef)(null);
    function go() {
      if (row) selection.set(row.turn);
      openConversation2(host2, session);
    }
    function cancel() {
      setConfirming(false);
      forgetButton.current?.focus();
    }
    return {
      buttons: jsxs(import_react3.Fragment, { children: [
        session && (row || session !== host2.conversation?.get()) && jsx(
          IconButton,
          {
            glyph: "conversation",
            label: t.goToConversation,
            "aria-describedby": row?.labelId,
            onClick: go
          }
        ),
        jsx(
          IconButton,
          {
            ref: forgetButton,
            glyph: "trash",
            label: t.forget,
            "aria-describedby": row?.labelId,
            "aria-expanded": confirming,
            onClick: () => setConfirming(!confirming)
          }
        )
      ] }),
      confirmation: confirming && jsx(ConfirmForget, { subject, onCancel: cancel })
    };
  }
  function ConfirmForget({ subject, onCancel }) {
    const t = useMessages();
    const library = useLibrary();
    const [stage, setStage] = (0, import_react17.useState)("asking");
    const cancelButton = (0, import_react17.useRef)(null);
    (0, import_react17.useEffect)(() => cancelButton.current?.focus(), []);
    const busy = stage === "waiting" || stage === "sent";
    const question = subject.record ? t.forgetQuestion : t.forgetConversationQuestion;
    async function forget() {
      if (busy) return;
      setStage("waiting");
      const { problem } = await library.backend.health();
      if (!cancelButton.current) return;
      if (problem) return setStage("failed");
      setStage("sent");
      const row = cancelButton.current.closest("li");
      const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
      if (await library.forget(subject)) return setStage("failed");
      const focused = document.activeElement;
      if (row?.contains(focused) || focused?.matches("body, .ssrc-pane")) {
        neighbour?.querySelector("[data-stop]")?.focus();
      }
    }
    return jsxs(
      "div",
      {
        className: "ssrc-confirm",
        role: "alertdialog",
        "aria-label": question,
        onKeyDown: (event) => {
          if (event.key !== "Escape") return;
          event.stopPropagation();
          if (stage !== "sent") onCancel();
        },
        children: [
          jsx("p", { "aria-live": "polite", children: busy ? t.forgetting : stage === "failed" ? t.forgetFailed : question }),
          jsx(
            "button",
            {
              ref: cancelButton,
              type: "button",
              className: "ssrc-button",
              disabled: stage === "sent",
              onClick: onCancel,
              children: t.cancel
            }
          ),
          jsx(
            "button",
            {
              type: "button",
              className: "ssrc-button ssrc-danger",
              "aria-disabled": busy,
              onClick: forget,
              children: t.forget
            }
          )
        ]
      }
    );
  }

  // src/sources/components/Hits.tsx
  var TYPING_PAUSE_MS = 180;
  function Hits({ query, before }) {
    const t = useMessages();
    const dates = useDates();
    const { backend } = useLibrary();
    const { revision, problems } = useShelf();
    const ask = (0, import_react18.useCallback)((words3) => backend.search(words3, before), [backend, before]);
    const name = `hits ${before}`;
    const {
      outcome,
      subject = "",
      pending,
      retry
    } = useAnswer(ask, query, { name, revision, delayMs: TYPING_PAUSE_MS });
    const [limit, setLimit] = useKept(`limit ${name} ${subject}`, BATCH);
    const period = outcome?.value?.period;
    const terms = (0, import_react18.useMemo)(
      () => termsOf(subject.replace(period?.text ?? "", " ")),
      [subject, period?.text]
    );
    const hits = (outcome?.value?.hits ?? []).map(({ source, turns }) => ({
      source,
      turns: turns.filter(({ id }) => problems.get(id) !== "gone")
    })).filter(({ turns }) => turns.length);
    if (!outcome || pending && !hits.length) return jsx(Loading2, {});
    if (outcome.problem) return jsx(Trouble, { problem: outcome.problem, onRetry: retry });
    const reading = period?.text && t.readAsDate(
      period.text,
      period.since ? dates.day(period.since) : "",
      period.until ? dates.day(period.until - 1) : ""
    );
    if (!hits.length) return jsx(Notice2, { state: "noMatch", children: reading && jsx("p", { children: reading }) });
    const title = hits.length < SEARCH_LIMIT ? t.matches(hits.length) : t.bestMatches(hits.length);
    return jsx(Scroll, { name: `${name} ${subject}`, busy: pending, children: jsxs(List, { children: [
      jsx(Group, { title: pending ? t.searching : title, hint: reading, children: hits.slice(0, limit).map(({ source, turns }) => jsx(Card, { entry: entryOfSource(source), terms, children: jsx(Origins, { turns }) }, source.url)) }),
      hits.length > limit && jsx(More, { label: t.showMore(hits.length - limit), onMore: () => setLimit(limit + BATCH) })
    ] }) }, subject);
  }
  function Origins({ turns }) {
    const t = useMessages();
    const [open, setOpen] = (0, import_react18.useState)(false);
    return jsxs(import_react3.Fragment, { children: [
      (open ? turns : turns.slice(0, 1)).map((turn) => jsx(Origin, { turn }, turn.id)),
      turns.length > 1 && jsx(
        "button",
        {
          type: "button",
          className: "ssrc-quiet-button ssrc-unfold",
          "aria-expanded": open,
          onClick: () => setOpen(!open),
          children: open ? t.showFewer : t.moreReplies(turns.length - 1)
        }
      )
    ] });
  }
  function Origin({ turn }) {
    const app = useApp();
    const t = useMessages();
    const dates = useDates();
    const labelId = (0, import_react18.useId)();
    const { buttons, confirmation } = useActions({ record: turn.id }, turn.session_id, {
      turn,
      labelId
    });
    return jsxs(import_react3.Fragment, { children: [
      jsxs("div", { className: "ssrc-origin", children: [
        jsxs(
          "button",
          {
            type: "button",
            id: labelId,
            className: "ssrc-quiet-button",
            title: t.showReply,
            onClick: () => app.show(turn),
            children: [
              jsx(Glyph, { name: "history" }),
              jsxs("span", { children: [
                dates.day(turn.created),
                " · ",
                jsx("bdi", { children: turn.question || turn.label || t.untitled })
              ] })
            ]
          }
        ),
        buttons
      ] }),
      confirmation
    ] });
  }

  // src/sources/components/Turns.tsx
  var import_react19 = __toESM(require_react(), 1);

  // src/sources/components/Facts.tsx
  function Facts({ facts }) {
    const given = facts.filter(Boolean);
    return given.flatMap((fact, index) => [
      index ? " " : "",
      jsx("span", { className: "ssrc-fact", children: index < given.length - 1 ? `${fact} ·` : fact }, fact)
    ]);
  }

  // src/sources/components/Turns.tsx
  function Turns({ before }) {
    const t = useMessages();
    const dates = useDates();
    const library = useLibrary();
    const { recent, listing, problems, revision } = useShelf();
    const name = `turns ${before}`;
    const [depth, setDepth] = useKept(`depth ${name}`, 1);
    const ask = (0, import_react19.useCallback)(
      (pages) => library.browse(before, Number(pages)),
      [library, before]
    );
    const { outcome, value, pending, retry } = useAnswer(ask, String(depth), { name, revision });
    const followed = useHost().conversation ? void 0 : recent[0];
    const shownId = (useValue(library.selection) ?? followed)?.id;
    const known = value?.turns ?? (before ? [] : recent);
    const turns = known.filter((turn) => problems.get(turn.id) !== "gone");
    if (!turns.length) {
      if (listing !== "loading" && listing !== "ready")
        return jsx(Trouble, { problem: listing, onRetry: retry });
      if (outcome?.problem) return jsx(Trouble, { problem: outcome.problem, onRetry: retry });
      if (!outcome) return jsx(Loading2, {});
      return before ? jsx(Notice2, { state: "noneThatOld" }) : jsx(Empty, { state: "noSearches" });
    }
    const days = new Map();
    for (const turn of turns) {
      const day = dates.day(turn.created);
      days.set(day, [...days.get(day) ?? [], turn]);
    }
    const more = () => pending || setDepth(depth + 1);
    return jsxs(Scroll, { name, children: [
      jsx(StaleBanner, { problem: outcome?.problem }),
      jsxs(List, { children: [
        [...days].map(([day, ofDay]) => jsx(Group, { title: day, children: ofDay.map((turn) => jsx(TurnRow, { turn, shown: turn.id === shownId }, turn.id)) }, day)),
        value?.more && !outcome?.problem && jsx(More, { label: pending ? t.loading : t.showOlder, onMore: more })
      ] })
    ] });
  }
  var TurnRow = (0, import_react19.memo)(function TurnRow2({ turn, shown }) {
    const app = useApp();
    const t = useMessages();
    const labelId = (0, import_react19.useId)();
    const { buttons, confirmation } = useActions({ record: turn.id }, turn.session_id, {
      turn,
      labelId
    });
    const details = [
      turn.created && timeOf2(turn.created, t),
      t.pages(turn.total),
      turn.cited && t.citedCount(turn.cited)
    ];
    return jsxs("li", { className: "ssrc-card ssrc-row", children: [
      jsx(
        "button",
        {
          type: "button",
          id: labelId,
          className: "ssrc-title",
          dir: "auto",
          "aria-current": shown || void 0,
          "data-stop": true,
          onClick: () => app.show(turn),
          children: turn.question || turn.label || t.untitled
        }
      ),
      jsxs("div", { className: "ssrc-row-details", children: [
        jsxs("span", { children: [
          jsx(Facts, { facts: details }),
          " ",
          turn.attention > 0 && jsxs(
            "span",
            {
              className: "ssrc-row-warning",
              role: "img",
              "aria-label": t.attentionCount(turn.attention),
              title: t.attentionCount(turn.attention),
              children: [
                jsx(Glyph, { name: "caution" }),
                turn.attention
              ]
            }
          )
        ] }),
        buttons
      ] }),
      confirmation
    ] });
  });

  // src/sources/components/SearchesPane.tsx
  function endOf(day = "") {
    if (!/^2\d{3}-/.test(day)) return void 0;
    const date2 = new Date(`${day}T00:00`);
    return date2.setDate(date2.getDate() + 1) / 1e3;
  }
  function SearchesPane() {
    const t = useMessages();
    const [text, setText] = useKept("query", "");
    const [day, setDay] = useKept("last day", void 0);
    const query = text.trim();
    const before = endOf(day);
    return jsxs(Frame, { id: "recent", children: [
      jsxs("div", { className: "ssrc-top", children: [
        jsx(SearchBox, { label: t.search, value: text, onChange: setText }),
        jsx(
          IconButton,
          {
            glyph: "calendar",
            label: t.jumpToDate,
            "aria-expanded": day !== void 0,
            onClick: () => setDay(day === void 0 ? "" : void 0)
          }
        )
      ] }),
      day !== void 0 && jsxs("label", { className: "ssrc-last-day", children: [
        t.upTo,
        jsx(
          "input",
          {
            type: "date",
            value: day,
            max: "2999-12-31",
            onChange: (event) => setDay(event.target.value)
          }
        )
      ] }),
      query ? jsx(Hits, { query, before }, before) : jsx(Turns, { before }, before)
    ] });
  }

  // src/sources/components/SourcesPane.tsx
  var import_react23 = __toESM(require_react(), 1);

  // src/sources/components/PagesView.tsx
  var import_react22 = __toESM(require_react(), 1);

  // src/sources/filtering.ts
  var NO_FILTER = { text: "", site: "", state: "" };
  var folded = new WeakMap();
  function searchable(entry) {
    const { title, url, source, claims } = entry;
    const text = folded.get(entry) ?? fold(
      [title, url, readableUrl(entry), source?.snippet, source?.authors.join(" ")].concat(claims.flatMap((claim) => [claim.text, claim.shown])).join(" ")
    );
    folded.set(entry, text);
    return text;
  }
  var statesOf = ({ state, section }) => [section === "attention" ? section : "", state ?? ""].filter(Boolean);
  function tally(values) {
    const counts = new Map();
    for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
    return counts;
  }
  function applyFilter(entries, terms, { site, state }) {
    const words3 = terms.flatMap(wordsOf);
    const matching = entries.filter(
      (entry) => words3.every((word) => searchable(entry).includes(word))
    );
    const onSite = (entry) => !site || entry.domain === site;
    const inState = matching.filter((entry) => !state || statesOf(entry).includes(state));
    return {
      shown: inState.filter(onSite),
      sites: tally(inState.flatMap((entry) => entry.domain || [])),
      states: tally(matching.filter(onSite).flatMap(statesOf))
    };
  }

  // src/sources/components/Filters.tsx
  var import_react20 = __toESM(require_react(), 1);
  var NO_SITES = new Map();
  function Filters({ filter, sites, states, onChange }) {
    const t = useMessages();
    const later = (0, import_react20.useDeferredValue)(sites, NO_SITES);
    const domains = [...later].sort((a, b) => b[1] - a[1]).map(([domain]) => domain);
    if (filter.site && !later.has(filter.site)) domains.unshift(filter.site);
    const option = (value, name, count = 0) => [
      value,
      `${name} (${count})`
    ];
    return jsxs("div", { className: "ssrc-filters", children: [
      jsx(
        SearchBox,
        {
          label: t.filter,
          value: filter.text,
          onChange: (text) => onChange({ ...filter, text })
        }
      ),
      jsx(
        Select,
        {
          label: t.state,
          value: filter.state,
          options: [
            ["", t.allStates],
            ...["attention", ...LINK_STATES].filter((state) => states.has(state) || state === filter.state).map(
              (state) => option(
                state,
                state === "attention" ? t.sections.attention : t.linkStates[state].name,
                states.get(state)
              )
            )
          ],
          onChange: (state) => onChange({ ...filter, state })
        }
      ),
      jsx(
        Select,
        {
          label: t.site,
          value: filter.site,
          options: [
            ["", t.allSites],
            ...domains.map((domain) => option(domain, readableDomain(domain), later.get(domain)))
          ],
          onChange: (site) => onChange({ ...filter, site })
        }
      )
    ] });
  }

  // src/sources/components/Queries.tsx
  var import_react21 = __toESM(require_react(), 1);
  var FOLDED2 = 3;
  function Queries({ sources }) {
    const t = useMessages();
    const [open, setOpen] = (0, import_react21.useState)(false);
    const queries = [...new Set(sources.flatMap((source) => source.queries))];
    if (!queries.length) return null;
    const foldable = queries.length > FOLDED2 + 1;
    return jsxs("ul", { className: "ssrc-queries", "aria-label": t.queries, children: [
      (foldable && !open ? queries.slice(0, FOLDED2) : queries).map((query) => jsxs("li", { children: [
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
          children: open ? t.showFewer : t.moreQueries(queries.length - FOLDED2)
        }
      ) })
    ] });
  }

  // src/sources/components/SourceList.tsx
  function SourceList({ entries, limit, onMore, cites, terms }) {
    const t = useMessages();
    const drawn = entries.slice(0, limit);
    const left = entries.length - drawn.length;
    return jsxs(List, { children: [
      SECTIONS.map((section) => {
        const belongs = (entry) => entry.section === section;
        const title = section === "found" && !cites ? t.found : t.sections[section];
        return drawn.some(belongs) && jsx(Group, { title, count: entries.filter(belongs).length, children: drawn.filter(belongs).map((entry) => jsx(Card, { entry, terms }, entry.url)) }, section);
      }),
      left > 0 && jsx(More, { label: t.showMore(left), onMore })
    ] });
  }

  // src/sources/components/PagesView.tsx
  var FORMATS = { markdown: "Markdown", bibtex: "BibTeX" };
  function Heading({ counts, question, details = [], buttons, children }) {
    const t = useMessages();
    const pages = t.pages(counts.total);
    return jsxs("div", { className: "ssrc-heading", children: [
      jsx("h2", { dir: "auto", title: question || void 0, children: question || pages }),
      buttons,
      jsxs("div", { className: "ssrc-counts", children: [
        jsx("p", { children: jsx(Facts, { facts: [question ? pages : "", t.citedCount(counts.cited), ...details] }) }),
        children
      ] })
    ] });
  }
  function PagesView({ pages, subject, session, question, aside, children }) {
    const host2 = useHost();
    const t = useMessages();
    const { backend } = useLibrary();
    const name = subject.record ?? `conversation ${subject.session}`;
    const [filter, keepFilter] = useKept("filter", NO_FILTER);
    const [limit, setLimit] = useKept(`limit ${name}`, BATCH);
    const { buttons, confirmation } = useActions(subject, session);
    const entries = (0, import_react22.useMemo)(() => entriesOf(pages), [pages]);
    const terms = (0, import_react22.useMemo)(() => termsOf(filter.text), [filter.text]);
    const { shown, sites, states } = (0, import_react22.useMemo)(
      () => applyFilter(entries, terms, filter),
      [entries, terms, filter]
    );
    const filtering = terms.length > 0 || filter.site !== "" || filter.state !== "";
    const complete = pages.sources.length === pages.total;
    const read = complete ? pages.sources.filter((source) => source.read).length : 0;
    const attentionOnly = filter.state === "attention";
    function setFilter(next) {
      keepFilter(next);
      setLimit(BATCH);
    }
    async function exported(format) {
      const urls = filtering ? shown.map((entry) => entry.key) : void 0;
      const { value, problem } = await backend.export(format, subject, urls);
      if (problem) host2.notify(t.exportFailed, "warning");
      else if (!value) host2.notify(t.nothingToCopy);
      return value;
    }
    return jsxs(import_react3.Fragment, { children: [
      jsxs(Scroll, { name, children: [
        jsx(
          Heading,
          {
            counts: pages,
            question,
            details: [read ? t.readCount(read) : "", aside],
            buttons,
            children: pages.attention > 0 && jsxs(
              "button",
              {
                type: "button",
                className: "ssrc-quiet-button ssrc-to-check",
                "aria-pressed": attentionOnly,
                onClick: () => setFilter({ ...NO_FILTER, state: attentionOnly ? "" : "attention" }),
                children: [
                  jsx(Glyph, { name: "caution" }),
                  t.attentionCount(pages.attention)
                ]
              }
            )
          }
        ),
        confirmation,
        children,
        jsx(Queries, { sources: pages.sources }),
        jsx(Filters, { filter, sites, states, onChange: setFilter }),
        jsx(
          SourceList,
          {
            entries: shown,
            limit,
            onMore: () => setLimit(limit + BATCH),
            cites: pages.cited > 0,
            terms
          }
        ),
        filtering && !shown.length && jsx(Notice2, { state: "noMatch" }),
        !complete && jsx("p", { className: "ssrc-end", children: t.partial(pages.sources.length, pages.total) })
      ] }),
      jsxs("div", { className: "ssrc-foot", children: [
        jsx("span", { "aria-live": "polite", children: filtering && t.matches(shown.length) }),
        filtering && jsx("button", { type: "button", className: "ssrc-quiet-button", onClick: () => setFilter(NO_FILTER), children: t.showAll }),
        jsx("span", { className: "ssrc-exports", children: shown.length > 0 && Object.entries(FORMATS).map(([format, label]) => jsx(CopyButton, { label: t.copyAs(label), text: () => exported(format), children: label }, format)) })
      ] })
    ] });
  }

  // src/sources/components/SourcesPane.tsx
  var UNKNOWN = atom(void 0);
  var useChatInFront = () => useValue(useHost().conversation ?? UNKNOWN);
  function useConversation(id) {
    const { revision } = useShelf();
    return useAnswer(useLibrary().backend.conversation, id, { name: "conversation", revision });
  }
  function SourcesPane() {
    const inFront = useChatInFront();
    const chosen = useValue(useLibrary().selection);
    const { recent, listing } = useShelf();
    const turn = chosen ?? recent.find((one) => inFront === void 0 || one.session_id === inFront);
    function content() {
      if (turn) return jsx(Scoped, { turn });
      if (listing === "loading") return jsx(Loading2, {});
      if (listing !== "ready") return jsx(Trouble, { problem: listing });
      if (!recent.length) return jsx(Empty, { state: "noSources" });
      return inFront ? jsx(OlderChat, { id: inFront }, inFront) : jsx(NoneHere, {});
    }
    return jsx(Frame, { id: "sources", children: content() });
  }
  function OlderChat({ id }) {
    const { outcome, retry } = useConversation(id);
    if (!outcome) return jsx(Loading2, {});
    if (outcome.problem) return jsx(Trouble, { problem: outcome.problem, onRetry: retry });
    const [newest] = outcome.value.turns;
    return newest ? jsx(Scoped, { turn: newest }) : jsx(NoneHere, {});
  }
  function NoneHere() {
    const app = useApp();
    const t = useMessages();
    const [newest] = useShelf().recent;
    return jsx(Notice2, { state: "noneHere", children: jsx("button", { type: "button", className: "ssrc-button", onClick: () => newest && app.show(newest), children: t.showNewest }) });
  }
  function Scoped({ turn }) {
    const t = useMessages();
    const chosen = useValue(useLibrary().selection);
    const session = useShelf().turns.get(turn.id)?.session_id;
    const [widened, setWidened] = useKept("scope", void 0);
    const isWide = session && widened && widened.during === chosen;
    return jsxs(import_react3.Fragment, { children: [
      session && jsx(
        Switch,
        {
          label: t.scope,
          options: t.scopes,
          value: isWide ? "conversation" : "reply",
          onChange: (scope) => setWidened(scope === "reply" ? void 0 : { during: chosen })
        }
      ),
      isWide ? jsx(Conversation, { id: session }, session) : jsx(Reply, { subject: turn }, turn.id)
    ] });
  }
  function Elsewhere({ session }) {
    const t = useMessages();
    const inFront = useChatInFront();
    if (inFront === void 0 || !session || session === inFront) return null;
    return jsx("p", { className: "ssrc-hint", children: t.elsewhere });
  }
  function Reply({ subject }) {
    const dates = useDates();
    const library = useLibrary();
    const { turns, problems } = useShelf();
    const turn = turns.get(subject.id);
    const problem = problems.get(subject.id);
    (0, import_react23.useEffect)(() => void library.load(subject.id), [library, subject.id]);
    if (!turn) {
      return jsxs(import_react3.Fragment, { children: [
        subject.total > 0 && jsx(Heading, { counts: subject }),
        problem ? jsx(Trouble, { problem }) : jsx(Loading2, {})
      ] });
    }
    return jsxs(
      PagesView,
      {
        pages: turn,
        subject: { record: turn.id },
        session: turn.session_id,
        question: turn.question,
        aside: dates.moment(turn.created),
        children: [
          jsx(StaleBanner, { problem }),
          jsx(Elsewhere, { session: turn.session_id })
        ]
      }
    );
  }
  function Conversation({ id }) {
    const t = useMessages();
    const { outcome, retry } = useConversation(id);
    if (!outcome) return jsx(Loading2, {});
    if (outcome.problem) return jsx(Trouble, { problem: outcome.problem, onRetry: retry });
    const replies = outcome.value.turns.length;
    if (!replies) return jsx(Trouble, { problem: "gone" });
    return jsx(
      PagesView,
      {
        pages: outcome.value,
        subject: { session: id },
        session: id,
        aside: t.replies(replies),
        children: jsx(Elsewhere, { session: id })
      }
    );
  }

  // src/sources/components/BothPanes.tsx
  function BothPanes() {
    const t = useMessages();
    const { request } = useHost().focus;
    const [front, setFront] = useKept("front pane", "recent");
    (0, import_react24.useEffect)(() => request.listen((id) => id && setFront(id)), [request, setFront]);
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
  cursor: pointer;
}
.ssrc-card [data-selectable],
.ssrc-confirm {
  cursor: auto;
  user-select: text;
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
.ssrc-snippet {
  color: var(--ssrc-muted);
  font-size: 12px;
}
/* Drawn above the title, but read after it. */
.ssrc-meta {
  display: flex;
  flex-wrap: wrap;
  order: -1;
  align-items: center;
  gap: 0 6px;
  min-height: 24px;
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
.ssrc-row-details > span {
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
.ssrc-button:is(:disabled, [aria-disabled="true"]) {
  opacity: 0.5;
  cursor: default;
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
  flex-wrap: wrap;
  max-width: 380px;
  flex: none;
  margin: 12px 14px 4px;
  padding: 2px;
  border-radius: 9px;
  background: var(--ssrc-wash);
}
.ssrc-switch label {
  position: relative;
  flex: 1 1 0;
  min-width: fit-content;
  align-content: center;
  padding: 4px;
  border-radius: 7px;
  color: var(--ssrc-muted);
  font-size: 12px;
  font-weight: 500;
  text-align: center;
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
  container: pane / inline-size;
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
.ssrc-scroll[aria-busy="true"] li {
  opacity: 0.55;
  transition: opacity 150ms 300ms;
}
.ssrc-top {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 12px 14px 2px;
}
.ssrc-foot {
  display: flex;
  flex-wrap: wrap;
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

.ssrc-filters {
  display: flex;
  flex-wrap: wrap;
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

  // src/sources/styles/claims.css
  var claims_default = `
.ssrc-claim {
  display: grid;
  gap: 8px 20px;
  margin-top: 5px;
  padding: 8px 10px 9px;
  border-radius: 8px;
  background: var(--ssrc-wash);
  font-size: 12.5px;
}
.ssrc-claim > * {
  min-width: 0;
  overflow: hidden;
  overflow-wrap: anywhere;
}
@container pane (min-width: 520px) {
  .ssrc-claim:has(.ssrc-said + .ssrc-passage) {
    grid-template-columns: 1fr 1fr;
  }
}
.ssrc-caption {
  display: block;
  margin-bottom: 1px;
  color: var(--ssrc-muted);
  font-size: 11px;
}
.ssrc-passage {
  padding-left: 9px;
  border-left: 2px solid var(--ui-stroke-primary);
}
.ssrc .ssrc-passage a {
  display: block;
  color: inherit;
  text-decoration: none;
}
.ssrc .ssrc-passage a:hover {
  text-decoration: underline;
  text-decoration-color: var(--ui-stroke-primary);
  text-underline-offset: 2px;
}
.ssrc-no-passage {
  color: var(--ssrc-muted);
}
.ssrc .ssrc-said[data-lacking] mark {
  padding: 0 2px;
  background: color-mix(in srgb, var(--ui-yellow) 22%, transparent);
  box-shadow: inset 0 -2px var(--ui-yellow);
  font-weight: 650;
}
.ssrc-missing {
  display: flex;
  grid-column: 1 / -1;
  gap: 5px;
  color: var(--ui-text-secondary);
  font-size: 12px;
}
.ssrc-missing .ssrc-glyph {
  margin-top: 1.5px;
}
.ssrc-missing bdi {
  color: var(--ui-text-primary);
  font-weight: 650;
}
/* What a summary lacks may well be on the page, so it is noted and no more. */
.ssrc .ssrc-claim[data-basis="summary"] .ssrc-said[data-lacking] mark {
  padding: 0;
  background: none;
  box-shadow: none;
  font-weight: inherit;
  text-decoration: underline dotted;
  text-underline-offset: 3px;
}
.ssrc-claim[data-basis="summary"] .ssrc-glyph {
  display: none;
}
`;

  // src/sources/styles/pages.css
  var pages_default = `
.ssrc-heading {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  padding: 12px 10px 0 14px;
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc-heading h2 {
  display: -webkit-box;
  flex: 1 1 50%;
  min-width: 0;
  padding-top: 2px;
  overflow: hidden;
  color: var(--ui-text-primary);
  font-size: 15px;
  font-weight: 650;
  line-height: 1.35;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.ssrc-fact {
  white-space: nowrap;
}
.ssrc-counts {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 6px 10px;
  width: 100%;
  margin-top: 3px;
}
.ssrc .ssrc-to-check {
  padding: 0 9px 0 6px;
  border: 1px solid color-mix(in srgb, var(--ui-yellow) 45%, transparent);
  border-radius: 12px;
  background: color-mix(in srgb, var(--ui-yellow) 9%, transparent);
  color: var(--ui-text-primary);
  font-weight: 500;
}
.ssrc .ssrc-to-check:is(:hover, [aria-pressed="true"]) {
  border-color: var(--ui-yellow);
  background: color-mix(in srgb, var(--ui-yellow) 22%, transparent);
}
.ssrc-heading + .ssrc-confirm {
  margin: 8px 14px 0;
}
.ssrc-heading ~ .ssrc-hint {
  padding-top: 6px;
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
.ssrc-queries span,
.ssrc-domain,
.ssrc-origin span {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
.ssrc .ssrc-queries .ssrc-glyph,
.ssrc .ssrc-state .ssrc-glyph,
.ssrc .ssrc-row-warning .ssrc-glyph {
  width: 12px;
  height: 12px;
}
.ssrc-filters .ssrc-search {
  flex: 9 1 220px;
}
.ssrc-filters .ssrc-select {
  flex: 1 1 104px;
}
.ssrc-exports {
  display: flex;
  margin-left: auto;
}

.ssrc-source {
  display: flex;
  align-items: center;
  gap: 6px;
  max-width: 100%;
  min-height: 24px;
  margin-right: 2px;
}
/* A name longer than the card loses its start: the end is what says whose site it is. */
.ssrc-domain {
  color: var(--ui-text-secondary);
  direction: rtl;
}
.ssrc-domain bdi {
  direction: ltr;
}
.ssrc-state,
.ssrc-meta-end,
.ssrc-row-warning {
  display: inline-flex;
  align-items: center;
  gap: 3px;
}
.ssrc-meta-end {
  gap: 6px;
  margin-left: auto;
}
.ssrc .ssrc-meta-end .ssrc-icon-button {
  margin: 0;
}
.ssrc-state[data-state="read"] {
  color: color-mix(in srgb, var(--ui-green) 72%, var(--ui-base));
}
.ssrc-state[data-state="failed"] {
  color: color-mix(in srgb, var(--ui-red) 72%, var(--ui-base));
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
/* The number says enough, and leaves room for the site's name. */
@container pane (max-width: 280px) {
  .ssrc-cited:has(b) span {
    position: absolute;
    clip-path: inset(50%);
  }
  .ssrc-cited:has(b) {
    position: relative;
    padding-left: 0;
    overflow: hidden;
  }
}
.ssrc-card.ssrc-attention {
  margin: 4px 0 6px;
  padding: 5px 7px 8px;
  border: 1px solid color-mix(in srgb, var(--ui-yellow) 45%, transparent);
}
.ssrc-reason {
  color: var(--ssrc-muted);
  font-size: 12px;
}
.ssrc .ssrc-unfold {
  color: color-mix(in srgb, var(--ui-accent) 80%, var(--ui-base));
  font-weight: 500;
  align-self: start;
  margin-left: -7px;
}

.ssrc-last-day {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 4px 8px;
  padding: 6px 14px 2px;
  color: var(--ui-text-secondary);
  font-size: 12px;
}
.ssrc-last-day input {
  flex: 1 1 130px;
  height: 30px;
  padding: 0 6px 0 9px;
  border: 1px solid var(--ssrc-line);
  border-radius: 8px;
}
.ssrc-top [aria-expanded="true"] {
  background: var(--ui-control-hover-background);
  color: var(--ui-text-primary);
}
.ssrc-row-warning {
  margin-left: 4px;
  color: var(--ui-text-primary);
  font-weight: 600;
  vertical-align: -1px;
}
.ssrc-origin {
  margin: 0 -3px -2px -7px;
}
.ssrc-origin .ssrc-quiet-button {
  flex: 0 1 auto;
  min-width: 0;
  margin-right: auto;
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
  min-height: 36px;
  padding: 0 11px;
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
  var STYLES = [KIT_STYLES, sites_default, capsule_default, pages_default, claims_default, settings_default].join("");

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

// node_modules/punycode.js
// Copyright Mathias Bynens <https://mathiasbynens.be/>
//
// Permission is hereby granted, free of charge, to any person obtaining
// a copy of this software and associated documentation files (the
// "Software"), to deal in the Software without restriction, including
// without limitation the rights to use, copy, modify, merge, publish,
// distribute, sublicense, and/or sell copies of the Software, and to
// permit persons to whom the Software is furnished to do so, subject to
// the following conditions:
//
// The above copyright notice and this permission notice shall be
// included in all copies or substantial portions of the Software.
//
// THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND,
// EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF
// MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
// NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE
// LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION
// OF CONTRACT, TORT OR OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION
// WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE.
