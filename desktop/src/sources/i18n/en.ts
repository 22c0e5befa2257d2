import { counted, figure, en as words } from "../../kit/i18n/en";

export type Messages = typeof en;

export const en = {
  ...words,
  name: "Search sources",
  panes: { sources: "Sources", recent: "Searches" },
  commands: { sources: "Open Sources", recent: "Open Searches" },

  searched: (count: number) => `Searched ${counted(count, "page")}`,
  pages: (count: number) => counted(count, "page"),
  replies: (count: number) => counted(count, "reply", "replies"),
  citedCount: (count: number) => `${figure(count)} cited`,
  attentionCount: (count: number) => `${counted(count, "link")} to check`,
  readCount: (count: number) => `${figure(count)} read`,

  scope: "Sources to show",
  scopes: { reply: "This reply", conversation: "Whole conversation" },
  elsewhere: "Found in another conversation.",
  queries: "Search queries",
  moreQueries: (count: number) => `${figure(count)} more`,
  filter: "Filter sources",
  showFewer: "Show fewer",
  showAll: "Show all",
  state: "Filter by state",
  allStates: "All states",
  showNewest: "Show the newest sources",
  site: "Filter by site",
  allSites: "All sites",
  matches: (count: number) => counted(count, "match", "matches"),
  showMore: (count: number) => `Show more (${figure(count)} left)`,
  partial: (kept: number, total: number) =>
    `Details are available for ${figure(kept)} of ${counted(total, "page")}.`,

  sections: {
    attention: "To check",
    cited: "Cited",
    linked: "Also linked",
    found: "Also found",
    failed: "Tried without success",
  },
  found: "Found",
  linkStates: {
    read: { name: "Read", hint: "The agent fetched this page." },
    listed: { name: "Listed", hint: "A search listed this page; the agent did not open it." },
    failed: {
      name: "Failed",
      hint: "The agent tried to fetch this page, and got an error, nothing or a bot wall.",
    },
    mentioned: {
      name: "Mentioned",
      hint: "This link appeared inside another page or a tool’s result. The agent did not open it.",
    },
    given: {
      name: "Given",
      hint: "This link came from you, a memory or the system prompt. The agent did not open it.",
    },
    unretrieved: {
      name: "Not retrieved",
      hint: "No tool returned this link, and you did not give it. It may still be right.",
    },
  },
  earlier: (state: string) => `${state} earlier`,
  etAl: " et al.",
  replySays: "Reply",
  passageFrom: { page: "Page", summary: "Search summary" },
  wording: {
    close: "close wording",
    loose: "loosely similar wording",
    none: "different wording",
    unknown: "not compared",
  },
  noPassage: {
    none: "No passage is worded like this.",
    unknown: "Too little text to compare, or in another language.",
  },
  missingFrom: { page: "Not in the retrieved text: ", summary: "Not in the summary: " },
  separator: "; ",
  openPassage: "Open the page at this passage",
  moreSentences: (count: number) => counted(count, "more sentence"),
  exportFailed: "Nothing was copied: the backend did not give the text. Try again.",
  nothingToCopy: "None of these pages was retrieved, so there is nothing to copy.",
  notWeb: "Not a web link",

  ask: "Ask about this page",
  question: (title: string, url: string) => `About “${title}” <${url}>: `,
  copyAs: (format: string) => `Copy as ${format}`,

  search: "Search past sources",
  untitled: "Untitled search",
  bestMatches: (count: number) => `Best ${figure(count)} matches`,
  showReply: "Show this reply’s sources",
  goToConversation: "Go to the conversation",
  searching: "Searching…",
  jumpToDate: "Jump to a date",
  upTo: "On or before",
  showOlder: "Show older",
  moreReplies: (count: number) => counted(count, "more reply", "more replies"),
  readAsDate: (words: string, first: string, last: string) =>
    `“${words}”: ${first === last ? first : `${first || "…"} – ${last || "…"}`}`,
  forgetQuestion: "Forget this reply’s sources? The conversation stays.",
  forgetConversationQuestion: "Forget the sources of all these replies? The conversation stays.",
  forgetting: "Forgetting…",
  forgetFailed: "Not forgotten: the backend did not confirm it. Try again.",

  loading: "Loading sources…",
  savedCopy: "Showing what this window saved.",
  states: {
    noSources: {
      title: "No sources yet",
      next: "Ask something that needs the web. The pages behind the reply will appear here.",
    },
    noSearches: {
      title: "No searches yet",
      next: "Ask something that needs the web. Each reply that used it will be listed here.",
    },
    noneHere: {
      title: "No sources in this chat",
      next: "Ask something that needs the web. Other chats’ sources are in Searches.",
    },
    noneThatOld: { title: "Nothing that old", next: "Choose a later date." },
    noMatch: { title: "Nothing matches", next: "Try fewer words, or different ones." },
    gone: {
      title: "Details unavailable",
      next: "This record was forgotten, has expired or belongs to another profile. Ask again to get fresh sources.",
    },
  },
  setAside: {
    title: "Earlier records are missing",
    next: (file: string) =>
      `Their database was corrupt, and was set aside as ${file}. This command says what to do:`,
  },

  siteIcons: "Site icons",
  iconModes: {
    all: {
      name: "All",
      contacts:
        "Asks Google’s favicon service, then DuckDuckGo’s, then the site itself. They see your IP address and the domain, never the page.",
    },
    site: {
      name: "Site only",
      contacts: "Asks each site for its own /favicon.ico. Only that site sees your IP address.",
    },
    off: { name: "Off", contacts: "Shows a letter instead. Contacts no one." },
  },
  privateHosts:
    "IP addresses and names that look private, such as nas.lan or jira.example.com, are never looked up. A private server under an ordinary name can be: to keep its name from the icon services, choose Site only or Off.",
};
