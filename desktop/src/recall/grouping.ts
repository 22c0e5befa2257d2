// Puts entries under headings, and decides what may move when a list is answered again.
import type { Entry, Ref, Results } from "./wire";

export interface EntryGroup {
  key: string;
  entries: [Entry, ...Entry[]];
}

const dayOf = (entry: Entry) => new Date(entry.time * 1000).toDateString();

/** A request is left out where it is a hit itself, or a hit above has told it. */
export function withRequestsOnce(entries: Entry[]): Entry[] {
  const told = new Set<Ref | undefined>(entries.map((entry) => entry.ref));
  return entries.map((entry) => {
    const request = told.has(entry.request?.ref) ? undefined : entry.request;
    told.add(entry.request?.ref);
    return { ...entry, request };
  });
}

/** By day, or else by conversation or store, each in the place of its first entry. */
export function grouped(entries: Entry[], mode: Results["mode"]): EntryGroup[] {
  const groups = new Map<string, EntryGroup>();
  for (const entry of entries) {
    const key = mode === "days" ? dayOf(entry) : entry.conversation || `store ${entry.store}`;
    const group = groups.get(key);
    if (group) group.entries.push(entry);
    else groups.set(key, { key, entries: [entry] });
  }
  return [...groups.values()];
}

/** A group that is as it was stays the same object, and is not drawn again. */
export function reusing(shown: EntryGroup[], groups: EntryGroup[]): EntryGroup[] {
  const known = new Map(shown.map((group) => [JSON.stringify(group), group]));
  return groups.map((group) => known.get(JSON.stringify(group)) ?? group);
}

const entriesOf = (groups: EntryGroup[]) => groups.flatMap((group) => group.entries);

export const orderOf = (groups: EntryGroup[]) => entriesOf(groups).map((entry) => entry.key);

/** A longer list only adds to the one that has been read. */
export function extended(shown: EntryGroup[], entries: Entry[]): Entry[] {
  const places = new Map(orderOf(shown).map((key, place) => [key, place]));
  const place = (entry: Entry) => places.get(entry.key) ?? places.size;
  return entries.toSorted((a, b) => place(a) - place(b));
}

/** What is shown, down to the group with this key, stays as it is. The rest follows below. */
export function heldThrough(key: string, shown: EntryGroup[], wanted: EntryGroup[]): EntryGroup[] {
  const held = shown.slice(0, shown.findIndex((group) => group.key === key) + 1);
  return [...held, ...wanted.filter((group) => !held.some((kept) => kept.key === group.key))];
}

/** Without a message or a conversation that has just been forgotten. */
export function without(ref: Ref | undefined, entries: Entry[]): Entry[] {
  const kept = (entry?: Entry) =>
    entry?.ref === ref || entry?.conversation === ref ? undefined : entry;
  return entries
    .filter(kept)
    .map((entry) => ({ ...entry, request: kept(entry.request), later: kept(entry.later) }));
}
