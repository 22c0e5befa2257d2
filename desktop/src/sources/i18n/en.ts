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
  readCount: (count: number) => `${figure(count)} read`,
  uncheckedCount: (count: number) => `${counted(count, "link")} not checked`,

  scope: "Sources to show",
  scopes: { reply: "This reply", conversation: "Whole conversation" },
  elsewhere: "Found in another conversation.",
  queries: "Search queries",
  moreQueries: (count: number) => `${figure(count)} more`,
  fewerQueries: "Show fewer",
  filter: "Filter sources",
  site: "Filter by site",
  allSites: "All sites",
  matches: (count: number) => counted(count, "match", "matches"),
  showMore: (count: number) => `Show more (${figure(count)} left)`,
  partial: (kept: number, total: number) =>
    `Details are available for ${figure(kept)} of ${counted(total, "page")}.`,

  cited: "Cited",
  alsoFound: "Also found",
  found: "Found",
  notChecked: "Not checked",
  notCheckedHint: (count: number): string =>
    count === 1
      ? "The reply gives this link, but the agent never retrieved it. It may well be right."
      : "The reply gives these links, but the agent never retrieved them. They may well be right.",
  read: "Read",
  readHint: "The agent fetched this page.",
  listed: "Listed",
  listedHint: "A search listed this page; the agent did not open it.",
  notWeb: "Not a web link",

  ask: "Ask about this page",
  question: (title: string, url: string) => `About “${title}” <${url}>: `,
  copyAs: (format: string) => `Copy as ${format}`,

  search: "Search past sources",
  untitled: "Untitled search",
  older: "Search to find older pages.",
  bestMatches: (count: number) => `Best ${figure(count)} matches`,
  showReply: "Show this reply’s sources",
  goToConversation: "Go to the conversation",
  forgetQuestion: "Forget these sources? The conversation stays.",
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
  privateHosts: "Private, local and intranet hosts are never looked up.",
};
