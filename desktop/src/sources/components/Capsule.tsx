import { useEffect } from "react";
import { useValue } from "../../kit/atoms";
import { Glyph } from "../../kit/components/Glyph";
import { ignoreSecondClick } from "../../kit/components/Root";
import { useApp, useLibrary, useShelf } from "../app";
import { useMessages } from "../i18n";
import { type Directive, readDirective, type Source } from "../records";
import { SiteIcon } from "./SiteIcon";

const STACKED_ICONS = 4;

function firstSites(sources: Source[]): Source[] {
  const sites = new Map<string, Source>();
  for (const source of sources) {
    if (sites.size === STACKED_ICONS) break;
    if (source.host && !sites.has(source.domain)) sites.set(source.domain, source);
  }
  return [...sites.values()];
}

export function Capsule({ attrs }: { attrs: Record<string, string> }) {
  const directive = readDirective(attrs);
  return directive ? <CapsuleButton directive={directive} /> : null;
}

function CapsuleButton({ directive }: { directive: Directive }) {
  const app = useApp();
  const t = useMessages();
  const library = useLibrary();
  const selected = useValue(library.selection)?.id === directive.id;
  const turn = useShelf().turns.get(directive.id);
  useEffect(() => void library.load(directive.id), [library, directive.id]);

  // The model can write a directive, so the record has the last word.
  const { total, cited, attention } = turn ?? directive;
  const sites = firstSites(turn?.sources ?? []);

  return (
    <button
      type="button"
      className="ssrc ssrc-capsule"
      lang={t.tag}
      dir="ltr"
      aria-current={selected || undefined}
      onClickCapture={ignoreSecondClick}
      onClick={() => app.show(turn ?? directive)}
    >
      <span className="ssrc-stack">
        {sites.map((site) => (
          <SiteIcon key={site.domain} address={site} />
        ))}
        {!sites.length && <Glyph name="globe" />}
      </span>
      <span className="ssrc-capsule-text">
        <span className="ssrc-capsule-total">{total ? t.searched(total) : t.panes.sources}</span>{" "}
        {cited > 0 && <span>{t.citedCount(cited)}</span>}{" "}
        {attention > 0 && (
          <span className="ssrc-capsule-warning">
            <Glyph name="caution" />
            {t.attentionCount(attention)}
          </span>
        )}
      </span>
      <Glyph name="next" />
    </button>
  );
}
