import { useCallback, useRef } from "react";
import { useProfile } from "../kit/components/Root";
import { useAnswer } from "../kit/components/useAnswer";
import type { Outcome } from "../kit/routes";
import { type Asked, questionOf, subjectOf } from "./asking";
import * as backend from "./backend";
import type { Changes } from "./useStatus";
import type { Results } from "./wire";

const TYPING_MS = 90;
const PAUSE_MS = 250;

export interface Found extends Results {
  question: string;
  limit: number;
  removals: number;
}

/** One request at a time, and of those that wait only the last: a host cannot cancel any. */
export function useInTurn<T>(ask: (subject: string) => Promise<Outcome<T>>) {
  const queue = useRef({ running: Promise.resolve() as Promise<unknown>, latest: 0 });
  return useCallback(
    (subject: string) => {
      const turn = ++queue.current.latest;
      const answer = queue.current.running.then((): Promise<Outcome<T>> | Outcome<T> =>
        turn === queue.current.latest ? ask(subject) : { problem: "gone" },
      );
      queue.current.running = answer;
      return answer;
    },
    [ask],
  );
}

function useSearch(subject: string, wordsOnly: boolean, { any, removals }: Changes) {
  const profile = useProfile();
  const ask = useCallback(
    async (asked: string): Promise<Outcome<Found>> => {
      if (!asked) return { problem: "gone" };
      const { value, problem } = await backend.search(profile, asked, wordsOnly);
      if (!value) return { problem };
      // Models that are still loading will answer the next try.
      if (value.lacksMeaning) return { problem: "failed" };
      const { limit } = JSON.parse(asked);
      return { value: { ...value, question: questionOf(asked), limit, removals } };
    },
    [profile, wordsOnly, removals],
  );
  return useAnswer(useInTurn(ask), subject, {
    name: wordsOnly ? "words" : "meaning",
    revision: any,
    delayMs: wordsOnly ? TYPING_MS : PAUSE_MS,
  });
}

/** Words answer at once. When the typing pauses, meaning answers again, with its own list. */
export function useResults(asked: Asked, changes: Changes, hasMeaning: boolean) {
  const subject = subjectOf(asked);
  const words = useSearch(subject, true, changes);
  const found = words.outcome?.value;
  const isRefinable = hasMeaning && !words.pending && found?.mode === "matches";
  const meaning = useSearch(isRefinable ? subject : "", false, changes);

  const refined = useRef<Found>(undefined);
  refined.current = meaning.outcome?.value ?? refined.current;
  const isCurrent =
    refined.current?.question === found?.question && refined.current?.removals === found?.removals;

  return {
    /** What stands around the list comes from the words, so that it stays put. */
    found,
    list: isCurrent ? refined.current : found,
    problem: words.outcome?.problem,
    pending: words.pending,
    isRefining: isRefinable && meaning.pending,
    retry: words.retry,
  };
}
