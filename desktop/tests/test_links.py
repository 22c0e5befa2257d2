"""The state of each link, and the passage behind each sentence."""

from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import Result, Script, play

from .support import audit, open_forged, open_on, record_of, titles

PAGE = "https://example.com/"


def test_what_needs_attention_is_counted_comes_first_and_can_be_shown_alone(window):
    open_on(window, samples.LIMITS)
    pane = window.pane
    expect(window.capsule).to_have_text("Searched 4 pages 3 cited 3 links to check")
    expect(pane.locator("h3")).to_have_text(
        ["To check 3", "Cited 2", "Also linked 2", "Also found 1"]
    )
    expect(pane.get_by_label("Filter by state").locator("option")).to_have_text(
        [
            *("All states", "To check (3)", "Read (2)", "Listed (2)", "Failed (1)"),
            *("Mentioned (1)", "Given (1)", "Not retrieved (1)"),
        ]
    )
    audit(window)
    assert not [url for url in window.outside if "example" in url]

    pane.get_by_role("button", name="3 links to check").click()
    expect(pane.locator(".ssrc-state")).to_have_text(["Read", "Failed", "Not retrieved"])
    pane.get_by_label("Filter by state").select_option("failed")
    expect(titles(window)).to_have_text(["blog.example.com/sqlite-at-scale"])
    pane.get_by_role("button", name="Show all").click()
    expect(titles(window)).to_have_count(8)

    window.command("Open Searches")
    expect(pane.get_by_role("img", name="3 links to check")).to_be_visible()


def test_a_sentence_stands_beside_its_passage_with_the_missing_figure_marked(window):
    open_on(window, samples.LIMITS, theme="dark")
    claim = window.pane.locator(".ssrc-claim").first
    expect(claim.locator(".ssrc-said")).to_contain_text("can grow to about 140 terabytes")
    expect(claim.locator("mark")).to_contain_text(["140"])
    expect(claim).to_contain_text("Not in the retrieved text: 140")
    audit(window)

    claim.locator(".ssrc-said").click()
    claim.get_by_role("link", name="about 281 terabytes").click()
    [[opened]] = window.calls("openExternal")
    assert opened.startswith("https://www.sqlite.org/limits.html#:~:text=")


def test_a_reply_without_a_search_shows_what_earlier_turns_earned(window):
    play(samples.BACKUP)
    reply = "It copies a live database a few pages at a time (https://www.sqlite.org/backup.html)."
    open_on(window, Script("One more?", {}, f"{reply} Also https://example.org/made-up"))
    expect(window.capsule).to_have_text("Sources 1 link to check")
    expect(window.pane.locator(".ssrc-state")).to_have_text(["Not retrieved", "Read earlier"])


def test_a_fetch_that_failed_is_shown_even_if_the_reply_omits_it(window):
    open_on(window, Script("?", {"q": [Result(PAGE, "A page")]}, failures=[f"{PAGE}gone"]))
    expect(window.pane.locator("h3")).to_have_text(["Found 1", "Tried without success 1"])
    expect(window.capsule).to_have_text("Searched 1 page")


def test_claims_are_text_fold_away_and_open_only_their_own_page(window):
    markup = '<img src="x" onerror="window.ran = 1">'
    plain = {"text": markup, "shown": markup, "match": "close", "open": "https://example.org/#:~:"}
    lacking = {"text": "14 or 4.8 or 4, said “a long quotation”", "missing": ["4", "a long quo…"]}
    unkept = {"text": "", "shown": "", "missing": ["", "7"], "match": {}}
    link = {"url": PAGE, "state": "read", "attention": True, "claims": [plain, 5, lacking, unkept]}
    post = {"posted_at": "2020-03-04T12:00:00Z", "flags": ["outside_date_range"]}
    source = {"url": PAGE, "authors": list("ABCD"), "year": 2019, "post": post}
    open_forged(window, record_of(source, links=[link, {"url": PAGE + "x", "state": "new"}, None]))
    pane = window.pane
    expect(pane.locator("mark")).to_have_text(["4", "a long quo"])
    expect(pane.locator(".ssrc-byline")).to_contain_text("A, B, C et al. · 2019 · Mar 4, 2020")
    expect(pane.locator(".ssrc-byline")).to_contain_text("outside date range")

    pane.get_by_role("button", name="1 more sentence").click()
    pane.get_by_role("link", name=markup).click()
    assert window.calls("openExternal") == [[PAGE]]
    assert window.page.evaluate("window.ran") is None
