import re
from datetime import datetime
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import Result, Script, play
from search_sources import store

from .support import confirm_forget, cut_off, hold, open_on, requests, stored, titles, until


def named(name, session="chat-1"):
    """A turn with a page of its own, and `name` for its question and its query."""
    page = Result(f"https://example.com/{quote(name)}", f"Page of {name}")
    return Script(name, {name: [page]}, f"See {page.url}", session)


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
        play(named(moment), datetime.fromisoformat(moment).timestamp())
    window.page.clock.install(time=datetime(2026, 3, 10, 23, 58))
    window.open()
    window.command("Open Searches")

    expect(window.pane.locator("h3")).to_have_text(["Today", "Yesterday", "Mar 2", "Dec 31, 2025"])
    expect(titles(window)).to_have_text(moments[::-1])
    expect(window.pane.locator("li").first).to_contain_text("12:01 AM · 1 page · 1 cited")

    window.page.clock.fast_forward("03:00")
    expect(window.pane.locator("h3")).to_have_text(["Yesterday", "Mar 9", "Mar 2", "Dec 31, 2025"])


def test_a_row_jumps_to_its_conversation_and_shows_its_sources(window, searches):
    searches.get_by_label("Go to the conversation").last.click()
    assert window.calls("openSession") == [["chat-2", {"profile": "default"}]]

    titles(window).first.click()
    expect(titles(window).nth(1)).to_have_text("Write-Ahead Logging")


def test_past_sources_are_searched_in_english_and_chinese(window, searches):
    box = searches.get_by_label("Search past sources")
    box.fill("atomicity")
    expect(titles(window)).to_have_text(["Write-ahead logging - Wikipedia"])
    expect(searches.locator("mark")).to_have_text("atomicity")

    box.fill('zzz & limit=0 # "')
    expect(searches).to_contain_text("Nothing matches")

    box.fill("倒排索引")
    expect(titles(window)).to_contain_text(["全文检索"])
    searches.locator(".ssrc-origin button").first.click()
    expect(window.pane.locator(".ssrc-heading")).to_contain_text("4 pages")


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
    confirm_forget(searches)

    expect(titles(window)).to_have_text([re.compile("中文")])
    expect(titles(window)).to_be_focused()
    assert [turn["session_id"] for turn in store.recent(10)] == ["chat-2"]
    assert "wal.html" not in str(stored(window, "records"))
    window.capsule.click()
    expect(window.pane).to_contain_text("Details unavailable")


def test_a_forget_that_fails_says_so_and_keeps_the_row(window, searches):
    cut_off(window, "/record/*")
    searches.get_by_label("Forget", exact=True).first.click()
    confirm_forget(searches)
    expect(searches).to_contain_text("Not forgotten")
    expect(titles(window)).to_have_count(2)


def test_cancel_cancels_a_forget_for_as_long_as_it_is_offered(window, searches):
    slow = hold(window, "/health")
    cancel = searches.get_by_role("button", name="Cancel")
    searches.get_by_label("Forget", exact=True).first.click()
    confirm_forget(searches)
    expect(searches).to_contain_text("Forgetting…")
    cancel.click()
    with window.page.expect_request_finished(lambda request: "/health" in request.url):
        slow.pop().continue_()
    window.page.unroute_all()

    deletion = hold(window, "/record/*")
    searches.get_by_label("Forget", exact=True).last.click()
    searches.get_by_role("alertdialog").get_by_role("button", name="Forget").dblclick()
    expect(cancel).to_be_disabled()
    until(window, lambda: deletion)
    deletion.pop().continue_()
    expect(titles(window)).to_have_count(1)
    assert [turn["session_id"] for turn in store.recent(10)] == ["chat-1"]
    assert [call.get("method") for call in requests(window, "/record/")].count("DELETE") == 1


def test_a_chat_that_no_longer_opens_says_so(window, searches):
    window.set("deleted", ["chat-2"])
    searches.get_by_label("Go to the conversation").last.click()
    expect(window.page.locator(".toast")).to_contain_text("It may have been deleted")


def test_a_long_history_can_be_browsed_searched_and_forgotten_to_its_first_turn(window):
    start = datetime(2025, 3, 1, 9).timestamp()
    turns = [
        play(named(f"turn{n:03}", f"old-{n // 2}"), start + n // 2 * 86_400 + n, ping=False)
        for n in range(110)
    ]
    window.open(icons="off")
    pane, scroll = window.pane, window.pane.locator(".ssrc-scroll")
    window.set("session", "old-3")
    expect(titles(window)).to_have_text(["Page of turn007"])

    window.command("Open Searches")
    for count in (50, 100):
        titles(window).nth(count - 1).scroll_into_view_if_needed()
    expect(titles(window)).to_have_count(110)
    titles(window).last.focus()
    place = scroll.evaluate("e => new Promise(r => requestAnimationFrame(() => r(e.scrollTop)))")
    window.page.keyboard.press("Enter")
    expect(titles(window)).to_have_text(["Page of turn000"])

    # Forgotten by the command, far beyond the newest turns, and with no event to say so.
    store.forget_record(turns[0].record["id"])
    expect(pane).to_contain_text("Details unavailable")
    assert "turn000" not in str(stored(window, "records"))
    window.command("Open Searches")
    expect(titles(window)).to_have_count(109)
    assert place - 100 < scroll.evaluate("e => e.scrollTop") <= place

    pane.get_by_role("searchbox").fill("page")
    expect(pane.locator("h3")).to_have_text("Best 50 matches")
    for count in (15, 30, 45):
        titles(window).nth(count - 1).scroll_into_view_if_needed()
    expect(titles(window)).to_have_count(50)

    pane.get_by_role("searchbox").clear()
    pane.get_by_label("Jump to a date").click()
    pane.get_by_label("On or before").fill("2025-03-02")
    expect(titles(window)).to_have_text(["turn003", "turn002", "turn001"])

    pane.get_by_role("searchbox").fill("turn002")
    pane.locator(".ssrc-origin").get_by_label("Go to the conversation").click()
    window.command("Open Sources")
    expect(titles(window)).to_have_text(["Page of turn002"])
    expect(pane).not_to_contain_text("another conversation")

    window.command("Open Searches")
    expect(pane.get_by_role("searchbox")).to_have_value("turn002")
    pane.get_by_label("Forget", exact=True).click()
    confirm_forget(pane)
    expect(pane).to_contain_text("Nothing matches")
    assert store.get(turns[2].record["id"]) is None


def test_a_hit_names_each_reply_that_saw_it_and_a_date_in_the_query_is_shown_as_read(window):
    play(samples.WAL, datetime(2025, 3, 4, 12).timestamp())
    play(samples.BACKUP)
    window.open()
    window.command("Open Searches")
    window.pane.get_by_role("searchbox").fill("litestream")
    window.pane.get_by_role("button", name="1 more reply").click()
    expect(window.pane.locator(".ssrc-origin")).to_have_count(2)

    window.pane.get_by_role("searchbox").fill("litestream in March 2025")
    expect(window.pane.locator(".ssrc-hint")).to_contain_text("Mar 1, 2025 – Mar 31, 2025")
    expect(window.pane.locator(".ssrc-origin")).to_contain_text(["Mar 4, 2025"])
