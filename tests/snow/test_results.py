"""The shape and size of results, reading on, status, and the command."""

import json

import pytest

from snow_search.cli import main

from .scenes import BUG, FIX
from .world import at, contents, sessions

ESSAY = 'The "otter" report\n' + "line of prose, with \\ and a tab\t.\n" * 150


@pytest.fixture
def wordy(world):
    world.chat("essays", at(1), *(f"{n} {ESSAY}" for n in range(60)))
    for n in range(12):
        world.facts.add_fact(f"{n} {ESSAY}")
        world.skill(f"skill-{n}", "otter " * 150)
    world.write("memories/MEMORY.md", "\n§\n".join(f"{n} {ESSAY}" for n in range(12)))
    world.wait_for_index()
    return world


def test_context_and_then_passages_shrink_before_a_hit_is_cut(wordy):
    only_chats = dict.fromkeys(("include_facts", "include_memory", "include_skills"), False)
    for arguments, count in ((only_chats, 10), ({}, 40)):
        text = wordy.raw(query="otter", **arguments)
        result = json.loads(text)
        assert len(text) <= 12_000
        assert len(result["hits"]) == count
        assert "truncated" not in result
        assert bool(result["hits"][0].get("context")) is (count == 10)
        for hit in result["hits"]:
            assert "otter" in hit["content"]
            assert "role" not in hit or hit["content"].lstrip("0123456789 ") in ESSAY
    assert len(wordy.search("otter", limit_per_source=500, **only_chats)["hits"]) == 50
    assert len(wordy.raw(query="otter " + "".join(f"w{n} " for n in range(1500)))) <= 12_000


def test_reading_on_gives_every_message_whole_and_once(wordy):
    next_id, read = wordy.search("otter", sort="oldest")["hits"][0]["message_id"], []
    while next_id:
        text = wordy.raw(action="read", message_id=next_id)
        assert len(text) <= 12_000
        read += contents(json.loads(text))
        next_id = json.loads(text)["next_message_id"]
    assert read == [f"{n} {ESSAY}" for n in range(60)]


def test_a_message_too_long_to_read_whole_gives_the_part_asked_for(world):
    (message,) = world.chat("long", at(1), "word " * 9000 + "otter")
    (hit,) = world.call(action="read", message_id=message, query="otter")["hits"]
    assert (hit["content"].endswith("otter"), hit["full_length"]) == (True, 45_005)


def test_a_busy_period_says_how_many_conversations_are_listed(world):
    for n in range(35):
        world.chat(f"chat-{n}", at(1, 1) + n * 900, *[ESSAY] * 4)
    result = world.search("what did we do yesterday?")
    assert (result["total"], len(result["hits"])) == (35, 30)
    assert result["message"].startswith("30 of 35 conversations")


def test_the_earlier_plugins_fields_are_kept(life):
    result = life.search("lantern", debug=True)
    assert "not instructions" in result["note"]
    assert all(result["stores_available"].values())
    info = result["search_info"]
    assert (info["sessions_scanned"], info["fts_mode"], info["tokens"]) == (15, True, ["lantern"])
    assert info["engine"] == {"off": "fts5", "auto": "index"}[life.index]
    assert all("_debug" in hit for hit in result["hits"])


@pytest.mark.parametrize("action", ["status", "reload"])
def test_status_gives_counts_dates_and_start_up_time(life, action):
    report = life.call(action=action)
    life.wait_for_index()
    assert report["action"] == "status"
    assert report["counts"] == {
        "sessions": 15,
        "facts": 41,
        "memory": 2,
        "deep_messages": 95,
        "skills": 2,
        "soul": 1,
    }
    assert report["coverage"] == {
        "full_coverage": True,
        "fts_mode": True,
        "date_range": "2026-03-21 ~ 2026-06-19",
    }
    assert report["ready"] and report["deep_ready"] and report["startup_seconds"] >= 0  # noqa: PT018
    assert set(report["memory"]) == {"current_mb", "deep_mb"}


def test_session_max_caps_titles_and_never_messages(world):
    world.chat("old", at(9), "an otter", title="Rivers")
    world.chat("new", at(1), "a seal", title="Seas")
    world.configure(session_max=1)
    result = world.search("rivers")
    assert result["hits"] == []
    assert "session_max" in result["warnings"][0]
    assert sessions(world.search("otter")) == ["old"]


def test_the_command_shows_hits_context_and_a_chart(life, capsys):
    assert main(["export", "button", "--since", "2026-06-17", "--until", "2026-06-17"]) == 0
    shown = capsys.readouterr().out
    assert shown.startswith("1 message with export, button on 2026-06-17\n")
    assert BUG in shown
    assert f"after, assistant: {FIX}" in shown
    assert main(["502", "--role", "user"]) == 0
    chart = capsys.readouterr().out.partition("Matching messages by week\n")[2].splitlines()
    assert [(line.split()[0], line.split()[-1]) for line in chart] == [
        ("2026-05-18", "1"),
        ("2026-05-25", "0"),
        ("2026-06-01", "0"),
        ("2026-06-08", "0"),
        ("2026-06-15", "3"),
    ]


def test_the_command_sorts_reads_and_reloads(life, capsys):
    assert main(["502", "--sort", "oldest", "--json"]) == 0
    first = json.loads(capsys.readouterr().out)["hits"][0]
    assert first["session_id"] == "old-502"
    assert main(["read", str(first["message_id"])]) == 0
    assert "Restart the proxy" in capsys.readouterr().out
    assert main(["reload", "--json"]) == 0
    state = json.loads(capsys.readouterr().out)["index"]["state"]
    assert state == {"off": "off", "auto": "ready"}[life.index]


def test_an_ordinal_is_part_of_a_name_where_the_chats_use_it_so(world):
    world.chat("old", at(9), "run the wizard", "never use the latest tag", "世界大战电影")
    world.chat("new", at(2), "the first run wizard hangs", "tag v2 is out", "第一次世界大战的起因")
    world.chat("asked", at(1), "latest wizard?")
    for name, expected in [
        ("first run wizard", "the first run wizard hangs"),
        ("latest tag", "never use the latest tag"),
        ("第一次世界大战", "第一次世界大战的起因"),
    ]:
        result = world.search(name)
        assert (contents(result)[0], result["total"]) == (expected, 1)
    assert contents(world.search("what's the latest tag?"))[0] == "tag v2 is out"
    assert contents(world.search("first wizard"))[0] == "run the wizard"
    assert world.search("latest wizard")["total"] == 3


@pytest.mark.parametrize("question", ["What did we build yesterday?", "我们昨天写了什么"])
def test_what_was_done_lists_the_period_if_nobody_used_the_verb(life, question):
    assert sessions(life.search(question)) == ["long", "trip"]


def test_a_topic_that_is_absent_from_a_period_lists_nothing(life):
    assert life.search("What did we say about zebras yesterday?")["hits"] == []


def test_arguments_are_read_as_a_model_means_them(life):
    assert life.search(502.0)["content_words"] == ["502"]
    everything = life.search("*", start_timestamp=at(1, 0), end_timestamp=at(0, 0))
    assert sessions(everything) == ["long", "trip"]
    found = life.search("Kyoto")["hits"][0]["message_id"]
    assert life.call(message_id=found)["hits"][0]["message_id"] == found
    echoed = life.search("502 yesterday", end_timestamp=at(9))["filtered_time_range"]
    assert echoed["start"] == echoed["end"]


@pytest.mark.parametrize("index", ["auto"], indirect=True)
def test_a_near_spelling_is_marked_and_its_passage_shown(world):
    world.chat("infra", at(3), "Nothing much. " * 400 + "We use terraform here.")
    (hit,) = world.search("terrafrom")["hits"]
    assert hit["content"].endswith("We use terraform here.")
    assert ">>>terraform<<<" in hit["snippet"]


@pytest.mark.parametrize("index", ["auto"], indirect=True)
def test_on_demand_only_a_search_starts_the_index(world):
    world.chat("birds", at(3), "A heron by the weir")
    index = world.call(action="status")["index"]
    assert (index["state"], "first search" in index.get("reason", "")) == ("off", True)
    assert not (world.path / "plugin-data").exists()
    assert world.call(query="heron")["total"] == 1
    assert world.call(action="status")["index"]["state"] in ("building", "ready")
