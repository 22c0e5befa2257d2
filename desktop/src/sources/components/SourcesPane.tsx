import { useEffect } from "react";
import { atom, useValue } from "../../kit/atoms";
import { Switch } from "../../kit/components/controls";
import { useHost, useKept } from "../../kit/components/Root";
import { useAnswer } from "../../kit/components/useAnswer";
import { useDates } from "../../kit/components/useDates";
import { useApp, useLibrary, useShelf } from "../app";
import { useMessages } from "../i18n";
import type { Selection } from "../library";
import { Frame } from "./Frame";
import { Heading, PagesView } from "./PagesView";
import { Empty, Loading, Notice, StaleBanner, Trouble } from "./states";

const UNKNOWN = atom(undefined);

/** The chat in front: null for a new one, undefined if the host cannot say. */
const useChatInFront = () => useValue<string | null | undefined>(useHost().conversation ?? UNKNOWN);

function useConversation(id: string) {
  const { revision } = useShelf();
  return useAnswer(useLibrary().backend.conversation, id, { name: "conversation", revision });
}

/** Shows the turn that was chosen, or else the newest of the chat in front. */
export function SourcesPane() {
  const inFront = useChatInFront();
  const chosen = useValue(useLibrary().selection);
  const { recent, listing } = useShelf();
  const turn = chosen ?? recent.find((one) => inFront === undefined || one.session_id === inFront);

  function content() {
    if (turn) return <Scoped turn={turn} />;
    if (listing === "loading") return <Loading />;
    if (listing !== "ready") return <Trouble problem={listing} />;
    if (!recent.length) return <Empty state="noSources" />;
    return inFront ? <OlderChat key={inFront} id={inFront} /> : <NoneHere />;
  }
  return <Frame id="sources">{content()}</Frame>;
}

/** A chat that has none of the newest turns. */
function OlderChat({ id }: { id: string }) {
  const { outcome, retry } = useConversation(id);
  if (!outcome) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;
  const [newest] = outcome.value.turns;
  return newest ? <Scoped turn={newest} /> : <NoneHere />;
}

function NoneHere() {
  const app = useApp();
  const t = useMessages();
  const [newest] = useShelf().recent;
  return (
    <Notice state="noneHere">
      <button type="button" className="ssrc-button" onClick={() => newest && app.show(newest)}>
        {t.showNewest}
      </button>
    </Notice>
  );
}

function Scoped({ turn }: { turn: Selection }) {
  const t = useMessages();
  const chosen = useValue(useLibrary().selection);
  const session = useShelf().turns.get(turn.id)?.session_id;
  // Each click on a capsule or a row is a new selection, which goes back to that reply.
  const [widened, setWidened] = useKept<{ during?: Selection } | undefined>("scope", undefined);
  const isWide = session && widened && widened.during === chosen;
  return (
    <>
      {session && (
        <Switch
          label={t.scope}
          options={t.scopes}
          value={isWide ? "conversation" : "reply"}
          onChange={(scope) => setWidened(scope === "reply" ? undefined : { during: chosen })}
        />
      )}
      {isWide ? (
        <Conversation key={session} id={session} />
      ) : (
        <Reply key={turn.id} subject={turn} />
      )}
    </>
  );
}

function Elsewhere({ session }: { session: string }) {
  const t = useMessages();
  const inFront = useChatInFront();
  if (inFront === undefined || !session || session === inFront) return null;
  return <p className="ssrc-hint">{t.elsewhere}</p>;
}

function Reply({ subject }: { subject: Selection }) {
  const dates = useDates();
  const library = useLibrary();
  const { turns, problems } = useShelf();
  const turn = turns.get(subject.id);
  const problem = problems.get(subject.id);
  useEffect(() => void library.load(subject.id), [library, subject.id]);

  if (!turn) {
    return (
      <>
        {subject.total > 0 && <Heading counts={subject} />}
        {problem ? <Trouble problem={problem} /> : <Loading />}
      </>
    );
  }
  return (
    <PagesView
      pages={turn}
      subject={{ record: turn.id }}
      session={turn.session_id}
      question={turn.question}
      aside={dates.moment(turn.created)}
    >
      <StaleBanner problem={problem} />
      <Elsewhere session={turn.session_id} />
    </PagesView>
  );
}

function Conversation({ id }: { id: string }) {
  const t = useMessages();
  const { outcome, retry } = useConversation(id);
  if (!outcome) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;
  const replies = outcome.value.turns.length;
  if (!replies) return <Trouble problem="gone" />;
  return (
    <PagesView
      pages={outcome.value}
      subject={{ session: id }}
      session={id}
      aside={t.replies(replies)}
    >
      <Elsewhere session={id} />
    </PagesView>
  );
}
