import { useState } from "react";
import { Glyph } from "../../kit/components/Glyph";
import { useMessages } from "../i18n";
import type { Source } from "../records";

const FOLDED = 3;

export function Queries({ sources }: { sources: Source[] }) {
  const t = useMessages();
  const [open, setOpen] = useState(false);
  const queries = [...new Set(sources.flatMap((source) => source.queries))];
  if (!queries.length) return null;
  // A button that hides one query would take the room that it saves.
  const foldable = queries.length > FOLDED + 1;
  return (
    <ul className="ssrc-queries" aria-label={t.queries}>
      {(foldable && !open ? queries.slice(0, FOLDED) : queries).map((query) => (
        <li key={query}>
          <Glyph name="search" />
          <span dir="auto" title={query}>
            {query}
          </span>
        </li>
      ))}
      {foldable && (
        <li className="ssrc-queries-toggle">
          <button
            type="button"
            className="ssrc-quiet-button"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          >
            {open ? t.showFewer : t.moreQueries(queries.length - FOLDED)}
          </button>
        </li>
      )}
    </ul>
  );
}
