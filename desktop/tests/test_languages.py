import pytest
from playwright.sync_api import expect

from desktop.harness import samples

from .support import open_on

ENGLISH = ("Searched 7 pages 3 cited 1 link to check", "Sources", "Open Searches", "Today")
WORDS = {
    "zh": ("已搜索 7 个网页 引用 3 个 1 个链接待核对", "来源", "打开搜索记录", "今天"),
    "ja": ENGLISH,
    "zh-hant": ("已搜尋 7 個網頁 引用 3 個 1 個連結待核對", "來源", "開啟搜尋紀錄", "今天"),
    "ar": ENGLISH,
    "en": ENGLISH,
}


@pytest.mark.parametrize("without", ["", "usePluginI18n", "usePluginI18n,i18n"])
def test_it_follows_desktops_language_and_otherwise_reads_english(window, without):
    open_on(window, samples.WAL, lang="zh", without=without)
    for locale, (capsule, title, command, today) in WORDS.items():
        window.set("locale", locale)
        expect(window.capsule).to_have_text(capsule)
        expect(window.page.locator(".tabs button").first).to_have_text(title)
        expect(window.page.get_by_label("Command palette")).to_contain_text(command)
        expect(window.pane.locator(".ssrc-heading")).to_contain_text(today)
        expect(window.pane).to_have_css("direction", "ltr")


def test_it_follows_a_desktop_that_never_sets_the_pages_language(window):
    window.page.add_init_script("Object.defineProperty(HTMLElement.prototype, 'lang', {set() {}})")
    open_on(window, samples.WAL)
    window.set("locale", "zh-hant")
    expect(window.capsule).to_have_text(WORDS["zh-hant"][0])
    expect(window.pane).to_have_attribute("lang", "zh-Hant")
