"""How quickly the panes draw, in Chromium: `python -m benchmarks.panel`."""

import os
import statistics
import time
from collections.abc import Callable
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
_WATCH = """window.drawn = async (route, selector) => {
  performance.clearResourceTimings();
  do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
  await new Promise((resolve) => setTimeout(resolve));
  const end = performance.now();
  const answer = performance.getEntriesByType("resource").find(({ name }) => name.includes(route));
  return end - answer.responseEnd;
}"""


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


def drawing_times(window: DashboardWindow) -> dict[str, float]:
    """One run, in a new window with an empty cache."""
    page, times = window.page, {}

    def timed(name: str, route: str, selector: str, act: Callable[[], object]) -> None:
        page.wait_for_timeout(500)  # Let the step before settle.
        page.evaluate("(watched) => { window.took = drawn(...watched) }", [route, selector])
        act()
        times[name] = page.evaluate("took")

    page.add_init_script(_WATCH)
    page.goto(f"{window.address}/logs")
    tab = page.get_by_role("link", name="Sources")
    tab.wait_for()
    timed(f"Searches: the newest of {TURNS} turns", "/recent", ".ssrc-row", tab.click)
    rows, box = page.locator(".ssrc-row .ssrc-title"), page.get_by_role("searchbox").first
    timed("Sources: a reply with passages", "/record/", ".ssrc-missing", rows.nth(1).click)
    timed("Sources: 1,000 pages", "/record/", "a[href$='/page/1000']", rows.nth(2).click)
    timed("Searches: 50 hits", "/search", ".ssrc-origin", lambda: box.fill("summary pane"))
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

    print("| In the dashboard, from the answer | Median | Worst | Target |\n|---|---|---|---|")
    for name in runs[0]:
        times = [run[name] for run in runs]
        print(f"| {name} | {statistics.median(times):.0f} ms | {max(times):.0f} ms | 150 ms |")


def main() -> None:
    with chromium() as browser:
        print(f"Chromium {browser.version}; {RUNS} runs, each with no cache.\n")
        in_dashboard(browser)
        print()
        in_stand_in(browser)


if __name__ == "__main__":
    main()
