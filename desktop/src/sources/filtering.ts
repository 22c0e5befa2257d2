import { fold, wordsOf } from "../kit/terms";
import { readableUrl } from "./addresses";
import type { Entry } from "./entries";

export interface Filter {
  text: string;
  /** A domain, or empty for all. */
  site: string;
  /** A link's state, `attention`, or empty for all. */
  state: string;
}

export const NO_FILTER: Filter = { text: "", site: "", state: "" };

const folded = new WeakMap<Entry, string>();

function searchable(entry: Entry): string {
  const { title, url, source, claims } = entry;
  const text =
    folded.get(entry) ??
    fold(
      [title, url, readableUrl(entry), source?.snippet, source?.authors.join(" ")]
        .concat(claims.flatMap((claim) => [claim.text, claim.shown]))
        .join(" "),
    );
  folded.set(entry, text);
  return text;
}

const statesOf = ({ state, section }: Entry): string[] =>
  [section === "attention" ? section : "", state ?? ""].filter(Boolean);

function tally(values: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The entries that pass, and for each menu how many each of its choices would leave. */
export function applyFilter(entries: Entry[], terms: string[], { site, state }: Filter) {
  const words = terms.flatMap(wordsOf);
  const matching = entries.filter((entry) =>
    words.every((word) => searchable(entry).includes(word)),
  );
  const onSite = (entry: Entry) => !site || entry.domain === site;
  const inState = matching.filter((entry) => !state || statesOf(entry).includes(state));
  return {
    shown: inState.filter(onSite),
    sites: tally(inState.flatMap((entry) => entry.domain || [])),
    states: tally(matching.filter(onSite).flatMap(statesOf)),
  };
}
