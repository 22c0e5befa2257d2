import { useMemo, useState } from "react";
import { openConversation } from "../../kit/actions";
import { IconButton, SearchBox } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { Group, List } from "../../kit/components/List";
import { useHost } from "../../kit/components/Root";
import { useAnswer } from "../../kit/components/useAnswer";
import { dayOf } from "../../kit/i18n/dates";
import { termsOf } from "../../kit/terms";
import { useApp, useLibrary, useShelf } from "../app";
import { RECENT_LIMIT, SEARCH_LIMIT } from "../backend";
import { useMessages } from "../i18n";
import type { Hit, Summary } from "../records";
import { Card } from "./Card";
import { Frame } from "./Frame";
import { Empty, Loading, Notice, StaleBanner, Trouble } from "./states";
import { TurnRow } from "./TurnRow";

const TYPING_PAUSE_MS = 180;

export function SearchesPane() {
  const t = useMessages();
  const [text, setText] = useState("");
  const query = text.trim();
  return (
    <Frame id="recent">
      <div className="ssrc-top">
        <SearchBox label={t.search} value={text} onChange={setText} />
      </div>
      {query ? <Results query={query} /> : <Recent />}
    </Frame>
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
      <List>
        {[...days].map(([day, turns]) => (
          <Group key={day} title={day}>
            {turns.map((turn) => (
              <TurnRow key={turn.id} turn={turn} />
            ))}
          </Group>
        ))}
      </List>
      {recent.length === RECENT_LIMIT && <p className="ssrc-end">{t.older}</p>}
    </div>
  );
}

function Results({ query }: { query: string }) {
  const t = useMessages();
  const { outcome, subject, retry } = useAnswer(useLibrary().backend.search, query, {
    name: "search",
    revision: useShelf().revision,
    delayMs: TYPING_PAUSE_MS,
  });
  const terms = useMemo(() => termsOf(subject ?? ""), [subject]);
  if (!outcome) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;

  const hits = outcome.value;
  if (!hits.length) return <Notice state="noMatch" />;
  const title = hits.length < SEARCH_LIMIT ? t.matches(hits.length) : t.bestMatches(hits.length);
  return (
    <div key={subject} className="ssrc-scroll" aria-busy={subject !== query}>
      <List>
        <Group title={title}>
          {hits.map(({ source, turn }) => (
            <Card key={turn.id + source.url} source={source} terms={terms}>
              <Origin turn={turn} />
            </Card>
          ))}
        </Group>
      </List>
    </div>
  );
}

/** The reply in which a page turned up. */
function Origin({ turn }: Pick<Hit, "turn">) {
  const app = useApp();
  const host = useHost();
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
          onClick={() => openConversation(host, turn.session_id)}
        />
      )}
    </div>
  );
}
