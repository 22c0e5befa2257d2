// The stand-in's own state. The address sets it up: ?lang=zh&theme=dark&without=os,composer
import type { Contribution, GatewayEvent, Owner } from "@hermes/plugin-sdk";
import { atom, map } from "nanostores";

export interface Message {
  role: "user" | "assistant";
  text: string;
  streaming?: boolean;
}

export const options = new URLSearchParams(location.search);
const absent = new Set(options.get("without")?.split(","));

/** `members`, less those that this Desktop is told not to have. "optional" names them all. */
export const optional = <T extends object>(members: T): Partial<T> =>
  Object.fromEntries(
    Object.entries(members).filter(([name]) => !absent.has(name) && !absent.has("optional")),
  ) as Partial<T>;

export const locale = atom(options.get("lang") ?? "en");
export const theme = atom(options.get("theme") ?? "light");
export const profile = atom("default");
export const connectionId = atom<string | null>(null);
export const gateway = atom("open");
export const session = atom<string | null>(null);

/** Whose chat is in front, when that is not the active profile. */
export const owner = atom<Owner | null>(null);
/** Chats that no longer open. */
export const deleted = atom<string[]>([]);

export const messages = atom<Message[]>([]);
export const draft = atom("");
export const toast = atom("");
export const contributions = map<Record<string, Contribution>>({});
export const dismissed = atom(options.get("closed")?.split(",") ?? []);
export const frontPane = atom<string | undefined>(undefined);
export const workspace = atom<Pick<Contribution, "title" | "render"> | undefined>(undefined);

export const listeners = new Set<{ type: string; listener: (event: GatewayEvent) => void }>();

/** What the plugin has asked of Desktop, for tests to read. */
export const calls: { name: string; args: unknown[] }[] = [];

export function emit(type: string, payload?: unknown) {
  for (const entry of [...listeners]) {
    if (entry.type === type || entry.type === "*") entry.listener({ type, payload });
  }
}
