// The backend's records, as the panes hold and cache them. None of what comes in is trusted.
import { fields, line, listOf, seconds, whole } from "../kit/reading";
import { type Address, readAddress } from "./addresses";

export const LINK_STATES = [
  "read",
  "listed",
  "failed",
  "mentioned",
  "given",
  "unretrieved",
] as const;
export type LinkState = (typeof LINK_STATES)[number];
const MATCHES = ["close", "loose", "none", "unknown"] as const;

export interface Page extends Address {
  /** The backend's spelling of the URL, by which an export names the page. */
  key: string;
  /** Empty if unknown. */
  title: string;
}

export interface Source extends Page {
  snippet: string;
  queries: string[];
  cited: boolean;
  /** Unknown in records of version 0.2. */
  read: boolean | undefined;
  authors: string[];
  year: number;
  post: { posted_at: string; flags: string[] } | undefined;
}

/** A sentence of the reply, and the passage of the page that is most like it. */
export interface Claim {
  text: string;
  shown: string;
  match: (typeof MATCHES)[number];
  missing: string[];
  /** The page's URL, leading to the passage. */
  open: string;
}

export interface Link extends Page {
  state: LinkState;
  earlier: boolean;
  attention: boolean;
  claims: Claim[];
}

export interface Counts {
  total: number;
  cited: number;
  attention: number;
}

export interface Summary extends Counts {
  id: string;
  label: string;
  question: string;
  created: number;
  session_id: string;
}

export interface Pages extends Counts {
  sources: Source[];
  links: Link[];
  /** Fetches that gave nothing, whether or not the reply links to them. */
  failed: string[];
}

export interface Turn extends Summary, Pages {}

export interface Conversation extends Pages {
  /** Newest first. */
  turns: Summary[];
}

export interface Hit {
  source: Source;
  /** The turns that saw the page. The first read or cited it, if any did. */
  turns: [Summary, ...Summary[]];
}

export interface Directive extends Counts {
  id: string;
}

const RECORD_ID = /^ss-[0-9a-f]{12}$/;

const lines = (value: unknown, limit: number) =>
  listOf(value, (item) => line(item, limit) || undefined);

function distinct<T extends Page>(pages: T[]): T[] {
  const seen = new Set<string>();
  return pages.filter(({ url }) => !seen.has(url) && seen.add(url));
}

export function readPage(given: Record<string, unknown>): Page | undefined {
  // The record's own `domain` is ignored.
  const address = readAddress(given.url);
  if (!address.url) return undefined;
  const key = address.host ? String(given.key ?? given.url) : address.url;
  return { ...address, key, title: line(given.title, 300) };
}

function readSource(value: unknown): Source | undefined {
  const given = fields(value);
  const page = readPage(given);
  const post = fields(given.post);
  return (
    page && {
      ...page,
      snippet: line(given.snippet, 500),
      queries: lines(given.queries, 300),
      cited: given.cited === true,
      read: typeof given.read === "boolean" ? given.read : undefined,
      authors: lines(given.authors, 80),
      year: whole(given.year, 9999),
      post: given.post
        ? { posted_at: line(post.posted_at, 40), flags: lines(post.flags, 60) }
        : undefined,
    }
  );
}

function readClaim(value: unknown, page: Page): Claim | undefined {
  const given = fields(value);
  const { url } = readAddress(given.open);
  const claim: Claim = {
    text: line(given.text, 500),
    shown: line(given.shown, 500),
    match: MATCHES.find((match) => match === given.match) ?? "unknown",
    missing: lines(given.missing, 200),
    open: url.split("#")[0] === page.url.split("#")[0] ? url : page.url,
  };
  return claim.text || claim.shown || claim.missing.length ? claim : undefined;
}

function readLink(value: unknown): Link | undefined {
  const given = fields(value);
  const page = readPage(given);
  const state = LINK_STATES.find((known) => known === given.state);
  if (!page || !state) return undefined;
  return {
    ...page,
    state,
    earlier: given.earlier === true,
    attention: given.attention === true,
    claims: listOf(given.claims, (claim) => readClaim(claim, page)),
  };
}

function readPages(value: unknown): Pages {
  const given = fields(value);
  const sources = distinct(listOf(given.sources, readSource));
  const cited = sources.filter((source) => source.cited);
  const total = Math.max(whole(given.total), sources.length);
  // Records from before version 0.4 name only the links that were never retrieved.
  const links = distinct([
    ...listOf(given.links, readLink),
    ...listOf(given.unretrieved, (url) => readLink({ url, state: "unretrieved", attention: true })),
  ]);
  return {
    total,
    cited: Math.min(Math.max(whole(given.cited), cited.length), total),
    attention: links.filter((link) => link.attention).length,
    sources: [...cited, ...sources.filter((source) => !source.cited)],
    links,
    failed: listOf(given.failed, (url) => readPage({ url })?.key),
  };
}

export function readSummary(value: unknown): Summary | undefined {
  const given = fields(value);
  if (typeof given.id !== "string" || !RECORD_ID.test(given.id)) return undefined;
  return {
    id: given.id,
    label: line(given.label, 200),
    question: line(given.question, 250),
    created: seconds(given.created),
    session_id: line(given.session_id, 512),
    total: whole(given.total),
    cited: whole(given.cited),
    attention: whole(given.attention),
  };
}

export function readTurn(value: unknown): Turn | undefined {
  const summary = readSummary(value);
  return summary && { ...summary, ...readPages(value) };
}

export function readConversation(value: unknown): Conversation {
  return { ...readPages(value), turns: listOf(fields(value).records, readSummary) };
}

export function readHit(value: unknown): Hit | undefined {
  const readSighting = (item: unknown) =>
    readSummary({ ...fields(item), id: fields(item).record_id });
  const source = readSource(value);
  const first = readSighting(value);
  const others = listOf(fields(value).turns, readSighting).filter(({ id }) => id !== first?.id);
  return source && first && { source, turns: [first, ...others] };
}

export function readDirective(attrs: Record<string, string>): Directive | undefined {
  const count = (text = "") => (/^\d{1,6}$/.test(text) ? Number(text) : 0);
  if (!attrs.id || !RECORD_ID.test(attrs.id)) return undefined;
  const total = count(attrs.n);
  const attention = count(attrs.a ?? attrs.u);
  return { id: attrs.id, total, cited: Math.min(count(attrs.c), total), attention };
}
