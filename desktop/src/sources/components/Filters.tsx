import { useDeferredValue } from "react";
import { SearchBox, Select } from "../../kit/components/controls";
import { readableDomain } from "../addresses";
import type { Filter } from "../filtering";
import { useMessages } from "../i18n";
import { LINK_STATES } from "../records";

const NO_SITES = new Map<string, number>();

interface Props {
  filter: Filter;
  /** How many entries each choice would leave. */
  sites: Map<string, number>;
  states: Map<string, number>;
  onChange(filter: Filter): void;
}

/** A choice that leaves nothing is offered only while it is the one made. */
export function Filters({ filter, sites, states, onChange }: Props) {
  const t = useMessages();
  // A menu of hundreds of sites can wait until the cards are drawn.
  const later = useDeferredValue(sites, NO_SITES);
  const domains = [...later].sort((a, b) => b[1] - a[1]).map(([domain]) => domain);
  if (filter.site && !later.has(filter.site)) domains.unshift(filter.site);
  const option = (value: string, name: string, count = 0): [string, string] => [
    value,
    `${name} (${count})`,
  ];

  return (
    <div className="ssrc-filters">
      <SearchBox
        label={t.filter}
        value={filter.text}
        onChange={(text) => onChange({ ...filter, text })}
      />
      <Select
        label={t.state}
        value={filter.state}
        options={[
          ["", t.allStates],
          ...(["attention", ...LINK_STATES] as const)
            .filter((state) => states.has(state) || state === filter.state)
            .map((state) =>
              option(
                state,
                state === "attention" ? t.sections.attention : t.linkStates[state].name,
                states.get(state),
              ),
            ),
        ]}
        onChange={(state) => onChange({ ...filter, state })}
      />
      <Select
        label={t.site}
        value={filter.site}
        options={[
          ["", t.allSites],
          ...domains.map((domain) => option(domain, readableDomain(domain), later.get(domain))),
        ]}
        onChange={(site) => onChange({ ...filter, site })}
      />
    </div>
  );
}
