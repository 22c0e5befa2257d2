import type { Contribution } from "@hermes/plugin-sdk";
import { useStore } from "@nanostores/react";
import type { WritableAtom } from "nanostores";
import { useState } from "react";
import { Boundary } from "./Boundary";
import { disable } from "./loader";
import { layout } from "./sdk";
import * as state from "./state";
import { Transcript } from "./Transcript";

const LANGUAGES = { en: "English", zh: "简体中文", "zh-hant": "繁體中文", ja: "日本語" };
const THEMES = { light: "Light", dark: "Dark" };

const useArea = (area: string) =>
  Object.values(useStore(state.contributions)).filter((entry) => entry.area === area);

const Rendered = ({ of }: { of?: Pick<Contribution, "render"> }) =>
  of?.render && (
    <Boundary fallback="The plugin failed.">
      <of.render />
    </Boundary>
  );

function Choice(props: { label: string; of: WritableAtom<string>; names: object }) {
  const value = useStore(props.of);
  return (
    <select aria-label={props.label} value={value} onChange={(e) => props.of.set(e.target.value)}>
      {Object.entries(props.names).map(([id, name]) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

function Palette() {
  const commands = useArea("palette").map(({ data }) => data as { label: string; run(): void });
  return (
    <select
      aria-label="Command palette"
      value=""
      onChange={(event) => commands[event.target.selectedIndex - 1]?.run()}
    >
      <option value="">Commands</option>
      {commands.map(({ label }) => (
        <option key={label}>{label}</option>
      ))}
    </select>
  );
}

function Zone({ tabs, front }: { tabs: Contribution[]; front: Contribution }) {
  const panes = useArea("panes");
  const close = () =>
    panes.length > 1 ? state.dismissed.set([...state.dismissed.get(), front.id]) : disable();
  return (
    <div className="zone" style={{ width: (front.data as { width: string }).width }}>
      <div className="tabs">
        {tabs.map((pane) => (
          <button
            key={pane.id}
            type="button"
            aria-pressed={pane === front}
            onClick={() => state.frontPane.set(pane.id)}
          >
            {pane.title}
          </button>
        ))}
        <button type="button" className="close" aria-label="Close pane" onClick={close}>
          ×
        </button>
      </div>
      <div className="pane">
        <Rendered of={front} />
      </div>
    </div>
  );
}

export function Window() {
  const { tabs, front, docked } = useStore(layout);
  const [settings] = useArea("settings.plugins");
  const [inSettings, setInSettings] = useState(false);
  const workspace = useStore(state.workspace);
  const page = inSettings ? settings : workspace;
  const draft = useStore(state.draft);
  const toast = useStore(state.toast);

  return (
    <>
      <header>
        <h1>Stand-in for Hermes Desktop</h1>
        <Palette />
        <Choice label="Language" of={state.locale} names={LANGUAGES} />
        <Choice label="Theme" of={state.theme} names={THEMES} />
        {settings && (
          <button
            type="button"
            aria-pressed={inSettings}
            onClick={() => setInSettings(!inSettings)}
          >
            Settings
          </button>
        )}
      </header>
      <main>
        {docked && <Zone tabs={[docked]} front={docked} />}
        <div className="chat">
          <div className="transcript">{page ? <Rendered of={page} /> : <Transcript />}</div>
          {toast && (
            <button type="button" className="toast" onClick={() => state.toast.set("")}>
              {toast}
            </button>
          )}
          <textarea
            aria-label="Message"
            placeholder="Message"
            value={draft}
            onChange={(event) => state.draft.set(event.target.value)}
          />
        </div>
        {front && <Zone tabs={tabs} front={front} />}
      </main>
    </>
  );
}
