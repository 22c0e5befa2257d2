// What a pane says when it has nothing, or not everything, to show.
import * as sdk from "@hermes/plugin-sdk";
import { type ReactNode, useState } from "react";
import type { Problem } from "../backend";
import type { Messages } from "../i18n/en";
import { VERSION } from "../identity";
import { CopyButton } from "./controls";
import { Glyph, type GlyphName } from "./Glyph";
import { useApp, useMessages, useShelf } from "./Root";

type State = keyof Messages["states"];

const GLYPHS: Record<State, GlyphName> = {
  noSources: "globe",
  noSearches: "history",
  noMatch: "search",
  gone: "history",
  offline: "plug",
  absent: "plug",
  failed: "caution",
};

function hermes(command: string): string {
  const profile = sdk.host.state.profile.get();
  const named = profile !== "default" && /^\w[\w-]*$/.test(profile);
  return named ? `hermes -p ${profile} ${command}` : `hermes ${command}`;
}

function commandsFor(state: State): string[] {
  if (state === "failed") return [hermes("search-sources doctor")];
  if (state !== "absent") return [];
  return [hermes("plugins enable search-sources"), hermes("search-sources setup")];
}

function Commands({ lines }: { lines: string[] }) {
  const t = useMessages();
  if (!lines.length) return null;
  return (
    <div className="ssrc-command">
      <code>{lines.join("\n")}</code>
      <CopyButton label={t.copyCommand} text={() => lines.join("\n")} />
    </div>
  );
}

function Retry({ onRetry }: { onRetry: () => Promise<void> }) {
  const t = useMessages();
  const [trying, setTrying] = useState(false);
  async function retry() {
    setTrying(true);
    await onRetry();
    setTrying(false);
  }
  return (
    <button type="button" className="ssrc-button" onClick={retry}>
      {trying ? t.retrying : t.retry}
    </button>
  );
}

export function Notice(props: { state: State; onRetry?: () => Promise<void> }) {
  const { title, next } = useMessages().states[props.state];
  return (
    <div className="ssrc-notice" role="status">
      <span className="ssrc-notice-glyph">
        <Glyph name={GLYPHS[props.state]} />
      </span>
      <h3>{title}</h3>
      <p>{next}</p>
      <Commands lines={commandsFor(props.state)} />
      {props.onRetry && <Retry onRetry={props.onRetry} />}
    </div>
  );
}

/** Stands in for content that could not be had. */
export function Trouble({ problem, onRetry }: { problem: Problem; onRetry?: () => void }) {
  const app = useApp();
  const retry = () => {
    onRetry?.();
    return app.sync();
  };
  return <Notice state={problem} onRetry={problem === "gone" ? undefined : retry} />;
}

export function Loading() {
  return (
    <div className="ssrc-loading" role="status">
      <span className="ssrc-spoken">{useMessages().loading}</span>
      <div />
      <div />
      <div />
    </div>
  );
}

function Banner({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="ssrc-banner" role="status">
      <strong>
        <Glyph name="caution" />
        {title}
      </strong>
      {children}
    </div>
  );
}

/** Goes above content that may have come out of the cache. */
export function StaleBanner({ problem }: { problem?: Problem }) {
  const app = useApp();
  const t = useMessages();
  const { listing } = useShelf();
  const state = listing === "loading" || listing === "ready" ? problem : listing;
  if (!state) return null;
  return (
    <Banner title={t.states[state].title}>
      <p>
        {t.savedCopy} {t.states[state].next}
      </p>
      <Commands lines={commandsFor(state)} />
      <Retry onRetry={app.sync} />
    </Banner>
  );
}

export function SetAsideBanner() {
  const t = useMessages();
  const { setAside } = useShelf();
  if (!setAside) return null;
  return (
    <Banner title={t.setAside.title}>
      <p>{t.setAside.next(setAside)}</p>
      <Commands lines={[hermes("search-sources doctor")]} />
    </Banner>
  );
}

/** A profile with no records. One that lost them has the banner instead. */
export function Empty({ state }: { state: "noSources" | "noSearches" }) {
  return useShelf().setAside ? null : <Notice state={state} />;
}

export function VersionBanner() {
  const t = useMessages();
  const backend = sdk.useValue(useApp().status)?.value;
  if (backend === undefined || backend === VERSION) return null;
  // While version 0.2 is loaded, Hermes has no such subcommand.
  const command = backend ? hermes("search-sources setup") : "search-sources setup";
  return (
    <Banner title={t.mismatch.title}>
      <p>{t.mismatch.next(VERSION, backend)}</p>
      <Commands lines={[command]} />
    </Banner>
  );
}
