import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play
from desktop.harness.window import Window
from search_sources import __version__, windows

from .support import open_on, requests, titles, until

# Counts whatever the plugin could leave running. Its code is the only code in a blob.
LEDGER = """(() => {
  const live = new Set();
  const ours = () => new Error().stack.includes("blob:");
  const around = (owner, name, after) => {
    const original = owner[name];
    owner[name] = function (...args) {
      const result = original.apply(this, args);
      after(this, args, result);
      return result;
    };
  };
  around(window, "setInterval", (_, __, id) => ours() && live.add(id));
  around(window, "clearInterval", (_, [id]) => live.delete(id));
  around(window, "addEventListener", (_, [, listener]) => ours() && live.add(listener));
  around(window, "removeEventListener", (_, [, listener]) => live.delete(listener));
  for (const { prototype } of [MutationObserver, IntersectionObserver]) {
    around(prototype, "observe", (observer) => ours() && live.add(observer));
    around(prototype, "disconnect", (observer) => live.delete(observer));
  }
  window.footprint = () => ({
    running: live.size,
    styles: document.querySelectorAll("style").length,
    events: standIn.listeners.size,
    atoms: ["profile", "gateway", "session", "connectionId"].map((name) => standIn[name].lc),
    contributions: Object.keys(standIn.contributions.get()).length,
  });
})()"""


def test_it_pings_on_load_when_ready_at_each_turn_and_every_four_minutes(window_with_clock):
    window = window_with_clock
    window.page.clock.install()
    window.open()
    assert len(requests(window, "/ping")) == 1
    window.emit("gateway.ready")
    window.emit("message.start")
    window.emit("message.delta")
    assert len(requests(window, "/ping")) == 3

    window.page.clock.run_for("03:00")
    assert len(requests(window, "/ping")) == 3
    window.page.clock.run_for("05:00")
    pings = requests(window, "/ping")
    assert len(pings) == 5
    assert {ping["body"]["version"] for ping in pings} == {__version__}
    assert len({ping["body"]["instance"] for ping in pings}) == 1

    window.page.evaluate("standIn.disable()")
    window.page.clock.run_for("10:00")
    assert len(requests(window, "/ping")) == 5
    assert [bye["body"] for bye in requests(window, "/bye")] == [
        {"instance": pings[0]["body"]["instance"]}
    ]


def test_one_window_leaving_does_not_silence_another(window, context, address):
    other = Window(context, address, lambda _: None)
    window.open()
    other.open()
    until(window, lambda: len(windows.open_windows()) == 2)

    other.page.evaluate("dispatchEvent(new Event('pagehide'))")
    until(window, lambda: len(windows.open_windows()) == 1)
    assert "::search-sources" in play(samples.WAL, ping=False).reply

    window.page.evaluate("standIn.disable()")
    until(window, lambda: not windows.open_windows())


@pytest.mark.parametrize("without", ["", "optional"])
def test_disable_enable_and_hot_reload_leave_nothing_behind(window, without):
    window.page.add_init_script(LEDGER)
    open_on(window, samples.many_pages(60), without=without)
    expect(window.pane).to_be_focused()
    footprint = window.page.evaluate("footprint()")
    assert footprint["running"] > 0

    for step in ("reload", "enable", "reload"):
        window.page.evaluate(f"standIn.{step}()")
        expect(titles(window).first).to_be_visible()
        until(window, lambda: window.page.evaluate("footprint()") == footprint)

    window.page.evaluate("standIn.disable()")
    expect(window.page.get_by_text("::search-sources")).to_be_visible()
    nothing = {"running": 0, "styles": 0, "events": 0, "atoms": [0] * 4, "contributions": 0}
    until(window, lambda: window.page.evaluate("footprint()") == nothing)
    instances = [ping["body"]["instance"] for ping in requests(window, "/ping")]
    assert [bye["body"]["instance"] for bye in requests(window, "/bye")] == instances
    assert len(set(instances)) == 4


def test_without_on_dispose_a_reload_still_ends_the_run_before_it(window):
    window.page.add_init_script(LEDGER)
    window.open(without="onDispose")
    expect(window.pane).to_contain_text("No sources yet")
    footprint = window.page.evaluate("footprint()")
    window.page.evaluate("standIn.reload()")
    until(window, lambda: window.page.evaluate("footprint()") == footprint)
