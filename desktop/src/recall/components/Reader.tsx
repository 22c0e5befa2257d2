import { type KeyboardEvent, useCallback, useEffect, useLayoutEffect, useRef } from "react";
import { openConversation } from "../../kit/actions";
import { IconButton } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { List, More } from "../../kit/components/List";
import { useHost } from "../../kit/components/Root";
import { FaultNotice, Loading, Notice } from "../../kit/components/states";
import { without } from "../grouping";
import { useMessages } from "../i18n";
import { usePassage } from "../usePassage";
import type { Changes } from "../useStatus";
import type { Entry, Passage } from "../wire";
import { whatIs } from "./EntryParts";
import { ForgetButton, type Forgetting } from "./Forgetting";
import { Message, useDraft } from "./Message";

export interface Opened {
  entry: Entry;
  query: string;
}

interface Props {
  opened: Opened;
  changes: Changes;
  forgetting: Forgetting;
  onClose(): void;
}

/** The row that was opened: of a message's several tool calls, the one that matched. */
function targetIn(entries: Entry[], hit: Entry): Entry | undefined {
  const rows = entries.filter((entry) => entry.ref === (hit.firstId || hit.ref));
  const text = hit.text.replaceAll("…", "");
  return rows.find((row) => (row.command || row.text).includes(text)) ?? rows[0];
}

/** Opens on the target, and keeps what is being read in place as rows are added above it. */
function useScrolling(passage: Passage | undefined) {
  const element = useRef<HTMLDivElement>(null);
  const anchor = useRef<{ row: HTMLElement; top: number }>(undefined);
  useLayoutEffect(() => {
    const scroller = element.current;
    const row = scroller?.querySelector("li");
    if (!passage || !scroller || !row) {
      anchor.current = undefined;
      return;
    }
    if (anchor.current?.row.isConnected) {
      scroller.scrollTop += anchor.current.row.offsetTop - anchor.current.top;
    } else if (!anchor.current) {
      const target = scroller.querySelector<HTMLElement>("[data-target]") ?? row;
      scroller.scrollTop = target.offsetTop - scroller.clientHeight / 4;
      if (scroller.parentElement?.contains(document.activeElement)) {
        target.querySelector<HTMLElement>("[data-stop]")?.focus({ preventScroll: true });
      }
    }
    // Not the first row, which loses its date when another of that day comes before it.
    const second = (row.nextElementSibling ?? row) as HTMLElement;
    anchor.current = { row: second, top: second.offsetTop };
  }, [passage]);
  return element;
}

/** A hit in its conversation. */
export function Reader({ opened: { entry: hit, query }, changes, forgetting, onClose }: Props) {
  const [host, t, draft] = [useHost(), useMessages(), useDraft()];
  const { outcome, retry, extend, middle, readAround } = usePassage(
    hit.firstId || hit.ref,
    query,
    changes.any,
  );
  const passage = outcome?.value;
  const scroller = useScrolling(passage);
  const gone = forgetting.last?.ref;
  const entries = without(gone, passage?.entries ?? []);
  const target = targetIn(entries, hit);

  // A conversation stays open when the message that it was opened at is forgotten.
  const rows = passage?.entries ?? [];
  const at = rows.findLastIndex((entry) => entry.ref === middle);
  const neighbour = useRef<Entry>(undefined);
  if (at >= 0) neighbour.current = rows[at + 1] ?? rows.findLast((entry) => entry.ref !== middle);
  const isMiddleGone = gone === middle || outcome?.problem === "gone";
  useEffect(() => {
    if (isMiddleGone && neighbour.current) readAround(neighbour.current.ref);
  }, [isMiddleGone, readAround]);

  // A pane that the host shows again must not take the keyboard from it.
  const back = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (back.current?.closest(".ssrc-pane")?.contains(document.activeElement)) back.current.focus();
  }, []);

  const readEarlier = useCallback(() => extend("earlier"), [extend]);
  const readLater = useCallback(() => extend("later"), [extend]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    onClose();
  }

  function content() {
    if (!outcome) return <Loading label={t.reading} />;
    if (outcome.problem && outcome.problem !== "gone") {
      return <FaultNotice fault={outcome.problem} check="doctor" onRetry={retry} />;
    }
    if (!passage || !entries.length) return <Notice glyph="trash" {...t.empty.gone} />;
    return (
      <List>
        {passage.earlier !== undefined && <More label={t.earlier} onMore={readEarlier} />}
        <ol>
          {entries.map((entry, index) => (
            <Message
              key={entry.key}
              entry={entry}
              previous={entries[index - 1]}
              query={query}
              isTarget={entry === target && entries.length > 1}
              forgetting={forgetting}
            />
          ))}
        </ol>
        {passage.later !== undefined && <More label={t.laterMessages} onMore={readLater} />}
      </List>
    );
  }

  // From the newest answer: a title goes when the message that it was made of is forgotten.
  const known = outcome?.problem === "gone" ? "" : (entries[0] ?? hit).title;
  const title = hit.conversation ? known || t.untitled : hit.name || whatIs(hit, t);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Escape serves the controls inside.
    <div className="ssrc-reader" onKeyDown={onKeyDown}>
      <div className="ssrc-reader-head">
        <IconButton glyph="back" label={t.back} ref={back} onClick={onClose} />
        <h2 dir="auto">{title}</h2>
        {hit.conversation && entries.length > 0 && (
          <ForgetButton target={hit.conversation} entry={hit} forgetting={forgetting} />
        )}
      </div>
      <div ref={scroller} className="ssrc-scroll">
        {content()}
      </div>
      <div className="ssrc-reader-foot">
        {hit.conversation && !hit.isImported && (
          <button
            type="button"
            className="ssrc-button"
            onClick={() => openConversation(host, hit.conversation)}
          >
            <Glyph name="conversation" />
            {t.openInHermes}
          </button>
        )}
        {host.addToDraft && target && (
          <button type="button" className="ssrc-button" onClick={() => draft(target)}>
            <Glyph name="ask" />
            {t.useInDraft}
          </button>
        )}
      </div>
    </div>
  );
}
