import { useCallback, useId, useMemo, useState } from "react";
import { Glyph } from "../../kit/components/Glyph";
import { Group, List, More, Scroll } from "../../kit/components/List";
import { useKept } from "../../kit/components/Root";
import { useAnswer } from "../../kit/components/useAnswer";
import { useDates } from "../../kit/components/useDates";
import { termsOf } from "../../kit/terms";
import { useApp, useLibrary, useShelf } from "../app";
import { SEARCH_LIMIT } from "../backend";
import { entryOfSource } from "../entries";
import { useMessages } from "../i18n";
import type { Summary } from "../records";
import { BATCH, Card } from "./Card";
import { Loading, Notice, Trouble } from "./states";
import { useActions } from "./useActions";

const TYPING_PAUSE_MS = 180;

/** The stored pages that match a query. */
export function Hits({ query, before }: { query: string; before: number | undefined }) {
  const t = useMessages();
  const dates = useDates();
  const { backend } = useLibrary();
  const { revision, problems } = useShelf();
  const ask = useCallback((words: string) => backend.search(words, before), [backend, before]);
  const name = `hits ${before}`;
  const {
    outcome,
    subject = "",
    pending,
    retry,
  } = useAnswer(ask, query, { name, revision, delayMs: TYPING_PAUSE_MS });
  const [limit, setLimit] = useKept(`limit ${name} ${subject}`, BATCH);
  const period = outcome?.value?.period;
  const terms = useMemo(
    () => termsOf(subject.replace(period?.text ?? "", " ")),
    [subject, period?.text],
  );

  const hits = (outcome?.value?.hits ?? [])
    .map(({ source, turns }) => ({
      source,
      turns: turns.filter(({ id }) => problems.get(id) !== "gone"),
    }))
    .filter(({ turns }) => turns.length);
  // The last query's hits can stay while the next loads. Its "Nothing matches" would mislead.
  if (!outcome || (pending && !hits.length)) return <Loading />;
  if (outcome.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;

  const reading =
    period?.text &&
    t.readAsDate(
      period.text,
      period.since ? dates.day(period.since) : "",
      period.until ? dates.day(period.until - 1) : "",
    );
  if (!hits.length) return <Notice state="noMatch">{reading && <p>{reading}</p>}</Notice>;
  const title = hits.length < SEARCH_LIMIT ? t.matches(hits.length) : t.bestMatches(hits.length);
  return (
    <Scroll key={subject} name={`${name} ${subject}`} busy={pending}>
      <List>
        <Group title={pending ? t.searching : title} hint={reading}>
          {hits.slice(0, limit).map(({ source, turns }) => (
            <Card key={source.url} entry={entryOfSource(source)} terms={terms}>
              <Origins turns={turns} />
            </Card>
          ))}
        </Group>
        {hits.length > limit && (
          <More label={t.showMore(hits.length - limit)} onMore={() => setLimit(limit + BATCH)} />
        )}
      </List>
    </Scroll>
  );
}

/** The replies in which a page turned up. */
function Origins({ turns }: { turns: Summary[] }) {
  const t = useMessages();
  const [open, setOpen] = useState(false);
  return (
    <>
      {(open ? turns : turns.slice(0, 1)).map((turn) => (
        <Origin key={turn.id} turn={turn} />
      ))}
      {turns.length > 1 && (
        <button
          type="button"
          className="ssrc-quiet-button ssrc-unfold"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? t.showFewer : t.moreReplies(turns.length - 1)}
        </button>
      )}
    </>
  );
}

function Origin({ turn }: { turn: Summary }) {
  const app = useApp();
  const t = useMessages();
  const dates = useDates();
  const labelId = useId();
  const { buttons, confirmation } = useActions({ record: turn.id }, turn.session_id, {
    turn,
    labelId,
  });
  return (
    <>
      <div className="ssrc-origin">
        <button
          type="button"
          id={labelId}
          className="ssrc-quiet-button"
          title={t.showReply}
          onClick={() => app.show(turn)}
        >
          <Glyph name="history" />
          <span>
            {dates.day(turn.created)} · <bdi>{turn.question || turn.label || t.untitled}</bdi>
          </span>
        </button>
        {buttons}
      </div>
      {confirmation}
    </>
  );
}
