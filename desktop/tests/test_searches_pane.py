from datetime import datetime

import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play
from search_sources import store

from .support import cut_off, hold, open_on, stored, titles, until


@pytest.fixture
def searches(window):
    """The Searches pane, listing an English turn above a Chinese one."""
    play(samples.CHINESE)
    open_on(window, samples.WAL)
    window.command("Open Searches")
    expect(titles(window)).to_have_count(2)
    return window.pane


def test_turns_are_grouped_by_local_day(window_with_clock):
    window = window_with_clock
    moments = ["2025-12-31 09:00", "2026-03-02 12:00", "2026-03-09 23:59", "2026-03-10 00:01"]
    for moment in moments:
        play(samples.many_pages(1, moment), datetime.fromisoformat(moment).timestamp())
    window.page.clock.set_fixed_time(datetime(2026, 3, 10, 8).timestamp())
    window.open()
    window.command("Open Searches")

    expect(window.pane.locator("h3")).to_have_text(["Today", "Yesterday", "Mar 2", "Dec 31, 2025"])
    expect(titles(window)).to_have_text(moments[::-1])
    expect(window.pane.locator("li").first).to_contain_text("12:01 AM · 1 page · 1 cited")


def test_a_row_jumps_to_its_conversation_and_shows_its_sources(window, searches):
    searches.get_by_label("Go to the conversation").last.click()
    assert window.calls("openSession") == [["chat-2", {"profile": "default"}]]

    searches.get_by_role("button", name="sqlite wal concurrent writers").click()
    expect(titles(window).first).to_have_text("Write-Ahead Logging")


def test_past_sources_are_searched_in_english_and_chinese(window, searches):
    box = searches.get_by_label("Search past sources")
    box.fill("atomicity")
    expect(titles(window)).to_have_text(["Write-ahead logging - Wikipedia"])
    expect(searches.locator("mark")).to_have_text("atomicity")

    box.fill('zzz & limit=0 # "')
    expect(searches).to_contain_text("Nothing matches")

    box.fill("倒排索引")
    expect(titles(window)).to_contain_text(["全文检索"])
    searches.get_by_role("button", name="SQLite FTS5 中文分词").click()
    expect(window.pane.get_by_role("heading", name="4 pages")).to_be_visible()


def test_a_slow_answer_does_not_replace_a_newer_one(window, searches):
    slow = hold(window, "/search?q=atomicity*")
    box = searches.get_by_label("Search past sources")
    box.fill("atomicity")
    until(window, lambda: slow)
    box.fill("trigram substring")
    expect(titles(window)).to_have_text(["SQLite FTS5 Extension"])

    with window.page.expect_request_finished(lambda request: "atomicity" in request.url):
        slow[0].continue_()
    window.page.wait_for_timeout(100)
    expect(titles(window)).to_have_text(["SQLite FTS5 Extension"])


def test_forget_asks_first_then_leaves_nothing(window, searches):
    forget = searches.get_by_label("Forget", exact=True).first
    forget.click()
    window.page.keyboard.press("Escape")
    expect(forget).to_be_focused()
    assert store.count() == 2

    forget.click()
    searches.get_by_role("alertdialog").get_by_role("button", name="Forget").click()

    expect(titles(window)).to_have_text(["SQLite FTS5 中文分词"])
    expect(titles(window)).to_be_focused()
    assert [turn["session_id"] for turn in store.recent(10)] == ["chat-2"]
    assert "wal.html" not in str(stored(window, "records"))
    window.capsule.click()
    expect(window.pane).to_contain_text("Details unavailable")


def test_a_forget_that_fails_says_so_and_keeps_the_row(window, searches):
    cut_off(window, "/record/*")
    searches.get_by_label("Forget", exact=True).first.click()
    searches.get_by_role("alertdialog").get_by_role("button", name="Forget").click()
    expect(searches).to_contain_text("Not forgotten")
    expect(titles(window)).to_have_count(2)
