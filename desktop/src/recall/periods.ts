// Periods in words, and as the values of date fields.
import type { Period } from "./asking";
import type { Messages } from "./i18n/en";

const date = (seconds: number) => new Date(seconds * 1000);

function format(t: Messages, ...times: number[]) {
  const isThisYear = times.every((time) => date(time).getFullYear() === new Date().getFullYear());
  const year = isThisYear ? undefined : "numeric";
  return new Intl.DateTimeFormat(t.tag, { year, month: "short", day: "numeric" });
}

export const dayText = (seconds: number, t: Messages) => format(t, seconds).format(date(seconds));

export function periodText({ since, until }: Period, t: Messages): string {
  if (!until) return since ? t.since(dayText(since, t)) : "";
  if (!since) return t.until(dayText(until - 1, t));
  const [first, last] = [since, Math.max(since, until - 1)];
  const days = format(t, first, last);
  // Chinese ranges come out in bare digits.
  if (t.tag === "en") return days.formatRange(date(first), date(last));
  return [...new Set([first, last].map((time) => days.format(date(time))))].join("–");
}

/** Such as 2026-03-14, in the window's time zone. */
export function fieldValue(seconds: number | undefined): string {
  if (!seconds) return "";
  const offset = date(seconds).getTimezoneOffset() * 60;
  return date(seconds - offset)
    .toISOString()
    .slice(0, 10);
}

/** The start of that day, or of one so many days later. Undefined while a year is half typed. */
export function dayStart(value: string, later = 0): number | undefined {
  const day = new Date(`${value}T00:00`);
  const year = day.getFullYear();
  return year > 1970 && year < 2999 ? day.setDate(day.getDate() + later) / 1000 : undefined;
}
