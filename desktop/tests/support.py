"""Small steps that the tests share."""

import json
import time

from playwright.sync_api import expect

from desktop.harness.server import ROUTES
from desktop.harness.toolchain import DESKTOP
from desktop.harness.turns import play

ICON = '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><circle r="30"/></svg>'
EVENT = "plugin.search-sources.turn.recorded"
SLOT = "hermes.plugin.search-sources."
AXE = DESKTOP / "node_modules" / "axe-core" / "axe.min.js"
AUDIT = """async (ours) => (await axe.run(ours, { resultTypes: ["violations"] })).violations
  .flatMap((rule) => rule.nodes.map((node) => `${node.failureSummary} in ${node.html}`))"""


def audit(window, ours=".ssrc"):
    """Axe finds nothing in what we draw."""
    if not window.page.evaluate("'axe' in window"):
        window.page.add_script_tag(path=AXE)
    violations = window.page.evaluate(AUDIT, ours)
    assert not violations, "\n".join(violations)


def open_on(window, script, **options):
    """Play a turn, show it, and click its capsule."""
    turn = play(script)
    window.open(**options)
    window.show(turn)
    window.capsule.click()
    expect(window.pane.locator(".ssrc-card").first).to_be_visible()
    return turn


def heading_of(turn):
    return turn.record["question"] or turn.record["label"]


def searches(window):
    return window.page.get_by_role("region", name="Searches")


def confirm_forget(pane):
    pane.get_by_role("alertdialog").get_by_role("button", name="Forget").click()


def titles(window):
    return window.pane.locator(".ssrc-title")


def directive(record_id="ss-0123456789ab", attributes='n="1" c="0"'):
    return f'::search-sources{{id="{record_id}" {attributes}}}'


def record_of(*sources, **fields):
    """A record that our own hooks would never write."""
    record = {"id": "ss-0123456789ab", "label": "a query", "created": 1_700_000_000}
    return record | {"total": len(sources), "cited": 0, "sources": list(sources)} | fields


def open_forged(window, record, **options):
    answer(window, f"/record/{record['id']}", body=json.dumps(record))
    window.open(**options)
    window.say("assistant", directive(record["id"]))
    window.capsule.click()
    expect(window.pane.locator(".ssrc-card").first).to_be_visible()


def answer(window, path, **response):
    window.page.route(f"**{ROUTES}{path}", lambda route: route.fulfill(**response))


def cut_off(window, path="/**"):
    window.page.route(f"**{ROUTES}{path}", lambda route: route.abort())


def hold(window, path):
    """Requests to `path` wait in the list that this returns."""
    waiting = []

    def wait(route):
        waiting.append(route)

    window.page.route(f"**{ROUTES}{path}", wait)
    return waiting


def requests(window, path):
    return [options for asked, options in window.calls("rest") if asked.startswith(path)]


def stored(window, key):
    return json.loads(
        window.page.evaluate("key => localStorage.getItem(key)", SLOT + key) or "null"
    )


def prefill(window, key, value):
    """Storage as it was before the page first opened."""
    slot, text = json.dumps(SLOT + key), json.dumps(json.dumps(value))
    window.page.add_init_script(f"localStorage[{slot}] ??= {text}")


def copied(window, button):
    window.page.evaluate("navigator.clipboard.writeText('')")
    window.pane.get_by_role("button", name=button).click()
    until(window, lambda: clipboard(window))
    return clipboard(window)


def clipboard(window):
    return window.page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


def until(window, condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "the condition never held"
        window.page.wait_for_timeout(25)
