// Reads what the backend, an event, the cache or the model gave us. None of it is trusted.
import { fields, line, listOf, seconds, whole } from "../kit/reading";

export interface Address {
  /** The URL that a browser would open, or the bare text when `host` is empty. */
  url: string;
  /** Empty unless the URL is http(s). */
  host: string;
  domain: string;
}

export interface Source extends Address {
  title: string;
  snippet: string;
  queries: string[];
  cited: boolean;
  /** Unknown in records of version 0.2. */
  read: boolean | undefined;
}

export interface Counts {
  total: number;
  cited: number;
}

export interface Summary extends Counts {
  id: string;
  label: string;
  created: number;
  session_id: string;
}

export interface Pages extends Counts {
  sources: Source[];
  unretrieved: string[];
}

export interface Turn extends Summary, Pages {}

export interface Conversation extends Pages {
  replies: number;
}

export interface Hit {
  source: Source;
  turn: Pick<Summary, "id" | "label" | "created" | "session_id">;
}

export interface Directive extends Counts {
  id: string;
  unchecked: number;
}

const RECORD_ID = /^ss-[0-9a-f]{12}$/;
const MAX_URL = 8192;

export function readAddress(value: unknown): Address {
  const url = typeof value === "string" && value.length <= MAX_URL ? parseUrl(value) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    return { url: line(value, 300), host: "", domain: "" };
  }
  url.username = "";
  url.password = "";
  // The record's own `domain` is ignored: what we show must be where the link leads.
  return { url: url.href, host: url.host, domain: url.hostname.replace(/^www\./, "") };
}

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

function readSource(value: unknown): Source | undefined {
  const given = fields(value);
  const address = readAddress(given.url);
  if (!address.url) return undefined;
  return {
    ...address,
    title: line(given.title, 300) || address.domain || address.url,
    snippet: line(given.snippet, 500),
    queries: listOf(given.queries, (query) => line(query, 300) || undefined),
    cited: given.cited === true,
    read: typeof given.read === "boolean" ? given.read : undefined,
  };
}

function readPages(value: unknown): Pages {
  const given = fields(value);
  const seen = new Set<string>();
  const sources = listOf(given.sources, readSource).filter(
    ({ url }) => !seen.has(url) && seen.add(url),
  );
  const cited = sources.filter((source) => source.cited);
  const total = Math.max(whole(given.total), sources.length);
  const links = listOf(given.unretrieved, (link) => readAddress(link).url || undefined);
  return {
    total,
    cited: Math.min(Math.max(whole(given.cited), cited.length), total),
    sources: [...cited, ...sources.filter((source) => !source.cited)],
    unretrieved: [...new Set(links)],
  };
}

export function readSummary(value: unknown): Summary | undefined {
  const given = fields(value);
  if (typeof given.id !== "string" || !RECORD_ID.test(given.id)) return undefined;
  return {
    id: given.id,
    label: line(given.label, 200),
    created: seconds(given.created),
    session_id: line(given.session_id, 300),
    total: whole(given.total),
    cited: whole(given.cited),
  };
}

export function readTurn(value: unknown): Turn | undefined {
  const summary = readSummary(value);
  return summary && { ...summary, ...readPages(value) };
}

export function readConversation(value: unknown): Conversation {
  return { ...readPages(value), replies: listOf(fields(value).records, readSummary).length };
}

export function readHit(value: unknown): Hit | undefined {
  const source = readSource(value);
  const turn = readSummary({ ...fields(value), id: fields(value).record_id });
  return source && turn && { source, turn };
}

export function readDirective(attrs: Record<string, string>): Directive | undefined {
  const count = (text = "") => (/^\d{1,6}$/.test(text) ? Number(text) : 0);
  if (!attrs.id || !RECORD_ID.test(attrs.id)) return undefined;
  const total = count(attrs.n);
  return { id: attrs.id, total, cited: Math.min(count(attrs.c), total), unchecked: count(attrs.u) };
}
