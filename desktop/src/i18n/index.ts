import * as sdk from "@hermes/plugin-sdk";
import type { Defer } from "../lifetime";
import { en } from "./en";
import { zh } from "./zh";
import { zhHant } from "./zh-hant";

export const MESSAGES = { en, zh, "zh-hant": zhHant };
export type Language = keyof typeof MESSAGES;

/** The one key in the bundles that Desktop holds for us: it answers with the language in use. */
export const LANGUAGE_KEY = "language";

export function toLanguage(tag: string): Language {
  if (/^zh[-_](hant|tw|hk|mo)\b/i.test(tag)) return "zh-hant";
  return /^zh\b/i.test(tag) ? "zh" : "en";
}

export function followLanguage(ctx: sdk.PluginContext, defer: Defer): sdk.Atom<Language> {
  const page = document.documentElement;
  const bundles = Object.keys(MESSAGES).map((id) => [id, { [LANGUAGE_KEY]: id }]);
  ctx.i18n?.register(Object.fromEntries(bundles));

  const detect = () => toLanguage(ctx.i18n?.t(LANGUAGE_KEY) ?? page.lang);
  const language = sdk.atom(detect());
  const observer = new MutationObserver(() => language.set(detect()));
  observer.observe(page, { attributeFilter: ["lang"] });
  defer(() => observer.disconnect());
  return language;
}
