// Reads what the routes answer. A history holds anything that a web page or a guest wrote.
import { fields, line, listOf, seconds, whole } from "../kit/reading";
import type { Range } from "../kit/terms";
import type { Period } from "./asking";

/** A message's id, a conversation's, or the name of an item in another store. */
export type Ref = number | string;

export interface Entry {
  /** Tells apart the tool calls of one message, and the days of one conversation. */
  key: string;
  ref: Ref;
  store: string;
  kind: string;
  role: string;
  time: number;
  conversation: string;
  title: string;
  platform: string;
  text: string;
  marks: Range[];
  /** A command, whole. */
  command: string;
  /** A skill's name, a memory file's or a tool's. */
  name: string;
  pageTitle: string;
  url: string;
  /** For a day's conversation: where that day begins, and how many messages it has. */
  firstId: number;
  messages: number;
  repeats: number;
  isCut: boolean;
  isMasked: boolean;
  hasFailed: boolean;
  isPartial: boolean;
  isOutside: boolean;
  isByMeaning: boolean;
  isImported: boolean;
  /** What the user asked for, if this is work that the agent did. */
  request?: Entry;
  later?: Entry;
}

export interface Reading {
  intent: string;
  role: string;
  order: string;
  kind: string;
  period?: Period & { words: string };
}

export interface Results {
  mode: "matches" | "days" | "latest";
  entries: Entry[];
  total: number;
  hasMore: boolean;
  /** The models were wanted, and did not answer in time. */
  lacksMeaning: boolean;
  reading: Reading;
  spellings: [string, string][];
  absent: string[];
  warnings: string[];
}

export interface Bars {
  /** One more than there are bars. */
  edges: number[];
  heights: number[];
  areCounts: boolean;
}

export interface Passage {
  entries: Entry[];
  earlier?: Ref;
  later?: Ref;
}

export interface Progress {
  state: string;
  percent: number;
  reason: string;
}

export interface Status {
  version: string;
  platforms: string[];
  /** The first changes with anything that a search could find, the second when less may be shown. */
  revision: number;
  forgotten: number;
  index: Progress;
  meaning: Progress;
}

// Marks that reorder text, and controls that would act in a terminal once pasted.
const UNSEEN = /[\p{Bidi_Control}\p{Surrogate}]|(?![\n\t])\p{Cc}/gu;
const LONGEST_TEXT = 200_002;
const STAMP = 2 ** 32;

const text = (value: unknown) =>
  typeof value === "string" ? value.slice(0, LONGEST_TEXT).replace(UNSEEN, "") : "";
const id = (value: unknown) => (typeof value === "string" ? value : "");
const word = (value: unknown) => line(value, 80) || undefined;

const readRef = (value: unknown) =>
  Number.isSafeInteger(value) ? (value as number) : id(value) || undefined;

function readParts(value: unknown): Pick<Entry, "text" | "marks"> {
  const marks: Range[] = [];
  let joined = "";
  for (const [index, part] of listOf(value, text).entries()) {
    if (index % 2 && part) marks.push([joined.length, joined.length + part.length]);
    joined += part;
  }
  return { text: joined, marks };
}

function readEntry(value: unknown): Entry | undefined {
  const given = fields(value);
  const ref = readRef(given.ref);
  if (ref === undefined) return undefined;
  const firstId = Number(readRef(given.message_id)) || 0;
  return {
    key: `${ref} ${firstId}`,
    ref,
    store: line(given.store, 40),
    kind: line(given.kind, 40),
    role: line(given.role, 40),
    time: seconds(given.time),
    conversation: id(given.conversation),
    title: line(given.title, 200),
    platform: line(given.platform, 40),
    ...readParts(given.parts),
    command: text(given.command),
    name: line(given.name ?? given.file ?? given.tool, 200),
    pageTitle: line(given.page_title, 200),
    url: /^https?:\/\/\S+$/i.test(id(given.url)) ? text(given.url) : "",
    firstId,
    messages: whole(given.message_count),
    repeats: whole(given.repeats),
    isCut: given.cut === true,
    isMasked: given.masked === true,
    hasFailed: given.failed === true,
    isPartial: given.partial === true,
    isOutside: given.outside === true,
    isByMeaning: given.by_meaning === true,
    isImported: given.imported === true,
    request: readEntry(given.request),
    later: readEntry(given.later),
  };
}

function readEntries(value: unknown): Entry[] {
  const seen = new Map<string, number>();
  return listOf(value, readEntry).map((entry) => {
    const count = seen.get(entry.key) ?? 0;
    seen.set(entry.key, count + 1);
    return { ...entry, key: `${entry.key} ${count}` };
  });
}

function readReading(value: unknown): Reading {
  const { intent, role, order, kind, period } = fields(value);
  const { since, until, words } = fields(period);
  return {
    intent: line(intent, 40),
    role: line(role, 40),
    order: line(order, 40),
    kind: line(kind, 40),
    period: period
      ? {
          since: seconds(since) || undefined,
          until: seconds(until) || undefined,
          words: line(words, 80),
        }
      : undefined,
  };
}

export function readResults(body: unknown): Results | undefined {
  const { mode, entries, total, more, reading, spellings, absent, warnings } = fields(body);
  if (mode !== "matches" && mode !== "days" && mode !== "latest") return undefined;
  const pairs = Object.entries(fields(spellings));
  return {
    mode,
    entries: readEntries(entries),
    total: whole(total),
    hasMore: more === true,
    lacksMeaning: fields(body).meaning === "unavailable",
    reading: readReading(reading),
    spellings: pairs.map(([typed, found]) => [line(typed, 80), line(found, 80)]),
    absent: listOf(absent, word),
    warnings: listOf(warnings, (warning) => line(warning, 400)),
  };
}

export function readBars(body: unknown): Bars | undefined {
  const given = fields(body);
  const [edges, heights] = [listOf(given.edges, seconds), listOf(given.heights, whole)];
  if (!heights.length || edges.length !== heights.length + 1) return undefined;
  return { edges, heights, areCounts: given.are_counts === true };
}

export function readPassage(body: unknown): Passage | undefined {
  const { entries, earlier, later } = fields(body);
  if (!Array.isArray(entries)) return undefined;
  return { entries: readEntries(entries), earlier: readRef(earlier), later: readRef(later) };
}

/** The stored conversations that still hold something forgotten. They go into a command line. */
export function readKeptIn(body: unknown): string[] | undefined {
  const names = fields(body).kept_in;
  if (!Array.isArray(names)) return undefined;
  return names.map(id).filter((name) => /^\w[\w.:-]*$/.test(name));
}

function readProgress(value: unknown): Progress {
  const { state, progress, reason } = fields(value);
  const percent = whole(Number(progress) * 100, 100);
  return { state: line(state, 40), percent, reason: line(reason, 400) };
}

export function readStatus(body: unknown): Status | undefined {
  const { version, platforms, revision, forgotten, index, meaning } = fields(body);
  if (typeof revision !== "number") return undefined;
  return {
    version: line(version, 32),
    platforms: listOf(platforms, (name) => id(name) || undefined),
    revision,
    forgotten: whole(forgotten, STAMP),
    index: readProgress(index),
    meaning: readProgress(meaning),
  };
}
