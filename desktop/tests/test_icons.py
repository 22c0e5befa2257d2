import pytest
from playwright.sync_api import expect

from desktop.harness import samples
from desktop.harness.turns import Result, Script
from desktop.harness.window import Window

from .support import ICON, open_forged, open_on, prefill, record_of, stored, titles, until

ONE_PAGE = Script(
    "?",
    {"secret query": [Result("https://www.example.com/private/path?q=secret", "A page")]},
    "See https://unchecked.example.org/page",
)
GOOGLE = "https://www.google.com/s2/favicons?domain=example.com&sz=64"
DUCKDUCKGO = "https://icons.duckduckgo.com/ip3/example.com.ico"
SITE = "https://www.example.com/favicon.ico"
GLOBE = ICON.replace('"64"', '"16"')

PRIVATE_HOSTS = [
    *("localhost", "app.localhost", "wiki", "wiki.", "printer.local", "nas.lan", "db.internal"),
    *("wiki.corp", "router.home.arpa", "site.test", "api.default.svc", "jira.acmeco", "x.onion"),
    *("192.0.2.7", "3221225991", "0xc0.0.2.7", "[2001:db8::1]", "192-0-2-7.example.com"),
    *("git.corp.example.com", "intranet.example.com", "docs-internal.example.com"),
    *("jira.example.com", "confluence-eu.example.com", "jenkins.ci.example.com"),
    *("fritz.box", "laptop.tail1234.ts.net", "app.nip.io", "example.com:8443", "WIKI.LOCAL."),
]


def shown_icon(window):
    return window.pane.locator(".ssrc-site:not([data-letter]) img")


@pytest.mark.parametrize(
    ("icons", "asked"),
    [
        ({GOOGLE: ICON}, [GOOGLE]),
        ({DUCKDUCKGO: ICON}, [GOOGLE, DUCKDUCKGO]),
        ({GOOGLE: GLOBE, SITE: GLOBE}, [GOOGLE, DUCKDUCKGO, SITE]),
    ],
)
def test_services_are_asked_in_order_for_the_domain_alone(window, icons, asked):
    window.icons = icons.get
    open_on(window, ONE_PAGE)

    expect(shown_icon(window)).to_have_attribute("src", asked[-1])
    assert list(window.outside) == asked
    for headers in window.outside.values():
        assert not any(value for name, value in headers.items() if name.lower() == "referer")


def test_a_site_with_no_icon_keeps_its_letter(window):
    window.icons = lambda _: None
    open_on(window, ONE_PAGE)
    expect(window.page.locator("img")).to_have_count(0)
    expect(window.pane.locator(".ssrc-site").last).to_have_attribute("data-letter", "E")
    assert list(window.outside) == [GOOGLE, DUCKDUCKGO, SITE]


@pytest.mark.parametrize("saved", ["site", "app"])
def test_site_only_asks_no_service(window, saved):
    prefill(window, "iconMode", saved)
    open_on(window, ONE_PAGE)
    expect(shown_icon(window)).to_have_attribute("src", SITE)
    assert list(window.outside) == [SITE]


def test_off_makes_no_request_at_all(window):
    prefill(window, "iconMode", "off")
    open_on(window, samples.WAL)
    titles(window).last.hover()
    window.pane.get_by_label("Whole conversation").check()
    expect(window.pane).to_contain_text("1 reply")
    window.command("Open Searches")
    window.pane.get_by_role("searchbox").fill("atomicity")

    expect(window.pane.locator(".ssrc-site")).to_have_attribute("data-letter", "W")
    expect(window.page.locator("img")).to_have_count(0)
    assert window.outside == {}


def test_a_badge_has_the_initial_of_the_sites_own_name(window):
    hosts = ["docs.python.org", "en.m.wikipedia.org", "bbc.co.uk", "ops.example.com", "x.com"]
    open_forged(window, record_of(*({"url": f"https://{h}/"} for h in hosts)), icons="off")
    badges = window.pane.locator(".ssrc-site").all()
    assert [badge.get_attribute("data-letter") for badge in badges] == list("PWBOX")


def test_private_hosts_are_never_looked_up(window):
    hosts = [*PRIVATE_HOSTS, "example.com", "例え.みんな"]
    window.page.set_viewport_size({"width": 1000, "height": 2400})
    sources = ({"url": f"http://{host}/{n}"} for n, host in enumerate(hosts))
    open_forged(window, record_of(*sources))

    expect(titles(window)).to_have_count(len(hosts))
    expect(shown_icon(window)).to_have_count(2)
    expect(window.pane.locator("img")).to_have_count(2)
    assert set(window.outside) == {GOOGLE, GOOGLE.replace("example.com", "xn--r8jz45g.xn--q9jyb4c")}


def test_the_setting_says_who_is_contacted_and_reaches_every_window(window, context, address):
    open_on(window, ONE_PAGE)
    expect(shown_icon(window)).to_have_count(1)
    other = Window(context, address, lambda _: ICON)
    other.open()
    other.page.get_by_role("button", name="Settings").click()
    choices = other.page.get_by_role("group", name="Site icons")
    expect(choices.get_by_label("All", exact=True)).to_be_checked()
    expect(choices).to_contain_text("Google’s favicon service, then DuckDuckGo’s, then the site")
    expect(choices).to_contain_text("A private server under an ordinary name can be")

    choices.get_by_label("Off", exact=True).check()

    expect(window.page.locator("img")).to_have_count(0)
    until(window, lambda: stored(window, "iconMode") == "off")
