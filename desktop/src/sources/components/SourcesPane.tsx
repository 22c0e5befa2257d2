import { useEffect, useState } from "react";
import { atom, useValue } from "../../kit/atoms";
import { Switch } from "../../kit/components/controls";
import { useHost } from "../../kit/components/Root";
import { useAnswer } from "../../kit/components/useAnswer";
import { momentOf } from "../../kit/i18n/dates";
import { useLibrary, useShelf } from "../app";
import { useMessages } from "../i18n";
import type { Selection } from "../library";
import { Frame } from "./Frame";
import { Heading, PagesView } from "./PagesView";
import { Empty, Loading, StaleBanner, Trouble } from "./states";

type Scope = "reply" | "conversation";
const NONE = atom(null);

export function SourcesPane() {
  const t = useMessages();
  const focused = useValue(useHost().conversation ?? NONE);
  const chosen = useValue(useLibrary().selection);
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
    <Frame id="sources">
      {session && <Switch label={t.scope} options={t.scopes} value={scope} onChange={setScope} />}
      {content()}
    </Frame>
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
  const { outcome, retry } = useAnswer(useLibrary().backend.conversation, id, {
    name: "conversation",
    revision: useShelf().revision,
  });
  if (!outcome) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;
  if (!outcome.value.replies) return <Trouble problem="gone" />;
  return <PagesView pages={outcome.value} aside={t.replies(outcome.value.replies)} />;
}
