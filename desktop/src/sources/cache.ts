// The newest turns, kept in Desktop's storage under the key and limits of version 0.2.
// Storage is shared by all profiles and windows, so entries name their profile and every
// change starts from a fresh read.
import { remember } from "../kit/actions";
import type { Host } from "../kit/host";
import { fields, listOf } from "../kit/reading";
import { readTurn, type Turn } from "./records";

const KEY = "records";
const MAX_TURNS = 40;
const MAX_SOURCES = 80;
const MAX_CHARACTERS = 900_000;

export interface Cache {
  /** This profile's turns, and those that version 0.2 saved without naming a profile. */
  read(): { own: Turn[]; unclaimed: Turn[] };
  put(turn: Turn): void;
  remove(id: string): void;
}

export const NO_CACHE: Cache = { read: () => ({ own: [], unclaimed: [] }), put() {}, remove() {} };

type Entry = Record<string, unknown>;

/** A turn that a wrong clock dated ahead counts from when a window first saved it. */
const timeOf = (entry: Entry) => Number(entry.seen ?? entry.created) || 0;

export function openCache(host: Host, profile: string): Cache {
  const entries = () => listOf(host.storage.get(KEY, []), fields).filter((entry) => entry.id);
  const without = (id: string) =>
    entries().filter((entry) => entry.id !== id || (entry.profile ?? profile) !== profile);
  const turnsOf = (owner: string | undefined) =>
    listOf(
      entries().filter((entry) => entry.profile === owner),
      readTurn,
    );

  function save(all: Entry[]) {
    let room = MAX_CHARACTERS - 1;
    const kept = all
      .sort((a, b) => timeOf(b) - timeOf(a))
      .slice(0, MAX_TURNS)
      .filter((entry) => {
        const size = JSON.stringify(entry).length + 1;
        if (size > room) return false;
        room -= size;
        return true;
      });
    remember(host, KEY, kept);
  }

  return {
    read: () => ({ own: turnsOf(profile), unclaimed: turnsOf(undefined) }),
    put(turn) {
      const now = Math.floor(Date.now() / 1000);
      const first = entries().find((entry) => entry.id === turn.id)?.seen ?? now;
      const seen = turn.created > now ? first : undefined;
      const sources = turn.sources
        .slice(0, MAX_SOURCES)
        .map(({ key, ...source }) => (key === source.url ? source : { ...source, key }));
      save([{ ...turn, sources, profile, seen }, ...without(turn.id)]);
    },
    remove(id) {
      if (entries().some((entry) => entry.id === id)) save(without(id));
    },
  };
}
