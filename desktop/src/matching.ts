import { type Address, line, type Source } from "./records";

const VISIBLE_WIDTH = 70;

/** Ignores case, accents and full-width forms. */
const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

export const termsOf = (query: string) => query.split(/[\s"]+/).filter(Boolean);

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
  const wanted = terms.map(fold);
  return (page) =>
    (!site || page.domain === site) && wanted.every((term) => searchable(page).includes(term));
}

/** Splits text so that the odd pieces are the terms. */
export function splitAtTerms(text: string, terms: string[]): string[] {
  if (!terms.length) return [text];
  const literals = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(${literals.join("|")})`, "i"));
}

/** Skips ahead when the first term would fall outside the two lines that a card shows. */
export function fromFirstTerm(text: string, terms: string[]): string {
  const [before = "", term] = splitAtTerms(text, terms);
  // Chinese characters are twice as wide, and have no spaces to cut at.
  const width = before.replace(/[^\p{Script=Latin}\p{ASCII}]/gu, "ww").length;
  if (!term || width <= VISIBLE_WIDTH) return text;
  const lead = /(?<= )[\p{Script=Latin}\p{ASCII}]{12,30}$|.{0,12}$/u.exec(before)?.[0] ?? "";
  return `…${lead}${text.slice(before.length)}`;
}

/** Domains with their number of pages, commonest first. */
export function countDomains(sources: Source[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { domain } of sources) {
    if (domain) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}
