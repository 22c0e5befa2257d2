"""The Sources tab in the real `hermes dashboard`, on records that real turns made."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.server import ROUTES
from desktop.harness.turns import Result, Script

from .support import audit, confirm_forget, copied, searches, titles

MARKUP = '<img src="https://example.com/x.png" onerror="window.ran = 1"> &amp; "><b>'
HOSTILE = Script(
    f"Hostile {MARKUP}",
    {
        MARKUP: [
            Result("https://example.com/", "a \u202e < b", "x < 5 & y > 2", True, f"It is {MARKUP}")
        ]
    },
    f"It is {MARKUP} 99 times ([a](https://example.com/)). [b](javascript:window.ran=1)",
)


@pytest.fixture(scope="module", autouse=True)
def chat_id(hermes):
    with hermes.backend.desktop() as chat:
        for script in (HOSTILE, samples.CHINESE, samples.LIMITS):
            hermes.play(script, chat)
        return chat.stored_session_id


def open_tab(dashboard, **options):
    dashboard.open("/sources", **options)
    expect(dashboard.pane.locator(".ssrc-claim").first).to_be_visible()


def test_the_tab_is_in_the_menu_and_its_records_need_the_token(hermes, dashboard, chat_id):
    assert httpx.get(f"{hermes.backend.address}{ROUTES}/recent", trust_env=False).status_code == 401
    page = dashboard.page
    page.goto(f"{hermes.backend.address}/logs")
    page.get_by_role("link", name="Sources").click()
    expect(dashboard.pane.get_by_role("heading", name="How big can one SQLite")).to_be_visible()
    expect(dashboard.pane.locator(".ssrc-state")).to_have_text(
        ["Read", "Failed", "Not retrieved", "Read", "Listed", "Mentioned", "Given", "Listed"]
    )
    expect(dashboard.pane.locator(".ssrc-said mark")).to_contain_text(["140"])
    expect(dashboard.pane.get_by_label("Ask about this page")).to_have_count(0)
    assert hermes.backend.http.get(f"{ROUTES}/health").json()["desktop_alive"] is False

    with page.context.expect_page():
        dashboard.pane.get_by_role("link", name="281 terabytes").click()
    assert "281 terabytes" in copied(dashboard, "Copy as Markdown")

    searches(dashboard).get_by_role("searchbox").fill("倒排索引")
    page.get_by_role("link", name="Logs").click()
    page.get_by_role("link", name="Sources").click()
    expect(searches(dashboard).locator("mark")).to_have_text("倒排索引")

    # The chat page would start a terminal session, which is not what is tested.
    page.route_web_socket("**/api/**", lambda socket: socket.close())
    searches(dashboard).get_by_label("Go to the conversation").click()
    expect(page).to_have_url(f"{hermes.backend.address}/chat?resume={chat_id}")
    expect(dashboard.pane).to_have_count(0)


@pytest.mark.parametrize(
    ("lang", "theme", "words"),
    [
        ("en", "light", "3 links to check"),
        ("zh", "dark", "3 个链接待核对"),
        ("zh-hant", "light", "3 個連結待核對"),
    ],
)
def test_axe_finds_nothing_in_any_language_or_theme(dashboard, lang, theme, words):
    open_tab(dashboard, lang=lang, theme=theme)
    expect(dashboard.pane.get_by_role("button", name=words)).to_be_visible()
    expect(dashboard.page.locator(".ssrc-tab")).to_have_css("color-scheme", theme)
    dashboard.page.locator(".ssrc-folded summary").first.click()
    dashboard.pane.locator(".ssrc-heading [aria-expanded]").click()
    audit(dashboard)

    dashboard.page.get_by_role("searchbox").first.fill("sqlite")
    expect(dashboard.page.locator(".ssrc-origin").first).to_be_visible()
    audit(dashboard)


def test_the_keyboard_reaches_a_hostile_turn_and_its_text_stays_text(dashboard):
    open_tab(dashboard)
    press = dashboard.page.keyboard.press
    searches(dashboard).get_by_role("searchbox").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        press(key)
    expect(dashboard.pane).to_be_focused()
    expect(dashboard.pane.locator(".ssrc-heading h2")).to_have_text(HOSTILE.question)
    expect(dashboard.pane.get_by_label("Search queries")).to_have_text(MARKUP)
    assert "\u202e" not in dashboard.pane.text_content()
    assert dashboard.page.evaluate("window.ran") is None
    assert not [url for url in dashboard.outside if "x.png" in url]
    expect(dashboard.pane.locator("a:not([href^='https://example.com/'])")).to_have_count(0)

    press("ArrowDown")
    expect(titles(dashboard).first).to_be_focused()
    press("Escape")
    expect(searches(dashboard).get_by_role("button", name=HOSTILE.question)).to_be_focused()


def test_on_a_phone_over_plain_http_one_pane_shows_at_a_time_and_copying_works(dashboard):
    page = dashboard.page
    page.set_viewport_size({"width": 380, "height": 740})
    page.add_init_script("""window.board = navigator.clipboard;
        Object.defineProperty(navigator, "clipboard", { value: undefined })""")
    dashboard.open("/sources")
    expect(dashboard.pane).to_be_hidden()
    searches(dashboard).get_by_role("button", name="全文搜索").click()
    expect(searches(dashboard)).to_be_hidden()
    expect(dashboard.pane).to_be_focused()

    dashboard.pane.get_by_label("Copy as BibTeX").click()
    expect(dashboard.pane).to_contain_text("Copied")
    assert page.evaluate("board.readText()").count("@misc") == 4
    expect(dashboard.pane.get_by_label("Copy as BibTeX")).to_be_in_viewport()


def test_a_new_turn_appears_and_is_forgotten_without_a_reload(hermes, dashboard):
    open_tab(dashboard)
    with hermes.backend.desktop() as chat:
        hermes.play(samples.BACKUP, chat)
    expect(titles(dashboard)).to_have_text(["SQLite Backup API", "Litestream"])

    dashboard.pane.get_by_label("Forget", exact=True).click()
    confirm_forget(dashboard.pane)
    expect(dashboard.pane).to_contain_text("How big can one SQLite")
    assert "back it up" not in hermes.backend.http.get(f"{ROUTES}/recent").text
    assert "sqlite.org" not in dashboard.page.evaluate("JSON.stringify(localStorage)")


def test_it_follows_the_profile_chosen_in_the_sidebar(hermes, dashboard):
    hermes.home.write("profiles/work/config.yaml", "{}")
    open_tab(dashboard)
    page = dashboard.page
    page.get_by_role("combobox").filter(has_text="default").click()
    page.get_by_role("option", name="work").click()
    expect(dashboard.pane).to_contain_text("No sources yet")

    page.get_by_role("link", name="Logs").click()
    with page.expect_request(re.compile(f"{ROUTES}/recent.*profile=work")):
        page.get_by_role("link", name="Sources").click()
    expect(searches(dashboard)).to_contain_text("No searches yet")
