import { useEffect, useReducer } from "react";
import { dayOf, momentOf, timeOf } from "../i18n/dates";
import { every } from "../lifetime";
import { useWords } from "./Root";

// A timer set for midnight would be late after the machine has slept.
const CHECK_MS = 20_000;
const today = () => new Date().toDateString();

/** Dates in words, from Unix seconds. The component is drawn again when "Today" moves on. */
export function useDates() {
  const words = useWords();
  const [, check] = useReducer(today, undefined, today);
  useEffect(() => every(CHECK_MS, check), []);
  return {
    day: (seconds: number) => dayOf(seconds, words),
    time: (seconds: number) => timeOf(seconds, words),
    moment: (seconds: number) => momentOf(seconds, words),
  };
}
