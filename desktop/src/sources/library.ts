// One profile's records. A change of profile closes it and opens another, so that a late
// answer has nowhere to land.
import { atom } from "../kit/atoms";
import type { Outcome, Problem } from "../kit/routes";
import type { Backend, Listing, Subject } from "./backend";
import type { Cache } from "./cache";
import type { Counts, Summary, Turn } from "./records";

export interface Shelf {
  /** For look-up by id alone: one that the backend has not confirmed may be another profile's. */
  turns: ReadonlyMap<string, Turn>;
  problems: ReadonlyMap<string, Problem>;
  /** This profile's newest turns, newest first. */
  recent: Summary[];
  listing: "loading" | "ready" | Problem;
  /** The name of the last database that the backend set aside as corrupt. */
  setAside?: string;
  /** Changes whenever lists, searches and conversations should be asked for again. */
  revision: number;
}

export type Selection = Counts & { id: string; session_id?: string };
export type Library = ReturnType<typeof openLibrary>;

const versionOf = ({ revision, turns }: Listing) => [revision, ...turns.map(({ id }) => id)].join();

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
  /** The pages of the list that have been fetched since the records last changed. */
  let pages = new Map<string, Listing>();
  let version: string | undefined;
  let lastAsked = 0;
  let lastAnswered = 0;
  let closed = false;

  const update = (change: Partial<Shelf>) => shelf.set({ ...shelf.get(), ...change });
  const pageName = (before: number | undefined, cursor: string) => `${before} ${cursor}`;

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
    cache.remove(id);
    place(id, undefined, "gone");
    update({ recent: shelf.get().recent.filter((turn) => turn.id !== id) });
  }

  async function reload(id: string) {
    if (closed || loading.has(id)) return;
    loading.add(id);
    const { value, problem } = await backend.record(id);
    loading.delete(id);
    if (closed || forgotten.has(id)) return;
    const isFirst = !current.has(id);
    if (value || problem === "gone") current.add(id);
    if (problem === "gone") return drop(id);
    // An unchanged turn keeps its identity, so that no card is drawn again.
    const held = shelf.get().turns.get(id);
    const changed = value && JSON.stringify(value) !== JSON.stringify(held);
    if (value && (changed || isFirst)) cache.put(value);
    place(id, changed ? value : held, problem);
  }

  /** Claims the turns that the backend lists, and asks whether it still has the others. */
  function reconcile(listed: Set<string>, changed: boolean) {
    const { turns, problems } = shelf.get();
    // Another window may have cached turns that this one has never held.
    for (const turn of [...turns.values(), ...(changed ? cache.read().own : [])]) {
      const wasUnclaimed = unclaimed.delete(turn.id);
      if (listed.has(turn.id)) {
        if (wasUnclaimed) cache.put(turn);
      } else if (changed || wasUnclaimed) {
        reload(turn.id);
      }
    }
    for (const [id, problem] of problems) {
      if (problem !== "gone" || listed.has(id)) reload(id);
    }
  }

  async function refresh() {
    const mine = ++lastAsked;
    const { value, problem } = await backend.recent();
    if (closed || mine < lastAnswered) return;
    lastAnswered = mine;
    const before = shelf.get();
    if (problem) return before.listing === problem ? undefined : update({ listing: problem });
    const recent = value.turns.filter((turn) => !forgotten.has(turn.id));
    const changed = before.listing !== "ready" || version !== versionOf(value);
    if (changed) {
      version = versionOf(value);
      pages = new Map([[pageName(undefined, ""), value]]);
      update({ recent, listing: "ready", revision: before.revision + 1 });
    }
    if (before.setAside !== value.setAside) update({ setAside: value.setAside });
    reconcile(new Set(recent.map((turn) => turn.id)), changed);
  }

  /** The first `depth` pages of the turns that were made before a time, and whether more follow. */
  async function browse(
    before: number | undefined,
    depth: number,
  ): Promise<Outcome<{ turns: Summary[]; more: boolean }>> {
    const known = pages;
    const turns = new Map<string, Summary>();
    let cursor = "";
    for (let count = 0; count < depth && (cursor || !count); count++) {
      const held = known.get(pageName(before, cursor));
      const page: Outcome<Listing> = held
        ? { value: held }
        : await backend.recent({ before, cursor });
      if (page.problem) return page;
      known.set(pageName(before, cursor), page.value);
      for (const turn of page.value.turns) turns.set(turn.id, turn);
      cursor = page.value.next;
    }
    return { value: { turns: [...turns.values()], more: cursor !== "" } };
  }

  async function forget(subject: Subject): Promise<Problem | undefined> {
    const { problem } = await backend.forget(subject);
    if (problem && problem !== "gone") return problem;
    const { turns, recent } = shelf.get();
    const ids = subject.record
      ? [subject.record]
      : [...turns.values(), ...recent].flatMap((turn) =>
          turn.session_id === subject.session ? turn.id : [],
        );
    for (const id of ids) {
      forgotten.add(id);
      if (selection.get()?.id === id) selection.set(undefined);
      drop(id);
    }
    refresh();
    return undefined;
  }

  return {
    backend,
    shelf,
    selection,
    refresh,
    /** Refreshes unless an answer is on its way: a slow backend gets no queue. */
    poll: () => void (lastAnswered === lastAsked && refresh()),
    reload,
    browse,
    forget,
    /** Fetches a turn unless the backend has already answered for it. */
    load: (id: string) => current.has(id) || reload(id),
    /** Takes a turn from an event. Events reach every profile's windows, so it is not listed yet. */
    announce(turn: Turn) {
      current.add(turn.id);
      unclaimed.add(turn.id);
      place(turn.id, turn);
      refresh();
    },
    close() {
      closed = true;
    },
  };
}
