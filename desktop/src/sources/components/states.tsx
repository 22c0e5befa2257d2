// What a pane says when it has nothing, or not everything, to show.
import type { ReactNode } from "react";
import type { GlyphName } from "../../kit/components/Glyph";
import * as kit from "../../kit/components/states";
import type { Problem } from "../../kit/routes";
import { useApp, useShelf } from "../app";
import { useMessages } from "../i18n";
import type { Messages } from "../i18n/en";

type State = keyof Messages["states"];

const GLYPHS: Record<State, GlyphName> = {
  noSources: "globe",
  noSearches: "history",
  noneHere: "globe",
  noneThatOld: "calendar",
  noMatch: "search",
  gone: "history",
};

export function Notice({ state, children }: { state: State; children?: ReactNode }) {
  return (
    <kit.Notice glyph={GLYPHS[state]} {...useMessages().states[state]}>
      {children}
    </kit.Notice>
  );
}

export const Loading = () => <kit.Loading label={useMessages().loading} />;

/** Stands in for content that could not be had. */
export function Trouble({ problem, onRetry }: { problem: Problem; onRetry?: () => void }) {
  const app = useApp();
  if (problem === "gone") return <Notice state="gone" />;
  const retry = () => {
    onRetry?.();
    return app.sync();
  };
  return <kit.FaultNotice fault={problem} check="doctor" onRetry={retry} />;
}

/** Goes above content that may have come out of the cache. */
export function StaleBanner({ problem }: { problem?: Problem }) {
  const app = useApp();
  const t = useMessages();
  const { listing } = useShelf();
  const fault = listing === "loading" || listing === "ready" ? problem : listing;
  if (!fault || fault === "gone") return null;
  return (
    <kit.Banner title={t.faults[fault].title}>
      <p>
        {t.savedCopy} {t.faults[fault].next}
      </p>
      <kit.Remedy fault={fault} check="doctor" onRetry={app.sync} />
    </kit.Banner>
  );
}

export function SetAsideBanner() {
  const t = useMessages();
  const hermes = kit.useHermesCommand();
  const { setAside } = useShelf();
  if (!setAside) return null;
  return (
    <kit.Banner title={t.setAside.title}>
      <p>{t.setAside.next(setAside)}</p>
      <kit.Commands lines={[hermes("search-sources doctor")]} />
    </kit.Banner>
  );
}

/** A profile with no records. One that lost them has the banner instead. */
export function Empty({ state }: { state: "noSources" | "noSearches" }) {
  return useShelf().setAside ? null : <Notice state={state} />;
}
