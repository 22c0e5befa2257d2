import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play
from hermes_search_core import hermes_home, using_home
from search_sources import store, windows

from .support import directive, open_on, requests, titles, until


def test_a_window_that_has_loaded_gets_a_capsule_with_its_turns_counts(window):
    assert "::search-sources" not in play(samples.BACKUP, ping=False).reply
    with window.page.expect_response("**/ping"):
        window.open()
    window.show(play(samples.WAL, ping=False))

    expect(window.capsule).to_have_accessible_name("Searched 7 pages 3 cited 1 link to check")
    expect(window.capsule.locator(".ssrc-site")).to_have_count(4)
    expect(window.page.get_by_text("::search-sources")).to_have_count(0)


def test_a_click_brings_back_a_closed_pane_and_shows_that_reply(window):
    first, second = play(samples.WAL), play(samples.BACKUP)
    window.open()
    window.show(first)
    window.show(second)
    expect(titles(window).first).to_have_text("SQLite Backup API")
    for _ in range(2):
        window.page.get_by_label("Close pane").click()
    expect(window.pane).to_have_count(0)

    window.capsule.first.click()

    expect(titles(window).nth(1)).to_have_text("Write-Ahead Logging")
    expect(window.capsule.first).to_have_attribute("aria-current", "true")


def test_closing_one_pane_leaves_the_plugin_running(window):
    open_on(window, samples.WAL)
    window.page.get_by_label("Close pane").click()
    expect(window.pane).to_have_accessible_name("Searches")
    expect(window.capsule).to_be_visible()


def test_without_its_record_it_keeps_the_directives_counts(window):
    turn = play(samples.WAL)
    store.forget_record(turn.record["id"])
    window.open()
    window.show(turn)
    window.capsule.click()

    expect(window.pane).to_contain_text("Details unavailable")
    expect(window.pane.get_by_role("heading", name="7 pages")).to_be_visible()
    expect(window.capsule).to_have_text("Searched 7 pages 3 cited 1 link to check")


def test_the_record_overrules_counts_that_the_model_wrote(window):
    turn = play(samples.BACKUP)
    window.open()
    window.say("assistant", directive(turn.record["id"], 'n="90" c="80" u="70"'))
    expect(window.capsule).to_have_text("Searched 2 pages 1 cited")


def test_counts_are_checked_and_take_the_right_plural(window):
    cases = {
        'n="1" c="1" u="1"': "Searched 1 page 1 cited 1 link to check",
        'n="2" c="0" u="2"': "Searched 2 pages 2 links to check",
        'n="1200" c="0" u="0"': "Searched 1,200 pages",
        'n="3" c="9"': "Searched 3 pages 3 cited",
        'n="-4" c="1e3" u="NaN"': "Sources",
        'n="99999999999999999999" onclick="alert(1)"': "Sources",
        'n="<b>5</b>"': "Sources",
    }
    window.open()
    for attributes in cases:
        window.say("assistant", directive(attributes=attributes))
    expect(window.capsule).to_have_text(list(cases.values()))


def test_a_bad_id_draws_nothing_and_reaches_no_route(window):
    window.open()
    for bad in ("", "../../config", "ss-0123456789ab/x", "ss-0123456789ab?x=1", "ss-0123456789AB"):
        window.say("assistant", directive(bad))
    window.say("assistant", "::search-sources")
    window.say("assistant", directive())

    expect(window.capsule).to_have_count(1)
    asked = {path for path, _ in window.calls("rest") if path.startswith("/record")}
    assert asked <= {"/record/ss-0123456789ab"}


def test_it_survives_being_mounted_anew_when_the_reply_stops_streaming(window):
    turn = play(samples.WAL)
    window.open()
    for streaming in (True, False):
        window.set("messages", [{"role": "assistant", "text": turn.reply, "streaming": streaming}])
        expect(window.capsule.locator(".ssrc-site")).to_have_count(4)


@pytest.mark.parametrize("without", ["", "scope"])
def test_a_chat_of_another_profile_gets_its_capsules_and_its_own_sources(window, without):
    play(samples.WAL)
    bot = hermes_home() / "profiles" / "bot"
    bot.mkdir(parents=True)
    window.open(without=without)
    expect(titles(window)).to_have_count(8)

    with window.page.expect_response("**/ping?profile=bot"):
        window.set("owner", {"profile": "bot", "connectionId": "local"})
    with using_home(bot):
        window.show(play(samples.BACKUP, ping=False))
    window.capsule.click()
    expect(titles(window)).to_have_text(["SQLite Backup API", "Litestream"])
    assert requests(window, "/ping")[-1]["scope"] == {"profile": "bot", "connectionId": "local"}

    window.set("owner", None)
    expect(titles(window)).to_have_count(8)
    window.page.evaluate("standIn.disable()")
    with using_home(bot):
        until(window, lambda: not windows.open_windows())
