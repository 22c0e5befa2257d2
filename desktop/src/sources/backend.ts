// Our own routes: the only place that the plugin sends anything, icons aside.
import type { Profile } from "../kit/host";
import { VERSION } from "../kit/identity";
import { fields, line, listOf, seconds } from "../kit/reading";
import { call, withQuery } from "../kit/routes";
import { readConversation, readHit, readSummary, readTurn } from "./records";

export type Backend = ReturnType<typeof createBackend>;
export type Listing = NonNullable<ReturnType<typeof readListing>>;
/** One reply, or a whole conversation. */
export type Subject = { record: string; session?: never } | { record?: never; session: string };

export const SEARCH_LIMIT = 50;
const PAGE_SIZE = 50;

const ok = (body: unknown) => fields(body).ok === true || undefined;
// Empty for version 0.2, which does not say.
const version = (body: unknown) => ok(body) && line(fields(body).version, 32);

function readListing(body: unknown) {
  const given = fields(body);
  if (!Array.isArray(given.records)) return undefined;
  return {
    turns: listOf(given.records, readSummary),
    /** Leads to the older turns. Empty at the end. */
    next: line(given.next, 500),
    /** Changes when anyone adds or forgets a record. */
    revision: line(given.revision, 100),
    setAside: listOf(given.set_aside, (name) => line(name, 80) || undefined).at(-1),
  };
}

function readResults(body: unknown) {
  const { results, period } = fields(body);
  if (!Array.isArray(results)) return undefined;
  const { since, until, text } = fields(period);
  return {
    hits: listOf(results, readHit),
    /** The query's words that were read as a date, and the seconds that they stand for. */
    period: { text: line(text, 200), since: seconds(since), until: seconds(until) },
  };
}

function readExport(body: unknown) {
  const { text } = fields(body);
  return typeof text === "string" ? text : undefined;
}

const pathOf = ({ record, session = "" }: Subject) =>
  record ? `/record/${record}` : `/session/${encodeURIComponent(session)}`;

export function createBackend(profile: Profile) {
  const post = (body: object) => ({ method: "POST", body });
  return {
    health: () => call(profile, "/health", version),
    ping: (instance: string) =>
      call(profile, "/ping", version, post({ version: VERSION, instance })),
    bye: (instance: string) => call(profile, "/bye", ok, post({ instance })),
    recent: (from: { before?: number; cursor?: string } = {}) =>
      call(profile, withQuery("/recent", { limit: PAGE_SIZE, ...from }), readListing),
    record: (record: string) => call(profile, pathOf({ record }), readTurn),
    conversation: (session: string) => call(profile, pathOf({ session }), readConversation),
    forget: (subject: Subject) => call(profile, pathOf(subject), ok, { method: "DELETE" }),
    search: (q: string, until?: number) =>
      call(profile, withQuery("/search", { q, limit: SEARCH_LIMIT, until }), readResults),
    /** `urls` keeps only those pages. */
    export: (format: string, subject: Subject, urls?: string[]) =>
      call(profile, "/export", readExport, post({ format, ...subject, urls })),
  };
}
