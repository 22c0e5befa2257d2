import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play
from hermes_search_core import data_dir
from search_sources import __version__, api

from .support import (
    answer,
    copied,
    cut_off,
    heading_of,
    hold,
    open_on,
    requests,
    searches,
    titles,
    until,
)


def test_loading_gives_way_to_an_empty_state_that_says_what_to_do(window):
    waiting = hold(window, "/recent*")
    window.open()
    expect(window.pane.get_by_role("status")).to_have_text("Loading sources…")
    until(window, lambda: waiting)
    for route in waiting:
        route.continue_()
    window.page.unroute_all()

    expect(window.pane).to_contain_text("No sources yetAsk something that needs the web.")
    window.command("Open Searches")
    expect(window.pane).to_contain_text("No searches yetAsk something that needs the web.")


@pytest.mark.parametrize(
    ("response", "words"),
    [
        (None, "Hermes is offlineCheck that Hermes is running"),
        ({"status": 404, "json": {"detail": "Not Found"}}, "hermes search-sources setup"),
        ({"status": 404, "json": {"error": "Headless backend"}}, "The backend is not set up"),
        ({"status": 503, "json": {"detail": "Locked"}}, "hermes search-sources doctor"),
        ({"json": ["not", "ours"]}, "The backend could not answer"),
    ],
)
def test_each_fault_is_named_in_both_panes_and_a_retry_recovers(window, response, words):
    turn = play(samples.WAL)
    if response:
        answer(window, "/**", **response)
    else:
        cut_off(window)
    window.open()
    expect(window.pane).to_contain_text(words)
    window.command("Open Searches")
    expect(searches(window)).to_contain_text(words)

    window.pane.get_by_role("button", name="Try again").focus()
    window.page.unroute_all()
    window.page.keyboard.press("Enter")
    expect(window.pane).to_be_focused()
    expect(titles(window)).to_have_text([heading_of(turn)])


def test_a_database_that_was_set_aside_does_not_look_like_a_new_install(window):
    folder = data_dir("search-sources")
    (folder / "sources.db").write_bytes(b"not a database " * 500)
    window.open()
    for command in ("Open Sources", "Open Searches"):
        window.command(command)
        expect(window.pane).to_contain_text("was set aside as sources.db.corrupt-")
        expect(window.pane).not_to_contain_text("Ask something")

    play(samples.WAL)
    window.emit("message.complete")
    expect(titles(window)).to_have_count(1)
    expect(window.pane).to_contain_text("Earlier records are missing")

    next(folder.glob("*.corrupt-*")).unlink()
    window.emit("message.complete")
    expect(window.pane).not_to_contain_text("Earlier records are missing")


def test_a_capsule_fills_in_when_the_gateway_comes_back(window):
    turn = play(samples.WAL)
    cut_off(window)
    window.open()
    window.show(turn)
    window.capsule.click()
    expect(window.pane).to_contain_text("Hermes is offline")

    window.page.unroute_all()
    window.emit("gateway.ready")
    expect(titles(window)).to_have_count(8)
    expect(window.capsule.locator(".ssrc-site")).to_have_count(4)


def test_a_gateway_that_closes_is_noticed(window):
    open_on(window, samples.WAL)
    cut_off(window)
    window.set("gateway", "closed")
    expect(window.pane).to_contain_text("Hermes is offlineShowing what this window saved.")

    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane.locator(".ssrc-notice")).to_contain_text("Hermes is offline")
    window.page.unroute_all()
    window.set("gateway", "open")
    expect(window.pane.locator(".ssrc-heading")).to_contain_text("1 reply")


def test_differing_versions_show_the_command_until_they_agree(window, monkeypatch):
    monkeypatch.setattr(api, "__version__", "9.1.0")
    open_on(window, samples.WAL)
    expect(window.pane).to_contain_text(f"plugin is {__version__} and the backend is 9.1.0")
    assert copied(window, "Copy the command") == "hermes search-sources setup"

    window.set("profile", "work")
    expect(window.pane.locator("code")).to_have_text("hermes -p work search-sources setup")

    monkeypatch.undo()
    window.emit("gateway.ready")
    expect(window.pane).not_to_contain_text("Versions differ")


def test_the_earlier_backend_still_shows_its_records(window):
    turn = play(samples.WAL)
    del turn.record["unretrieved"], turn.record["links"]
    for source in turn.record["sources"]:
        del source["read"]
    answer(window, "/ping", json={"ok": True})
    answer(window, "/record/*", json=turn.record)
    window.open()

    expect(titles(window)).to_have_count(7)
    expect(window.pane.locator("code")).to_have_text("search-sources setup")
    expect(window.pane.locator(".ssrc-state")).to_have_count(0)


def test_a_search_recovers_by_itself_when_the_backend_is_back(window):
    play(samples.WAL)
    window.open()
    window.command("Open Searches")
    cut_off(window, "/search*")
    searches(window).get_by_role("searchbox").fill("atomicity")
    expect(window.pane).to_contain_text("Hermes is offline")

    window.page.unroute_all()
    expect(titles(window)).to_have_text(["Write-ahead logging - Wikipedia"])


def test_a_slow_search_shows_that_it_is_loading_and_then_times_out(window_with_clock):
    window = window_with_clock
    play(samples.WAL)
    window.page.clock.install()
    window.open()
    window.command("Open Searches")
    box = searches(window).get_by_role("searchbox")
    box.fill("zzz")
    expect(window.pane).to_contain_text("Nothing matches")

    slow = hold(window, "/search?q=slow*")
    box.fill("slow")
    expect(window.pane.get_by_role("status")).to_have_text("Loading sources…")

    box.fill("atomicity")
    expect(window.pane.locator("h3")).to_have_text("1 match")
    slow.clear()
    box.fill("slower")
    expect(window.pane.locator("h3")).to_have_text("Searching…")
    until(window, lambda: slow)
    window.page.clock.run_for(15_000)
    expect(window.pane).to_contain_text("Hermes is offline")


def test_a_backend_slower_than_the_polling_is_not_queued_up_and_is_heard(window_with_clock):
    window = window_with_clock
    play(samples.WAL)
    window.page.clock.install()
    waiting = hold(window, "/recent*")
    window.open()
    window.page.clock.run_for(9_000)
    assert len(requests(window, "/recent")) == 1
    window.emit("message.complete")
    until(window, lambda: len(waiting) == 2)
    waiting[0].continue_()
    expect(titles(window)).to_have_count(8)
