import type { ComponentProps, MouseEvent } from "react";
import { openLink } from "../../kit/actions";
import { useHost } from "../../kit/components/Root";

/** A link that leaves through the host. Without a `url` it is only text. */
export function PageLink({ url, ...rest }: { url: string } & ComponentProps<"a">) {
  const host = useHost();
  if (!url) {
    return (
      <span id={rest.id} className={rest.className} dir="auto">
        {rest.children}
      </span>
    );
  }
  const open = (event: MouseEvent) => {
    if (event.button > 1) return;
    event.preventDefault();
    openLink(host, url);
  };
  return (
    <a
      dir="auto"
      href={url}
      title={url}
      target="_blank"
      rel="noopener noreferrer"
      onClick={open}
      onAuxClick={open}
      {...rest}
    />
  );
}
