import { useCallback, useId } from "react";
import { useValue } from "../../kit/atoms";
import { IconButton, SearchBox } from "../../kit/components/controls";
import { More, Scroll } from "../../kit/components/List";
import { useKept, useKeptAtom } from "../../kit/components/Root";
import { FaultNotice, Loading, VersionBanner } from "../../kit/components/states";
import { type Asked, FIRST_LIMIT, isBounded, LAST_LIMIT, NOTHING_ASKED } from "../asking";
import { useMessages } from "../i18n";
import { dayStart, dayText, fieldValue } from "../periods";
import { type Found, useResults } from "../useResults";
import type { Changes } from "../useStatus";
import type { Entry, Status } from "../wire";
import { Chips } from "./Chips";
import { Filters } from "./Filters";
import type { Forgetting } from "./Forgetting";
import { Hits, useArrangement } from "./Hits";
import { Empty, Notes, Work } from "./states";
import { Timeline } from "./Timeline";

const LONGEST_QUESTION = 10_000;
const STEP = 40;

interface Props {
  status: Status | undefined;
  changes: Changes;
  forgetting: Forgetting;
  opened: Entry | undefined;
  onOpen(entry: Entry, query: string): void;
}

/** The box, what narrows it, and the list. */
export function Finder({ status, changes, forgetting, opened, onOpen }: Props) {
  const t = useMessages();
  const kept = useKeptAtom("asked", NOTHING_ASKED);
  const asked = useValue(kept);
  const [showsFilters, setShowsFilters] = useKept("filters", false);
  const filtersId = useId();
  const hasMeaning = ["ready", "building"].includes(status?.meaning.state ?? "");
  const { found, list, problem, pending, isRefining, retry } = useResults(
    asked,
    changes,
    hasMeaning,
  );
  const arrangement = useArrangement(list, forgetting.last?.ref);

  function change(changed: Partial<Asked>) {
    kept.set({ ...kept.get(), limit: FIRST_LIMIT, ...changed });
  }

  const open = useCallback((entry: Entry) => onOpen(entry, kept.get().query), [kept, onOpen]);

  const extend = useCallback(() => {
    if (list) kept.set({ ...kept.get(), limit: Math.min(list.limit + STEP, LAST_LIMIT) });
  }, [kept, list]);

  function content() {
    // An answer to an older question may stay while it has something to read.
    if (!arrangement.groups.length && (pending || isRefining)) {
      return <Loading label={t.searching} />;
    }
    if (problem && problem !== "gone") {
      return <FaultNotice fault={problem} check="doctor" onRetry={retry} />;
    }
    if (!found || !list) return null;
    return (
      <>
        <Notes found={found} />
        {list.entries.length === 0 && <Empty asked={asked} found={found} onChange={change} />}
        <Hits arrangement={arrangement} forgetting={forgetting} opened={opened} onOpen={open}>
          {list.hasMore && list.limit < LAST_LIMIT && (
            <More label={t.more} onMore={pending ? () => {} : extend} />
          )}
          {list.hasMore && list.limit >= LAST_LIMIT && <End list={list} onChange={change} />}
        </Hits>
      </>
    );
  }

  return (
    <div className="ssrc-finder">
      <VersionBanner backend={status?.version} />
      <div className="ssrc-top">
        <SearchBox
          label={t.box}
          value={asked.query}
          maxLength={LONGEST_QUESTION}
          onChange={(query) => change({ query, ignore: [] })}
        />
        <IconButton
          glyph="filter"
          label={t.filters}
          aria-expanded={showsFilters}
          aria-controls={filtersId}
          onClick={() => setShowsFilters(!showsFilters)}
        />
      </div>
      <div id={filtersId} hidden={!showsFilters}>
        <Filters asked={asked} platforms={status?.platforms ?? []} onChange={change} />
      </div>
      <Timeline
        asked={asked}
        period={isBounded(asked) ? asked : (found?.reading.period ?? {})}
        revision={changes.any}
        listed={list?.mode === "matches" ? list.entries : []}
        onChange={change}
      />
      <Chips asked={asked} found={list} onChange={change} />
      <Scroll name={`hits ${arrangement.question}`} busy={pending}>
        {content()}
      </Scroll>
      <div className="ssrc-float-anchor">
        {" "}
        {arrangement.isHeld ? (
          <button type="button" className="ssrc-button ssrc-float" onClick={arrangement.release}>
            {t.showBest}
          </button>
        ) : (
          isRefining && <p className="ssrc-float ssrc-refining">{t.refining}</p>
        )}
      </div>
      <div className="ssrc-work">
        <Work name="index" progress={status?.index} />
        <Work name="meaning" progress={status?.meaning} />
      </div>
    </div>
  );
}

/** Where a list is as long as it gets, and there is more. */
function End({ list, onChange }: { list: Found; onChange(changed: Partial<Asked>): void }) {
  const t = useMessages();
  const last = list.entries.at(-1)?.time ?? 0;
  if (list.mode !== "days") return <p className="ssrc-end">{t.narrow}</p>;
  // The last day may have been cut short, so it is listed again, unless it is the only one.
  const isOnlyDay = fieldValue(list.entries[0]?.time) === fieldValue(last);
  const until = isOnlyDay ? last : dayStart(fieldValue(last), 1);
  return (
    <button
      type="button"
      className="ssrc-button ssrc-more"
      data-stop
      onClick={() => onChange({ until })}
    >
      {t.goOn(dayText(last, t))}
    </button>
  );
}
