"""A hit in its conversation, in the stand-in for Desktop."""

import pytest
from playwright.sync_api import expect

from demo import sample_export
from hermes_search_core import hermes_home
from snow_search import Recall
from snow_search.cli import main

from ..support import audit, until
from .support import (
    HOSTILE,
    KEY,
    ROUTES,
    ask,
    box,
    button,
    hits,
    messages,
    open_recall,
    overflowing,
    refocus,
)

SET_TOP = "(scroller, top) => { scroller.scrollTop = top; }"
SCROLL_TOP = "scroller => scroller.scrollTop"


def test_a_conversation_scrolls_both_ways_and_the_list_keeps_its_place(window, history):
    history.chat("long", *(f"Line {n}" + " otter" * (n == 70) for n in range(140)), days_ago=9)
    for n in range(12):
        history.chat(f"other-{n}", "Otter, otter!", days_ago=2)
    open_recall(window, "otter")
    hit, listed = hits(window).filter(has_text="Line 70"), window.pane.locator(".snow-scroll").first
    hit.focus()
    place = listed.evaluate(SCROLL_TOP)
    assert place > 0
    window.page.keyboard.press("Enter")
    target = window.pane.locator("[data-target]")
    expect(target.locator("mark")).to_be_in_viewport()
    expect(target.locator(":focus")).to_have_count(1)

    reader, top = (
        window.pane.locator(".snow-reader .snow-scroll"),
        messages(window).first.inner_text(),
    )

    def scroll_to(line, end):
        found = window.pane.get_by_text(line, exact=True)
        until(window, lambda: reader.evaluate(SET_TOP, end) or found.count())

    reader.evaluate(SET_TOP, 0)
    expect(messages(window).first).not_to_have_text(top, use_inner_text=True)
    expect(window.pane.get_by_text(top.splitlines()[-1], exact=True)).to_be_in_viewport()
    scroll_to("Line 0", 0)
    scroll_to("Line 139", 10**6)
    expect(messages(window)).to_have_count(140)

    window.page.keyboard.press("Escape")
    expect(hit).to_be_focused()
    expect(box(window)).to_have_value("otter")
    assert listed.evaluate(SCROLL_TOP) == place


def test_a_secret_is_shown_on_request_and_goes_nowhere_else(window, history):
    history.chat("keys", f"The billing key is {KEY}, see @file:.env", title="Billing")
    open_recall(window, "billing key")
    hits(window).first.click()
    button(window, "Reveal the secret").click()
    expect(messages(window)).to_contain_text(KEY)
    button(window, "Use in my draft").last.click()
    button(window, "Open in Hermes").click()
    until(window, lambda: window.calls("openSession"))
    assert window.calls("openSession")[0][0] == "keys"
    draft = window.page.get_by_label("Message", exact=True).input_value()
    assert "\n> The billing key is [redacted], see ＠file:.env" in draft
    assert "billing" not in window.page.evaluate("JSON.stringify(localStorage)").lower()

    button(window, "Back to the list").click()
    hits(window).first.click()
    expect(messages(window)).to_contain_text("[redacted]")


def test_forgetting_can_be_undone_and_follows_other_windows(window, history):
    first, second = history.chat("zoo", "Otter one", "Otter two", title="A day out")
    open_recall(window, "otter")
    hits(window).filter(has_text="one").click()
    with Recall(hermes_home()) as command:
        button(window.pane.locator("[data-target]"), "Forget this message").dblclick()
        expect(button(window, "Undo")).to_be_focused()
        expect(messages(window)).to_have_count(1)
        expect(window.pane).not_to_contain_text("Otter one")
        expect(window.pane).to_contain_text("hermes sessions delete zoo")
        assert [each.ref for each in command.forgotten()] == [first]
        audit(window, ".snow")

        button(window, "Forget this conversation").click()
        expect(window.pane).to_contain_text("This is gone")
        expect(window.pane).not_to_contain_text("A day out")
        button(window, "Undo").click()
        expect(messages(window)).to_have_count(1)
        button(window, "Undo").click()
        expect(messages(window)).to_have_count(2)
        assert command.forgotten() == []

        command.forget(second)
        expect(window.pane).not_to_contain_text("Otter two")

    window.page.route(f"**{ROUTES}/forget", lambda route: route.abort())
    button(window, "Forget this conversation").click()
    until(window, lambda: window.calls("notify"))
    refocus(window)
    expect(messages(window)).to_have_count(1)


@pytest.mark.usefixtures("history")
def test_an_imported_chat_is_browsed_and_read_but_not_offered_to_hermes(window, tmp_path):
    assert main(["import", str(sample_export.write(tmp_path))]) == 0
    open_recall(window)
    hits(window).first.click()
    expect(messages(window).first).to_be_visible()
    expect(button(window, "Open in Hermes")).to_have_count(0)
    button(window, "Forget this conversation").click()
    expect(window.pane).to_contain_text("hermes snow-search import --remove --session")


@pytest.mark.parametrize(("lang", "theme"), [("en", "dark"), ("zh", "light"), ("zh-hant", "dark")])
def test_hostile_text_stays_text_and_fits_a_narrow_pane(window, history, lang, theme):
    text = f"otter {HOSTILE} {'W' * 300} Z{chr(0x301) * 200}"
    history.chat("<b>", text, f"otter {KEY}", source="<i>constructor</i>", title=text[:90])
    history.run("<b>", f"echo otter\x1b[2J {HOSTILE}", exit_code=1)
    (hermes_home() / "SOUL.md").write_text(text, encoding="utf-8")
    open_recall(window, lang=lang, theme=theme)
    window.page.add_style_tag(content=".snow-pane { width: 220px }")
    expect(hits(window)).to_have_count(1)
    assert overflowing(window) == []

    window.pane.locator("[aria-expanded]").click()
    ask(window, "otter last month")
    expect(window.pane.locator(".snow-code")).to_be_attached()
    expect(window.pane).to_have_attribute(
        "lang", {"en": "en", "zh": "zh-Hans"}.get(lang, "zh-Hant")
    )
    assert overflowing(window) == []
    audit(window, ".snow")

    hits(window).filter(has_text="echo").click()
    expect(messages(window)).to_have_count(4)
    assert overflowing(window) == []
    audit(window, ".snow")
    assert not {"\u202e", "\x1b"} & set(window.pane.text_content())
    assert (window.page.evaluate("window.attacked"), window.outside) == (None, {})
