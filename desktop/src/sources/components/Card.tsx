import { type MouseEvent, memo, type ReactNode, useId } from "react";
import { addToDraft, openLink } from "../../kit/actions";
import { IconButton, Marked } from "../../kit/components/controls";
import { Glyph } from "../../kit/components/Glyph";
import { useHost } from "../../kit/components/Root";
import { fromFirstTerm } from "../../kit/terms";
import { toQuestion } from "../export";
import { useMessages } from "../i18n";
import { readableUrl } from "../matching";
import type { Address, Source } from "../records";
import { SiteIcon } from "./SiteIcon";

/** A link that leaves through Desktop. Anything but http(s) is only text. */
function Link({ to, id, children }: { to: Address; id?: string; children: ReactNode }) {
  const host = useHost();
  if (!to.host) {
    return (
      <span id={id} className="ssrc-title" dir="auto">
        {children}
      </span>
    );
  }
  const open = (event: MouseEvent) => {
    if (event.button > 1) return;
    event.preventDefault();
    openLink(host, to.url);
  };
  return (
    <a
      id={id}
      className="ssrc-title"
      dir="auto"
      href={to.url}
      title={to.url}
      target="_blank"
      rel="noopener noreferrer"
      data-stop
      onClick={open}
      onAuxClick={open}
    >
      {children}
    </a>
  );
}

interface CardProps {
  source: Source;
  terms: string[];
  /** Its place among the cited pages. */
  number?: number;
  children?: ReactNode;
}

export const Card = memo(function Card({ source, terms, number, children }: CardProps) {
  const host = useHost();
  const t = useMessages();
  const titleId = useId();
  const depth = source.read ? "read" : "listed";
  return (
    <li className="ssrc-card">
      <Link to={source} id={titleId}>
        <Marked text={source.title} terms={terms} />
      </Link>
      <div className="ssrc-meta">
        <SiteIcon address={source} />
        <span className="ssrc-domain">
          <bdi>{source.domain ? <Marked text={source.domain} terms={terms} /> : t.notWeb}</bdi>
        </span>
        {source.read !== undefined && (
          <span className={`ssrc-depth ssrc-${depth}`} title={t[`${depth}Hint`]}>
            <Glyph name={depth} />
            {t[depth]}
          </span>
        )}
        <span className="ssrc-spacer" />
        {source.host && (
          <IconButton
            glyph="ask"
            label={t.ask}
            aria-describedby={titleId}
            onClick={() => addToDraft(host, toQuestion(source, t))}
          />
        )}
        {source.cited && (
          <span className="ssrc-cited">
            {t.cited} {number && <b>{number}</b>}
          </span>
        )}
      </div>
      {source.snippet && (
        <p className="ssrc-snippet" dir="auto">
          <Marked text={fromFirstTerm(source.snippet, terms)} terms={terms} />
        </p>
      )}
      {children}
    </li>
  );
});

/** No icon is fetched for these: nothing has been to the site, and nothing should go unasked. */
export function UncheckedLink({ address, terms }: { address: Address; terms: string[] }) {
  return (
    <li className="ssrc-card ssrc-unchecked">
      <Glyph name="caution" />
      <Link to={address}>
        <Marked text={readableUrl(address)} terms={terms} />
      </Link>
    </li>
  );
}
