"""How quickly the Desktop panes answer, in Chromium: `python -m benchmarks.panel`."""

import statistics

from playwright.sync_api import Browser

from desktop.harness import samples
from desktop.harness.browser import chromium
from desktop.harness.server import Chat, serving
from desktop.harness.toolchain import build_host
from desktop.harness.turns import Played, play, scratch_home
from desktop.harness.window import Window

RUNS = 7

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


def measure(browser: Browser, address: str, turn: Played) -> list[float]:
    """One run, in a new window with an empty cache and both panes closed."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        window = Window(context, address, lambda _: None)
        window.open(closed="search-sources:sources,search-sources:recent")
        times: list[float] = window.page.evaluate(_MEASURE, turn.reply)
        return times


def main() -> None:
    build_host()
    with scratch_home(), serving(Chat()) as address, chromium() as browser:
        small, large = play(samples.many_pages(10)), play(samples.many_pages(1000))
        runs = [[measure(browser, address, turn) for turn in (small, large)] for _ in range(RUNS)]
        print(
            f"Chromium {browser.version}, in the stand-in host; {RUNS} runs, each with no cache.\n"
        )

    print("| Step | 10 pages, median | 1,000 pages, median | 1,000 pages, worst | Target |")
    print("|---|---|---|---|---|")
    for step, (name, target) in enumerate(_STEPS):
        few, many = ([run[size][step] for run in runs] for size in (0, 1))
        figures = (statistics.median(few), statistics.median(many), max(many))
        print(f"| {name} | {' | '.join(f'{ms:.0f} ms' for ms in figures)} | {target} |")


if __name__ == "__main__":
    main()
