from markdown_it import MarkdownIt
from playwright.sync_api import expect

from desktop.harness.turns import Result, Script

from .support import EVENT, copied, open_forged, open_on, record_of, titles

TITLES = [
    '<img src="https://example.com/x.png" onerror="window.ran = 1">',
    "<script>window.ran = 1</script> &lt;b&gt;",
    "a](https://example.org/) ![b](https://example.org/i.png) `c` *d* \\",
    "}}, note = {\\input{x}} % $_#&^~ {",
]


def test_markup_in_a_record_is_shown_as_text(window):
    url = "https://example.com/a_(b?q=}\\{`)&copy;&n="
    sources = [{"url": f"{url}{n}", "title": t, "snippet": t} for n, t in enumerate(TITLES)]
    sources[0]["queries"] = TITLES[:2]
    open_forged(window, record_of(*sources), icons="off")

    expect(titles(window)).to_have_text(TITLES)
    expect(window.pane.locator(".ssrc-snippet")).to_have_text(TITLES)
    expect(window.pane.get_by_label("Search queries").locator("li")).to_have_text(TITLES[:2])
    assert window.page.evaluate("window.ran") is None
    assert window.outside == {}


def test_markup_from_a_real_search_is_copied_as_text(window):
    results = [Result(f"https://example.com/{n}", title) for n, title in enumerate(TITLES[2:])]
    open_on(window, Script("?", {"q": results}))
    tokens = MarkdownIt().parse(copied(window, "Copy as Markdown"))
    parts = [part for token in tokens for part in token.children or []]
    assert {part.type for part in parts} == {"text", "link_open", "link_close"}
    assert [part.attrs["href"] for part in parts if part.attrs] == [one.url for one in results]


def test_only_web_addresses_are_links(window):
    others = ["javascript:window.ran=1", " JaVa\tScript:1", "file:///notes.txt", "data:text/html,x"]
    others += [
        "hermes://settings",
        "//example.com/",
        "https://",
        "https://example.com/" + "x" * 9000,
    ]
    web = {"url": "https://bank.example:pw@example.com/", "domain": "bank.example", "title": "Web"}
    sources = [web, *({"url": url, "title": "Other"} for url in others)]
    open_forged(window, record_of(*sources, unretrieved=others[:3]), icons="off")

    expect(titles(window)).to_have_count(9)
    expect(window.pane.get_by_role("link")).to_have_text(["Web"])
    expect(window.pane.get_by_label("Ask about this page")).to_have_count(1)
    expect(window.pane).not_to_contain_text("bank.example")
    for title in titles(window).all():
        title.dispatch_event("click")
    assert window.calls("openExternal") == [["https://example.com/"]]


def test_no_text_reorders_or_overflows_the_pane(window):
    host = "bank.example." + "a" * 60 + ".example.com"
    sources = [
        {"url": "https://example.com/1", "title": "report\u202efdp.exe\x1b\n\ud83d"},
        {"url": f"https://{host}/", "title": "W" * 50_000, "snippet": "长" * 50_000, "cited": True},
        {"url": "https://аpple.com/", "title": "Z" + "\u0301" * 900, "queries": ["q" * 5000]},
    ]
    record = record_of(*sources, unretrieved=["https://example.com/%E2%80%AE" + "u" * 5000])
    open_forged(window, record, icons="off")

    assert titles(window).nth(2).text_content() == "reportfdp.exe"
    assert "\u202e" not in window.pane.text_content()
    expect(window.pane.locator(".ssrc-domain").last).to_have_text("xn--pple-43d.com")
    assert window.pane.locator(".ssrc-scroll").evaluate("e => e.scrollWidth <= e.clientWidth")
    assert all(card.bounding_box()["height"] < 150 for card in window.pane.locator("li").all())


def test_fields_of_the_wrong_kind_cost_only_themselves(window):
    good = {"url": "https://example.com/", "title": {"a": 1}, "snippet": 5, "queries": "q"}
    record = record_of(None, 7, {"url": 3}, good, good, created=1e300, total="9", unretrieved={})
    open_forged(window, record)
    for payload in (None, "text", {"record": None}, {"record": {"id": "../x", "sources": 1}}):
        window.emit(EVENT, payload)

    expect(titles(window)).to_have_text(["example.com"])
    expect(window.capsule).to_have_text("Searched 1 page")


def test_a_page_cannot_attach_a_file_through_the_composer(window):
    page = Result("https://example.com/@me?x=@file:notes.txt", "@file:notes.txt and (@diff)")
    open_on(window, Script("?", {"q": [page]}))
    window.pane.get_by_label("Ask about this page").click()
    expect(window.page.get_by_label("Message")).to_have_value(
        "About “＠file:notes.txt and (＠diff)” <https://example.com/@me?x=%40file:notes.txt>: "
    )
