import json
import subprocess
import sys

import httpx
import pytest

from grok_x_search.cli import main

from .replies import BILLED, GOOD, KEY, response


@pytest.fixture
def check(capsys, plugin):
    def run(*flags):
        status = main(["doctor", *flags])
        report = "".join(capsys.readouterr())
        assert [text for text in (KEY, "gateway.test", "canary") if text in report] == []
        return status, report

    return run


def test_doctor_explains_and_sends_nothing(check, gateway, plugin, monkeypatch):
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


def test_doctor_in_an_empty_home_says_what_to_write(check, monkeypatch, tmp_path):
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "new"))
    status, report = check()
    assert (status, (tmp_path / "new").exists()) == (1, False)
    assert "no config.yaml" in report
    assert "base_url: https://api.x.ai/v1" in report


def test_doctor_lists_every_problem_at_once(check, gateway, plugin):
    plugin.configure(base_url="http://gateway.test", reasoning_effort="canary")
    plugin.set_key("")
    status, report = check("--live")
    assert (status, report.count("problem"), gateway.count) == (1, 3, 0)


def test_doctor_notices_a_plugin_that_is_not_enabled(check, plugin):
    (plugin.home / "config.yaml").write_text("grok_x_search: {base_url: 'http://localhost:1'}")
    status, report = check()
    assert status == 1
    assert "hermes plugins enable grok-x-search" in report


def test_an_unusable_proxy_is_a_configuration_error(check, plugin, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "ftp://me:canary@proxy.test")
    assert check()[0] == 1
    assert plugin.call()["error_type"] == "configuration"


def test_live_reports_time_tokens_and_cost(check, gateway):
    gateway.serve(BILLED)
    status, report = check("--live")
    assert (status, gateway.count, gateway.sent["max_turns"]) == (0, 1, 2)
    for fact in ("Time:", "4200 in, 310 out", "$0.0503", "12 posts billed"):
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


def test_check_is_the_earlier_name_and_json_lists_the_checks(gateway, capsys):
    assert main(["check", "--json"]) == 0
    checks = json.loads(capsys.readouterr().out)["checks"]
    assert {"key", "gateway", "spending"} < {check["name"] for check in checks}
    assert ({check["status"] for check in checks}, gateway.count) == ({"ok"}, 0)


def test_doctor_notices_a_limit_in_dollars_that_cannot_work(check, gateway, plugin):
    plugin.configure(daily_limit_usd=1)
    gateway.ask(GOOD)
    assert "only daily_limit_calls works" in check()[1]


def test_registering_imports_nothing_heavy():
    script = (
        "import sys, types, grok_x_search\n"
        "host = types.SimpleNamespace(register_tool=dict, register_cli_command=dict)\n"
        "grok_x_search.register(host)\n"
        "print(sorted({'pydantic', 'httpx', 'tenacity'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
