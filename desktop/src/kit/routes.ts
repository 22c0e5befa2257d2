import type { Profile, RequestOptions } from "./host";
import { fields } from "./reading";

/**
 * `gone`: no such item. `absent`: no such route. `failed`: an answer that we cannot use.
 * `offline`: no answer.
 */
export type Problem = "gone" | "absent" | "failed" | "offline";
export type Outcome<T> = { value: T; problem?: never } | { value?: never; problem: Problem };

const TIMEOUT_MS = 15_000;

/** Both hosts give the HTTP status only inside the error's text. */
function diagnose(error: unknown): Problem {
  const text = String(fields(error).message ?? error);
  const status = /(?:^|\s)([45]\d\d):/.exec(text)?.[1];
  // Our routes say "Unknown record" and the like; a missing route gives another 404.
  if (status === "404" && text.includes('"Unknown ')) return "gone";
  if (status === "404" || status === "405") return "absent";
  return status === undefined || status === "502" || status === "504" ? "offline" : "failed";
}

/** Calls one of the plugin's routes. `read` gives undefined for an answer that it cannot use. */
export async function call<T>(
  profile: Profile,
  path: string,
  read: (body: unknown) => T | undefined,
  options: RequestOptions = {},
): Promise<Outcome<T>> {
  let body: unknown;
  try {
    body = await profile.request(path, { timeoutMs: TIMEOUT_MS, ...options });
  } catch (error) {
    return { problem: diagnose(error) };
  }
  const value = read(body);
  return value === undefined ? { problem: "failed" } : { value };
}

/** Adds the parameters that have a value to a path, which may have some already. */
export function withQuery(path: string, parameters: Record<string, string | number | undefined>) {
  const given = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined || value === "" ? [] : [[name, String(value)]],
  );
  if (!given.length) return path;
  return `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(given)}`;
}
