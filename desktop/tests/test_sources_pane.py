import re

from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import Result, Script, play
from search_sources import store

from .support import confirm_forget, copied, cut_off, open_on, titles


def test_cited_pages_follow_what_needs_attention_numbered_in_the_replys_order(window):
    open_on(window, samples.WAL)
    pane = window.pane

    expect(pane.get_by_label("Search queries").locator("li")).to_have_text(
        ["sqlite wal concurrent writers", "database is locked busy timeout"]
    )
    expect(pane.locator("h3")).to_have_text(["To check 1", "Cited 3", "Also found 4"])
    expect(pane.get_by_role("list", name="Cited").locator(".ssrc-meta")).to_have_text(
        [
            "sqlite.orgReadCited 1",
            "docs.python.orgReadCited 2",
            "docs.djangoproject.comListedCited 3",
        ]
    )
    expect(pane.locator(".ssrc-card").nth(1)).to_contain_text("Readers and a writer can work")
    expect(pane.get_by_role("list", name="Also found")).not_to_contain_text("Cited")
    expect(pane.get_by_role("list", name="To check")).to_contain_text(
        "www.sqlite.org/useovernet.html"
    )


def test_a_page_opens_in_the_default_browser_only_on_a_click(window):
    open_on(window, samples.WAL)
    card = window.pane.locator(".ssrc-card").nth(1)
    card.hover()
    titles(window).first.focus()
    card.click(button="right")
    assert window.calls("openExternal") == []

    card.locator(".ssrc-state").click()
    titles(window).first.click(button="middle")
    titles(window).last.dblclick()
    card.locator(".ssrc-domain").dblclick()

    assert window.calls("openExternal") == [
        ["https://www.sqlite.org/wal.html"],
        ["https://www.sqlite.org/useovernet.html"],
        ["https://stackoverflow.com/questions/tagged/sqlite"],
        ["https://www.sqlite.org/wal.html"],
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
    expect(titles(window)).to_contain_text(["useovernet", "Write-Ahead", "File Locking"])
    expect(window.pane.get_by_role("option", selected=True).last).to_have_text("sqlite.org (3)")
    expect(window.pane.locator(".ssrc-foot")).to_contain_text("3 matches")

    text.fill("lock states")
    expect(titles(window)).to_have_count(1)
    expect(window.pane.get_by_label("Filter by site")).to_have_text("All sitessqlite.org (1)")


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
    expect(window.pane.locator(".ssrc-heading")).to_have_text(
        "8 pages4 cited · 3 read · 2 replies1 link to check"
    )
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
    expect(titles(window).nth(1)).to_contain_text("simple")
    expect(window.pane).not_to_contain_text("another conversation")

    window.pane.get_by_label("Whole conversation").check()
    for new_chat in (None, "a-new-chat"):
        window.set("session", new_chat)
        expect(window.pane).to_contain_text("No sources in this chat")

    window.pane.get_by_role("button", name="Show the newest sources").click()
    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane).to_contain_text("1 reply")
    expect(window.pane).to_contain_text("Found in another conversation.")


def test_it_copies_what_it_shows_under_the_numbers_that_it_shows(window):
    open_on(window, samples.WAL)
    window.pane.get_by_label("Filter by site").select_option("docs.python.org")
    expect(window.pane.locator(".ssrc-cited")).to_have_text("Cited 2")

    markdown = copied(window, "Copy as Markdown")
    assert re.findall(r"(?m)^- \\\[(\d)\\\] .*\]\((\S+)\)", markdown) == [
        ("2", "https://docs.python.org/3/library/sqlite3.html")
    ]
    assert "sqlite.org" not in markdown
    assert re.findall("@misc{([^:]+)", copied(window, "Copy as BibTeX")) == ["docs-python-org"]

    cut_off(window, "/export")
    window.pane.get_by_label("Copy as BibTeX").click()
    expect(window.page.locator(".toast")).to_contain_text("Nothing was copied")


def test_the_filter_reads_text_as_people_type_it_and_marks_whole_words(window):
    results = [
        Result("https://example.com/a", "What’s in a name", "Plain pages – again, in Straße."),
        Result("https://example.com/b", "数据库连接池的大小"),
        Result("https://例子.中国/", "A site"),
    ]
    open_on(window, Script("?", {"q": results}), icons="off")
    expect(window.pane.locator(".ssrc-domain").last).to_have_text("例子.中国")
    for query, marks in {
        "what's": ["What’s"],
        "a in name?": ["in", "a", "name", "in"],
        "STRASSE pla": ["Pla", "Straße"],
        "“连接池”": ["连接池"],
        "「连接池大小」": ["连接池", "大小"],
        "例子.中国": ["例子.中国"],
    }.items():
        window.pane.get_by_label("Filter sources").fill(query)
        expect(window.pane.locator("mark")).to_have_text(marks)
        expect(titles(window)).to_have_count(1)


def test_the_filter_and_the_place_in_the_list_outlast_a_change_of_scope_or_pane(window):
    open_on(window, samples.many_pages(90), icons="off")
    window.pane.get_by_label("Filter sources").fill("title")
    scroll = window.pane.locator(".ssrc-scroll")
    titles(window).nth(14).scroll_into_view_if_needed()
    titles(window).nth(25).scroll_into_view_if_needed()
    place = scroll.evaluate("e => new Promise(r => requestAnimationFrame(() => r(e.scrollTop)))")
    assert place > 1000

    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane).to_contain_text("1 reply")
    expect(window.pane.get_by_label("Filter sources")).to_have_value("title")
    window.pane.get_by_label("This reply").check()
    expect(scroll).to_have_js_property("scrollTop", place)

    window.command("Open Searches")
    window.command("Open Sources")
    expect(window.pane.get_by_label("Filter sources")).to_have_value("title")
    expect(scroll).to_have_js_property("scrollTop", place)


def test_a_reply_or_a_whole_conversation_is_forgotten_from_sources(window):
    for script in (samples.CHINESE, samples.WAL, samples.many_pages(1)):
        play(script)
    open_on(window, samples.BACKUP)
    window.pane.get_by_label("Forget", exact=True).click()
    confirm_forget(window.pane)
    expect(titles(window)).to_contain_text(["Page 1:"])

    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane).to_contain_text("2 replies")
    window.pane.get_by_label("Forget", exact=True).click()
    confirm_forget(window.pane)
    expect(window.pane).to_contain_text("No sources in this chat")
    assert [turn["session_id"] for turn in store.recent(10)] == ["chat-2"]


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
    window.pane.get_by_label("Ask about this page").nth(1).click()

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
