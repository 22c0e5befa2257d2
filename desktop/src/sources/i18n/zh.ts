import { figure } from "../../kit/i18n/en";
import { zh as words } from "../../kit/i18n/zh";
import type { Messages } from "./en";

export const zh: Messages = {
  ...words,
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
  partial: (kept, total) => `共 ${figure(total)} 个网页，其中 ${figure(kept)} 个有详情。`,

  cited: "已引用",
  alsoFound: "其他网页",
  found: "找到的网页",
  notChecked: "未核实",
  notCheckedHint: () =>
    "回复中给出了以下链接，但智能体没有检索过。链接未必有误，可以自行打开确认。",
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
      next: "提一个需要联网的问题，回复所依据的网页会显示在这里。",
    },
    noSearches: {
      title: "还没有搜索记录",
      next: "提一个需要联网的问题，每条联网的回复都会列在这里。",
    },
    noMatch: { title: "没有匹配的结果", next: "试试减少或更换关键词。" },
    gone: {
      title: "详情不可用",
      next: "这条记录已被删除、已过期，或属于其他配置档案。重新提问即可获得新的来源。",
    },
  },
  setAside: {
    title: "较早的记录已缺失",
    next: (file) => `数据库已损坏，并已另存为 ${file}。以下命令会说明如何处理：`,
  },

  siteIcons: "网站图标",
  iconModes: {
    all: {
      name: "全部",
      contacts:
        "依次请求 Google 的图标服务、DuckDuckGo 的图标服务和网站本身。对方能看到你的 IP 地址和域名，看不到具体网页。",
    },
    site: {
      name: "仅网站",
      contacts: "只向各网站请求它自己的 /favicon.ico。只有该网站能看到你的 IP 地址。",
    },
    off: { name: "关闭", contacts: "改为显示字母，不联系任何一方。" },
  },
  privateHosts: "私有、本机和内网地址一律不会查询。",
};
