import * as sdk from "@hermes/plugin-sdk";
import { createContext, type ReactNode, useContext, useEffect } from "react";
import type { App } from "../app";
import { LANGUAGE_KEY, MESSAGES, toLanguage } from "../i18n";
import { PLUGIN_ID } from "../identity";

const AppContext = createContext<App>(undefined as never);
const useTranslator = sdk.usePluginI18n ?? (() => undefined);

/** Wraps everything that Desktop renders for us. */
export function Root({ app, children }: { app: App; children: ReactNode }) {
  const spoken = useTranslator(PLUGIN_ID)?.(LANGUAGE_KEY);
  useEffect(() => {
    // Desktop answers with the key itself while it holds no bundle of ours.
    if (spoken && spoken !== LANGUAGE_KEY) app.language.set(toLanguage(spoken));
  }, [app, spoken]);

  // The key clears filters and results when the profile changes.
  const { owner } = sdk.useValue(app.library);
  return (
    <AppContext.Provider key={owner} value={app}>
      {children}
    </AppContext.Provider>
  );
}

export const useApp = () => useContext(AppContext);
export const useMessages = () => MESSAGES[sdk.useValue(useApp().language)];
export const useLibrary = () => sdk.useValue(useApp().library);
export const useShelf = () => sdk.useValue(useLibrary().shelf);
