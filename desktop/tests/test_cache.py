import json
import time

import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play, scratch_home
from desktop.harness.window import Window
from search_sources import store

from .support import (
    EVENT,
    answer,
    confirm_forget,
    cut_off,
    directive,
    heading_of,
    hold,
    open_on,
    prefill,
    record_of,
    requests,
    stored,
    titles,
    until,
)


def cached_ids(window):
    return [entry["id"] for entry in stored(window, "records") or []]


def as_version_0_2_saved(record):
    kept = ("url", "title", "snippet", "domain", "tools", "cited")
    sources = [{name: source[name] for name in kept} for source in record["sources"]]
    return {name: record[name] for name in record_of()} | {"sources": sources}


def test_an_event_spares_the_request_for_its_record(window):
    window.open()
    expect(window.pane).to_contain_text("No sources yet")
    turn = play(samples.WAL)
    window.emit(EVENT, {"record": turn.record})
    window.show(turn)

    expect(titles(window)).to_have_count(8)
    expect(window.capsule.locator(".ssrc-site")).to_have_count(4)
    assert requests(window, "/record/") == []
    assert cached_ids(window) == [turn.record["id"]]


def test_cached_turns_are_shown_offline_after_a_restart(window):
    turn = open_on(window, samples.WAL)
    cut_off(window)
    window.open()
    window.show(turn)
    window.capsule.click()

    expect(window.pane).to_contain_text("Showing what this window saved.")
    expect(titles(window)).to_have_count(8)
    window.command("Open Searches")
    expect(titles(window)).to_have_text([heading_of(turn)])


def test_only_the_newest_forty_turns_are_kept(window):
    turns = [play(samples.many_pages(1), at=1_700_000_000 + n) for n in range(42)]
    window.open(icons="off")
    window.say("assistant", "\n\n".join(turn.reply for turn in turns))
    expect(window.capsule.locator(".ssrc-site")).to_have_count(42)
    assert cached_ids(window) == [turn.record["id"] for turn in turns[:1:-1]]


def test_the_cache_keeps_to_the_earlier_plugins_size(window):
    window.open(icons="off")
    sources = [{"url": f"https://example.com/{n}/{'x' * 4000}"} for n in range(100)]
    for n in range(4):
        record = record_of(*sources, id=f"ss-{n:012}", created=n + 1)
        answer(window, f"/record/{record['id']}", json=record)
        window.say("assistant", directive(record["id"]))
    expect(window.capsule.locator(".ssrc-site")).to_have_count(4)

    entries = stored(window, "records")
    assert [(entry["created"], len(entry["sources"])) for entry in entries] == [(4, 80), (3, 80)]
    assert len(json.dumps(entries)) < 900_000


def test_a_turn_dated_ahead_does_not_stay_the_newest_in_the_cache(window):
    window.open(icons="off")
    for n, lead in enumerate((10**8, 0)):
        source = {"url": "https://example.com/"}
        record = record_of(source, id=f"ss-{n:012}", created=int(time.time()) + lead)
        answer(window, f"/record/{record['id']}", json=record)
        window.say("assistant", directive(record["id"]))
        expect(window.capsule.locator(".ssrc-site")).to_have_count(n + 1)
    assert cached_ids(window) == ["ss-000000000001", "ss-000000000000"]


def test_the_earlier_plugins_cache_serves_capsules_and_is_listed_once_confirmed(window):
    turn = play(samples.WAL)
    prefill(window, "records", [as_version_0_2_saved(turn.record)])
    cut_off(window)
    window.open()
    window.show(turn)
    window.capsule.click()
    expect(titles(window)).to_have_count(7)
    window.command("Open Searches")
    expect(window.pane.locator(".ssrc-notice")).to_contain_text("Hermes is offline")

    window.page.unroute_all()
    window.emit("gateway.ready")
    until(window, lambda: [e.get("profile") for e in stored(window, "records")] == ["default"])


@pytest.mark.parametrize("damaged", ["text", {"a": 1}, [None, 7, {"id": 3}, {"id": "x"}]])
def test_a_damaged_cache_is_passed_over(window, damaged):
    prefill(window, "records", damaged)
    turn = open_on(window, samples.WAL)
    assert turn.record["id"] in cached_ids(window)


def test_full_storage_costs_only_the_cache(window):
    window.page.add_init_script("Storage.prototype.setItem = () => { throw new Error('quota') }")
    open_on(window, samples.WAL)
    window.page.get_by_role("button", name="Settings").click()
    window.page.get_by_label("Off", exact=True).check()
    expect(window.pane.locator("img")).to_have_count(0)


def test_a_record_forgotten_elsewhere_is_dropped(window):
    turn = open_on(window, samples.WAL)
    store.forget_record(turn.record["id"])
    window.emit("message.complete")

    expect(window.pane).to_contain_text("Details unavailable")
    expect(window.capsule.locator(".ssrc-site")).to_have_count(0)
    assert cached_ids(window) == []


def test_a_missing_backend_is_not_taken_for_a_forgotten_record(window):
    turn = open_on(window, samples.WAL)
    answer(window, "/**", status=404, json={"detail": "Not Found"})
    window.capsule.click()
    expect(window.pane).to_contain_text("The backend is not set up")
    expect(titles(window)).to_have_count(8)
    assert cached_ids(window) == [turn.record["id"]]


@pytest.mark.parametrize(("atom", "home"), [("profile", "default"), ("connectionId", None)])
def test_another_profile_or_machine_sees_none_of_these_records(window, atom, home):
    turn = open_on(window, samples.WAL)
    with scratch_home():
        cut_off(window)
        window.set(atom, "work")
        window.capsule.click()
        expect(window.pane.locator(".ssrc-notice")).to_contain_text("Hermes is offline")
        expect(window.capsule.locator(".ssrc-site")).to_have_count(0)

        window.page.unroute_all()
        window.emit("gateway.ready")
        expect(window.pane).to_contain_text("Details unavailable")
        window.command("Open Searches")
        expect(window.pane).to_contain_text("No searches yet")

    cut_off(window)
    window.set(atom, home)
    expect(titles(window)).to_have_text([heading_of(turn)])


def test_a_late_answer_or_an_event_from_another_profile_is_not_listed(window):
    turn = play(samples.WAL)
    late = hold(window, "/record/*")
    window.open()
    until(window, lambda: late)
    with scratch_home():
        window.set("profile", "work")
        with window.page.expect_request_finished(lambda request: "/record/" in request.url):
            late.pop().fulfill(json=turn.record)
        window.emit(EVENT, {"record": turn.record})
        until(window, lambda: late)

        expect(window.pane).to_contain_text("No sources yet")
        assert cached_ids(window) == []
        late.pop().abort()


def test_a_turn_forgotten_in_another_window_leaves_this_ones_capsule(window, context, address):
    window.open(closed="search-sources:sources,search-sources:recent")
    window.show(play(samples.WAL))
    expect(window.capsule.locator(".ssrc-site")).to_have_count(4)
    other = Window(context, address, lambda _: None)
    other.open()
    other.pane.get_by_label("Forget", exact=True).click()
    confirm_forget(other.pane)

    expect(window.capsule.locator(".ssrc-site")).to_have_count(0)
    assert cached_ids(window) == []


def test_what_version_0_3_stored_opens_offline(window):
    page = {"url": "https://example.com/a", "host": "example.com", "domain": "example.com"}
    page |= {"title": "A page", "snippet": "", "queries": ["q"], "cited": True, "read": True}
    saved = record_of(page, cited=1, unretrieved=["https://example.org/b"], session_id="chat-1")
    prefill(window, "records", [saved | {"profile": "default"}])
    cut_off(window)
    window.open()
    expect(titles(window)).to_have_text(["example.org/b", "A page"])
    expect(window.pane.locator(".ssrc-state")).to_have_text(["Not retrieved", "Read"])
