// One profile's records. A change of profile closes it and opens another, so that a late
// answer has nowhere to land.
import { atom } from "../kit/atoms";
import type { Problem } from "../kit/routes";
import { type Backend, RECENT_LIMIT } from "./backend";
import type { Cache } from "./cache";
import type { Counts, Summary, Turn } from "./records";

export interface Shelf {
  /** For look-up by id alone: one that the backend has not confirmed may be another profile's. */
  turns: ReadonlyMap<string, Turn>;
  problems: ReadonlyMap<string, Problem>;
  /** This profile's turns, newest first. */
  recent: Summary[];
  listing: "loading" | "ready" | Problem;
  /** The name of the last database that the backend set aside as corrupt. */
  setAside?: string;
  /** Changes whenever searches and conversations should be asked for again. */
  revision: number;
}

export type Selection = Counts & { id: string };
export type Library = ReturnType<typeof openLibrary>;

export function openLibrary(backend: Backend, cache: Cache) {
  const cached = cache.read();
  const shelf = atom<Shelf>({
    turns: new Map([...cached.unclaimed, ...cached.own].map((turn) => [turn.id, turn])),
    problems: new Map(),
    recent: cached.own,
    listing: "loading",
    revision: 0,
  });
  const selection = atom<Selection | undefined>(undefined);
  /** Ids that the backend has answered for, as against those known only from the cache. */
  const current = new Set<string>();
  /** Ids from an event or from version 0.2, whose profile is not known yet. */
  const unclaimed = new Set(cached.unclaimed.map((turn) => turn.id));
  const loading = new Set<string>();
  const forgotten = new Set<string>();
  let latestListing = 0;
  let closed = false;

  const update = (change: Partial<Shelf>) => shelf.set({ ...shelf.get(), ...change });

  function place(id: string, turn: Turn | undefined, problem?: Problem) {
    const turns = new Map(shelf.get().turns);
    const problems = new Map(shelf.get().problems);
    if (turn) turns.set(id, turn);
    else turns.delete(id);
    if (problem) problems.set(id, problem);
    else problems.delete(id);
    update({ turns, problems });
  }

  function drop(id: string) {
    const { recent, revision, turns } = shelf.get();
    const known = turns.has(id) || recent.some((turn) => turn.id === id);
    place(id, undefined, "gone");
    if (!known) return;
    cache.remove(id);
    update({ recent: recent.filter((turn) => turn.id !== id), revision: revision + 1 });
  }

  async function reload(id: string) {
    if (closed || loading.has(id)) return;
    loading.add(id);
    const { value, problem } = await backend.record(id);
    loading.delete(id);
    if (closed || forgotten.has(id)) return;
    if (value || problem === "gone") current.add(id);
    if (problem === "gone") return drop(id);
    if (value) cache.put(value);
    // An unchanged turn keeps its identity, so that no card is drawn again.
    const held = shelf.get().turns.get(id);
    const changed = value && JSON.stringify(value) !== JSON.stringify(held);
    place(id, changed ? value : held, problem);
  }

  /** Claims the turns that the backend lists, and asks about those that it does not. */
  function reconcile(recent: Summary[]) {
    const listed = new Set(recent.map((turn) => turn.id));
    const oldest = recent.length < RECENT_LIMIT ? 0 : (recent.at(-1)?.created ?? 0);
    for (const turn of shelf.get().turns.values()) {
      const wasUnclaimed = unclaimed.delete(turn.id);
      if (listed.has(turn.id)) {
        if (wasUnclaimed) cache.put(turn);
      } else if (turn.created >= oldest || !current.has(turn.id)) {
        reload(turn.id);
      }
    }
    for (const [id, problem] of shelf.get().problems) {
      if (problem !== "gone" || listed.has(id)) reload(id);
    }
  }

  async function refresh() {
    const listing = ++latestListing;
    const { value, problem } = await backend.recent();
    if (closed || listing !== latestListing) return;
    if (problem) return update({ listing: problem });
    const before = shelf.get();
    const recent = value.records.filter((turn) => !forgotten.has(turn.id));
    const same = before.listing === "ready" && ids(before.recent) === ids(recent);
    if (!same) update({ recent, listing: "ready", revision: before.revision + 1 });
    if (before.setAside !== value.setAside) update({ setAside: value.setAside });
    reconcile(recent);
  }

  return {
    backend,
    shelf,
    selection,
    refresh,
    reload,
    /** Fetches a turn unless the backend has already answered for it. */
    load: (id: string) => current.has(id) || reload(id),
    /** Takes a turn from an event. Events reach every profile's windows, so it is not listed yet. */
    announce(turn: Turn) {
      current.add(turn.id);
      unclaimed.add(turn.id);
      place(turn.id, turn);
      refresh();
    },
    async forget(id: string): Promise<Problem | undefined> {
      const { problem } = await backend.forget(id);
      if (problem && problem !== "gone") return problem;
      forgotten.add(id);
      cache.remove(id);
      drop(id);
      update({ revision: shelf.get().revision + 1 });
      if (selection.get()?.id === id) selection.set(undefined);
      return undefined;
    },
    close() {
      closed = true;
    },
  };
}

const ids = (turns: Summary[]) => turns.map((turn) => turn.id).join();
