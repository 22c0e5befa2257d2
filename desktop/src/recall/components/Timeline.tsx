import { type KeyboardEvent, type PointerEvent, useCallback, useState } from "react";
import { useProfile } from "../../kit/components/Root";
import { useAnswer } from "../../kit/components/useAnswer";
import { useDates } from "../../kit/components/useDates";
import { ALL_TIME, type Asked, FIRST_LIMIT, isBounded, type Period, subjectOf } from "../asking";
import * as backend from "../backend";
import { useMessages } from "../i18n";
import { dayText, periodText } from "../periods";
import { useInTurn } from "../useResults";
import type { Bars, Entry } from "../wire";

const TYPING_MS = 200;
const PAGE = 7;

/** The first bar and the last. */
type Span = [number, number];

interface Props {
  asked: Asked;
  period: Period;
  revision: number;
  /** Each gets a bar too, though it may be a hit by meaning, which is not counted. */
  listed: Entry[];
  onChange(period: Period): void;
}

const clamp = (value: number, least: number, most: number) =>
  Math.max(least, Math.min(most, value));

/** The matches over the whole history, with the period picked out. */
export function Timeline({ asked, revision, ...rest }: Props) {
  const profile = useProfile();
  const ask = useCallback((subject: string) => backend.timeline(profile, subject), [profile]);
  useDates(); // midnight adds a bar
  const { outcome } = useAnswer(
    useInTurn(ask),
    subjectOf({ ...asked, ...ALL_TIME, order: undefined, limit: FIRST_LIMIT }),
    { name: "timeline", revision: `${revision} ${new Date().getDate()}`, delayMs: TYPING_MS },
  );
  return (
    <div className="ssrc-timeline">
      {outcome?.value && <Chart bars={outcome.value} {...rest} />}
    </div>
  );
}

function Chart({
  bars,
  listed,
  period,
  onChange,
}: { bars: Bars } & Omit<Props, "asked" | "revision">) {
  const t = useMessages();
  const { edges, heights } = bars;
  const last = heights.length - 1;
  const [drag, setDrag] = useState<{ anchor: number; at: number }>();
  const [hovered, setHovered] = useState<number>();

  const edge = (bar: number) => edges[bar] as number;
  const barAt = (time: number) =>
    clamp(
      edges.findLastIndex((start) => start <= time),
      0,
      last,
    );
  const periodOf = ([start, end]: Span) => ({ since: edge(start), until: edge(end + 1) });
  const picked: Span = drag
    ? [Math.min(drag.anchor, drag.at), Math.max(drag.anchor, drag.at)]
    : [barAt(period.since ?? 0), barAt((period.until ?? Infinity) - 1)];

  function pick(span: Span) {
    const { since, until } = periodOf(span);
    const isAll = span[0] === 0 && span[1] === last;
    onChange(isAll ? ALL_TIME : { since, until });
  }

  function barUnder({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return clamp(Math.floor(((clientX - left) / width) * heights.length), 0, last);
  }

  function begin(event: PointerEvent) {
    if (event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    const side = (event.target as HTMLElement).dataset.side;
    const at = barUnder(event);
    // A handle moves its own end. Anywhere else begins a new period.
    const isHandle = side && isBounded(period);
    setDrag({ anchor: isHandle ? (picked[1 - Number(side)] as number) : at, at });
  }

  function step(event: KeyboardEvent, side: 0 | 1) {
    const by: Record<string, number> = {
      ArrowLeft: -1,
      ArrowDown: -1,
      ArrowRight: 1,
      ArrowUp: 1,
      PageDown: -PAGE,
      PageUp: PAGE,
      Home: -Infinity,
      End: Infinity,
    };
    if (!(event.key in by) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [start, end] = picked;
    const to = picked[side] + (by[event.key] as number);
    pick(side ? [start, clamp(to, start, last)] : [clamp(to, 0, end), end]);
  }

  function caption() {
    const span: Span | undefined = drag
      ? picked
      : hovered === undefined
        ? undefined
        : [hovered, hovered];
    if (!span) return t.dragToNarrow;
    const count = heights.slice(span[0], span[1] + 1).reduce((sum, height) => sum + height, 0);
    const when = periodText(periodOf(span), t);
    return bars.areCounts && count ? `${when} · ${t.matches(count)}` : when;
  }

  const withHits = new Set(listed.filter(({ time }) => time).map(({ time }) => barAt(time)));
  const tallest = Math.max(1, ...heights);
  const share = (bar: number) => `${(bar / heights.length) * 100}%`;
  const isNarrowed = Boolean(drag) || isBounded(period);
  return (
    <fieldset aria-label={t.timeline}>
      <div
        className="ssrc-bars"
        data-narrowed={isNarrowed ? "" : undefined}
        onPointerDown={begin}
        onPointerMove={(event) => {
          setHovered(barUnder(event));
          if (drag) setDrag({ ...drag, at: barUnder(event) });
        }}
        onPointerUp={() => drag && pick(picked)}
        onLostPointerCapture={() => setDrag(undefined)}
        onPointerLeave={() => setHovered(undefined)}
      >
        <div
          className="ssrc-span"
          style={{ left: share(picked[0]), right: share(last - picked[1]) }}
        />
        {heights.map((height, bar) => (
          <i
            key={edge(bar)}
            data-picked={bar >= picked[0] && bar <= picked[1] ? "" : undefined}
            // The square root keeps one match visible beside hundreds.
            style={{
              height:
                height || withHits.has(bar)
                  ? `${Math.max(20, Math.sqrt(height / tallest) * 100)}%`
                  : 0,
            }}
          />
        ))}
        {([0, 1] as const).map((side) => (
          <div
            key={side}
            role="slider"
            tabIndex={0}
            data-side={side}
            aria-label={side ? t.end : t.start}
            aria-valuemin={0}
            aria-valuemax={last}
            aria-valuenow={picked[side]}
            aria-valuetext={dayText(edge(picked[side] + side) - side, t)}
            style={{ left: share(picked[side] + side) }}
            onKeyDown={(event) => step(event, side)}
          />
        ))}
      </div>
      <div className="ssrc-axis" data-pointed={drag || hovered !== undefined ? "" : undefined}>
        <span>{dayText(edge(0), t)}</span>
        <span>{caption()}</span>
        <span>{t.today}</span>
      </div>
    </fieldset>
  );
}
