// What a hit in the list and a message in the reader have in common.
import { Marked } from "../../kit/components/controls";
import { Glyph, type GlyphName } from "../../kit/components/Glyph";
import { useMessages, wordFor } from "../i18n";
import type { Messages } from "../i18n/en";
import type { Entry } from "../wire";

const GLYPHS: Record<string, GlyphName> = {
  command: "terminal",
  output: "terminal",
  error: "terminal",
  tool: "plug",
  file: "file",
  page: "globe",
};
const IN_CODE = ["command", "output", "error", "tool", "file"];

export const storeOf = ({ store }: Entry) => (store === "SOUL.md" ? "soul" : store);
export const isMessage = (entry: Entry) => typeof entry.ref === "number";

export function whatIs(entry: Entry, t: Messages): string {
  if (entry.kind === "page" && !entry.url) return t.kinds.web;
  if (isMessage(entry)) return wordFor(t.kinds, entry.kind || entry.role);
  return wordFor(t.kinds, entry.conversation ? "conversation" : storeOf(entry));
}

/** Who said it or what it is, and whether it failed. */
export function Label({ entry }: { entry: Entry }) {
  const t = useMessages();
  const glyph = Object.hasOwn(GLYPHS, entry.kind) && GLYPHS[entry.kind];
  const isNamed = entry.name && (entry.store === "memory" || entry.kind === "output");
  return (
    <>
      <span className="ssrc-label" data-kind={entry.kind}>
        {glyph && <Glyph name={glyph} />}
        {whatIs(entry, t)}
      </span>
      {isNamed && <bdi className="ssrc-name">{entry.name}</bdi>}
      {entry.hasFailed && entry.kind !== "error" && <span className="ssrc-failed">{t.failed}</span>}
    </>
  );
}

export function Body({ entry }: { entry: Entry }) {
  const t = useMessages();
  const text = entry.text.trim() ? <Marked text={entry.text} ranges={entry.marks} /> : t.noText;
  if (IN_CODE.includes(entry.kind)) {
    return (
      <span className="ssrc-code" data-failed={entry.hasFailed ? "" : undefined}>
        <code>{text}</code>
      </span>
    );
  }
  return (
    <span className="ssrc-prose" dir="auto">
      {entry.url && entry.url !== entry.text && <bdi className="ssrc-address">{entry.url}</bdi>}
      {entry.pageTitle && entry.pageTitle !== entry.text && <b>{entry.pageTitle}</b>}
      {text}
    </span>
  );
}
