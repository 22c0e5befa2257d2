import { useLanguage } from "../../kit/components/Root";
import { en } from "./en";
import { zh } from "./zh";
import { zhHant } from "./zh-hant";

export const MESSAGES = { en, zh, "zh-hant": zhHant };
export const useMessages = () => MESSAGES[useLanguage()];

/** A name that a newer backend gives, and we have no word for, is shown as it is. */
export const wordFor = (words: Record<string, string>, name: string) =>
  Object.hasOwn(words, name) ? (words[name] as string) : name;
