"""The Recall tab in the real `hermes dashboard`, on a history that a real turn added to."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from demo.harness import ToolCall

from ..support import audit, copied
from .support import HOSTILE, KEY, ROUTES, ask, box, button, hits, messages

COMMAND = "ls /no/such/quokka"


@pytest.fixture(scope="module")
def conversation(hermes):
    hermes.services.model = lambda prompt: (
        f"There is no such folder. {HOSTILE}"
        if prompt.results
        else ToolCall("terminal", {"command": COMMAND})
    )
    with hermes.backend.desktop() as chat:
        chat.ask(f"List the quokka folder. The key is {KEY}")
        return chat.stored_session_id


def test_the_routes_need_the_token_and_log_no_question(hermes, conversation):
    question = {"query": "quokka xyzzyplugh"}
    for path in ("/search", "/timeline", "/read", "/forget"):
        address = f"{hermes.backend.address}{ROUTES}{path}"
        assert httpx.post(address, json=question, trust_env=False).status_code == 401
    found = hermes.backend.http.post(f"{ROUTES}/search", json=question).json()
    assert conversation in {entry.get("conversation") for entry in found["entries"]}
    logs = [path.read_text(errors="replace") for path in hermes.home.folder.rglob("*.log")]
    assert logs
    assert "xyzzyplugh" not in "".join(logs)


def test_a_real_turn_is_found_read_revealed_and_forgotten(dashboard, conversation):
    page, pane = dashboard.page, dashboard.pane
    dashboard.open("/recall")
    expect(page.get_by_role("link", name="Recall")).to_have_attribute("href", "/recall")
    expect(pane).to_contain_text("Three days in Kyoto")
    ask(dashboard, "which command had quokka?")
    expect(button(dashboard, "Remove: Wants a command")).to_be_visible()
    button(dashboard, "Filters").click()
    pane.get_by_label("Kind").select_option("command")
    expect(pane.locator(".snow-card", has_text=COMMAND)).to_contain_text("Failed")
    expect(hits(dashboard).filter(has_text="List the quokka")).to_have_count(0)
    assert copied(dashboard, "Copy the command") == COMMAND

    box(dashboard).press("ArrowDown")
    page.keyboard.press("Home")
    page.keyboard.press("Enter")
    expect(messages(dashboard).last).to_contain_text("<img src=")
    expect(hits(dashboard).first).to_be_visible()
    expect(button(dashboard, "Use in my draft")).to_have_count(0)
    button(dashboard, "Reveal the secret").click()
    expect(messages(dashboard).first).to_contain_text(KEY)

    button(pane.locator(".snow-reader"), "Forget this conversation").click()
    expect(pane).not_to_contain_text(COMMAND)
    page.keyboard.press("Enter")
    expect(messages(dashboard).first).to_contain_text("[redacted]")
    assert (page.evaluate("window.attacked"), dashboard.outside) == (None, {})
    button(dashboard, "Open in Hermes").click()
    expect(page).to_have_url(re.compile(f"/chat.*resume={conversation}"))


@pytest.mark.parametrize(
    ("lang", "theme", "name"),
    [("en", "light", "Recall"), ("zh", "dark", "回忆"), ("zh-hant", "light", "回憶")],
)
@pytest.mark.usefixtures("conversation")
def test_the_tab_passes_axe(dashboard, lang, theme, name):
    dashboard.open("/recall", lang=lang, theme=theme)
    expect(dashboard.pane).to_have_attribute("aria-label", name)
    dashboard.pane.locator("[aria-expanded]").click()
    ask(dashboard, "quokka today")
    hits(dashboard).filter(has_text=COMMAND).first.click()
    expect(dashboard.pane.locator("[data-target]")).to_be_visible()
    audit(dashboard, ".snow")
