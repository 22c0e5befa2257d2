import { type ReactNode, useMemo } from "react";
import { CopyButton } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { Scroll } from "../../kit/components/List";
import { useHost, useKept } from "../../kit/components/Root";
import { termsOf } from "../../kit/terms";
import { useLibrary } from "../app";
import type { Subject } from "../backend";
import { entriesOf } from "../entries";
import { applyFilter, type Filter, NO_FILTER } from "../filtering";
import { useMessages } from "../i18n";
import type { Counts, Pages } from "../records";
import { BATCH } from "./Card";
import { Facts } from "./Facts";
import { Filters } from "./Filters";
import { Queries } from "./Queries";
import { SourceList } from "./SourceList";
import { Notice } from "./states";
import { useActions } from "./useActions";

const FORMATS = { markdown: "Markdown", bibtex: "BibTeX" };

interface HeadingProps {
  counts: Counts;
  question?: string;
  details?: string[];
  buttons?: ReactNode;
  children?: ReactNode;
}

/** Its title is the user's question, where the record has it. */
export function Heading({ counts, question, details = [], buttons, children }: HeadingProps) {
  const t = useMessages();
  const pages = t.pages(counts.total);
  return (
    <div className="ssrc-heading">
      <h2 dir="auto" title={question || undefined}>
        {question || pages}
      </h2>
      {buttons}
      <div className="ssrc-counts">
        <p>
          <Facts facts={[question ? pages : "", t.citedCount(counts.cited), ...details]} />
        </p>
        {children}
      </div>
    </div>
  );
}

interface Props {
  pages: Pages;
  subject: Subject;
  session: string;
  question?: string;
  /** Says when, or in how many replies. */
  aside: string;
  children?: ReactNode;
}

/** The pages of a reply or of a conversation, with their filters and copy buttons. */
export function PagesView({ pages, subject, session, question, aside, children }: Props) {
  const host = useHost();
  const t = useMessages();
  const { backend } = useLibrary();
  const name = subject.record ?? `conversation ${subject.session}`;
  const [filter, keepFilter] = useKept("filter", NO_FILTER);
  const [limit, setLimit] = useKept(`limit ${name}`, BATCH);
  const { buttons, confirmation } = useActions(subject, session);

  const entries = useMemo(() => entriesOf(pages), [pages]);
  const terms = useMemo(() => termsOf(filter.text), [filter.text]);
  const { shown, sites, states } = useMemo(
    () => applyFilter(entries, terms, filter),
    [entries, terms, filter],
  );
  const filtering = terms.length > 0 || filter.site !== "" || filter.state !== "";
  const complete = pages.sources.length === pages.total;
  const read = complete ? pages.sources.filter((source) => source.read).length : 0;
  const attentionOnly = filter.state === "attention";

  function setFilter(next: Filter) {
    keepFilter(next);
    setLimit(BATCH);
  }

  async function exported(format: string) {
    const urls = filtering ? shown.map((entry) => entry.key) : undefined;
    const { value, problem } = await backend.export(format, subject, urls);
    if (problem) host.notify(t.exportFailed, "warning");
    else if (!value) host.notify(t.nothingToCopy);
    return value;
  }

  return (
    <>
      <Scroll name={name}>
        <Heading
          counts={pages}
          question={question}
          details={[read ? t.readCount(read) : "", aside]}
          buttons={buttons}
        >
          {pages.attention > 0 && (
            <button
              type="button"
              className="ssrc-quiet-button ssrc-to-check"
              aria-pressed={attentionOnly}
              onClick={() => setFilter({ ...NO_FILTER, state: attentionOnly ? "" : "attention" })}
            >
              <Glyph name="caution" />
              {t.attentionCount(pages.attention)}
            </button>
          )}
        </Heading>
        {confirmation}
        {children}
        <Queries sources={pages.sources} />
        <Filters filter={filter} sites={sites} states={states} onChange={setFilter} />
        <SourceList
          entries={shown}
          limit={limit}
          onMore={() => setLimit(limit + BATCH)}
          cites={pages.cited > 0}
          terms={terms}
        />
        {filtering && !shown.length && <Notice state="noMatch" />}
        {!complete && <p className="ssrc-end">{t.partial(pages.sources.length, pages.total)}</p>}
      </Scroll>
      <div className="ssrc-foot">
        <span aria-live="polite">{filtering && t.matches(shown.length)}</span>
        {filtering && (
          <button type="button" className="ssrc-quiet-button" onClick={() => setFilter(NO_FILTER)}>
            {t.showAll}
          </button>
        )}
        <span className="ssrc-exports">
          {shown.length > 0 &&
            Object.entries(FORMATS).map(([format, label]) => (
              <CopyButton key={format} label={t.copyAs(label)} text={() => exported(format)}>
                {label}
              </CopyButton>
            ))}
        </span>
      </div>
    </>
  );
}
