"""The kinds of question that hermes-snow-search promised to answer, word for word."""

import pytest

from .scenes import BUG, CLOSING, FIX
from .world import at, contents, sessions, sources


@pytest.mark.parametrize("question", ["What did we discuss yesterday?", "昨天我们聊了什么？"])
def test_yesterday_gives_its_conversations_and_nothing_else(life, question):
    result = life.search(question)
    assert sessions(result) == ["long", "trip"]
    assert result["total"] == 2
    assert "Plan a trip to Kyoto" in result["hits"][1]["content"]
    assert result["filtered_time_range"]["start"] == "2026-06-18T00:00:00+08:00"
    assert result["filtered_time_range"]["end_timestamp"] == at(0, 0)


@pytest.mark.parametrize(
    "question", ["What have I worked on over the past two weeks?", "最近两周我都做了些什么？"]
)
def test_a_longer_period_gives_each_conversation_once(life, question):
    assert sessions(life.search(question)) == [
        *("long", "trip", "bug", "errors-zh", "errors", "deploy", "refactor-2", "refactor"),
        "nightly",
    ]


@pytest.mark.parametrize(
    "question",
    [
        "How did we fix that bug from last Wednesday?",
        "that bug we discussed last Wednesday, how did we fix it?",
        "这周三那个bug是怎么修的？",
    ],
)
def test_a_bug_comes_with_its_fix(life, question):
    result = life.search(question)
    report = result["hits"][0]
    assert (report["content"], report["confidence"], result["total"]) == (BUG, "high", 1)
    (fix,) = (hit for hit in result["hits"] + report["context"] if hit["content"] == FIX)
    assert fix["message_id"] in [turn["message_id"] for turn in report["context"]]
    assert "old-bug" in sessions(result)


@pytest.mark.parametrize(
    "question", ["When did the lantern project start?", "lantern项目是什么时候开始的？"]
)
def test_a_start_is_the_earliest_mention(life, question):
    first = life.search(question)["hits"][0]
    assert (first["session_id"], first["date"]) == ("idea", "2026-03-21 10:00 Sat")


@pytest.mark.parametrize(
    "question",
    [
        "I'm on my phone now, where did we leave off?",
        "Carry on from where we stopped",
        "我们上次聊到哪了？",
    ],
)
def test_leaving_off_is_the_end_of_the_latest_other_conversation(life, question):
    result = life.search(question)
    assert set(sessions(result)) == {"long"}
    assert contents(result)[:2] == [CLOSING, "Line 60 on the garden"]


def test_a_config_file_is_in_memory(life):
    first = life.search("Where is the lantern config file?")["hits"][0]
    assert (first["source"], first["file"], first["confidence"]) == ("memory", "MEMORY.md", "high")
    assert "config.toml" in first["content"]


@pytest.mark.parametrize("question", ["Which hard rules have I set?", "我定过哪些硬性规则？"])
def test_rules_are_in_memory_and_soul(life, question):
    result = life.search(question)
    assert set(sources(result)) == {"memory", "SOUL.md"}
    assert "Hard rule: no deploys on Fridays" in contents(result)


def test_what_is_known_about_me_is_memory_and_facts(life):
    assert sources(life.search("What do you know about me?")) == ["memory"] * 2 + ["facts"] * 10


def test_a_time_order_puts_full_matches_before_partial_ones(life):
    result = life.search("lantern project", sort="oldest", role_filter="user")
    assert sessions(result)[:3] == ["plan", "idea", "refactor"]


def test_progress_is_a_fact(life):
    assert "Lantern is 80% complete" in contents(life.search("How far along is lantern?"))[:1]


@pytest.mark.parametrize("question", ["How do I use the deploy skill?", "deploy技能怎么用？"])
def test_a_skill_is_found_by_name(life, question):
    first = life.search(question)["hits"][0]
    assert (first["source"], first["name"], first["category"]) == ("skills", "deploy", "ops")


def test_how_many_times_is_an_exact_total(life):
    result = life.search("How many times did the 502 error come up this week?")
    assert (result["total"], result["content_words"]) == (2, ["502", "error"])
    assert result["counts"]["deep_messages"] == 2
    assert life.search("这周502出现了几次？")["total"] == 4


def test_how_often_i_said_it_counts_the_users_messages(life):
    assert life.search("How often did I bring up refactoring this month?")["total"] == 2
    assert life.search("这个月我提到过几次重构？")["total"] == 1


def test_did_i_mention_gives_user_messages_only(life):
    result = life.search("Did I ever mention refactoring lantern?")
    assert contents(result)[0] == "I am refactoring lantern"
    assert {hit.get("role") for hit in result["hits"]} == {"user"}


def test_how_did_you_explain_gives_the_latest_assistant_message(life):
    result = life.search("How did you explain the deploy steps last time?")
    assert sessions(result)[:2] == ["deploy", "old-deploy"]
    assert {hit.get("role") for hit in result["hits"]} == {"assistant"}


def test_arguments_override_the_role_and_order_of_the_question(life):
    question = "How did you explain the deploy steps last time?"
    result = life.search(question, role_filter="user", sort="oldest")
    spoken = [(h["session_id"], h["role"]) for h in result["hits"] if "role" in h]
    assert spoken == [("old-deploy", "user"), ("deploy", "user")]


def test_also_finds_translations_outside_the_counts(life):
    result = life.search("refactoring", also=["重构"])
    assert contents(result)[-1] == "我想重构数据库模块"
    assert result["total"] == life.search("refactoring")["total"] == 4


def test_bounds_filter_and_a_phrase_only_orders(life):
    assert set(sessions(life.search("502 error", start_timestamp="2026-06-15"))) == {
        "errors",
        "errors-zh",
    }
    assert sessions(life.search("502 error this week"))[-1] == "old-502"
    misremembered = life.search("502 error last week")
    assert (misremembered["total"], len(misremembered["hits"])) == (0, 5)
    assert misremembered["message"].startswith("Nothing in that period")


def test_memory_stands_in_when_the_user_never_said_it(life):
    assert sources(life.search("Did I mention config.toml?")) == ["memory"]
