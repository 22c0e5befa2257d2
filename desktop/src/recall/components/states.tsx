// What the list says beside its entries, or in their place.
import { Banner, Commands, Notice, useHermesCommand } from "../../kit/components/states";
import { PLUGIN_ID } from "../../kit/identity";
import { ALL_TIME, type Asked, activeFilters, FILTERS, isBounded, isBrowsing } from "../asking";
import { useMessages } from "../i18n";
import type { Progress, Results } from "../wire";

const MENDED_BY = { index: "doctor", meaning: "setup" };

export function Empty(props: {
  asked: Asked;
  found: Results;
  onChange(changed: Partial<Asked>): void;
}) {
  const t = useMessages();
  const hermes = useHermesCommand();
  const { asked, found } = props;
  if (isBounded(asked) || activeFilters(asked).length || found.reading.period) {
    const cleared = Object.fromEntries(FILTERS.map((name) => [name, undefined]));
    const widen = () =>
      props.onChange({ ...cleared, ...ALL_TIME, ignore: [...asked.ignore, "period"] });
    return (
      <Notice glyph="filter" {...t.empty.narrowed}>
        <button type="button" className="ssrc-button" onClick={widen}>
          {t.widen}
        </button>
      </Notice>
    );
  }
  if (!isBrowsing(asked)) return <Notice glyph="search" {...t.empty.matches} />;
  return (
    <Notice glyph="history" {...t.empty.history}>
      <Commands lines={[hermes(`${PLUGIN_ID} import`)]} />
    </Notice>
  );
}

/** Words that nothing holds, and whatever could not be searched. */
export function Notes({ found }: { found: Results }) {
  const t = useMessages();
  const absent = found.absent.filter((word) => !found.spellings.some(([typed]) => typed === word));
  const notes = found.spellings.map((pair) => t.respelled(...pair));
  if (absent.length) notes.push(t.absent(absent));
  return (
    <>
      {notes.length > 0 && <p className="ssrc-hint ssrc-notes">{notes.join(" ")}</p>}
      {found.warnings.length > 0 && (
        <Banner title={t.warnings}>
          {found.warnings.map((warning) => (
            <p key={warning} lang="en">
              {warning}
            </p>
          ))}
        </Banner>
      )}
    </>
  );
}

/** How far the index or the vectors have come, or how to get them. Nothing once they are there. */
export function Work({ name, progress }: { name: "index" | "meaning"; progress?: Progress }) {
  const t = useMessages();
  const hermes = useHermesCommand();
  const words = t.work[name];
  if (progress?.state === "building") {
    return (
      <div>
        <label>
          {words.building} · {progress.percent}%
          <progress max={100} value={progress.percent} />
        </label>
        <p>{words.meanwhile}</p>
      </div>
    );
  }
  if (progress?.state !== "unavailable") return null;
  return (
    <details>
      <summary>{words.unavailable}</summary>
      <p lang="en">{progress.reason}</p>
      <p>{t.mend[name]}</p>
      <Commands lines={[hermes(`${PLUGIN_ID} ${MENDED_BY[name]}`)]} />
    </details>
  );
}
