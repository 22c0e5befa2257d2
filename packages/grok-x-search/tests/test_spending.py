import json
import subprocess
import sys
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from grok_x_search import spending
from grok_x_search.cli import main

from .loopback import Server, http
from .replies import BILLED, GOOD


@pytest.fixture
def file(plugin):
    return plugin.home / "plugin-data" / "grok-x-search" / "usage.db"


def test_a_result_says_what_the_gateway_billed(gateway):
    assert gateway.ask(BILLED)["usage"] == {
        "cost_usd": 0.05026,
        "posts_billed": 12,
        "profiles_billed": 1,
        "input_tokens": 4200,
        "output_tokens": 310,
    }
    assert gateway.ask(GOOD | {"usage": {"cost": 0.25}})["usage"] == {"cost_usd": 0.25}
    assert "usage" not in gateway.ask(GOOD | {"usage": {"cost": "free", "input_tokens": -1}})


@pytest.mark.parametrize(
    ("limit", "allowed"),
    [
        ({"daily_limit_calls": 2}, 2),
        ({"daily_limit_calls": 0}, 0),
        ({"daily_limit_usd": 1}, 10),
        ({"daily_limit_usd": "0.25", "daily_limit_calls": 9}, 3),
    ],
)
def test_a_limit_refuses_before_any_request_until_the_next_day(
    gateway, plugin, monkeypatch, limit, allowed
):
    plugin.configure(**limit)
    reply = GOOD | {"usage": {"cost": 0.1}}
    assert all(gateway.ask(reply)["success"] for _ in range(allowed))
    refused = gateway.ask(reply)
    assert (refused["error_type"], gateway.count) == ("quota", 0)
    assert next(iter(limit)) in refused["error"]
    monkeypatch.setattr(spending, "today", lambda: "2999-01-01")
    assert gateway.ask(reply)["success"] is bool(allowed)


def test_a_withheld_answer_counts_and_a_bad_argument_does_not(gateway, plugin):
    plugin.configure(daily_limit_usd=0.05, daily_limit_calls=2)
    assert gateway.ask(BILLED, from_date="soon")["error_type"] == "validation"
    withheld = gateway.ask(BILLED, excluded_x_handles=["tidelab_demo"])
    assert (withheld["error_type"], withheld["usage"]["posts_billed"]) == ("filter_violation", 12)
    assert "daily_limit_usd" in gateway.ask(BILLED)["error"]


@pytest.mark.parametrize(
    "limit", [{"daily_limit_usd": "$5"}, {"daily_limit_calls": 2.5}, {"daily_limit": 5}]
)
def test_a_limit_that_cannot_be_read_is_not_taken_for_none(gateway, plugin, limit):
    plugin.configure(**limit)
    refused = gateway.ask(GOOD)
    assert (refused["error_type"], gateway.count) == ("validation", 0)
    assert next(iter(limit)) in refused["error"]
    assert main(["doctor"]) == 1


def test_processes_that_start_together_share_the_limit(plugin):
    with Server([http(json.dumps(GOOD).encode())]) as server:
        plugin.configure(base_url=server.url, daily_limit_calls=5)
        code = (
            "from grok_x_search.tool import answer_call\n"
            "input('ready\\n')\n"
            "for _ in range(4): print(answer_call({'query': 'tides'}))"
        )
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        children = [subprocess.Popen([sys.executable, "-c", code], **pipes) for _ in range(3)]
        assert [child.stdout.readline() for child in children] == ["ready\n"] * 3
        for child in children:
            print(file=child.stdin, flush=True)
        said = "".join(child.communicate()[0] for child in children)
        server.shutdown()
    assert (len(server.requests), said.count('"quota"')) == (5, 7)


def test_damaged_counts_stop_calls_only_under_a_limit(gateway, plugin, file):
    gateway.ask(BILLED)
    file.write_bytes(b"not a database" * 100)
    assert gateway.ask(BILLED)["success"]
    plugin.configure(daily_limit_calls=9)
    refused = gateway.ask(BILLED)
    assert (refused["error_type"], gateway.count) == ("store_unavailable", 0)
    assert "usage.db" in refused["error"]
    assert main(["usage"]) == 1
    assert file.read_bytes() == b"not a database" * 100


def test_usage_shows_each_day_and_no_query_is_stored(gateway, plugin, file, monkeypatch, capsys):
    assert main(["usage"]) == 0
    assert "No search" in capsys.readouterr().out
    assert not file.parent.exists()

    monkeypatch.setenv("HERMES_TIMEZONE", "Pacific/Kiritimati")
    today = datetime.now(ZoneInfo("Pacific/Kiritimati")).date()
    earlier = str(today - timedelta(days=3))
    with monkeypatch.context() as past:
        past.setattr(spending, "today", lambda: earlier)
        gateway.ask(GOOD)
    for _ in range(2):
        gateway.ask(BILLED, query="quokka", allowed_x_handles=["tidelab_demo"])
    plugin.configure(daily_limit_usd=2)
    assert main(["usage"]) == 0
    shown = capsys.readouterr().out
    assert [line.split() for line in shown.splitlines()[1:4]] == [
        [earlier, "1", "unknown", "0", "0"],
        [str(today), "2", "$0.1005", "24", "2"],
        ["Total", "3", "$0.1005", "24", "2"],
    ]
    assert "reported for 1 call," in shown
    assert "limit is $2.00" in shown
    assert main(["usage", "--days", "3", "--json"]) == 0
    (day,) = json.loads(capsys.readouterr().out)["days"]
    assert (day["day"], day["cost_usd"], day["input_tokens"]) == (str(today), 0.10052, 8400)
    stored = b"".join(each.read_bytes() for each in file.parent.iterdir())
    assert b"quokka" not in stored
    assert b"tidelab" not in stored
