import json
import subprocess
import sys

import pytest

from snow_search.arguments import schema


def test_the_registered_schema_is_fresh_and_short(plugin):
    tool = plugin.context.tool
    assert (tool["name"], tool["toolset"], tool["schema"]) == ("snow_search", "hermes", schema())
    assert len(json.dumps(schema())) <= 2500
    assert len(schema()["description"].partition(". ")[0]) < 60


def test_importing_the_plugin_loads_nothing_heavy():
    code = "import snow_search, sys; print({'pydantic', 'rich', 'sqlite3'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_exit_waits_for_work_under_way_and_drops_work_not_begun():
    code = """
import threading, time
from snow_search.background import in_background
begun = threading.Event()
in_background(lambda: print("late"), "late", delay=600)
in_background(lambda: (begun.set(), time.sleep(0.1), print("finished")), "busy")
begun.wait()
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["finished"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": 502},
        {"query": 502.0},
        {"query": ["error", 502]},
        {"action": "find", "unknown": 1},
        {"limit_per_source": "5", "deep": "false", "sort": "Newest", "role_filter": ["User"]},
        {"limit_per_source": 0, "message_id": 0, "start_timestamp": 0, "end_timestamp": 0},
        dict.fromkeys(
            ("sort", "role_filter", "limit_per_source", "deep", "also", "message_id"), ""
        ),
        dict.fromkeys(("action", "sort", "include_soul", "start_timestamp", "also")),
        dict.fromkeys(("sort", "role_filter", "limit_per_source", "deep", "message_id"), "null"),
        {"sort": "latest", "also": [None, "proxy"], "role_filter": "users"},
        {"query": "gateway", "also": "proxy, 502"},
    ],
)
def test_loose_arguments_work(plugin, arguments):
    plugin.write("SOUL.md", "error 502")
    assert plugin.found(**{"query": "502", **arguments}) == ["error 502"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": "x" * 10_001},
        {"query": {"text": "x"}},
        {"also": ["x" * 6000] * 2},
        {"also": [{}]},
        {"sort": "sideways"},
        {"role_filter": "robot"},
        {"limit_per_source": "many"},
        {"limit_per_source": -1},
        {"include_facts": "perhaps"},
        {"start_timestamp": "whenever"},
        {"end_timestamp": True},
        {"message_id": "abc", "action": "read"},
        {"message_id": None, "action": "read"},
        {"message_id": 10**30, "action": "read"},
    ],
)
def test_a_bad_argument_is_named(plugin, arguments):
    result = plugin.call(**arguments)
    assert (result["success"], result["error_type"]) == (False, "validation")
    assert result["error"].startswith(f"{next(iter(arguments))}: ")


@pytest.mark.parametrize(
    "query", ["", "???", "otter", "what did we do yesterday?", "where were we"]
)
def test_an_empty_home_answers_with_a_message_and_stays_empty(plugin, query):
    plugin.configure(index="off")
    result = plugin.call(query=query)
    assert (result["success"], result["hits"], result["total"]) == (True, [], 0)
    assert result["message"]
    assert [file.name for file in plugin.home.iterdir()] == ["config.yaml"]


def test_set_up_faults_warn_without_costing_coverage(plugin):
    plugin.write("SOUL.md", "otter")
    plugin.write(
        "config.yaml",
        "plugins:\n  enabled: [snow-search, hermes-snow-search]\n  snow-search: {fact_max: lots}",
    )
    result = plugin.call(query="otter")
    assert "fact_max" in result["warnings"][0]
    assert "hermes-snow-search is enabled too" in result["warnings"][1]
    assert result["search_info"]["full_coverage"]


def test_our_block_replaces_the_earlier_plugins(plugin):
    plugin.write("skills/otter/SKILL.md", "Feed it")
    earlier = "plugins:\n  hermes-snow-search: {include_skills: false}\n"
    plugin.write("config.yaml", earlier)
    assert plugin.found("otter") == []
    assert plugin.found("otter", include_skills=True) == ["otter: Feed it"]
    plugin.write("config.yaml", earlier + "  snow-search: {fact_max: 5}")
    assert plugin.found("otter") == ["otter: Feed it"]


def test_each_profile_has_its_own_stores(plugin, monkeypatch):
    plugin.write("SOUL.md", "home otter")
    plugin.write("work/SOUL.md", "work otter")
    assert plugin.found("otter") == ["home otter"]
    monkeypatch.setenv("HERMES_HOME", str(plugin.home / "work"))
    assert plugin.found("otter") == ["work otter"]


def test_undated_items_are_listed_but_not_counted_in_a_period(plugin):
    plugin.add_facts("an otter")
    result = plugin.call(query="otter", start_timestamp="2026-01-01")
    assert (len(result["hits"]), result["total"]) == (1, 0)
