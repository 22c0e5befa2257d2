import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import play
from search_sources import api

from .support import answer, audit, open_on, titles

CUT = """(pane) => [...pane.querySelectorAll("button, select, input, label, .ssrc-meta span")]
  .filter((e) => e.getBoundingClientRect().right > pane.getBoundingClientRect().right
    || (!e.matches("input, select, .ssrc-site, .ssrc-cited") && e.scrollWidth > e.clientWidth + 1))
  .map((e) => e.outerHTML)"""
RING = """() => [document.activeElement, document.activeElement.closest(".ssrc-card, .ssrc-search")]
  .some((element) => element && getComputedStyle(element).outlineStyle === "solid")"""


@pytest.mark.parametrize(("lang", "theme"), [("en", "light"), ("zh", "dark"), ("zh-hant", "light")])
def test_axe_finds_nothing_serious_in_any_view(window, lang, theme, monkeypatch):
    open_on(window, samples.WAL, lang=lang, theme=theme)
    window.pane.locator(".ssrc-card").first.hover()
    audit(window)

    monkeypatch.setattr(api, "__version__", "9.1.0")
    window.emit("gateway.ready")
    window.page.get_by_role("button", name="Settings").click()
    window.page.locator(".tabs button").nth(1).click()
    window.pane.get_by_role("listitem").locator("[aria-expanded]").click()
    window.pane.locator(".ssrc-top [aria-expanded]").click()
    expect(window.pane.locator(".ssrc-banner")).to_be_visible()
    audit(window)

    window.pane.get_by_role("searchbox").fill("log")
    expect(window.pane.locator("mark").first).to_be_visible()
    audit(window)

    answer(window, "/search*", status=404)
    window.pane.get_by_role("searchbox").fill("wal")
    expect(window.pane.locator(".ssrc-notice")).to_be_visible()
    audit(window)


def test_colours_follow_the_theme_and_the_panes_background_is_desktops(window):
    open_on(window, samples.WAL)
    light = titles(window).first.evaluate("e => getComputedStyle(e).color")
    window.set("theme", "dark")
    expect(titles(window).first).not_to_have_css("color", light)
    expect(window.pane).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_keyboard_goes_from_capsule_to_page_and_back(window):
    turn = play(samples.WAL)
    window.open(closed="search-sources:sources")
    window.show(turn)
    press = window.page.keyboard.press
    window.capsule.press("Enter")
    expect(window.pane).to_be_focused()
    expect(titles(window)).to_have_count(8)

    for key, place in (
        ("ArrowDown", 0),
        ("ArrowDown", 1),
        ("End", 7),
        ("ArrowUp", 6),
        ("Home", 0),
        ("ArrowDown", 1),
    ):
        press(key)
        expect(titles(window).nth(place)).to_be_focused()
    press("Enter")
    assert window.calls("openExternal") == [["https://www.sqlite.org/wal.html"]]

    press("Escape")
    expect(window.capsule).to_be_focused()


def test_tab_reaches_every_control_and_each_shows_its_focus(window):
    open_on(window, samples.BACKUP)
    expect(window.pane).to_be_focused()
    controls = window.pane.locator(
        ":is(a, button, select, input:not([type=radio]), input:checked):not([tabindex='-1'])"
    )
    expect(controls).to_have_count(8)
    for control in controls.all():
        window.page.keyboard.press("Tab")
        expect(control).to_be_focused()
        expect(control).to_have_css("opacity", "1")
        assert window.page.evaluate(RING)


def test_the_palette_opens_each_pane_with_the_keyboard_in_it(window):
    window.open(closed="search-sources:sources,search-sources:recent")
    for name in ("Searches", "Sources"):
        window.command(f"Open {name}")
        expect(window.page.get_by_role("region", name=name)).to_be_focused()


def test_a_long_list_is_one_tab_stop_with_arrows_for_the_rest(window):
    open_on(window, samples.many_pages(300), icons="off")
    press, pane = window.page.keyboard.press, window.pane
    box = pane.get_by_role("searchbox")
    box.press("ArrowDown")
    press("ArrowDown")
    press("Tab")
    expect(pane.get_by_label("Copy as Markdown")).to_be_focused()
    press("Shift+Tab")
    expect(titles(window).nth(1)).to_be_focused()

    press("ArrowRight")
    expect(pane.get_by_label("Ask about this page").nth(1)).to_be_focused()
    for key in ("ArrowLeft", "ArrowUp", "ArrowUp"):
        press(key)
    expect(box).to_be_focused()


@pytest.mark.parametrize(("width", "lang"), [(220, "en"), (260, "zh")])
def test_nothing_is_cut_in_a_narrow_pane(window, width, lang):
    open_on(window, samples.WAL, lang=lang)
    window.page.add_style_tag(content=f".zone {{ width: {width}px !important }}")
    window.pane.get_by_role("searchbox").fill("s")
    window.pane.locator(".ssrc-heading [aria-expanded]").click()
    assert window.pane.evaluate(CUT) == []

    window.page.locator(".tabs button").nth(1).click()
    for button in window.pane.locator("[aria-expanded]").all():
        button.click()
    assert window.pane.evaluate(CUT) == []
    window.pane.get_by_role("searchbox").fill("locked")
    expect(window.pane.locator("mark").first).to_be_visible()
    assert window.pane.evaluate(CUT) == []
