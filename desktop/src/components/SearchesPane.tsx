import { useMemo, useState } from "react";
import { RECENT_LIMIT, SEARCH_LIMIT } from "../backend";
import { dayOf } from "../i18n/dates";
import { termsOf } from "../matching";
import type { Hit, Summary } from "../records";
import { Card } from "./Card";
import { IconButton, SearchBox } from "./controls";
import { Glyph } from "./Glyph";
import { Group, Pane } from "./Pane";
import { useApp, useMessages, useShelf } from "./Root";
import { Empty, Loading, Notice, StaleBanner, Trouble } from "./states";
import { TurnRow } from "./TurnRow";
import { useAnswer } from "./useAnswer";

const TYPING_PAUSE_MS = 180;

export function SearchesPane() {
  const t = useMessages();
  const [text, setText] = useState("");
  const query = text.trim();
  return (
    <Pane id="recent">
      <div className="ssrc-top">
        <SearchBox label={t.search} value={text} onChange={setText} />
      </div>
      {query ? <Results query={query} /> : <Recent />}
    </Pane>
  );
}

function Recent() {
  const t = useMessages();
  const { recent, listing } = useShelf();
  if (!recent.length) {
    if (listing === "loading") return <Loading />;
    return listing === "ready" ? <Empty state="noSearches" /> : <Trouble problem={listing} />;
  }

  const days = new Map<string, Summary[]>();
  for (const turn of recent) {
    const day = dayOf(turn.created, t);
    days.set(day, [...(days.get(day) ?? []), turn]);
  }
  return (
    <div className="ssrc-scroll">
      <StaleBanner />
      {[...days].map(([day, turns]) => (
        <Group key={day} title={day}>
          {turns.map((turn) => (
            <TurnRow key={turn.id} turn={turn} />
          ))}
        </Group>
      ))}
      {recent.length === RECENT_LIMIT && <p className="ssrc-end">{t.older}</p>}
    </div>
  );
}

function Results({ query }: { query: string }) {
  const t = useMessages();
  const { outcome, subject, retry } = useAnswer(useApp().backend.search, query, TYPING_PAUSE_MS);
  const terms = useMemo(() => termsOf(subject ?? ""), [subject]);
  if (!outcome) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;

  const hits = outcome.value;
  if (!hits.length) return <Notice state="noMatch" />;
  const title = hits.length < SEARCH_LIMIT ? t.matches(hits.length) : t.bestMatches(hits.length);
  return (
    <div key={subject} className="ssrc-scroll" aria-busy={subject !== query}>
      <Group title={title}>
        {hits.map(({ source, turn }) => (
          <Card key={turn.id + source.url} source={source} terms={terms}>
            <Origin turn={turn} />
          </Card>
        ))}
      </Group>
    </div>
  );
}

/** The reply in which a page turned up. */
function Origin({ turn }: Pick<Hit, "turn">) {
  const app = useApp();
  const t = useMessages();
  return (
    <div className="ssrc-origin">
      <button
        type="button"
        className="ssrc-quiet-button"
        title={t.showReply}
        onClick={() => app.show({ id: turn.id, total: 0, cited: 0 })}
      >
        <Glyph name="history" />
        <span>
          {dayOf(turn.created, t)} · <bdi>{turn.label || t.untitled}</bdi>
        </span>
      </button>
      {turn.session_id && (
        <IconButton
          glyph="conversation"
          label={t.goToConversation}
          onClick={() => app.shell.openConversation(turn.session_id)}
        />
      )}
    </div>
  );
}
