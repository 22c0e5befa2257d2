import * as sdk from "@hermes/plugin-sdk";
import { useEffect, useId, useState } from "react";
import { momentOf } from "../i18n/dates";
import type { Selection } from "../library";
import { Heading, PagesView } from "./PagesView";
import { Pane } from "./Pane";
import { useApp, useLibrary, useMessages, useShelf } from "./Root";
import { Empty, Loading, StaleBanner, Trouble } from "./states";
import { useAnswer } from "./useAnswer";

const SCOPES = ["reply", "conversation"] as const;
type Scope = (typeof SCOPES)[number];

export function SourcesPane() {
  const focused = sdk.useValue(useApp().conversation);
  const chosen = sdk.useValue(useLibrary().selection);
  const { recent, listing, turns } = useShelf();
  // Until a capsule is clicked, follow the newest reply: this conversation's, if it has one.
  const latest = recent.find((turn) => turn.session_id === focused) ?? recent[0];
  const subject = chosen ?? latest;
  const session = subject && turns.get(subject.id)?.session_id;

  // Each click on a capsule is a new selection, which goes back to that reply.
  const [widened, setWidened] = useState<{ during: Selection | undefined }>();
  const scope = session && widened && widened.during === chosen ? "conversation" : "reply";
  const setScope = (next: Scope) => setWidened(next === "reply" ? undefined : { during: chosen });

  function content() {
    if (session && scope === "conversation") return <Conversation key={session} id={session} />;
    if (subject) return <Reply key={subject.id} subject={subject} focused={focused} />;
    if (listing === "loading") return <Loading />;
    return listing === "ready" ? <Empty state="noSources" /> : <Trouble problem={listing} />;
  }

  return (
    <Pane id="sources">
      {session && <ScopeSwitch scope={scope} onChange={setScope} />}
      {content()}
    </Pane>
  );
}

function ScopeSwitch({ scope, onChange }: { scope: Scope; onChange(scope: Scope): void }) {
  const t = useMessages();
  const group = useId();
  return (
    <div className="ssrc-switch" role="radiogroup" aria-label={t.scope}>
      {SCOPES.map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === scope}
            onChange={() => onChange(option)}
          />
          {t.scopes[option]}
        </label>
      ))}
    </div>
  );
}

function Reply({ subject, focused }: { subject: Selection; focused: string | null }) {
  const t = useMessages();
  const library = useLibrary();
  const { turns, problems } = useShelf();
  const turn = turns.get(subject.id);
  const problem = problems.get(subject.id);
  useEffect(() => void library.load(subject.id), [library, subject.id]);

  if (!turn) {
    return (
      <>
        {subject.total > 0 && (
          <Heading total={subject.total} details={[t.citedCount(subject.cited)]} />
        )}
        {problem ? <Trouble problem={problem} /> : <Loading />}
      </>
    );
  }
  const elsewhere = focused && turn.session_id && turn.session_id !== focused;
  return (
    <PagesView pages={turn} aside={momentOf(turn.created, t)} accessed={turn.created}>
      <StaleBanner problem={problem} />
      {elsewhere && <p className="ssrc-hint">{t.elsewhere}</p>}
    </PagesView>
  );
}

function Conversation({ id }: { id: string }) {
  const t = useMessages();
  const { outcome, retry } = useAnswer(useApp().backend.conversation, id);
  if (!outcome) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;
  if (!outcome.value.replies) return <Trouble problem="gone" />;
  return <PagesView pages={outcome.value} aside={t.replies(outcome.value.replies)} />;
}
