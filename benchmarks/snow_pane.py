"""How soon the Recall tab draws an answer, in the real dashboard."""

import statistics
import time

from demo.harness import Conversation
from desktop.harness.browser import chromium
from desktop.harness.hermes import running_dashboard
from desktop.harness.window import DashboardWindow

RUNS = 7
CONVERSATIONS = 360
TARGET_MS = 150

# From the last byte of a route's answer until the frame that shows it has been drawn.
_MEASURE = """async () => {
  const count = (selector) => document.querySelectorAll(selector).length;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  async function timed(route, act, done) {
    await pause(700); // Let the step before settle.
    performance.clearResourceTimings();
    act();
    do await new Promise(requestAnimationFrame); while (!done());
    await pause(0);
    const drawn = performance.now();
    const answers = performance.getEntriesByType("resource");
    return drawn - answers.findLast(({ name }) => name.endsWith(route)).responseEnd;
  }
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set;
  const type = (text) => {
    const input = document.querySelector(".snow-search input");
    setValue.call(input, text);
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const times = [await timed("/search", () => type("otter"), () => count(".snow-card mark"))];
  times.push(
    await timed(
      "/read",
      () => document.querySelector(".snow-open").click(),
      () => count(".snow-message"),
    ),
  );
  while (count(".snow-finder .snow-more")) {
    const shown = count(".snow-card");
    const more = () => document.querySelector(".snow-finder .snow-more").click();
    times[2] = await timed("/search", more, () => count(".snow-card") > shown);
  }
  times.push(await timed("/search", () => type(""), () => count(".snow-day-group")));
  return times;
}"""
_STEPS = ("20 hits", "A hit's conversation", "From 260 hits to 300", "Browsing by day")


def _history() -> list[Conversation]:
    talk = ["What did the survey of the river find that week, and who wrote it up? " * 3] * 20
    return [
        Conversation(f"chat-{n}", time.time() - 14_400 * (n + 1), [*talk, f"Otter {n} was seen."])
        for n in range(CONVERSATIONS)
    ]


def main() -> None:
    runs = []
    with running_dashboard() as hermes, chromium() as browser:
        hermes.home.remember(_history())
        for _ in range(RUNS):
            with browser.new_context(viewport={"width": 1360, "height": 900}) as context:
                window = DashboardWindow(context, hermes.backend, lambda _: None)
                window.open("/recall")
                runs.append(window.page.evaluate(_MEASURE))
        print(f"Chromium {browser.version}; {RUNS} runs, each in a new window.\n")

    print("| From the answer to the drawn frame | Median | Worst | Target |\n|---|--:|--:|--:|")
    for name, times in zip(_STEPS, zip(*runs, strict=True), strict=True):
        print(
            f"| {name} | {statistics.median(times):.0f} ms | {max(times):.0f} ms | {TARGET_MS} ms |"
        )


if __name__ == "__main__":
    main()
