import { CopyButton, Marked } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { useDates } from "../../kit/components/useDates";
import { useMessages } from "../i18n";
import type { Entry } from "../wire";
import { Body, Label } from "./EntryParts";
import { optionText } from "./Filters";
import { ForgetButton, type Forgetting } from "./Forgetting";

interface Props {
  entry: Entry;
  forgetting: Forgetting;
  opened: Entry | undefined;
  onOpen(entry: Entry): void;
}

export function HitCard({ entry, forgetting, opened, onOpen }: Props) {
  const t = useMessages();
  const dates = useDates();
  const { request, later } = entry;
  const notes = [
    entry.repeats > 1 && t.repeats(entry.repeats),
    entry.isByMeaning ? t.byMeaning : entry.isPartial && t.partial,
    entry.isOutside && t.outside,
  ].filter((note) => note !== false);

  return (
    <li className="ssrc-card ssrc-hit">
      <button
        type="button"
        className="ssrc-open"
        data-stop
        aria-current={opened?.key === entry.key || undefined}
        onClick={() => onOpen(entry)}
      >
        <Body entry={entry} />
      </button>
      <div className="ssrc-meta">
        <div className="ssrc-facts">
          <Label entry={entry} />
          {entry.time > 0 && <time title={dates.moment(entry.time)}>{dates.day(entry.time)}</time>}
          {notes.map((note) => (
            <span key={note} className="ssrc-tag">
              {note}
            </span>
          ))}
        </div>
        {entry.conversation && (
          <ForgetButton target={entry.ref} entry={entry} forgetting={forgetting} />
        )}
        {entry.command && (
          <span className="ssrc-always">
            <CopyButton label={t.copyCommand} text={() => entry.command} />
          </span>
        )}
      </div>
      {request && (
        <p className="ssrc-snippet">
          {t.askedFor} <Marked text={request.text} ranges={request.marks} />
        </p>
      )}
      {later && (
        <button type="button" className="ssrc-later" onClick={() => onOpen(later)}>
          <span className="ssrc-label">
            <Glyph name="history" />
            {t.later} · {dates.day(later.time)}
          </span>
          <Body entry={later} />
        </button>
      )}
    </li>
  );
}

/** A conversation on one of its days. Its text is a few lines that each begin with a role. */
export function ConversationCard({ entry, forgetting, opened, onOpen }: Props) {
  const t = useMessages();
  const dates = useDates();
  const lines = entry.text.split("\n").map((line) => line.replace(/^(user|assistant): /, ""));
  const title = entry.title || lines.shift() || t.untitled;

  return (
    <li className="ssrc-card ssrc-hit">
      <button
        type="button"
        className="ssrc-title"
        dir="auto"
        data-stop
        aria-current={opened?.key === entry.key || undefined}
        onClick={() => onOpen(entry)}
      >
        {title}
      </button>
      <div className="ssrc-meta">
        <div className="ssrc-facts">
          <time>{dates.time(entry.time)}</time>
          {entry.platform && <bdi>{optionText("platform", entry.platform, t)}</bdi>}
          {entry.messages > 0 && <span>{t.messages(entry.messages)}</span>}
        </div>
        {entry.conversation && (
          <ForgetButton target={entry.conversation} entry={entry} forgetting={forgetting} />
        )}
      </div>
      {entry.kind === "digest" && (
        <p className="ssrc-snippet" dir="auto">
          {lines.join(" · ")}
        </p>
      )}
    </li>
  );
}
