import { useEffect, useState } from "react";
import { Select } from "../../kit/components/controls";
import {
  type Asked,
  FILTERS,
  type Filter,
  filtersOf,
  KINDS,
  ORDERS,
  SPEAKERS,
  STORES,
} from "../asking";
import { useMessages, wordFor } from "../i18n";
import type { Messages } from "../i18n/en";
import { dayStart, fieldValue } from "../periods";

interface Props {
  asked: Asked;
  platforms: string[];
  onChange(changed: Partial<Asked>): void;
}

export function optionText(filter: Filter, value: string, t: Messages): string {
  const text = wordFor(t.options[filter], value);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function Filters({ asked, platforms, onChange }: Props) {
  const t = useMessages();
  const choices: Record<Filter, readonly string[]> = {
    store: STORES,
    speaker: SPEAKERS,
    kind: KINDS,
    platform: [...new Set([...platforms, ...(asked.platform ? [asked.platform] : [])])],
    order: ORDERS,
  };
  const { since, until } = asked;

  return (
    <div className="ssrc-filter-grid">
      {FILTERS.map((name) => (
        <fieldset key={name} disabled={!filtersOf(asked).includes(name)}>
          <Select
            label={t.filter[name]}
            value={asked[name] ?? ""}
            options={[
              ["", t.any[name]],
              ...choices[name].map((value): [string, string] => [
                value,
                optionText(name, value, t),
              ]),
            ]}
            onChange={(value) => onChange({ [name]: value || undefined })}
          />
        </fieldset>
      ))}
      <div className="ssrc-days">
        <DayField
          label={t.firstDay}
          value={fieldValue(since)}
          onChange={(day) => {
            const start = dayStart(day);
            onChange({ since: start, until: start && until && until <= start ? undefined : until });
          }}
        />
        <DayField
          label={t.lastDay}
          value={fieldValue(until && until - 1)}
          onChange={(day) => {
            const end = dayStart(day, 1);
            onChange({ until: end, since: end && since && since >= end ? undefined : since });
          }}
        />
      </div>
    </div>
  );
}

/** Keeps a date that is half typed, such as one in the year 20, to itself. */
function DayField(props: { label: string; value: string; onChange(day: string): void }) {
  const [typed, setTyped] = useState(props.value);
  useEffect(() => setTyped(props.value), [props.value]);
  return (
    <label>
      {props.label}
      <input
        type="date"
        max="2998-12-31"
        value={typed}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (!value || dayStart(value)) props.onChange(value);
        }}
      />
    </label>
  );
}
