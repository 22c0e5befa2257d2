// Our own routes: the only place that the plugin sends anything, icons aside.
import type { Profile } from "../kit/host";
import { VERSION } from "../kit/identity";
import { fields, line, listOf } from "../kit/reading";
import { call, withQuery } from "../kit/routes";
import { readConversation, readHit, readSummary, readTurn } from "./records";

export type Backend = ReturnType<typeof createBackend>;

export const RECENT_LIMIT = 100;
export const SEARCH_LIMIT = 50;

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

export function createBackend(profile: Profile) {
  return {
    health: () => call(profile, "/health", version),
    ping: (instance: string) =>
      call(profile, "/ping", version, { method: "POST", body: { version: VERSION, instance } }),
    bye: (instance: string) => call(profile, "/bye", ok, { method: "POST", body: { instance } }),
    recent: () => call(profile, `/recent?limit=${RECENT_LIMIT}`, listing),
    record: (id: string) => call(profile, `/record/${id}`, readTurn),
    forget: (id: string) => call(profile, `/record/${id}`, ok, { method: "DELETE" }),
    conversation: (id: string) =>
      call(profile, `/session/${encodeURIComponent(id)}`, readConversation),
    search: (query: string) =>
      call(
        profile,
        withQuery("/search", { q: query, limit: SEARCH_LIMIT }),
        list("results", readHit),
      ),
  };
}
