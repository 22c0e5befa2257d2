"""How quickly the panes draw, in Chromium: `python -m benchmarks.panel`."""

import os
import statistics
import time
from unittest import mock

from playwright.sync_api import Browser

from desktop.harness import samples
from desktop.harness.browser import chromium
from desktop.harness.hermes import running_dashboard
from desktop.harness.server import Chat, serving
from desktop.harness.toolchain import build_host
from desktop.harness.turns import Played, play, scratch_home
from desktop.harness.window import DashboardWindow, Window

RUNS = 7
TURNS, DAYS = 369, 60

# Each figure runs from the action until the frame that shows its result has been drawn.
_MEASURE = """async (directive) => {
  const find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  async function timed(act, done) {
    await new Promise((resolve) => setTimeout(resolve, 500)); // Let the step before settle.
    const start = performance.now();
    act();
    do await frame(); while (!done());
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }
  const type = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
  return [
    await timed(
      () => standIn.messages.set([{ role: "assistant", text: directive }]),
      () => find(".ssrc-stack .ssrc-site"),
    ),
    await timed(() => find(".ssrc-capsule").click(), () => find(".ssrc-card a")),
    await timed(
      () => {
        const input = find(".ssrc-filters input");
        type.call(input, "page 7");
        input.dispatchEvent(new Event("input", { bubbles: true }));
      },
      () => find(".ssrc-card mark"),
    ),
  ];
}"""
_STEPS = (
    ("Fetch the record and fill in the capsule", "none"),
    ("Open the Sources pane", "200 ms"),
    ("Filter by text", "none"),
)

# From the last byte of a route's answer until the frame that shows `selector` has been drawn.
_WATCH = """window.drawn = async (control, route, selector) => {
  performance.clearResourceTimings();
  const appeared = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  if (control.matches("input")) {
    control.focus();
    document.execCommand("insertText", false, "summary pane");
  } else control.click();
  await appeared;
  await new Promise(requestAnimationFrame);
  await new Promise((resolve) => setTimeout(resolve));
  const end = performance.now();
  const answer = performance.getEntriesByType("resource").find(({ name }) => name.includes(route));
  return end - answer.responseEnd;
}"""
# A name, the control to use, the route that answers, and what then shows.
_DASHBOARD_STEPS = (
    (f"Searches: the newest of {TURNS} turns", "a[href='/sources']", "/recent", ".ssrc-row"),
    ("Sources: a reply with passages", "[data-stop] >> nth=1", "/record/", ".ssrc-missing"),
    ("Sources: 1,000 pages", "[data-stop] >> nth=2", "/record/", "a[href$='/page/1000']"),
    ("Searches: 50 hits", ".ssrc-top input", "/search", ".ssrc-origin"),
)


def measure(browser: Browser, address: str, turn: Played) -> list[float]:
    """One run, in a new window with an empty cache and both panes closed."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        window = Window(context, address, lambda _: None)
        window.open(closed="search-sources:sources,search-sources:recent")
        times: list[float] = window.page.evaluate(_MEASURE, turn.reply)
        return times


def in_stand_in(browser: Browser) -> None:
    build_host()
    with scratch_home(), serving(Chat()) as address:
        small, large = play(samples.many_pages(10)), play(samples.many_pages(1000))
        runs = [[measure(browser, address, turn) for turn in (small, large)] for _ in range(RUNS)]

    print("| In the stand-in, from the action | 10 pages | 1,000 pages | 1,000, worst | Target |")
    print("|---|---|---|---|---|")
    for step, (name, target) in enumerate(_STEPS):
        few, many = ([run[size][step] for run in runs] for size in (0, 1))
        figures = (statistics.median(few), statistics.median(many), max(many))
        print(f"| {name} | {' | '.join(f'{ms:.0f} ms' for ms in figures)} | {target} |")


def drawing_times(window: DashboardWindow) -> dict[str, tuple[float, float]]:
    """One run in a new window: each step's time from the answer, and the page's CPU time for it."""
    page, times = window.page, {}
    page.add_init_script(_WATCH)
    page.goto(f"{window.address}/logs")
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable")

    def cpu_ms() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return next(float(one["value"]) for one in metrics if one["name"] == "ThreadTime") * 1000

    for name, control, route, selector in _DASHBOARD_STEPS:
        element = page.wait_for_selector(control)
        page.wait_for_timeout(1000)  # Let the step before settle.
        start = cpu_ms()
        took = page.evaluate("(step) => drawn(...step)", [element, route, selector])
        times[name] = (took, cpu_ms() - start)
    return times


def in_dashboard(browser: Browser) -> None:
    with running_dashboard() as hermes:
        with mock.patch.dict(os.environ, HERMES_HOME=str(hermes.home.path)):
            older = (samples.many_pages(50, f"query {n}", f"chat {n}") for n in range(TURNS - 3))
            scripts = [*older, samples.many_pages(1000), samples.LIMITS, samples.BACKUP]
            for n, script in enumerate(scripts):
                play(script, time.time() - DAYS * 86_400 * (1 - n / TURNS), ping=False)
        runs = []
        for _ in range(RUNS):
            with browser.new_context(viewport={"width": 1360, "height": 860}) as context:
                runs.append(drawing_times(DashboardWindow(context, hermes.backend, lambda _: None)))

    print("| In the dashboard | From the answer | Worst | Target | The page's CPU time |")
    print("|---|---|---|---|---|")
    for name in runs[0]:
        times, cpu = zip(*(run[name] for run in runs), strict=True)
        figures = (statistics.median(times), max(times), 150, statistics.median(cpu))
        print(f"| {name} | {' | '.join(f'{ms:.0f} ms' for ms in figures)} |")


def main() -> None:
    with chromium() as browser:
        print(f"Chromium {browser.version}; {RUNS} runs, each with no cache.\n")
        in_dashboard(browser)
        print()
        in_stand_in(browser)


if __name__ == "__main__":
    main()
