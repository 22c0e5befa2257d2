import subprocess
import sys

import httpx
import pytest

from grok_x_search.cli import main

from .replies import GOOD, KEY, response

USAGE = {"input_tokens": 4200, "output_tokens": 310, "cost_in_usd_ticks": 502600000}


@pytest.fixture
def check(capsys, plugin):
    def run(*flags):
        status = main(["check", *flags])
        report = "".join(capsys.readouterr())
        assert [text for text in (KEY, "gateway.test", "canary") if text in report] == []
        return status, report

    return run


def test_check_explains_and_sends_nothing(check, gateway, plugin, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "http://me:canary@proxy.test")
    plugin.configure(retries=9, max_turns=3, modle="grok-4.7")
    status, report = check()
    assert (status, gateway.count) == (0, 0)
    for fact in ("environment's proxy", "max_turns 3", "retries 5", "using 5", "mean model?"):
        assert fact in report


@pytest.mark.parametrize("exempt", ["gateway.test", "a, .test", "gateway.test:443", "*"])
def test_no_proxy_exempts_the_gateway(check, monkeypatch, exempt):
    monkeypatch.setenv("HTTPS_PROXY", "ftp://proxy.test")
    monkeypatch.setenv("NO_PROXY", exempt)
    status, report = check()
    assert (status, "with no proxy" in report) == (0, True)


def test_check_in_an_empty_home_says_what_to_write(check, monkeypatch, tmp_path):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "new"))
    status, report = check()
    assert (status, (tmp_path / "new").exists()) == (1, False)
    assert "no config.yaml" in report
    assert "base_url: https://api.x.ai/v1" in report


def test_check_lists_every_problem_at_once(check, gateway, plugin):
    plugin.configure(base_url="http://gateway.test", reasoning_effort="canary")
    plugin.set_key("")
    status, report = check("--live")
    assert (status, report.count("PROBLEM"), gateway.count) == (1, 3, 0)


def test_check_notices_a_plugin_that_is_not_enabled(check, plugin):
    (plugin.home / "config.yaml").write_text("grok_x_search: {base_url: 'http://localhost:1'}")
    status, report = check()
    assert status == 1
    assert "hermes plugins enable grok-x-search" in report


def test_an_unusable_proxy_is_a_configuration_error(check, plugin, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "ftp://me:canary@proxy.test")
    assert check()[0] == 1
    assert plugin.call()["error_type"] == "configuration"


def test_live_reports_time_tokens_and_cost(check, gateway):
    gateway.serve(GOOD | {"usage": USAGE})
    status, report = check("--live")
    assert (status, gateway.count, gateway.sent["max_turns"]) == (0, 1, 2)
    for fact in ("Time:", "4200 in, 310 out", "$0.0503"):
        assert fact in report


@pytest.mark.parametrize(
    ("reply", "advice"),
    [(httpx.Response(503, text=KEY), "HTTP 503"), (response("From memory."), "may drop the tool")],
)
def test_live_fails_after_one_request(check, gateway, reply, advice):
    gateway.serve(reply, GOOD)
    status, report = check("--live")
    assert (status, gateway.count) == (1, 1)
    assert advice in report


def test_registering_imports_nothing_heavy():
    script = (
        "import sys, types, grok_x_search\n"
        "host = types.SimpleNamespace(register_tool=dict, register_cli_command=dict)\n"
        "grok_x_search.register(host)\n"
        "print(sorted({'pydantic', 'httpx', 'tenacity'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
