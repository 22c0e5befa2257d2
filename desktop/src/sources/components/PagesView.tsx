import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { CopyButton, SearchBox } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { termsOf } from "../../kit/terms";
import { toBibtex, toMarkdown } from "../export";
import { useMessages } from "../i18n";
import { countDomains, matcher } from "../matching";
import { type Pages, readAddress } from "../records";
import { Queries } from "./Queries";
import { SourceList } from "./SourceList";
import { Notice } from "./states";

export function Heading(props: { total: number; details: string[]; aside?: string }) {
  return (
    <div className="ssrc-heading">
      <h2>{useMessages().pages(props.total)}</h2>
      <p>{props.details.join(" · ")}</p>
      <span>{props.aside}</span>
    </div>
  );
}

interface Props {
  pages: Pages;
  /** Says when, or in how many replies. */
  aside: string;
  /** When the pages were seen, if all at once. */
  accessed?: number;
  children?: ReactNode;
}

/** The pages of a reply or of a conversation, with their filters and copy buttons. */
export function PagesView({ pages, aside, accessed = 0, children }: Props) {
  const t = useMessages();
  const [text, setText] = useState("");
  const [chosenSite, setSite] = useState("");
  const terms = useMemo(() => termsOf(text), [text]);
  const all = useMemo(() => survey(pages), [pages]);
  // A menu of hundreds of sites can wait until the cards are drawn.
  const menu = useDeferredValue(all.domains, []);

  const site = all.domains.some(([domain]) => domain === chosenSite) ? chosenSite : "";
  const wanted = matcher(terms, site);
  const sources = pages.sources.filter(wanted);
  const unchecked = all.unchecked.filter(wanted);
  const shown = sources.length + unchecked.length;
  const filtering = terms.length > 0 || site !== "";
  const complete = pages.sources.length === pages.total;
  const details = [
    t.citedCount(pages.cited),
    ...(all.read && complete ? [t.readCount(all.read)] : []),
  ];

  return (
    <>
      <div className="ssrc-scroll">
        <Heading total={pages.total} details={details} aside={aside} />
        {children}
        <Queries queries={all.queries} />
        <div className="ssrc-filters">
          <SearchBox label={t.filter} value={text} onChange={setText} />
          <span className="ssrc-select">
            <select aria-label={t.site} value={site} onChange={(e) => setSite(e.target.value)}>
              <option value="">{t.allSites}</option>
              {menu.map(([domain, count]) => (
                <option key={domain} value={domain}>{`${domain} (${count})`}</option>
              ))}
            </select>
            <Glyph name="down" />
          </span>
        </div>
        <SourceList
          key={`${site} ${text}`}
          sources={sources}
          unchecked={unchecked}
          numbers={all.numbers}
          terms={terms}
        />
        {filtering && !shown && <Notice state="noMatch" />}
        {!complete && <p className="ssrc-end">{t.partial(pages.sources.length, pages.total)}</p>}
      </div>
      <div className="ssrc-foot">
        <span aria-live="polite">{filtering && t.matches(shown)}</span>
        {shown > 0 && (
          <CopyButton label={t.copyAs("Markdown")} text={() => toMarkdown(sources, unchecked, t)}>
            Markdown
          </CopyButton>
        )}
        {sources.length > 0 && (
          <CopyButton label={t.copyAs("BibTeX")} text={() => toBibtex(sources, accessed)}>
            BibTeX
          </CopyButton>
        )}
      </div>
    </>
  );
}

function survey({ sources, unretrieved }: Pages) {
  const cited = sources.filter((source) => source.cited);
  return {
    queries: [...new Set(sources.flatMap((source) => source.queries))],
    domains: countDomains(sources),
    numbers: new Map(cited.map((source, index) => [source, index + 1])),
    read: sources.filter((source) => source.read).length,
    unchecked: unretrieved.map(readAddress),
  };
}
