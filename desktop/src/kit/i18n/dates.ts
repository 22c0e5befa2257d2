import type { Words } from "./en";

const date = (seconds: number) => new Date(seconds * 1000);

export const timeOf = (seconds: number, t: Words) =>
  date(seconds).toLocaleTimeString(t.tag, { hour: "numeric", minute: "2-digit" });

export function dayOf(seconds: number, t: Words): string {
  if (!seconds) return t.undated;
  const day = date(seconds);
  const now = new Date();
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (day.toDateString() === now.toDateString()) return t.today;
  if (day.toDateString() === yesterday.toDateString()) return t.yesterday;
  const year = day.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return day.toLocaleDateString(t.tag, { year, month: "short", day: "numeric" });
}

export const momentOf = (seconds: number, t: Words) =>
  seconds ? `${dayOf(seconds, t)} ${timeOf(seconds, t)}` : "";
