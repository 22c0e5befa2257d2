// One entry for each page that the agent saw and each link that the reply gives.
import {
  type Claim,
  type Link,
  type LinkState,
  type Page,
  type Pages,
  readPage,
  type Source,
} from "./records";

/** In the order shown. */
export const SECTIONS = ["attention", "cited", "linked", "found", "failed"] as const;
export type Section = (typeof SECTIONS)[number];

export interface Entry extends Page {
  section: Section;
  /** Unknown in records of version 0.2. */
  state: LinkState | undefined;
  earlier: boolean;
  claims: Claim[];
  source?: Source;
  /** Its place among the cited pages, as in an export. */
  number?: number;
}

export const wasRetrieved = (state: LinkState | undefined) =>
  state === undefined || state === "read" || state === "listed";

export function entryOfSource(source: Source): Entry {
  const { url, host, domain, key, title, cited, read } = source;
  const state = read === undefined ? undefined : read ? "read" : "listed";
  const section = cited ? "cited" : "found";
  return { url, host, domain, key, title, section, state, earlier: false, claims: [], source };
}

function entryOfLink({ attention, ...link }: Link, known?: Entry): Entry {
  const section = attention ? "attention" : wasRetrieved(link.state) ? "cited" : "linked";
  const claims = link.claims.toSorted(
    (a, b) => Math.sign(b.missing.length) - Math.sign(a.missing.length),
  );
  return { ...known, ...link, title: known?.title || link.title, claims, section };
}

export function entriesOf({ sources, links, failed }: Pages): Entry[] {
  const entries = new Map<string, Entry>();
  sources.forEach((source, index) => {
    entries.set(source.url, {
      ...entryOfSource(source),
      number: source.cited ? index + 1 : undefined,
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
      claims: [],
    });
  }
  const place = (entry: Entry) => SECTIONS.indexOf(entry.section);
  return [...entries.values()].sort((a, b) => place(a) - place(b));
}
