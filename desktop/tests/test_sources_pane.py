from datetime import date

from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import Result, Script, play

from .support import copied, open_on, titles


def test_cited_pages_come_first_numbered_in_the_replys_order(window):
    open_on(window, samples.WAL)
    pane = window.pane

    expect(pane.get_by_label("Search queries").locator("li")).to_have_text(
        ["sqlite wal concurrent writers", "database is locked busy timeout"]
    )
    expect(pane.locator("h3")).to_have_text(["Cited 3", "Not checked 1", "Also found 4"])
    expect(pane.get_by_role("list", name="Cited").locator(".ssrc-meta")).to_have_text(
        [
            "sqlite.orgReadCited 1",
            "docs.python.orgReadCited 2",
            "docs.djangoproject.comListedCited 3",
        ]
    )
    expect(pane.locator(".ssrc-card").first).to_contain_text("Readers and a writer can work")
    expect(pane.get_by_role("list", name="Also found")).not_to_contain_text("Cited")
    expect(pane.get_by_role("list", name="Not checked")).to_have_text(
        "www.sqlite.org/useovernet.html"
    )


def test_a_page_opens_in_the_default_browser_only_on_a_click(window):
    open_on(window, samples.WAL)
    card = window.pane.locator(".ssrc-card").first
    card.hover()
    titles(window).first.focus()
    card.click(button="right")
    assert window.calls("openExternal") == []

    card.click()
    titles(window).nth(3).click(button="middle")

    assert window.calls("openExternal") == [
        ["https://www.sqlite.org/wal.html"],
        ["https://www.sqlite.org/useovernet.html"],
    ]
    assert window.page.context.pages[-1] == window.page


def test_filters_by_text_and_by_domain_keep_the_numbers(window):
    open_on(window, samples.WAL)
    text = window.pane.get_by_label("Filter sources")

    text.fill("LOCKED django")
    expect(titles(window)).to_have_text(["Databases | Django documentation"])
    expect(window.pane.locator(".ssrc-cited")).to_have_text("Cited 3")
    expect(window.pane.locator(".ssrc-foot")).to_contain_text("1 match")

    text.fill("wikipedia.org")
    expect(titles(window)).to_have_text(["Write-ahead logging - Wikipedia"])

    text.fill("(.*[")
    expect(window.pane).to_contain_text("Nothing matches")

    text.press("Escape")
    window.pane.get_by_label("Filter by site").select_option("sqlite.org")
    expect(titles(window)).to_contain_text(["Write-Ahead", "useovernet", "File Locking"])
    expect(window.pane.locator(".ssrc-foot")).to_contain_text("3 matches")


def test_the_filter_reads_chinese_and_accents_and_shows_a_late_match(window):
    late = "Words that come before the point. " * 6 + "Then the needle."
    results = [
        Result("https://example.com/a", "Café culture", late),
        Result("https://example.com/全文检索", "An article", "前面的话。" * 20 + "倒排索引"),
    ]
    open_on(window, Script("?", {"q": results}))
    text = window.pane.get_by_label("Filter sources")
    for query, title in (("ＣＡＦＥ", "Café culture"), ("检索", "An article")):
        text.fill(query)
        expect(titles(window)).to_have_text([title])
    for query in ("needle", "倒排"):
        text.fill(query)
        expect(window.pane.locator("mark")).to_have_text(query)
        expect(window.pane.locator("mark")).to_be_in_viewport()


def test_the_whole_conversation_has_each_page_once_and_no_other_chats(window):
    play(samples.CHINESE)
    play(samples.WAL)
    open_on(window, samples.BACKUP)
    expect(titles(window)).to_have_count(2)

    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane.locator(".ssrc-heading")).to_have_text("8 pages4 cited · 3 read2 replies")
    expect(titles(window).filter(has_text="Litestream")).to_have_count(1)

    window.show(play(samples.many_pages(3)))
    expect(window.pane.get_by_role("heading", name="11 pages")).to_be_visible()

    window.capsule.first.click()
    expect(window.pane.get_by_label("This reply")).to_be_checked()
    expect(titles(window)).to_have_count(2)


def test_it_follows_the_conversation_in_front(window):
    play(samples.CHINESE)
    open_on(window, samples.WAL)

    window.set("session", "chat-2")
    expect(titles(window).first).to_contain_text("simple")
    expect(window.pane).not_to_contain_text("another conversation")

    window.set("session", "a-new-chat")
    expect(window.pane).to_contain_text("Found in another conversation.")


def test_it_copies_what_it_shows(window):
    turn = open_on(window, samples.WAL)
    window.pane.get_by_label("Filter by site").select_option("sqlite.org")

    assert copied(window, "Copy as Markdown") == (
        "## Cited\n\n1. [Write-Ahead Logging](https://www.sqlite.org/wal.html)\n\n"
        "## Also found\n\n- [File Locking And Concurrency In SQLite Version 3]"
        "(https://www.sqlite.org/lockingv3.html)\n\n"
        "## Not checked\n\n"
        "- [https://www.sqlite.org/useovernet.html](https://www.sqlite.org/useovernet.html)\n"
    )
    first, second = copied(window, "Copy as BibTeX").split("\n\n")
    assert first == (
        "@misc{sqlite-org-1,\n  title = {{Write-Ahead Logging}},\n  howpublished = {sqlite.org},\n"
        "  url = {https://www.sqlite.org/wal.html},\n"
        f"  urldate = {{{date.fromtimestamp(turn.record['created'])}}},\n}}"
    )
    assert second.startswith("@misc{sqlite-org-2,")


def test_a_copy_is_confirmed_for_a_moment(window_with_clock):
    window = window_with_clock
    window.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    window.page.clock.install(time=0)
    open_on(window, samples.BACKUP)
    window.page.clock.pause_at(200)
    window.pane.get_by_label("Copy as BibTeX").click()
    expect(window.pane).to_contain_text("Copied")
    window.page.clock.resume()
    expect(window.pane).not_to_contain_text("Copied")


def test_a_source_goes_into_the_composer_after_the_draft(window):
    open_on(window, samples.WAL)
    composer = window.page.get_by_label("Message")
    composer.fill("My draft")
    window.pane.get_by_label("Ask about this page").first.click()

    expect(composer).to_have_value(
        "My draft\nAbout “Write-Ahead Logging” <https://www.sqlite.org/wal.html>: "
    )
    expect(composer).to_be_focused()
    assert window.calls("openExternal") == []


def test_a_thousand_pages_are_drawn_as_needed_and_all_can_be_reached(window):
    open_on(window, samples.many_pages(1000), icons="off")
    expect(window.capsule).to_have_text("Searched 1,000 pages 1 cited")
    expect(titles(window).first).to_contain_text("Page 1000:")
    drawn = titles(window).count()
    assert drawn <= 45

    titles(window).last.scroll_into_view_if_needed()
    expect(titles(window).nth(drawn)).to_be_attached()

    queries = window.pane.get_by_label("Search queries")
    queries.get_by_role("button", name="7 more").click()
    expect(queries.locator("span")).to_have_count(10)

    assert copied(window, "Copy as Markdown").count("](https://") == 1000
    window.pane.get_by_label("Filter sources").fill("page/999")
    expect(titles(window)).to_contain_text(["Page 999:"])


def test_pages_beyond_what_the_backend_keeps_are_admitted(window):
    open_on(window, samples.many_pages(1001), icons="off")
    expect(window.pane).to_contain_text("Details are available for 1,000 of 1,001 pages.")
