// Reads what the backend, an event, storage or the model gave us. None of it is trusted.

// Marks that reorder their neighbours, and halves of a surrogate pair.
const DECEPTIVE = /[\p{Bidi_Control}\p{Surrogate}]/gu;
const LAST_SECOND = 253402300799;

export const fields = (value: unknown): Record<string, unknown> =>
  typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};

export function listOf<T>(value: unknown, read: (item: unknown) => T | undefined): T[] {
  return Array.isArray(value) ? value.flatMap((item) => read(item) ?? []) : [];
}

/** One line of at most `limit` characters. */
export function line(value: unknown, limit: number): string {
  if (typeof value !== "string") return "";
  const text = value
    .slice(0, limit)
    .replace(DECEPTIVE, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return value.length > limit ? `${text}…` : text;
}

/** A count, or 0. */
export const whole = (value: unknown, most = 1e9): number =>
  typeof value === "number" && value > 0 && value <= most ? Math.floor(value) : 0;

/** Unix seconds that a `Date` can hold, or 0. */
export const seconds = (value: unknown) => whole(value, LAST_SECOND);
