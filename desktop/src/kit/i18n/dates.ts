import type { Words } from "./en";

const date = (seconds: number) => new Date(seconds * 1000);

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format takes far longer than using one, and a list has hundreds of dates. */
function written(seconds: number, t: Words, options: Intl.DateTimeFormatOptions) {
  // The offset stands for the time zone, which a format keeps while the machine travels.
  const key = JSON.stringify([t.tag, options, date(seconds).getTimezoneOffset()]);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(t.tag, options));
  return (formats.get(key) as Intl.DateTimeFormat).format(date(seconds));
}

export const timeOf = (seconds: number, t: Words) =>
  written(seconds, t, { hour: "numeric", minute: "2-digit" });

export function dayOf(seconds: number, t: Words): string {
  if (!seconds) return t.undated;
  const day = date(seconds);
  const now = new Date();
  const yesterday = new Date(now.getFullYear(), now.getMonth(), now.getDate() - 1);
  if (day.toDateString() === now.toDateString()) return t.today;
  if (day.toDateString() === yesterday.toDateString()) return t.yesterday;
  const year = day.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return written(seconds, t, { year, month: "short", day: "numeric" });
}

export const momentOf = (seconds: number, t: Words) =>
  seconds ? `${dayOf(seconds, t)} ${timeOf(seconds, t)}` : "";
