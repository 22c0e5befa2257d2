import { useState } from "react";
import { useValue } from "../../kit/atoms";
import { type Address, readableDomain } from "../addresses";
import { useApp } from "../app";
import { iconUrls, isPlaceholder } from "../icons";

const TINTS = ["accent", "green", "orange", "red", "yellow"];
// Labels that say nothing about whose site it is: languages, "m", "co" and the like.
const GENERIC = /^(\w{1,2}|blog|com|developer|docs|help|news|org|support)$/;

/** The initial of en.wikipedia.org is W, and all of Wikipedia has one tint. */
function badge(domain: string) {
  const labels = domain.split(".").slice(0, -1);
  const name = labels.find((label) => !GENERIC.test(label)) ?? domain;
  const sum = [...name].reduce((total, letter) => total + letter.charCodeAt(0), 0);
  const letter = /[\p{L}\p{N}]/u.exec(name.replace(/^xn--/, ""))?.[0] ?? "?";
  return { letter: letter.toUpperCase(), tint: TINTS[sum % TINTS.length] };
}

export function SiteIcon({ address, letterOnly }: { address: Address; letterOnly?: boolean }) {
  const { icons } = useApp();
  const mode = useValue(icons.mode);
  const [settled, setSettled] = useState<{ url: string; shown: boolean }>();
  const url = iconUrls(address, letterOnly ? "off" : mode).find(
    (candidate) => !icons.missing.has(candidate),
  );
  const shown = settled?.shown && settled.url === url;
  const { letter, tint } = badge(readableDomain(address.domain));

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
