// An address, and how it is shown: what the user reads must be where the link leads.
import { toUnicode } from "punycode.js";
import { line } from "../kit/reading";

export interface Address {
  /** The URL that a browser would open, or the bare text when `host` is empty. */
  url: string;
  /** Empty unless the URL is http(s). */
  host: string;
  domain: string;
}

const MAX_URL = 8192;
// Scripts whose letters cannot pass for Latin ones, less the few that pass for `.`, `/` or `-`.
const DISTINCT =
  /^(?!.*[丶丿乀乁㇐-㇣〇ノソゾン][a-z0-9])[a-z0-9ー\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}-]+$/u;
const WESTERN = /^[a-z0-9ß-öø-ÿ-]+$/;
const WHOLE_SCRIPTS = ["Cyrillic", "Greek", "Arabic", "Hebrew", "Thai", "Devanagari"].map(
  (script) => new RegExp(`^[\\p{sc=${script}}0-9.-]+$`, "u"),
);

export function readAddress(value: unknown): Address {
  const url = typeof value === "string" && value.length <= MAX_URL ? parseUrl(value) : undefined;
  if (url?.protocol !== "https:" && url?.protocol !== "http:") {
    return { url: line(value, 300), host: "", domain: "" };
  }
  url.username = "";
  url.password = "";
  return { url: url.href, host: url.host, domain: url.hostname.replace(/^www\./, "") };
}

function parseUrl(text: string): URL | undefined {
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** 例子.中国 in its own letters. A name that could pass for another, like аpple.com, stays encoded. */
export function readableDomain(domain: string): string {
  if (!domain.includes("xn--")) return domain;
  try {
    const name = toUnicode(domain);
    const isPlain =
      name.split(".").every((label) => DISTINCT.test(label) || WESTERN.test(label)) ||
      WHOLE_SCRIPTS.some((script) => script.test(name));
    return isPlain ? name : domain;
  } catch {
    return domain;
  }
}

/** A URL as an address bar shows it. */
export function readableUrl({ url, domain }: Address): string {
  const short = url.replace(/^https:\/\//, "").replace(domain, () => readableDomain(domain));
  try {
    return line(decodeURI(short), 500);
  } catch {
    return short;
  }
}
