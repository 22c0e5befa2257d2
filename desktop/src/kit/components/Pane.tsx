import { type KeyboardEvent, type ReactNode, type RefObject, useEffect, useRef } from "react";
import { useValue } from "../atoms";
import { every } from "../lifetime";
import { listStop } from "./List";
import { ignoreSecondClick, useHost, useWords } from "./Root";

const REFRESH_MS = 4000;

/** When the control that has the keyboard goes away, the pane takes it. */
function useFocusRefuge(pane: RefObject<HTMLElement | null>) {
  useEffect(() => {
    const element = pane.current as HTMLElement;
    let focused: Element | undefined;
    const observer = new MutationObserver(() => {
      if (!focused || focused.isConnected) return;
      focused = undefined;
      if (document.activeElement === document.body) element.focus({ preventScroll: true });
    });
    const listening = new AbortController();
    const note = (event: Event) => {
      focused = event.target as Element;
    };
    // Removal blurs too, so only an element that is still there has really been left.
    const forget = ({ target }: Event) =>
      queueMicrotask(() => {
        if (focused === target && focused.isConnected) focused = undefined;
      });
    element.addEventListener("focusin", note, listening);
    element.addEventListener("focusout", forget, listening);
    observer.observe(element, { childList: true, subtree: true });
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [pane]);
}

interface Props {
  id: string;
  label: string;
  /** Called when the pane comes into view, and every few seconds while it stays. Keep it stable. */
  onRefresh?: () => void;
  children: ReactNode;
}

export function Pane({ id, label, onRefresh, children }: Props) {
  const host = useHost();
  const { focus } = host;
  const element = useRef<HTMLElement>(null);
  const visible = useValue(host.paneVisibility(id));
  const wanted = useValue(focus.request) === id;
  useFocusRefuge(element);

  useEffect(() => {
    const pane = element.current as HTMLElement;
    focus.mounted.set(pane, id);
    return () => void focus.mounted.delete(pane);
  }, [focus, id]);

  // Nothing tells a window of what a command or another window did.
  useEffect(() => {
    if (!visible || !onRefresh) return;
    onRefresh();
    return every(REFRESH_MS, () => document.hidden || onRefresh());
  }, [onRefresh, visible]);

  useEffect(() => {
    if (!wanted) return;
    // A frame later, the host has brought the pane forward and closed its palette.
    const frame = requestAnimationFrame(() => {
      element.current?.focus({ preventScroll: true });
      focus.request.set(undefined);
    });
    return () => cancelAnimationFrame(frame);
  }, [focus, wanted]);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.nativeEvent.isComposing) return;
    const target = event.target as HTMLElement;
    if (event.key === "Escape") {
      // This Escape is ours; the host has its own uses for the key.
      event.stopPropagation();
      if (focus.opener instanceof HTMLElement) focus.opener.focus();
    } else if (event.key === "ArrowDown" && target.matches(".ssrc-pane, [type=search]")) {
      event.preventDefault();
      listStop(event.currentTarget)?.focus();
    }
  }

  return (
    <section
      ref={element}
      className="ssrc ssrc-pane"
      lang={useWords().tag}
      dir="ltr"
      aria-label={label}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      onClickCapture={ignoreSecondClick}
      onAuxClickCapture={ignoreSecondClick}
    >
      <h2 className="ssrc-spoken">{label}</h2>
      {children}
    </section>
  );
}
