import { useEffect, useState } from "react";
import type { Outcome } from "../backend";
import { useShelf } from "./Root";

/**
 * The backend's answer about `subject`, asked for again whenever the records change.
 * Undefined until there is one; an empty subject asks nothing.
 */
export function useAnswer<T>(
  ask: (subject: string) => Promise<Outcome<T>>,
  subject: string,
  delayMs = 0,
) {
  const { revision } = useShelf();
  const [attempt, setAttempt] = useState(0);
  const [last, setLast] = useState<{ subject: string; outcome: Outcome<T> }>();

  // biome-ignore lint/correctness/useExhaustiveDependencies: the two counters are there to rerun it.
  useEffect(() => {
    if (!subject) return setLast(undefined);
    let wanted = true;
    const timer = setTimeout(async () => {
      const outcome = await ask(subject);
      if (wanted) setLast({ subject, outcome });
    }, delayMs);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [ask, subject, delayMs, revision, attempt]);

  return {
    outcome: last?.outcome,
    /** What `outcome` is about: the previous subject while the next answer is on its way. */
    subject: last?.subject,
    retry: () => setAttempt(attempt + 1),
  };
}
