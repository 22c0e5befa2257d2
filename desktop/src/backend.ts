// Our own routes: the only place that the plugin sends anything, icons aside.
import type { PluginContext, RestOptions } from "@hermes/plugin-sdk";
import { VERSION } from "./identity";
import { fields, line, listOf, readConversation, readHit, readSummary, readTurn } from "./records";

/**
 * `gone`: no such record. `absent`: no such route. `failed`: an answer that we cannot use.
 * `offline`: no answer.
 */
export type Problem = "gone" | "absent" | "failed" | "offline";
export type Outcome<T> = { value: T; problem?: never } | { value?: never; problem: Problem };
export type Backend = ReturnType<typeof createBackend>;

export const RECENT_LIMIT = 100;
export const SEARCH_LIMIT = 50;
const TIMEOUT_MS = 15_000;

/** Desktop gives the HTTP status only inside the error's text. */
function diagnose(error: unknown): Problem {
  const text = String(fields(error).message ?? error);
  const status = /(?:^|\s)([45]\d\d):/.exec(text)?.[1];
  if (status === "404" && text.includes("Unknown record")) return "gone";
  if (status === "404" || status === "405") return "absent";
  return status === undefined || status === "502" || status === "504" ? "offline" : "failed";
}

export function createBackend(ctx: PluginContext) {
  async function call<T>(
    path: string,
    read: (body: unknown) => T | undefined,
    options: RestOptions = {},
  ): Promise<Outcome<T>> {
    let body: unknown;
    try {
      body = await ctx.rest(path, { timeoutMs: TIMEOUT_MS, ...options });
    } catch (error) {
      return { problem: diagnose(error) };
    }
    const value = read(body);
    return value === undefined ? { problem: "failed" } : { value };
  }

  const ok = (body: unknown) => fields(body).ok === true || undefined;
  // Empty for version 0.2, which does not say.
  const version = (body: unknown) => ok(body) && line(fields(body).version, 32);
  const list =
    <T>(key: string, read: (item: unknown) => T | undefined) =>
    (body: unknown) =>
      Array.isArray(fields(body)[key]) ? listOf(fields(body)[key], read) : undefined;
  const listing = (body: unknown) => {
    const records = list("records", readSummary)(body);
    const setAside = listOf(fields(body).set_aside, (name) => line(name, 80) || undefined);
    return records && { records, setAside: setAside.at(-1) };
  };

  return {
    health: () => call("/health", version),
    ping: (instance: string) =>
      call("/ping", version, { method: "POST", body: { version: VERSION, instance } }),
    bye: (instance: string) => call("/bye", ok, { method: "POST", body: { instance } }),
    recent: () => call(`/recent?limit=${RECENT_LIMIT}`, listing),
    record: (id: string) => call(`/record/${id}`, readTurn),
    forget: (id: string) => call(`/record/${id}`, ok, { method: "DELETE" }),
    conversation: (id: string) => call(`/session/${encodeURIComponent(id)}`, readConversation),
    search: (query: string) =>
      call(
        `/search?${new URLSearchParams({ q: query, limit: String(SEARCH_LIMIT) })}`,
        list("results", readHit),
      ),
  };
}
