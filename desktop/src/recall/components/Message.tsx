import { useState } from "react";
import { addToDraft, openLink, withoutReferences } from "../../kit/actions";
import { CopyButton, IconButton } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { useHost, useProfile } from "../../kit/components/Root";
import { useDates } from "../../kit/components/useDates";
import * as backend from "../backend";
import { useMessages } from "../i18n";
import { fieldValue } from "../periods";
import type { Entry } from "../wire";
import { Body, isMessage, Label, whatIs } from "./EntryParts";
import { ForgetButton, type Forgetting } from "./Forgetting";

const LONGEST_QUOTE = 4000;

/** Gives an entry uncut, or tells the user why not. */
function useWhole() {
  const [host, profile, t] = [useHost(), useProfile(), useMessages()];
  return async (entry: Entry, options: Pick<backend.Read, "query" | "reveal"> = {}) => {
    if (!entry.isCut && !options.reveal) return entry;
    const { value } = await backend.read(profile, {
      ref: entry.ref,
      direction: "whole",
      ...options,
    });
    const whole = value?.entries.find(({ key }) => key === entry.key);
    if (!whole) host.notify(t.readFailed, "warning");
    return whole;
  };
}

/** Quotes an entry in the message box. Its secrets stay masked there. */
export function useDraft() {
  const [host, t, wholeOf] = [useHost(), useMessages(), useWhole()];
  return async (entry: Entry) => {
    const text = (await wholeOf(entry))?.text;
    if (text === undefined) return;
    const quote = text.length > LONGEST_QUOTE ? entry.text : text;
    const source = [entry.title, whatIs(entry, t), fieldValue(entry.time)].filter(Boolean);
    const lead = t.draftLead(source.join(", "));
    await addToDraft(host, withoutReferences(`${lead}\n${quote.replace(/^/gm, "> ")}\n`));
  };
}

interface Props {
  entry: Entry;
  previous: Entry | undefined;
  query: string;
  isTarget: boolean;
  forgetting: Forgetting;
}

export function Message({ entry, previous, query, isTarget, forgetting }: Props) {
  const [host, t, dates] = [useHost(), useMessages(), useDates()];
  const [wholeOf, draft] = [useWhole(), useDraft()];
  const [whole, setWhole] = useState<Entry>();
  // Held here alone, so that it is gone once the conversation is closed.
  const [revealed, setRevealed] = useState<Entry>();
  const shown = revealed ?? whole ?? entry;
  const isNewDay = entry.time > 0 && fieldValue(entry.time) !== fieldValue(previous?.time);

  async function toggleSecret() {
    setRevealed(revealed ? undefined : await wholeOf(entry, { query, reveal: true }));
  }

  return (
    <li data-selectable data-target={isTarget ? "" : undefined}>
      {isNewDay && <h3 className="ssrc-day">{dates.day(entry.time)}</h3>}
      <div className="ssrc-message" data-role={entry.kind ? undefined : entry.role}>
        <div className="ssrc-meta">
          <div className="ssrc-facts">
            <Label entry={entry} />
            {entry.time > 0 && <time>{dates.time(entry.time)}</time>}
          </div>
          <CopyButton
            label={entry.command ? t.copyCommand : t.copy}
            isStop
            text={async () => (revealed ?? whole ?? (await wholeOf(entry)))?.text}
          />
          {entry.url && (
            <IconButton
              glyph="globe"
              label={t.openPage}
              onClick={() => openLink(host, entry.url)}
            />
          )}
          {host.addToDraft && (
            <IconButton glyph="ask" label={t.useInDraft} onClick={() => draft(entry)} />
          )}
          {isMessage(entry) && (
            <ForgetButton target={entry.ref} entry={entry} forgetting={forgetting} />
          )}
        </div>
        <Body entry={shown} />
        <div className="ssrc-message-actions">
          {shown.isCut && shown !== entry && <span>{t.stillCut}</span>}
          {shown.isCut && shown === entry && (
            <button
              type="button"
              className="ssrc-quiet-button"
              onClick={async () => setWhole(await wholeOf(entry, { query }))}
            >
              <Glyph name="down" />
              {t.showAll}
            </button>
          )}
          {entry.isMasked && isMessage(entry) && (
            <button type="button" className="ssrc-quiet-button" onClick={toggleSecret}>
              <Glyph name="eye" />
              {revealed ? t.conceal : t.reveal}
            </button>
          )}
        </div>
      </div>
    </li>
  );
}
