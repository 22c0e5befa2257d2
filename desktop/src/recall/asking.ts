// What the user has typed and picked.
export const STORES = ["sessions", "facts", "memory", "skills", "soul"] as const;
export const SPEAKERS = ["user", "assistant", "tool"] as const;
export const KINDS = ["said", "command", "file", "page"] as const;
export const ORDERS = ["relevance", "newest", "oldest"] as const;
export const FILTERS = ["store", "speaker", "kind", "platform", "order"] as const;

export const FIRST_LIMIT = 20;
export const LAST_LIMIT = 300;

export type Filter = (typeof FILTERS)[number];
export type ReadingName = "intent" | "role" | "order" | "period" | "kind";

/** Unix seconds, up to but not including `until`. A side may be open. */
export interface Period {
  since?: number;
  until?: number;
}

export interface Asked extends Period, Partial<Record<Filter, string>> {
  query: string;
  /** The readings of the question that were turned down. */
  ignore: ReadingName[];
  limit: number;
}

export const NOTHING_ASKED: Asked = { query: "", ignore: [], limit: FIRST_LIMIT };
export const ALL_TIME: Period = { since: undefined, until: undefined };

export const isBrowsing = (asked: Asked) => !asked.query.trim();
export const isBounded = (period: Period) => Boolean(period.since || period.until);

/** Days are browsed by platform and period alone. The other filters wait for a question. */
export const filtersOf = (asked: Asked): readonly Filter[] =>
  isBrowsing(asked) ? ["platform"] : FILTERS;

export const activeFilters = (asked: Asked) => filtersOf(asked).filter((name) => asked[name]);

/** The body of a request. Equal requests give equal text. */
export function subjectOf(asked: Asked): string {
  const { query, ignore, since, until, limit } = asked;
  const filters = Object.fromEntries(activeFilters(asked).map((name) => [name, asked[name]]));
  const { timeZone: zone } = Intl.DateTimeFormat().resolvedOptions();
  return JSON.stringify({
    query: query.trimStart(),
    ignore,
    ...filters,
    since,
    until,
    zone,
    limit,
  });
}

/** The same for a list however far it has been extended. */
export const questionOf = (subject: string) => subject.replace(/,"limit":\d+}$/, "}");
