import { Glyph } from "../../kit/components/Glyph";
import { ALL_TIME, type Asked, activeFilters, isBounded, type ReadingName } from "../asking";
import { useMessages, wordFor } from "../i18n";
import type { Messages } from "../i18n/en";
import { periodText } from "../periods";
import type { Results } from "../wire";
import { optionText } from "./Filters";

interface Chip {
  key: string;
  text: string;
  removal: Partial<Asked>;
}

function chipsOf(asked: Asked, found: Results | undefined, t: Messages): Chip[] {
  const chips: Chip[] = [];
  const read = (name: ReadingName, text: string) =>
    asked.ignore.includes(name) ||
    chips.push({ key: `read ${name}`, text, removal: { ignore: [...asked.ignore, name] } });

  for (const name of ["intent", "role", "kind", "order"] as const) {
    if (found?.reading[name]) read(name, wordFor(t.readings[name], found.reading[name]));
  }
  const period = found?.reading.period;
  if (isBounded(asked))
    chips.push({ key: "period", text: periodText(asked, t), removal: ALL_TIME });
  else if (period) read("period", `${period.words} · ${periodText(period, t)}`);
  for (const name of activeFilters(asked)) {
    const text = optionText(name, asked[name] ?? "", t);
    chips.push({ key: name, text, removal: { [name]: undefined } });
  }
  return chips;
}

function summaryOf(found: Results | undefined, t: Messages): string {
  if (!found?.entries.length) return "";
  if (found.mode !== "matches") return found.mode === "days" ? t.byDay : t.latest;
  return found.total ? t.matches(found.total) : t.closest;
}

/** How many match, how the question was read, and what else narrows the list. */
export function Chips(props: {
  asked: Asked;
  found: Results | undefined;
  onChange(changed: Partial<Asked>): void;
}) {
  const t = useMessages();
  const chips = chipsOf(props.asked, props.found, t);
  return (
    <div className="ssrc-summary">
      <h2 className="ssrc-spoken">{t.name}</h2>
      <p role="status">{summaryOf(props.found, t)}</p>
      {chips.length > 0 && (
        <ul aria-label={t.chips}>
          {chips.map(({ key, text, removal }) => (
            <li key={key}>
              <button
                type="button"
                className="ssrc-chip"
                aria-label={t.remove(text)}
                onClick={() => props.onChange(removal)}
              >
                <span>{text}</span>
                <Glyph name="close" />
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
