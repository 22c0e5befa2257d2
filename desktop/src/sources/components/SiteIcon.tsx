import { useState } from "react";
import { useValue } from "../../kit/atoms";
import { useApp } from "../app";
import { iconUrls, isPlaceholder } from "../icons";
import type { Address } from "../records";

const TINTS = ["accent", "green", "orange", "red", "yellow"];
// Labels that say nothing about whose site it is: languages, "m", "co" and the like.
const GENERIC = /^(.{1,2}|blog|com|developer|docs|help|news|org|support)$/;

/** The initial of en.wikipedia.org is W, and all of Wikipedia has one tint. */
function badge(domain: string) {
  const labels = domain.split(".").slice(0, -1);
  const name = labels.find((label) => !GENERIC.test(label)) ?? domain;
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const letter = /[a-z0-9]/.exec(name.replace(/^xn--/, ""))?.[0] ?? "?";
  return { letter: letter.toUpperCase(), tint: TINTS[sum % TINTS.length] };
}

export function SiteIcon({ address }: { address: Address }) {
  const { icons } = useApp();
  const mode = useValue(icons.mode);
  const [settled, setSettled] = useState<{ url: string; shown: boolean }>();
  const url = iconUrls(address, mode).find((candidate) => !icons.missing.has(candidate));
  const shown = settled?.shown && settled.url === url;
  const { letter, tint } = badge(address.domain);

  function settle(tried: string, found: boolean) {
    if (!found) icons.missing.add(tried);
    setSettled({ url: tried, shown: found });
  }

  return (
    <span
      className="ssrc-site"
      data-letter={shown ? undefined : letter}
      data-tint={tint}
      aria-hidden="true"
    >
      {url && (
        <img
          key={url}
          alt=""
          referrerPolicy="no-referrer"
          loading="lazy"
          draggable={false}
          onLoad={(event) => settle(url, !isPlaceholder(event.currentTarget))}
          onError={() => settle(url, false)}
          src={url}
        />
      )}
    </span>
  );
}
