import type { Source } from "./records";

/** Ignores case, accents and full-width forms. */
const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase();

export const termsOf = (query: string) => query.split(/\s+/).filter(Boolean);

export function containsAll(text: string, terms: string[]): boolean {
  if (!terms.length) return true;
  const folded = fold(text);
  return terms.every((term) => folded.includes(fold(term)));
}

export const searchableText = ({ title, snippet, url }: Source) => `${title} ${snippet} ${url}`;

/** Splits text so that the odd pieces are the terms. */
export function splitAtTerms(text: string, terms: string[]): string[] {
  if (!terms.length) return [text];
  const literals = terms.map((term) => term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return text.split(new RegExp(`(${literals.join("|")})`, "i"));
}

/** Domains with their number of pages, commonest first. */
export function countDomains(sources: Source[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { domain } of sources) {
    if (domain) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  return [...counts].sort((a, b) => b[1] - a[1]);
}
