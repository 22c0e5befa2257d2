// The newest turns, kept in Desktop's storage under the key and limits of version 0.2.
// Storage is shared by all profiles and windows, so entries name their profile and every
// change starts from a fresh read.
import type { PluginContext } from "@hermes/plugin-sdk";
import { fields, listOf, readTurn, type Turn } from "./records";
import { remember } from "./storage";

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

type Entry = Record<string, unknown>;

export function openCache(storage: PluginContext["storage"], profile: string): Cache {
  const entries = () => listOf(storage.get(KEY, []), fields).filter((entry) => entry.id);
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
      .sort((a, b) => (Number(b.created) || 0) - (Number(a.created) || 0))
      .slice(0, MAX_TURNS)
      .filter((entry) => {
        const size = JSON.stringify(entry).length + 1;
        if (size > room) return false;
        room -= size;
        return true;
      });
    remember(storage, KEY, kept);
  }

  return {
    read: () => ({ own: turnsOf(profile), unclaimed: turnsOf(undefined) }),
    put: (turn) =>
      save([
        { ...turn, sources: turn.sources.slice(0, MAX_SOURCES), profile },
        ...without(turn.id),
      ]),
    remove: (id) => save(without(id)),
  };
}
