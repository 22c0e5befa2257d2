import os

import pytest
from playwright.sync_api import expect

from desktop.harness.browser import chromium
from desktop.harness.hermes import running_dashboard
from desktop.harness.server import Chat, serving
from desktop.harness.toolchain import MissingToolError, build_host, program
from desktop.harness.turns import scratch_home
from desktop.harness.window import DashboardWindow, Window

from .support import ICON

expect.set_options(timeout=20_000)


def give_up(error):
    if os.environ.get("HERMES_SEARCH_NO_SKIP") == "1":
        pytest.fail(str(error), pytrace=False)
    pytest.skip(str(error))


@pytest.fixture(scope="session")
def node():
    """Node is here, with our packages installed and the stand-in built."""
    try:
        program("node")
        build_host()
    except MissingToolError as error:
        give_up(error)


@pytest.fixture(scope="session")
def browser(node):
    try:
        with chromium() as running:
            yield running
    except MissingToolError as error:
        give_up(error)


@pytest.fixture(scope="session")
def address(node):
    # The outer home takes any request that arrives between two tests.
    with scratch_home(), serving(Chat("chat-1")) as served:
        yield served


@pytest.fixture(autouse=True)
def _home():
    with scratch_home():
        yield


@pytest.fixture(scope="session")
def first_tab(browser, address):
    """Keeps one browser window open for all tests: a new one for each would double their time."""
    with browser.new_context(
        viewport={"width": 1000, "height": 800},
        permissions=["clipboard-read", "clipboard-write"],
    ) as shared:
        tab = shared.new_page()
        tab.goto(f"{address}/chat.json")
        yield tab


@pytest.fixture
def context(first_tab):
    first_tab.evaluate("localStorage.clear()")
    yield first_tab.context
    for page in first_tab.context.pages[1:]:
        page.close()


@pytest.fixture
def window(context, address):
    """Not yet opened. Any error that the page leaves uncaught fails the test."""
    made = Window(context, address, lambda _: ICON)
    yield made
    assert made.errors == []


@pytest.fixture
def window_with_clock(browser, address):
    """For tests that set the time, which cannot be undone."""
    with browser.new_context() as own:
        yield Window(own, address, lambda _: ICON)


@pytest.fixture(scope="session")
def hermes(browser):
    """One real Hermes for all tests, so each must leave alone what the others read."""
    with running_dashboard() as running:
        yield running


@pytest.fixture
def dashboard(context, hermes):
    """A window of the real dashboard, not yet opened."""
    made = DashboardWindow(context, hermes.backend, lambda _: ICON)
    made.page.set_viewport_size({"width": 1360, "height": 860})
    yield made
    assert made.errors == []
    made.page.evaluate("location.origin === 'null' || localStorage.clear()")
