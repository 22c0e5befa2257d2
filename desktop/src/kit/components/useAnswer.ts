import { useEffect, useState } from "react";
import { useValue } from "../atoms";
import type { Outcome } from "../routes";
import { useHost, useKeptAtom } from "./Root";

const RETRY_MS = 4000;

interface Answer<T> {
  subject: string;
  outcome: Outcome<T>;
  value: T | undefined;
}

interface Options {
  /** The last answer is kept under this name, so that a pane that comes back shows it at once. */
  name: string;
  /** A new value asks again. */
  revision?: unknown;
  /** The pause before a new subject is asked about. */
  delayMs?: number;
}

/** The backend's answer about `subject`. After a fault it asks again until there is one. */
export function useAnswer<T>(
  ask: (subject: string) => Promise<Outcome<T>>,
  subject: string,
  { name, revision, delayMs = 0 }: Options,
) {
  const activity = useValue(useHost().activity);
  const kept = useKeptAtom<Answer<T> | undefined>(`answer ${name}`, undefined);
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState(() => {
    const answer = kept.get();
    return answer?.subject === subject ? answer : undefined;
  });

  // biome-ignore lint/correctness/useExhaustiveDependencies: the counters are there to rerun it.
  useEffect(() => {
    let wanted = true;
    async function askNow() {
      const outcome = await ask(subject);
      if (!wanted) return;
      kept.set({ subject, outcome, value: outcome.value ?? kept.get()?.value });
      setLast(kept.get());
      if (outcome.problem && outcome.problem !== "gone") timer = setTimeout(askNow, RETRY_MS);
    }
    let timer = setTimeout(askNow, kept.get()?.subject === subject ? 0 : delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [ask, subject, delayMs, kept, revision, activity, attempt]);

  return {
    outcome: last?.outcome,
    /** The last answer that was no fault, about whichever subject. */
    value: last?.value,
    /** What `outcome` is about: the previous subject while the next answer is on its way. */
    subject: last?.subject,
    pending: last?.subject !== subject,
    retry: () => setAttempt(attempt + 1),
  };
}
