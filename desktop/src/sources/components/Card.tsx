import { memo, type ReactNode, useId } from "react";
import { addToDraft, withoutReferences } from "../../kit/actions";
import { IconButton, Marked } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { useHost } from "../../kit/components/Root";
import { momentOf } from "../../kit/i18n/dates";
import { findTerms, fromFirstTerm } from "../../kit/terms";
import { readableDomain, readableUrl } from "../addresses";
import { type Entry, wasRetrieved } from "../entries";
import { useMessages } from "../i18n";
import type { Source } from "../records";
import { Claims } from "./Claims";
import { PageLink } from "./PageLink";
import { SiteIcon } from "./SiteIcon";

/** How many cards a list draws at a time. */
export const BATCH = 15;

const NAMED_AUTHORS = 3;
const STATE_GLYPHS = {
  read: "read",
  listed: "listed",
  failed: "close",
  mentioned: "link",
  given: "person",
  unretrieved: "caution",
} as const;

function titleOf(entry: Entry): string {
  // The backend names a page without a title after its site.
  if (entry.title && entry.title !== entry.domain) return entry.title;
  return (entry.source && readableDomain(entry.domain)) || readableUrl(entry);
}

interface Props {
  entry: Entry;
  terms: string[];
  children?: ReactNode;
}

export const Card = memo(function Card({ entry, terms, children }: Props) {
  const host = useHost();
  const t = useMessages();
  const titleId = useId();
  const { source, state, claims } = entry;
  const title = titleOf(entry);
  const needsAttention = entry.section === "attention";
  // A passage says it better, unless the summary is what a filter found.
  const hasPassage = claims.some(
    ({ shown }) => shown && (!terms.length || findTerms(shown, terms).length),
  );
  const snippet = !hasPassage && source?.snippet;
  const ask = () =>
    addToDraft(host, t.question(withoutReferences(title), withoutReferences(entry.url, "%40")));

  return (
    <li className={needsAttention ? "ssrc-card ssrc-attention" : "ssrc-card"}>
      <PageLink url={entry.host && entry.url} id={titleId} className="ssrc-title" data-stop>
        <Marked text={title} terms={terms} />
      </PageLink>
      <div className="ssrc-meta">
        <span className="ssrc-source">
          {/* Nothing has been to the other sites, and nothing should go there unasked. */}
          <SiteIcon address={entry} letterOnly={!wasRetrieved(state)} />
          <span className="ssrc-domain">
            <bdi>
              {entry.domain ? (
                <Marked text={readableDomain(entry.domain)} terms={terms} />
              ) : (
                t.notWeb
              )}
            </bdi>
          </span>
        </span>
        {state && (
          <span className="ssrc-state" data-state={state} title={t.linkStates[state].hint}>
            <Glyph name={STATE_GLYPHS[state]} />
            {entry.earlier ? t.earlier(t.linkStates[state].name) : t.linkStates[state].name}
          </span>
        )}
        <span className="ssrc-meta-end">
          {entry.host && host.addToDraft && (
            <IconButton glyph="ask" label={t.ask} aria-describedby={titleId} onClick={ask} />
          )}
          {source?.cited && (
            <span className="ssrc-cited">
              <span>{t.sections.cited}</span> {entry.number && <b>{entry.number}</b>}
            </span>
          )}
        </span>
      </div>
      {source && <Byline source={source} terms={terms} />}
      {state && !wasRetrieved(state) && <p className="ssrc-reason">{t.linkStates[state].hint}</p>}
      {snippet ? (
        <p className="ssrc-snippet" dir="auto">
          <Marked text={fromFirstTerm(snippet, terms)} terms={terms} />
        </p>
      ) : null}
      {claims.length > 0 && <Claims entry={entry} terms={terms} />}
      {children}
    </li>
  );
});

/** A paper's authors and year, or when a post was made and what is doubtful about it. */
function Byline({ source: { authors, year, post }, terms }: { source: Source; terms: string[] }) {
  const t = useMessages();
  const parts = [
    authors.slice(0, NAMED_AUTHORS).join(", ") + (authors.length > NAMED_AUTHORS ? t.etAl : ""),
    year,
    post && momentOf(Date.parse(post.posted_at) / 1000, t),
    ...(post?.flags ?? []).map((flag) => flag.replaceAll("_", " ")),
  ].filter(Boolean);
  if (!parts.length) return null;
  return (
    <p className="ssrc-snippet ssrc-byline">
      <Marked text={parts.join(" · ")} terms={terms} />
    </p>
  );
}
