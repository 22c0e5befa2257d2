import * as sdk from "@hermes/plugin-sdk";
import { type KeyboardEvent, type ReactNode, useEffect, useRef } from "react";
import { PLUGIN_ID } from "../identity";
import type { PaneId } from "../shell";
import { useApp, useLibrary, useMessages } from "./Root";
import { FoldedSettings } from "./Settings";
import { SetAsideBanner, VersionBanner } from "./states";

const ALWAYS = sdk.atom(true);

/** The arrow keys, Home and End move between a pane's cards or rows. */
function moveFocus(event: KeyboardEvent<HTMLElement>) {
  const target = event.target as HTMLElement;
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>("[data-stop]")];
  const here = stops.findIndex((stop) => stop.closest("li")?.contains(target));
  const entering = target === event.currentTarget || target.matches("[type=search]");
  const moves: Record<string, number> =
    here >= 0
      ? { ArrowDown: here + 1, ArrowUp: here - 1, Home: 0, End: stops.length - 1 }
      : { ArrowDown: entering ? 0 : -1 };
  const next = stops[moves[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

export function Pane({ id, children }: { id: PaneId; children: ReactNode }) {
  const { shell, hasSettingsPage } = useApp();
  const t = useMessages();
  const library = useLibrary();
  const element = useRef<HTMLElement>(null);
  const visible = sdk.useValue(sdk.host.paneVisibility?.(`${PLUGIN_ID}:${id}`) ?? ALWAYS);
  const wanted = sdk.useValue(shell.focusRequest) === id;

  useEffect(() => shell.mount(id, element.current as HTMLElement), [shell, id]);

  // Records may have been made or forgotten elsewhere while the pane was hidden.
  useEffect(() => {
    if (visible) library.refresh();
  }, [library, visible]);

  useEffect(() => {
    if (!wanted) return;
    // A frame later, Desktop has brought the pane forward and closed its palette.
    const frame = requestAnimationFrame(() => {
      element.current?.focus({ preventScroll: true });
      shell.focusRequest.set(undefined);
    });
    return () => cancelAnimationFrame(frame);
  }, [shell, wanted]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
    if (event.key !== "Escape") return moveFocus(event);
    // This Escape is ours; Desktop has its own uses for the key.
    event.stopPropagation();
    shell.returnFocus();
  }

  return (
    <section
      ref={element}
      className="ssrc ssrc-pane"
      lang={t.tag}
      dir="ltr"
      aria-label={t.panes[id]}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <VersionBanner />
      <SetAsideBanner />
      {children}
      {!hasSettingsPage && <FoldedSettings />}
    </section>
  );
}

export function Group(props: {
  title: string;
  count?: number;
  hint?: string;
  children: ReactNode;
}) {
  return (
    <div className="ssrc-group">
      <h3>
        {props.title} {props.count !== undefined && <span>{props.count.toLocaleString("en")}</span>}
      </h3>
      {props.hint && <p className="ssrc-hint">{props.hint}</p>}
      <ul aria-label={props.title}>{props.children}</ul>
    </div>
  );
}
