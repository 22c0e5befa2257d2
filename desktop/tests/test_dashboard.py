"""The Sources tab in the real `hermes dashboard`, on records that real turns made."""

import httpx
from playwright.sync_api import expect

from demo import sample, script
from desktop.harness.server import ROUTES

from .support import audit


def test_the_tab_is_listed_and_shows_a_real_turn_to_those_with_the_token(hermes, dashboard):
    hermes.services.model, hermes.services.pages = script.search_web, sample.PAGES
    with hermes.backend.desktop() as chat:
        chat.ask("How big should a pool be?")
    assert httpx.get(f"{hermes.backend.address}{ROUTES}/recent", trust_env=False).status_code == 401

    dashboard.open("/sources")
    expect(dashboard.page.get_by_role("link", name="Sources")).to_have_attribute("href", "/sources")
    expect(dashboard.pane).to_contain_text("Choosing a pool size")
    audit(dashboard)
