import { figure } from "../../kit/i18n/en";
import { zhHant as words } from "../../kit/i18n/zh-hant";
import type { Messages } from "./en";

export const zhHant: Messages = {
  ...words,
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
  partial: (kept, total) => `共 ${figure(total)} 個網頁，其中 ${figure(kept)} 個有詳細資料。`,

  sections: {
    attention: "待核對",
    cited: "已引用",
    linked: "其他連結",
    found: "其他網頁",
    failed: "未能讀取的網頁",
  },
  found: "找到的網頁",
  linkStates: {
    read: { name: "已讀取", hint: "代理讀取了這個網頁。" },
    listed: { name: "僅列出", hint: "這個網頁出現在搜尋結果中，代理沒有開啟它。" },
    failed: { name: "讀取失敗", hint: "代理嘗試讀取這個網頁，但遇到錯誤、空白內容或人機驗證。" },
    mentioned: { name: "被提及", hint: "這個連結出現在其他網頁或工具結果中，代理沒有開啟它。" },
    given: { name: "已提供", hint: "這個連結來自你、記憶或系統提示詞，代理沒有開啟它。" },
    unretrieved: { name: "未擷取", hint: "沒有工具傳回過這個連結，你也沒有提供它。連結未必有誤。" },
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
  readAsDate: (words, first, last) =>
    `「${words}」：${first === last ? first : `${first || "…"}至${last || "…"}`}`,
  forgetQuestion: "要刪除這則回覆的來源紀錄嗎？對話會保留。",
  forgetConversationQuestion: "要刪除所有這些回覆的來源紀錄嗎？對話會保留。",
  forgetting: "正在刪除…",
  forgetFailed: "未能刪除：後端沒有確認，請再試一次。",

  loading: "正在載入來源…",
  savedCopy: "目前顯示的是這個視窗儲存的內容。",
  states: {
    noSources: {
      title: "還沒有來源",
      next: "問一個需要上網的問題，回覆所依據的網頁會顯示在這裡。",
    },
    noSearches: {
      title: "還沒有搜尋紀錄",
      next: "問一個需要上網的問題，每則用到網路的回覆都會列在這裡。",
    },
    noneHere: {
      title: "這段對話還沒有來源",
      next: "問一個需要上網的問題。其他對話的來源在「搜尋紀錄」中。",
    },
    noneThatOld: { title: "沒有這麼早的紀錄", next: "請選擇較晚的日期。" },
    noMatch: { title: "沒有相符的結果", next: "試著減少或更換關鍵字。" },
    gone: {
      title: "無法取得詳細資料",
      next: "這筆紀錄已被刪除、已過期，或屬於其他設定檔。重新提問即可取得新的來源。",
    },
  },
  setAside: {
    title: "較早的紀錄已遺失",
    next: (file) => `資料庫已損毀，並已另存為 ${file}。以下指令會說明如何處理：`,
  },

  siteIcons: "網站圖示",
  iconModes: {
    all: {
      name: "全部",
      contacts:
        "依序詢問 Google 的圖示服務、DuckDuckGo 的圖示服務和網站本身。對方看得到你的 IP 位址和網域，看不到是哪個網頁。",
    },
    site: {
      name: "僅網站",
      contacts: "只向各網站索取它自己的 /favicon.ico。只有該網站看得到你的 IP 位址。",
    },
    off: { name: "關閉", contacts: "改為顯示字母，不聯絡任何一方。" },
  },
  privateHosts:
    "IP 位址和看起來屬於內部網路的名稱（如 nas.lan、jira.example.com）不會查詢。使用一般網域的內部伺服器仍可能被查詢：若不想讓圖示服務看到其名稱，請選擇「僅網站」或「關閉」。",
};
