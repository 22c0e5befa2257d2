import { useState } from "react";
import { Group, List, More } from "../../kit/components/List";
import { useMessages } from "../i18n";
import type { Address, Source } from "../records";
import { Card, UncheckedLink } from "./Card";

const BATCH = 15;

interface Props {
  sources: Source[];
  unchecked: Address[];
  /** Each cited page's number, whatever the filter hides. */
  numbers: Map<Source, number>;
  terms: string[];
}

/** Draws a batch at a time, so that a thousand pages open as fast as a few. */
export function SourceList({ sources, unchecked, numbers, terms }: Props) {
  const t = useMessages();
  const [limit, setLimit] = useState(BATCH);
  const cited = sources.filter((source) => source.cited);
  const others = sources.filter((source) => !source.cited);
  const afterCited = limit - cited.length;
  const afterUnchecked = afterCited - unchecked.length;
  const left = others.length - afterUnchecked;
  const cards = (items: Source[]) =>
    items.map((source) => (
      <Card key={source.url} source={source} number={numbers.get(source)} terms={terms} />
    ));

  return (
    <List>
      {cited.length > 0 && (
        <Group title={t.cited} count={cited.length}>
          {cards(cited.slice(0, limit))}
        </Group>
      )}
      {unchecked.length > 0 && afterCited > 0 && (
        <Group
          title={t.notChecked}
          count={unchecked.length}
          hint={t.notCheckedHint(unchecked.length)}
        >
          {unchecked.slice(0, afterCited).map((address) => (
            <UncheckedLink key={address.url} address={address} terms={terms} />
          ))}
        </Group>
      )}
      {others.length > 0 && afterUnchecked > 0 && (
        <Group title={numbers.size ? t.alsoFound : t.found} count={others.length}>
          {cards(others.slice(0, afterUnchecked))}
        </Group>
      )}
      {left > 0 && <More label={t.showMore(left)} onMore={() => setLimit(limit + BATCH)} />}
    </List>
  );
}
