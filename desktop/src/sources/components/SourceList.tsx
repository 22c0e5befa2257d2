import { Group, List, More } from "../../kit/components/List";
import { type Entry, SECTIONS } from "../entries";
import { useMessages } from "../i18n";
import { Card } from "./Card";

interface Props {
  entries: Entry[];
  /** How many are drawn so far, so that a thousand pages open as fast as a few. */
  limit: number;
  onMore(): void;
  /** Whether the reply cites any page, whatever the filter hides. */
  cites: boolean;
  terms: string[];
}

export function SourceList({ entries, limit, onMore, cites, terms }: Props) {
  const t = useMessages();
  const drawn = entries.slice(0, limit);
  const left = entries.length - drawn.length;
  return (
    <List>
      {SECTIONS.map((section) => {
        const belongs = (entry: Entry) => entry.section === section;
        const title = section === "found" && !cites ? t.found : t.sections[section];
        return (
          drawn.some(belongs) && (
            <Group key={section} title={title} count={entries.filter(belongs).length}>
              {drawn.filter(belongs).map((entry) => (
                <Card key={entry.url} entry={entry} terms={terms} />
              ))}
            </Group>
          )
        );
      })}
      {left > 0 && <More label={t.showMore(left)} onMore={onMore} />}
    </List>
  );
}
