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
  partial: (kept, total) => `共 ${figure(total)} 个网页，其中 ${figure(kept)} 个有详情。`,

  sections: {
    attention: "待核对",
    cited: "已引用",
    linked: "其他链接",
    found: "其他网页",
    failed: "未能读取的网页",
  },
  found: "找到的网页",
  linkStates: {
    read: { name: "已读取", hint: "智能体读取了这个网页。" },
    listed: { name: "仅列出", hint: "这个网页出现在搜索结果中，智能体没有打开它。" },
    failed: { name: "读取失败", hint: "智能体尝试读取这个网页，但遇到错误、空白内容或人机验证。" },
    mentioned: { name: "被提及", hint: "这个链接出现在其他网页或工具结果中，智能体没有打开它。" },
    given: { name: "已提供", hint: "这个链接来自你、记忆或系统提示词，智能体没有打开它。" },
    unretrieved: { name: "未检索", hint: "没有工具返回过这个链接，你也没有提供它。链接未必有误。" },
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
  readAsDate: (words, first, last) =>
    `“${words}”：${first === last ? first : `${first || "…"}至${last || "…"}`}`,
  forgetQuestion: "删除这条回复的来源记录？对话会保留。",
  forgetConversationQuestion: "删除所有这些回复的来源记录？对话会保留。",
  forgetting: "正在删除…",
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
    noneHere: {
      title: "这个对话还没有来源",
      next: "提一个需要联网的问题。其他对话的来源在“搜索记录”中。",
    },
    noneThatOld: { title: "没有这么早的记录", next: "请选择较晚的日期。" },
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
  privateHosts:
    "IP 地址和看起来属于内网的名称（如 nas.lan、jira.example.com）不会查询。使用普通域名的内部服务器仍可能被查询：如不想让图标服务看到其名称，请选择“仅网站”或“关闭”。",
};
