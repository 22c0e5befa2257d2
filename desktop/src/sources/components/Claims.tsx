// Each sentence that cites a page, beside the passage of that page which is most like it.
import { useState } from "react";
import { Marked } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { joined, occurrences, type Range } from "../../kit/terms";
import { type Entry, wasRetrieved } from "../entries";
import { useMessages } from "../i18n";
import type { Claim } from "../records";
import { PageLink } from "./PageLink";

const FOLDED = 2;

/** A missing 4 is not the 4 of 14 or of 4.8. */
function rangesOfMissing({ text, missing }: Claim): Range[] {
  return joined(
    missing.flatMap((item) => {
      const part = item.replace(/…$/, "");
      return [...occurrences(text, part)].filter(
        ([start, end]) =>
          !(/^\d/.test(part) && /\d[.,]?$/.test(text.slice(0, start))) &&
          !(/\d$/.test(item) && /^[.,]?\d/.test(text.slice(end))),
      );
    }),
  );
}

export function Claims({ entry, terms }: { entry: Entry; terms: string[] }) {
  const t = useMessages();
  const [open, setOpen] = useState(false);
  const { claims } = entry;
  // What a filter found must not be folded away.
  const foldable = claims.length > FOLDED && !terms.length;
  return (
    <>
      {(foldable && !open ? claims.slice(0, FOLDED) : claims).map((claim, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: two sentences can be alike, and none moves.
        <Comparison key={index} claim={claim} entry={entry} terms={terms} />
      ))}
      {foldable && (
        <button
          type="button"
          className="ssrc-quiet-button ssrc-unfold"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          {open ? t.showFewer : t.moreSentences(claims.length - FOLDED)}
        </button>
      )}
    </>
  );
}

function Comparison({ claim, entry, terms }: { claim: Claim; entry: Entry; terms: string[] }) {
  const t = useMessages();
  // A search's summary is too little of a page to say what the page lacks.
  const basis = entry.state === "read" ? "page" : "summary";
  const isLacking = claim.missing.length > 0;
  return (
    <div className="ssrc-claim" data-basis={basis} data-selectable>
      {claim.text && (
        <div className="ssrc-said" data-lacking={isLacking || undefined}>
          <span className="ssrc-caption">{t.replySays}</span>
          <p dir="auto">
            <Marked
              text={claim.text}
              terms={terms}
              ranges={isLacking ? rangesOfMissing(claim) : undefined}
            />
          </p>
        </div>
      )}
      {(claim.shown || wasRetrieved(entry.state)) && (
        <div className="ssrc-passage">
          <span className="ssrc-caption">
            {t.passageFrom[basis]}
            {claim.shown && ` · ${t.wording[claim.match]}`}
          </span>
          {claim.shown ? (
            <PageLink url={entry.host && claim.open} title={t.openPassage}>
              <Marked text={claim.shown} terms={terms} />
            </PageLink>
          ) : (
            <p className="ssrc-no-passage">
              {t.noPassage[claim.match === "unknown" ? "unknown" : "none"]}
            </p>
          )}
        </div>
      )}
      {isLacking && (
        <p className="ssrc-missing">
          <Glyph name="caution" />
          <span>
            {t.missingFrom[basis]}
            <bdi>{claim.missing.join(t.separator)}</bdi>
          </span>
        </p>
      )}
    </div>
  );
}
