import { en } from "./en";
import { zh } from "./zh";
import { zhHant } from "./zh-hant";

export const WORDS = { en, zh, "zh-hant": zhHant };
export type Language = keyof typeof WORDS;

export function toLanguage(tag: string): Language {
  if (/^zh[-_](hant|tw|hk|mo)\b/i.test(tag)) return "zh-hant";
  return /^zh\b/i.test(tag) ? "zh" : "en";
}
