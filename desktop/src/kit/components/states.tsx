// What a pane says when it has nothing, or not everything, to show.
import { type ReactNode, useState } from "react";
import { PLUGIN_ID, VERSION } from "../identity";
import type { Problem } from "../routes";
import { CopyButton } from "./controls";
import { Glyph, type GlyphName } from "./Glyph";
import { useHost, useProfile, useWords } from "./Root";

export type Fault = Exclude<Problem, "gone">;

/** Gives a `hermes` command line for the profile on show. */
export function useHermesCommand() {
  const { name } = useProfile();
  const named = name !== "default" && /^\w[\w-]*$/.test(name);
  return (command: string) => (named ? `hermes -p ${name} ${command}` : `hermes ${command}`);
}

export function Commands({ lines }: { lines: string[] }) {
  const t = useWords();
  return (
    <div className="ssrc-command">
      <code>{lines.join("\n")}</code>
      <CopyButton label={t.copyCommand} text={() => lines.join("\n")} />
    </div>
  );
}

/** The commands that mend a fault, and Try again. `check` is the subcommand that finds a cause. */
export function Remedy(props: { fault: Fault; check: string; onRetry: () => unknown }) {
  const t = useWords();
  const hermes = useHermesCommand();
  const [trying, setTrying] = useState(false);
  const commands = {
    offline: [],
    failed: [`${PLUGIN_ID} ${props.check}`],
    absent: [`plugins enable ${PLUGIN_ID}`, `${PLUGIN_ID} setup`],
  }[props.fault];
  async function retry() {
    setTrying(true);
    await props.onRetry();
    setTrying(false);
  }
  return (
    <>
      {commands.length > 0 && <Commands lines={commands.map(hermes)} />}
      <button type="button" className="ssrc-button" onClick={retry}>
        {trying ? t.retrying : t.retry}
      </button>
    </>
  );
}

/** Fills a pane: what is the matter, and what to do next. */
export function Notice(props: {
  glyph: GlyphName;
  title: string;
  next: string;
  children?: ReactNode;
}) {
  return (
    <div className="ssrc-notice" role="status">
      <span className="ssrc-notice-glyph">
        <Glyph name={props.glyph} />
      </span>
      <h3>{props.title}</h3>
      <p>{props.next}</p>
      {props.children}
    </div>
  );
}

/** Stands in for content that the backend could not give. */
export function FaultNotice(props: Parameters<typeof Remedy>[0]) {
  const glyph = props.fault === "failed" ? "caution" : "plug";
  return (
    <Notice glyph={glyph} {...useWords().faults[props.fault]}>
      <Remedy {...props} />
    </Notice>
  );
}

export function Loading({ label }: { label: string }) {
  return (
    <div className="ssrc-loading" role="status">
      <span className="ssrc-spoken">{label}</span>
      <div />
      <div />
      <div />
    </div>
  );
}

export function Banner({ title, children }: { title: string; children: ReactNode }) {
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

/** `backend` is the version that the routes gave, empty if they are too old to say. */
export function VersionBanner({ backend }: { backend: string | undefined }) {
  const { mismatch } = useWords();
  const { kind } = useHost();
  const hermes = useHermesCommand();
  if (backend === undefined || backend === VERSION) return null;
  // While a backend that old is loaded, Hermes has no such subcommand.
  const setup = `${PLUGIN_ID} setup`;
  return (
    <Banner title={mismatch.title}>
      <p>{mismatch.next(mismatch.parts[kind], VERSION, backend)}</p>
      <Commands lines={[backend ? hermes(setup) : setup]} />
    </Banner>
  );
}
