import pytest

from grok_x_search.settings import load

from .replies import GOOD


@pytest.mark.parametrize(
    ("name", "default", "least", "most"),
    [
        ("timeout_seconds", 180, 30, 600),
        ("retries", 1, 0, 5),
        ("retry_base_seconds", 1.5, 0, 10),
        ("max_retry_after_seconds", 30, 0, 60),
        ("max_response_bytes", 4194304, 1024, 16777216),
    ],
)
def test_numbers_are_clamped_with_a_warning(plugin, caplog, name, default, least, most):
    for given, used, warns in [
        (None, default, False),
        (str(least), least, False),
        (most, most, False),
        (least - 1, least, True),
        (most + 1, most, True),
        ("soon", default, True),
        (True, default, True),
    ]:
        caplog.clear()
        plugin.configure(**{name: given})
        assert getattr(load().values, name) == used
        assert (f"grok_x_search.{name}" in caplog.text) is warns


@pytest.mark.parametrize(
    ("base_url", "endpoint"),
    [
        ("https://gateway.test", "https://gateway.test/responses"),
        (" HTTPS://Gateway.test/v1/ ", "https://gateway.test/v1/responses"),
        ("https://gateway.test:8443/v1/responses/", "https://gateway.test:8443/v1/responses"),
        ("http://localhost:8317/v1", "http://localhost:8317/v1/responses"),
        ("http://127.0.0.1:8317/v1", "http://127.0.0.1:8317/v1/responses"),
        ("http://[::1]:8317/v1", "http://[::1]:8317/v1/responses"),
    ],
)
def test_good_base_urls(plugin, router, base_url, endpoint):
    router.post(endpoint).respond(json=GOOD)
    plugin.configure(base_url=base_url)
    assert plugin.tool.check_fn()
    assert plugin.call()["success"]


@pytest.mark.parametrize(
    "base_url",
    [
        "gateway.test/v1",
        "http://gateway.test/v1",
        "http://localhost.gateway.test/v1",
        "http://127.0.0.1@gateway.test/v1",
        "http://localhost\\@gateway.test/v1",
        "https://me:canary@gateway.test/v1",
        "https://@gateway.test/v1",
        "https://gateway.test/v1?key=canary",
        "https://gateway.test/v1#",
        "https://gateway.test/v\n1",
        "https://gateway.test:99999/v1",
        "ftp://gateway.test",
        8317,
    ],
)
def test_a_bad_base_url_hides_the_tool_and_is_not_repeated(plugin, router, caplog, base_url):
    plugin.configure(base_url=base_url)
    result = plugin.call()
    assert (result["error_type"], plugin.tool.check_fn(), router.calls) == ("validation", False, [])
    assert "grok_x_search.base_url" in result["error"]
    assert "gateway.test" not in plugin.text + caplog.text


@pytest.mark.parametrize("base_url", [None, "", " "])
def test_no_base_url(plugin, base_url):
    plugin.configure(base_url=base_url)
    assert (plugin.call()["error_type"], plugin.tool.check_fn()) == ("configuration", False)


def test_no_other_key_stands_in(plugin, monkeypatch):
    plugin.set_key("")
    monkeypatch.setenv("XAI_API_KEY", "another-key")
    result = plugin.call()
    assert (result["error_type"], plugin.tool.check_fn()) == ("configuration", False)
    assert "GROK_X_SEARCH_API_KEY" in result["error"]


def test_a_key_pasted_with_stray_characters_is_refused(plugin):
    plugin.set_key("“canary-key”")
    assert plugin.call()["error_type"] == "configuration"
    assert "canary" not in plugin.text


@pytest.mark.parametrize("effort", ["extreme", 3, False])
def test_a_bad_effort_fails_the_call(gateway, plugin, effort):
    plugin.configure(reasoning_effort=effort)
    result = gateway.ask(GOOD)
    assert (result["error_type"], gateway.count) == ("validation", 0)
    assert "reasoning_effort" in result["error"]


def test_blank_text_settings_take_their_defaults(gateway, plugin):
    plugin.configure(model=" ", reasoning_effort="")
    gateway.ask(GOOD)
    assert (gateway.sent["model"], "reasoning" in gateway.sent) == ("grok-4.5", False)
