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
  partial: (kept, total) => `共 ${figure(total)} 個網頁，其中 ${figure(kept)} 個有詳細資料。`,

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
      next: "問一個需要上網的問題，回覆所依據的網頁會顯示在這裡。",
    },
    noSearches: {
      title: "還沒有搜尋紀錄",
      next: "問一個需要上網的問題，每則用到網路的回覆都會列在這裡。",
    },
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
  privateHosts: "私人、本機和內部網路的位址一律不會查詢。",
};
