// A row is an `li` whose main link or button has `data-stop`.
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
} from "react";
import { figure } from "../i18n/en";
import { useKeptAtom } from "./Root";

/** A question inside a row has its own keys. */
const CONTROLS = ":is(a[href], button):not([role=alertdialog] *)";

const all = (within: Element | null | undefined, selector: string) => [
  ...(within?.querySelectorAll<HTMLElement>(selector) ?? []),
];

/** Where the keyboard enters the list of a pane. */
export const listStop = (pane: Element) => all(pane, '.ssrc-list [tabindex="0"]')[0];

function destination(key: string, from: HTMLElement, list: HTMLElement) {
  const stops = all(list, "[data-stop]");
  const here = stops.findLastIndex((stop) => (stop.closest("li") ?? stop).contains(from));
  const controls = all(stops[here]?.closest("li"), CONTROLS);
  const box = all(list.closest(".ssrc-pane"), "[type=search]")[0];
  return {
    ArrowDown: stops[here + 1],
    ArrowUp: stops[here - 1] ?? box,
    Home: stops[0],
    End: stops.at(-1),
    ArrowRight: controls[controls.indexOf(from) + 1],
    ArrowLeft: controls[controls.indexOf(from) - 1],
  }[key];
}

/** A click anywhere on a row works its main control, except on text that is there to be selected. */
function clickRow({ target, button, detail }: MouseEvent) {
  const clicked = target as Element;
  if (clicked.closest("a, button, [role=alertdialog], [data-selectable]")) return;
  if (button > 1 || detail > 1 || !getSelection()?.isCollapsed) return;
  clicked.closest("li")?.querySelector<HTMLElement>("[data-stop]")?.click();
}

/** One tab stop. Up and Down move between rows, and Left and Right between a row's controls. */
export function List({ children }: { children: ReactNode }) {
  const element = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const list = element.current as HTMLElement;
    let current: Element | null = null;
    function leaveOneStop() {
      const controls = all(list, CONTROLS);
      current =
        controls.find((control) => control === document.activeElement) ??
        (current?.isConnected ? current : list.querySelector("[data-stop]"));
      for (const control of controls) {
        const index = control === current ? "0" : "-1";
        if (control.getAttribute("tabindex") !== index) control.setAttribute("tabindex", index);
      }
    }
    leaveOneStop();
    const observer = new MutationObserver(leaveOneStop);
    observer.observe(list, { childList: true, subtree: true });
    list.addEventListener("focusin", leaveOneStop);
    return () => {
      observer.disconnect();
      list.removeEventListener("focusin", leaveOneStop);
    };
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const target = event.target as HTMLElement;
    if (event.altKey || event.ctrlKey || event.metaKey || !target.matches(CONTROLS)) return;
    const next = destination(event.key, target, event.currentTarget);
    if (!next) return;
    event.preventDefault();
    next.focus();
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the keys are those of the rows inside.
    <div
      ref={element}
      className="ssrc-list"
      onKeyDown={onKeyDown}
      onClick={clickRow}
      onAuxClick={clickRow}
    >
      {children}
    </div>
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
        {props.title} {props.count !== undefined && <span>{figure(props.count)}</span>}
      </h3>
      {props.hint && <p className="ssrc-hint">{props.hint}</p>}
      <ul aria-label={props.title}>{props.children}</ul>
    </div>
  );
}

/** The part of a pane that scrolls. Content that comes back under one `name` is where it was. */
export function Scroll(props: { name: string; busy?: boolean; children: ReactNode }) {
  const element = useRef<HTMLDivElement>(null);
  const position = useKeptAtom(`scroll ${props.name}`, 0);
  useLayoutEffect(() => void element.current?.scrollTo(0, position.get()), [position]);
  return (
    <div
      ref={element}
      className="ssrc-scroll"
      aria-busy={props.busy}
      onScroll={({ currentTarget }) => position.set(currentTarget.scrollTop)}
    >
      {props.children}
    </div>
  );
}

/**
 * The end of a list that goes on. It presses itself when scrolling brings it near. The arrows pass
 * it by, since from there they would skip the rows that it adds.
 */
export function More({ label, onMore }: { label: string; onMore: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (!button.current) return;
    const observer = new IntersectionObserver(
      // A busy browser reports several changes at once, and the last one stands.
      (changes) => changes.at(-1)?.isIntersecting && onMore(),
      { root: button.current.closest(".ssrc-scroll"), rootMargin: "600px" },
    );
    observer.observe(button.current);
    return () => observer.disconnect();
  }, [onMore]);

  return (
    <button ref={button} type="button" className="ssrc-button ssrc-more" onClick={onMore}>
      {label}
    </button>
  );
}
