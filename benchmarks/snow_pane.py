"""How soon the Recall tab draws an answer, in the real dashboard."""

import statistics
import time

from playwright.sync_api import Page

from demo.harness import Conversation
from desktop.harness.browser import chromium
from desktop.harness.hermes import running_dashboard
from desktop.harness.window import DashboardWindow

RUNS = 5
CONVERSATIONS = 360

# From the last byte of a route's answer until the frame that shows it has been drawn.
_TIMED = """async ({ route, typed, clicked, awaited }) => {
  const count = () => document.querySelectorAll(awaited).length;
  const before = count();
  const arrived = new Promise((resolve) => {
    const observer = new MutationObserver(() => count() > before && resolve(observer.disconnect()));
    observer.observe(document.querySelector(".snow-pane"), { childList: true, subtree: true });
  });
  performance.clearResourceTimings();
  if (clicked) {
    document.querySelector(clicked).click();
  } else {
    const input = document.querySelector(".snow-search input");
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(input, typed);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  await arrived;
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const answer = performance.getEntriesByType("resource").find(({ name }) => name.endsWith(route));
  return performance.now() - answer.responseEnd;
}"""
_MORE = ".snow-finder .snow-more"
_STEPS = ("20 hits", "A hit's conversation", "From 260 hits to 300", "From those to browsing")


def _history() -> list[Conversation]:
    talk = ["What did the survey of the river find that week, and who wrote it up? " * 3] * 20
    return [
        Conversation(f"chat-{n}", time.time() - 14_400 * (n + 1), [*talk, f"Otter {n} was seen."])
        for n in range(CONVERSATIONS)
    ]


def _measure(page: Page) -> list[tuple[float, float]]:
    """For each step, the milliseconds that drawing took, and those that the page's thread ran."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    def step(route: str, awaited: str, **action: str) -> tuple[float, float]:
        page.wait_for_timeout(500)  # for the step before to settle
        before = cpu()
        drawn = page.evaluate(_TIMED, {"route": route, "awaited": awaited, **action})
        return drawn, cpu() - before

    page.wait_for_selector(".snow-card")
    first = step("/search", ".snow-card mark", typed="otter")
    opened = longest = step("/read", ".snow-message", clicked=".snow-open")
    while page.locator(_MORE).count():
        longest = step("/search", ".snow-card", clicked=_MORE)
    return [first, opened, longest, step("/search", ".snow-day-group", typed="")]


def main() -> None:
    runs = []
    with running_dashboard() as hermes, chromium() as browser:
        hermes.home.remember(_history())
        for _ in range(RUNS):
            with browser.new_context(viewport={"width": 1360, "height": 900}) as context:
                window = DashboardWindow(context, hermes.backend, lambda _: None)
                window.open("/recall")
                runs.append(_measure(window.page))
        print(f"Chromium {browser.version}; medians of {RUNS} runs, each in a new window.\n")

    print("| Step | From the answer to the drawn frame | The page's CPU time for the whole step |")
    print("|---|--:|--:|")
    for name, times in zip(_STEPS, zip(*runs, strict=True), strict=True):
        drawn, cpu = map(statistics.median, zip(*times, strict=True))
        print(f"| {name} | {drawn:.0f} ms | {cpu:.0f} ms |")


if __name__ == "__main__":
    main()
