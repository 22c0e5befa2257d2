import { type ComponentProps, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { copy } from "../actions";
import { findTerms, type Range } from "../terms";
import { Glyph, type GlyphName } from "./Glyph";
import { useHost, useWords } from "./Root";

const COPIED_MS = 1600;

export function IconButton({
  glyph,
  label,
  ...rest
}: { glyph: GlyphName; label: string } & ComponentProps<"button">) {
  return (
    <button type="button" className="ssrc-icon-button" aria-label={label} title={label} {...rest}>
      <Glyph name={glyph} />
    </button>
  );
}

export function CopyButton(props: {
  label: string;
  /** Gives nothing when it has told the user why. */
  text: () => string | Promise<string | undefined>;
  /** It is the main control of its row in a `List`. */
  isStop?: boolean;
  children?: ReactNode;
}) {
  const host = useHost();
  const t = useWords();
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), COPIED_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  return (
    <>
      <button
        type="button"
        className={props.children ? "ssrc-quiet-button" : "ssrc-icon-button"}
        aria-label={props.label}
        title={props.label}
        data-stop={props.isStop}
        onClick={async () => {
          const text = await props.text();
          if (text) setCopied(await copy(host, text));
        }}
      >
        <Glyph name={copied ? "check" : "copy"} />
        {props.children}
      </button>
      <span className="ssrc-spoken" aria-live="polite">
        {copied && t.copied}
      </span>
    </>
  );
}

export function SearchBox(props: {
  label: string;
  value: string;
  maxLength?: number;
  onChange(value: string): void;
}) {
  const t = useWords();
  const input = useRef<HTMLInputElement>(null);
  const clear = () => {
    props.onChange("");
    input.current?.focus();
  };

  return (
    <div className="ssrc-search">
      <Glyph name="search" />
      <input
        ref={input}
        type="search"
        aria-label={props.label}
        placeholder={props.label}
        value={props.value}
        maxLength={props.maxLength ?? 200}
        spellCheck={false}
        onChange={(event) => props.onChange(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== "Escape" || !props.value || event.nativeEvent.isComposing) return;
          event.stopPropagation();
          clear();
        }}
      />
      {props.value && <IconButton glyph="close" label={t.clear} onClick={clear} />}
    </div>
  );
}

export function Select(props: {
  label: string;
  value: string;
  /** Each option's value and text. */
  options: [string, string][];
  onChange(value: string): void;
}) {
  return (
    <span className="ssrc-select">
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(event) => props.onChange(event.target.value)}
      >
        {props.options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
      <Glyph name="down" />
    </span>
  );
}

/** A few choices side by side. `options` has the text of each. */
export function Switch<T extends string>(props: {
  label: string;
  value: T;
  options: Record<T, string>;
  onChange(value: T): void;
}) {
  const group = useId();
  return (
    <div className="ssrc-switch" role="radiogroup" aria-label={props.label}>
      {(Object.keys(props.options) as T[]).map((option) => (
        <label key={option}>
          <input
            type="radio"
            name={group}
            checked={option === props.value}
            onChange={() => props.onChange(option)}
          />
          {props.options[option]}
        </label>
      ))}
    </div>
  );
}

/** Marks `terms`, from `termsOf`, or else `ranges`, which are in order and apart. */
export function Marked(props: { text: string; terms?: string[]; ranges?: Range[] }) {
  const { text, terms = [], ranges = findTerms(text, terms) } = props;
  return [
    ...ranges.flatMap(([start, end], index) => [
      text.slice(ranges[index - 1]?.[1] ?? 0, start),
      <mark key={start}>{text.slice(start, end)}</mark>,
    ]),
    text.slice(ranges.at(-1)?.[1] ?? 0),
  ];
}
