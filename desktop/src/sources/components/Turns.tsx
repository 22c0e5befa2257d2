import { memo, useCallback, useId } from "react";
import { useValue } from "../../kit/atoms";
import { Glyph } from "../../kit/components/Glyph";
import { Group, List, More, Scroll } from "../../kit/components/List";
import { useHost, useKept } from "../../kit/components/Root";
import { useAnswer } from "../../kit/components/useAnswer";
import { useDates } from "../../kit/components/useDates";
import { timeOf } from "../../kit/i18n/dates";
import { useApp, useLibrary, useShelf } from "../app";
import { useMessages } from "../i18n";
import type { Summary } from "../records";
import { Facts } from "./Facts";
import { Empty, Loading, Notice, StaleBanner, Trouble } from "./states";
import { useActions } from "./useActions";

/** The turns made before a time, or all of them, by day. */
export function Turns({ before }: { before: number | undefined }) {
  const t = useMessages();
  const dates = useDates();
  const library = useLibrary();
  const { recent, listing, problems, revision } = useShelf();
  const name = `turns ${before}`;
  const [depth, setDepth] = useKept(`depth ${name}`, 1);
  const ask = useCallback(
    (pages: string) => library.browse(before, Number(pages)),
    [library, before],
  );
  const { outcome, value, pending, retry } = useAnswer(ask, String(depth), { name, revision });
  // Where the host has no chat in front, Sources shows the newest turn until one is chosen.
  const followed = useHost().conversation ? undefined : recent[0];
  const shownId = (useValue(library.selection) ?? followed)?.id;

  const known = value?.turns ?? (before ? [] : recent);
  const turns = known.filter((turn) => problems.get(turn.id) !== "gone");
  if (!turns.length) {
    if (listing !== "loading" && listing !== "ready")
      return <Trouble problem={listing} onRetry={retry} />;
    if (outcome?.problem) return <Trouble problem={outcome.problem} onRetry={retry} />;
    if (!outcome) return <Loading />;
    return before ? <Notice state="noneThatOld" /> : <Empty state="noSearches" />;
  }

  const days = new Map<string, Summary[]>();
  for (const turn of turns) {
    const day = dates.day(turn.created);
    days.set(day, [...(days.get(day) ?? []), turn]);
  }
  const more = () => pending || setDepth(depth + 1);
  return (
    <Scroll name={name}>
      <StaleBanner problem={outcome?.problem} />
      <List>
        {[...days].map(([day, ofDay]) => (
          <Group key={day} title={day}>
            {ofDay.map((turn) => (
              <TurnRow key={turn.id} turn={turn} shown={turn.id === shownId} />
            ))}
          </Group>
        ))}
        {value?.more && !outcome?.problem && (
          <More label={pending ? t.loading : t.showOlder} onMore={more} />
        )}
      </List>
    </Scroll>
  );
}

const TurnRow = memo(function TurnRow({ turn, shown }: { turn: Summary; shown: boolean }) {
  const app = useApp();
  const t = useMessages();
  const labelId = useId();
  const { buttons, confirmation } = useActions({ record: turn.id }, turn.session_id, {
    turn,
    labelId,
  });
  const details: (string | 0)[] = [
    turn.created && timeOf(turn.created, t),
    t.pages(turn.total),
    turn.cited && t.citedCount(turn.cited),
  ];
  return (
    <li className="ssrc-card ssrc-row">
      <button
        type="button"
        id={labelId}
        className="ssrc-title"
        dir="auto"
        aria-current={shown || undefined}
        data-stop
        onClick={() => app.show(turn)}
      >
        {turn.question || turn.label || t.untitled}
      </button>
      <div className="ssrc-row-details">
        <span>
          <Facts facts={details} />{" "}
          {turn.attention > 0 && (
            <span
              className="ssrc-row-warning"
              role="img"
              aria-label={t.attentionCount(turn.attention)}
              title={t.attentionCount(turn.attention)}
            >
              <Glyph name="caution" />
              {turn.attention}
            </span>
          )}
        </span>
        {buttons}
      </div>
      {confirmation}
    </li>
  );
});
