import { line } from "../kit/reading";
import { fold, wordsOf } from "../kit/terms";
import type { Address, Source } from "./records";

/** A URL as an address bar shows it. */
export function readableUrl({ url }: Address): string {
  const short = url.replace(/^https:\/\//, "");
  try {
    return line(decodeURI(short), 500);
  } catch {
    return short;
  }
}

type Page = Address & Partial<Source>;
const folded = new WeakMap<Page, string>();

function searchable(page: Page): string {
  const text =
    folded.get(page) ?? fold([page.title, page.snippet, page.url, readableUrl(page)].join(" "));
  folded.set(page, text);
  return text;
}

/** Tests for pages with every term, on `site` if one is given. */
export function matcher(terms: string[], site: string): (page: Page) => boolean {
  const wanted = terms.flatMap(wordsOf);
  return (page) =>
    (!site || page.domain === site) && wanted.every((term) => searchable(page).includes(term));
}

/** Domains with their number of pages, commonest first. */
export function countDomains(sources: Source[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { domain } of sources) {
    if (domain) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}
