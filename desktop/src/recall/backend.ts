// snow-search's routes. What the user typed travels in a body, never in an address.
import type { Profile } from "../kit/host";
import { call } from "../kit/routes";
import { type Ref, readBars, readKeptIn, readPassage, readResults, readStatus } from "./wire";

// Longer than the backend's own limit on a search, so that its answer is heard.
const TIMEOUT_MS = 40_000;

export interface Read {
  ref: Ref;
  direction: "around" | "earlier" | "later" | "whole";
  query?: string;
  reveal?: boolean;
}

const post = (body: object) => ({ method: "POST", body, timeoutMs: TIMEOUT_MS });

export const status = (profile: Profile) => call(profile, "/status", readStatus);

export const search = (profile: Profile, subject: string, wordsOnly: boolean) =>
  call(profile, "/search", readResults, post({ ...JSON.parse(subject), words_only: wordsOnly }));

export const timeline = (profile: Profile, subject: string) =>
  call(profile, "/timeline", readBars, post(JSON.parse(subject)));

export const read = (profile: Profile, body: Read) =>
  call(profile, "/read", readPassage, post(body));

export const forget = (profile: Profile, ref: Ref, undo: boolean) =>
  call(profile, "/forget", readKeptIn, post({ ref, undo }));
