import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from "react";
import { splitAtTerms } from "../matching";
import { Glyph, type GlyphName } from "./Glyph";
import { useApp, useMessages } from "./Root";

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

export function CopyButton(props: { label: string; text: () => string; children?: ReactNode }) {
  const { shell } = useApp();
  const t = useMessages();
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
        onClick={async () => setCopied(await shell.copy(props.text()))}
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

export function SearchBox(props: { label: string; value: string; onChange(value: string): void }) {
  const t = useMessages();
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
        maxLength={200}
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

export function Marked({ text, terms }: { text: string; terms: string[] }) {
  return splitAtTerms(text, terms).map((piece, index) =>
    // biome-ignore lint/suspicious/noArrayIndexKey: pieces of one text have no other identity.
    index % 2 ? <mark key={index}>{piece}</mark> : piece,
  );
}
