import { useCallback, useMemo, useState } from "react";
import { useProfile } from "../kit/components/Root";
import { useAnswer } from "../kit/components/useAnswer";
import type { Outcome } from "../kit/routes";
import * as backend from "./backend";
import type { Passage, Ref } from "./wire";

type Side = "earlier" | "later";
type Extent = Record<Side, number> & { ref: Ref };

/** The messages around one, and as many pages before and after as were asked for. */
export function usePassage(start: Ref, query: string, revision: number) {
  const profile = useProfile();
  const [extent, setExtent] = useState<Extent>({ ref: start, earlier: 0, later: 0 });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a page holds for one revision.
  const pages = useMemo(() => new Map<string, Passage>(), [revision]);

  const ask = useCallback(
    async (subject: string): Promise<Outcome<Passage>> => {
      async function page(ref: Ref, direction: backend.Read["direction"]) {
        const known = pages.get(`${direction} ${ref}`);
        if (known) return { value: known };
        const outcome = await backend.read(profile, { ref, direction, query });
        if (outcome.value) pages.set(`${direction} ${ref}`, outcome.value);
        return outcome;
      }

      const wanted: Extent = JSON.parse(subject);
      const middle = await page(wanted.ref, "around");
      if (!middle.value) return middle;
      const passage = { ...middle.value };
      for (const side of ["earlier", "later"] as const) {
        for (let count = 0; count < wanted[side] && passage[side] !== undefined; count++) {
          const next = await page(passage[side], side);
          if (!next.value) return next;
          const parts = [passage.entries, next.value.entries];
          passage.entries = (side === "later" ? parts : parts.reverse()).flat();
          passage[side] = next.value[side];
        }
      }
      return { value: passage };
    },
    [profile, query, pages],
  );

  const { outcome, pending, retry } = useAnswer(ask, JSON.stringify(extent), {
    name: "passage",
    revision,
  });
  const extend = useCallback(
    (side: Side) => pending || setExtent({ ...extent, [side]: extent[side] + 1 }),
    [extent, pending],
  );
  const readAround = useCallback((ref: Ref) => setExtent((now) => ({ ...now, ref })), []);
  return { outcome, retry, extend, middle: extent.ref, readAround };
}
