import json
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest

from snow_search.cli import main
from snow_search.stores import Chats
from snow_search.surfaces import commands
from snow_search.surfaces.chart import bars

HOSTILE = "otter [red]x[/red] \x1b[2J@everyone `MEDIA:/tmp/a.png` :smile:"


def test_matches_are_highlighted_and_stored_text_stays_text(plugin, capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    plugin.add_facts(HOSTILE)
    assert main(["otters"]) == 0
    shown = capsys.readouterr().out
    assert "\x1b[1;30;43motter\x1b[0m [red]x[/red] @everyone `MEDIA:/tmp/a.png` :smile:" in shown


def test_status_is_a_command_unless_search_comes_first(plugin, capsys):
    plugin.add_facts("the status page")
    assert main(["status"]) == 0
    rows = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["Facts", "1"] in rows
    assert {"Messages", "Dates", "Start-up"} < {row[0] for row in rows}
    assert main(["search", "status", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["total"] == 1


@pytest.mark.parametrize(
    ("argv", "cause"),
    [
        ([], "Ask something"),
        (["x", "--until", "soon"], "--until: "),
        (["x", "--role", "cat"], "--role: "),
    ],
)
def test_bad_input_names_the_option(plugin, capsys, argv, cause):
    assert main(argv) == 2
    assert cause in capsys.readouterr().err


def test_a_failed_search_exits_with_one(plugin, capsys):
    plugin.write("memory_store.db", b"not a database" * 100)
    assert main(["otter", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["error_type"] == "store_unavailable"


def test_output_survives_an_ascii_terminal(plugin):
    plugin.add_facts("otter 水獭")
    code = "from snow_search.cli import main; main(['otter'])"
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    assert b"otter ??" in subprocess.check_output([sys.executable, "-c", code], env=environment)


def test_recall_quotes_stored_text_as_code(plugin):
    plugin.add_facts(HOSTILE)
    recall = plugin.context.commands["recall"]
    assert recall("otter").splitlines() == [
        "1 fact with otter",
        "",
        "fact",
        "`otter [red]x[/red] @everyone 'MEDIA：/tmp/a.png' :smile:`",
    ]
    assert recall(" ").startswith("Usage")
    assert "Facts: 1" in recall("status")
    assert "the limit is 10,000" in recall("x" * 10_001)


@pytest.mark.parametrize(
    ("days", "unit", "first"),
    [
        (3, "day", "2026-03-04"),
        (40, "week", "2026-03-02"),
        (200, "month", "2026-03"),
        (900, "quarter", "2026 Q1"),
        (3000, "year", "2026"),
    ],
)
def test_the_chart_picks_a_unit_and_loses_no_match(days, unit, first):
    start = datetime(2026, 3, 4, tzinfo=UTC).timestamp()
    chosen, counts = bars([start + day * 86_400 for day in range(days)], UTC)
    assert (chosen, counts[0][0], sum(count for _, count in counts)) == (unit, first, days)


def test_two_dashes_let_an_option_be_searched_for(plugin, capsys):
    plugin.add_facts("never push --force")
    assert main(["--json", "--", "--force"]) == 0
    assert json.loads(capsys.readouterr().out)["total"] == 1


def test_a_wrong_setting_is_reported_once(plugin):
    plugin.configure(scope="everyone")
    code = "from snow_search.cli import main; main(['otter'])"
    said = subprocess.check_output([sys.executable, "-c", code], stderr=subprocess.STDOUT)
    assert said.count(b"plugins.snow-search.scope") == 1


COMMANDS = [
    file.stem.removesuffix("_command")
    for file in Path(commands.__file__).parent.glob("*_command.py")
]


@pytest.mark.parametrize("name", COMMANDS)
@pytest.mark.parametrize(
    "form", ["{} the quince", "{} quince --sort oldest", "{} --limit 3", "search {}", "-- {}"]
)
def test_words_that_are_no_form_of_a_command_are_searched_for(plugin, capsys, name, form):
    plugin.add_facts(f"{name} the quince")
    assert main(["--json", *form.format(name).split()]) == 0
    assert json.loads(capsys.readouterr().out)["hits"][0]["content"] == f"{name} the quince"


def doctor(capsys):
    status = main(["doctor", "--json"])
    checks = json.loads(capsys.readouterr().out)["checks"]
    return status, [check["message"] for check in checks if check["status"] == "problem"]


def test_doctor_passes_a_new_home_and_names_each_problem(plugin, capsys):
    plugin.write("config.yaml", "plugins: {enabled: [snow-search], snow-search: {fact_mx: 1}}")
    plugin.add_facts("an otter")
    assert doctor(capsys) == (0, [])
    assert main(["doctor"]) == 0
    shown = capsys.readouterr().out
    assert "1 fact," in shown
    assert "Did you mean fact_max" in shown

    plugin.write("config.yaml", "plugins: {enabled: [hermes-snow-search]}")
    plugin.write("memory_store.db", b"not a database" * 100)
    plugin.write("state.db", b"not a database" * 100)
    status, problems = doctor(capsys)
    assert status == 1
    for cause in ("plugins enable snow-search", "enabled too", "memory_store.db", "state.db"):
        assert cause in " ".join(problems)


def test_doctor_starts_no_embedding_that_may_be_billed(plugin, capsys, monkeypatch):
    plugin.configure(embedding_url="http://127.0.0.1:9/v1", embedding_model="m", fact_mx=1)
    asked = []
    monkeypatch.setattr(Chats, "catch_up", lambda _, viewer: asked.append(viewer.profile.settings))
    main(["doctor"])
    assert {settings.meaning for settings in asked} == {"off"}
    shown = capsys.readouterr().out
    assert "may cost money" in shown
    assert "Did you mean fact_max" in shown
