"""One billed search against a real gateway. See "The live test" in docs/grok-x-search.md."""

import os

import pytest

ENVIRONMENT = dict(os.environ)

pytestmark = pytest.mark.skipif(
    ENVIRONMENT.get("GROK_X_SEARCH_LIVE_TESTS") != "1"
    or not ENVIRONMENT.get("GROK_X_SEARCH_LIVE_BASE_URL"),
    reason="spends money: set GROK_X_SEARCH_LIVE_TESTS=1 and GROK_X_SEARCH_LIVE_BASE_URL",
)


@pytest.fixture(autouse=True)
def router():
    """Nothing is mocked here."""


def test_a_real_search_is_cited(plugin, monkeypatch):
    # Other tests run without the environment's key, proxy and CA settings; this one needs them.
    for name in ENVIRONMENT.keys() - os.environ.keys():
        monkeypatch.setenv(name, ENVIRONMENT[name])
    (plugin.home / ".env").unlink()
    plugin.configure(
        base_url=ENVIRONMENT["GROK_X_SEARCH_LIVE_BASE_URL"],
        model=ENVIRONMENT.get("GROK_X_SEARCH_LIVE_MODEL"),
        retries=1,
        max_turns=2,
    )
    result = plugin.call(query="Find one recent post by @xai, and cite it.")
    # Not assert, which would print the whole result.
    if not result["success"]:
        pytest.fail(f"{result['error_type']}: {result['error']}", pytrace=False)
    if not any("post_id" in citation for citation in result["citations"]):
        pytest.fail("The answer cites no post.", pytrace=False)
