import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { List } from "../../kit/components/List";
import { useDates } from "../../kit/components/useDates";
import { FIRST_LIMIT } from "../asking";
import {
  type EntryGroup,
  extended,
  grouped,
  heldThrough,
  orderOf,
  reusing,
  without,
  withRequestsOnce,
} from "../grouping";
import { useMessages, wordFor } from "../i18n";
import type { Found } from "../useResults";
import type { Entry, Ref, Results } from "../wire";
import { storeOf } from "./EntryParts";
import { optionText } from "./Filters";
import type { Forgetting } from "./Forgetting";
import { ConversationCard, HitCard } from "./HitCard";

const SHOWN_IN_GROUP = 3;

interface Shown {
  list?: Found;
  groups: EntryGroup[];
  /** What `groups` would be, were the pointer not in the way. */
  wanted: EntryGroup[];
}

function arranged(shown: Shown, list: Found | undefined, gone?: Ref, pointedAt?: string): Shown {
  if (!list) return { groups: [], wanted: [] };
  const isSame = shown.list?.question === list.question;
  const entries = without(gone, list.entries);
  const wasExtended = isSame && list.mode === "matches" && list.limit > FIRST_LIMIT;
  const ordered = wasExtended ? extended(shown.groups, entries) : entries;
  const wanted = reusing(shown.groups, grouped(ordered, list.mode));
  // What was forgotten must go, and what was asked for must come, whatever that moves.
  const isUnasked = shown.list?.removals === list.removals && shown.list.limit === list.limit;
  const isHeld = isSame && pointedAt && shown.list !== list && isUnasked;
  return { list, wanted, groups: isHeld ? heldThrough(pointedAt, shown.groups, wanted) : wanted };
}

/** When a question is answered again, nothing moves at or above the pointer until it leaves. */
export function useArrangement(list: Found | undefined, gone: Ref | undefined) {
  const element = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState(() => arranged({ groups: [], wanted: [] }, list, gone));
  useLayoutEffect(() => {
    const pointedAt = element.current?.querySelector<HTMLElement>("[data-group]:hover");
    setShown((before) => arranged(before, list, gone, pointedAt?.dataset.group));
  }, [list, gone]);

  return {
    element,
    groups: shown.groups,
    question: shown.list?.question,
    mode: shown.list?.mode,
    isHeld: orderOf(shown.groups).join() !== orderOf(shown.wanted).join(),
    release: () => setShown((before) => ({ ...before, groups: before.wanted })),
  };
}

interface Props {
  arrangement: ReturnType<typeof useArrangement>;
  forgetting: Forgetting;
  opened: Entry | undefined;
  onOpen(entry: Entry): void;
  children: ReactNode;
}

export function Hits({ arrangement, opened, children, ...rest }: Props) {
  const { element, groups, question, mode, isHeld, release } = arrangement;
  return (
    <div ref={element} onPointerLeave={isHeld ? release : undefined}>
      <List key={question}>
        {groups.map((group) => (
          <HitGroup
            key={group.key}
            group={group}
            mode={mode}
            opened={group.entries.some(({ key }) => key === opened?.key) ? opened : undefined}
            {...rest}
          />
        ))}
        {groups.length > 0 && children}
      </List>
    </div>
  );
}

type GroupProps = Omit<Props, "arrangement" | "children"> & {
  group: EntryGroup;
  mode: Results["mode"] | undefined;
};

const HitGroup = memo(({ group, mode, ...rest }: GroupProps) => {
  const [isUnfolded, setUnfolded] = useState(mode !== "matches" || rest.opened !== undefined);
  const t = useMessages();
  const dates = useDates();
  const list = useRef<HTMLUListElement>(null);
  const entries = withRequestsOnce(group.entries);
  const [first] = group.entries;
  const isDay = mode === "days";
  const name = first.conversation
    ? first.title || t.untitled
    : wordFor(t.options.store, storeOf(first));
  const title = isDay ? dates.day(first.time) : name;
  // A button in place of one hit would save no room.
  const isFolded = !isUnfolded && entries.length > SHOWN_IN_GROUP + 1;
  const Card = isDay ? ConversationCard : HitCard;

  function unfold() {
    setUnfolded(true);
    requestAnimationFrame(() =>
      list.current?.children[SHOWN_IN_GROUP]?.querySelector<HTMLElement>("[data-stop]")?.focus(),
    );
  }

  return (
    <div
      className={isDay ? "ssrc-group ssrc-day-group" : "ssrc-group ssrc-hit-group"}
      data-group={group.key}
    >
      <h3>
        <bdi>{title}</bdi>
        {!isDay && first.platform && <span>{optionText("platform", first.platform, t)}</span>}
      </h3>
      <ul ref={list} aria-label={title}>
        {entries.slice(0, isFolded ? SHOWN_IN_GROUP : undefined).map((entry) => (
          <Card key={entry.key} entry={entry} {...rest} />
        ))}
        {isFolded && (
          <li>
            <button type="button" className="ssrc-quiet-button" data-stop onClick={unfold}>
              {t.moreHere(entries.length - SHOWN_IN_GROUP)}
            </button>
          </li>
        )}
      </ul>
    </div>
  );
});
