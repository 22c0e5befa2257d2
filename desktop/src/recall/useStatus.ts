import { useCallback, useReducer, useRef } from "react";
import { useValue } from "../kit/atoms";
import { useKeptAtom, useProfile } from "../kit/components/Root";
import { useAnswer } from "../kit/components/useAnswer";
import * as backend from "./backend";
import type { Status } from "./wire";

/** Counts the changes that this window has learnt of. */
export interface Changes {
  any: number;
  /** Those after which something may no longer be shown. */
  removals: number;
}

/** Follows the backend, since a command or another window may forget something at any time. */
export function useStatus() {
  const profile = useProfile();
  const last = useKeptAtom<Status | undefined>("status", undefined);
  const counted = useKeptAtom<Changes>("changes", { any: 0, removals: 0 });
  const changes = useValue(counted);
  const [tick, nextTick] = useReducer((count: number) => count + 1, 0);
  const isAsking = useRef(false);

  const noteChange = useCallback(
    (isRemoval: boolean) => {
      const { any, removals } = counted.get();
      counted.set({ any: any + 1, removals: removals + Number(isRemoval) });
    },
    [counted],
  );

  const ask = useCallback(async () => {
    isAsking.current = true;
    const outcome = await backend.status(profile);
    isAsking.current = false;
    const [before, now] = [last.get(), outcome.value];
    if (now) last.set(now);
    const isRemoval = before?.forgotten !== now?.forgotten;
    if (before && now && (isRemoval || before.revision !== now.revision)) noteChange(isRemoval);
    return outcome;
  }, [profile, last, noteChange]);

  useAnswer(ask, "", { name: "status", revision: tick });
  const refresh = useCallback(() => isAsking.current || nextTick(), []);
  return { status: last.get(), changes, refresh, noteChange };
}
