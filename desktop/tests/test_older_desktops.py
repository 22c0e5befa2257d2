from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play

from .support import clipboard, copied, open_on, requests, stored, titles


def test_everything_can_be_done_without_the_optional_members(window):
    window.page.add_init_script("window.open = (...args) => { window.opened = args }")
    open_on(window, samples.WAL, without="optional")
    assert window.calls("notify") == []

    titles(window).nth(1).click()
    assert window.page.evaluate("opened") == [
        "https://www.sqlite.org/wal.html",
        "_blank",
        "noopener,noreferrer",
    ]
    assert copied(window, "Copy as BibTeX").count("@misc") == 7

    window.pane.get_by_label("Ask about this page").nth(1).click()
    expect(window.page.locator(".toast")).to_contain_text("Paste it into the message box")
    assert clipboard(window).startswith("About “Write-Ahead Logging”")

    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane).to_contain_text("1 reply")

    window.pane.get_by_text("Site icons · All").click()
    window.pane.get_by_label("Off", exact=True).check()
    assert stored(window, "iconMode") == "off"

    window.command("Open Searches")
    expect(window.page.locator(".toast")).to_have_text("Look for the Searches tab in the sidebar.")
    window.page.get_by_role("button", name="Searches", exact=True).click()
    window.pane.get_by_label("Go to the conversation").click()
    assert window.calls("navigate") == [["/chat-1"]]


def test_without_reveal_a_hidden_pane_opens_as_a_workspace_tab(window):
    open_on(window, samples.WAL, without="revealPane,undismissPane")
    tab = window.page.locator(".transcript .ssrc-pane")
    expect(tab).to_have_count(0)

    window.page.get_by_label("Close pane").click()
    window.capsule.click()
    expect(tab).to_contain_text("Write-Ahead Logging")

    window.page.evaluate("standIn.disable()")
    expect(tab).to_have_count(0)


def test_a_desktop_that_cannot_draw_directives_never_asks_for_them(window):
    window.open(without="optional,TRANSCRIPT_DIRECTIVE_AREA")
    window.emit("message.start")
    turn = play(samples.WAL, ping=False)
    window.show(turn)

    expect(titles(window)).to_have_count(8)
    assert requests(window, "/ping") == []
    assert "::search-sources" not in turn.reply


def test_a_refused_clipboard_is_reported(window):
    window.page.add_init_script("navigator.clipboard.writeText = () => Promise.reject(new Error())")
    open_on(window, samples.WAL)
    window.pane.get_by_label("Copy as Markdown").click()
    expect(window.page.locator(".toast")).to_contain_text("Could not copy")
    expect(window.pane).not_to_contain_text("Copied")
