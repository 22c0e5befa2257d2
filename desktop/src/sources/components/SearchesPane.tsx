import { IconButton, SearchBox } from "../../kit/components/controls";
import { useKept } from "../../kit/components/Root";
import { useMessages } from "../i18n";
import { Frame } from "./Frame";
import { Hits } from "./Hits";
import { Turns } from "./Turns";

/** The end of a local day, in Unix seconds. A year that is still being typed has none. */
function endOf(day = ""): number | undefined {
  if (!/^2\d{3}-/.test(day)) return undefined;
  const date = new Date(`${day}T00:00`);
  return date.setDate(date.getDate() + 1) / 1000;
}

export function SearchesPane() {
  const t = useMessages();
  const [text, setText] = useKept("query", "");
  /** Undefined while the field for it is put away. */
  const [day, setDay] = useKept<string | undefined>("last day", undefined);
  const query = text.trim();
  const before = endOf(day);
  return (
    <Frame id="recent">
      <div className="ssrc-top">
        <SearchBox label={t.search} value={text} onChange={setText} />
        <IconButton
          glyph="calendar"
          label={t.jumpToDate}
          aria-expanded={day !== undefined}
          onClick={() => setDay(day === undefined ? "" : undefined)}
        />
      </div>
      {day !== undefined && (
        <label className="ssrc-last-day">
          {t.upTo}
          <input
            type="date"
            value={day}
            max="2999-12-31"
            onChange={(event) => setDay(event.target.value)}
          />
        </label>
      )}
      {query ? (
        <Hits key={before} query={query} before={before} />
      ) : (
        <Turns key={before} before={before} />
      )}
    </Frame>
  );
}
