"""Each fault seen in hermes-snow-search 0.7.0, numbered, with the right result."""

import sqlite3
from contextlib import closing

import pytest

from .scenes import BUG, CLOSING, FIX
from .world import at, contents, sessions, sources

MIGRATION = "database migration broke the users table schema"
YESTERDAY = {"start_timestamp": at(1, 0), "end_timestamp": at(0, 0)}


def needs_index(world):
    if world.index == "off":
        pytest.skip("only the index knows this")


def test_01_a_whole_question_finds_its_message(odd):
    assert contents(odd.search("Do you remember what broke the users table?"))[0] == MIGRATION


@pytest.mark.parametrize("query", ["database migration schema users", "schema OR zebra", "migr*"])
def test_02_words_match_in_any_order(odd, query):
    assert contents(odd.search(query))[0] == MIGRATION


def test_03_word_forms_match(odd):
    assert contents(odd.search("refactoring snow-agent"))[0] == "I want to refactor snow-agent"


@pytest.mark.parametrize("query", ["kuberntes", "getUser"])
def test_03_near_spellings_and_identifier_parts_match(odd, query):
    needs_index(odd)
    assert contents(odd.search(query))[0] == "the kubernetes cluster calls getUserById"


def test_04_counts_cover_every_wording(life):
    week = {"start_timestamp": at(4, 0)}
    assert life.search("502", **week)["total"] == 4
    assert life.search("502 error", **week)["total"] == 2


def test_05_unrelated_facts_are_not_counted(life):
    result = life.search("Remind me what we talked about yesterday")
    assert (result["total"], result["counts"]) == (2, {"sessions": 2})
    assert life.search("eat main")["total"] == 0


def test_06_an_empty_query_lists_only_the_period(life):
    assert sources(life.search(**YESTERDAY)) == ["sessions"] * 2
    future = life.search(start_timestamp=at(-5), end_timestamp=at(-9))
    assert (future["total"], future["hits"]) == (0, [])


def test_07_a_long_chat_does_not_hide_a_short_one(life):
    assert sessions(life.search(sort="newest", **YESTERDAY)) == ["long", "trip"]
    assert sessions(life.search(sort="oldest", **YESTERDAY)) == ["trip", "long"]


def test_08_newest_without_a_query_is_where_we_left_off(life):
    assert contents(life.search(sort="newest"))[0] == CLOSING
    assert life.search()["hits"] == []


def test_09_a_hit_has_nearby_turns_and_an_id_to_read_on_from(life):
    report = next(hit for hit in life.search("bug")["hits"] if hit["content"] == BUG)
    assert [turn["content"] for turn in report["context"]] == ["Which screen?"]
    assert (report["timestamp"], report["role"]) == (at(2), "user")
    assert ">>>bug<<<" in report["snippet"]
    read = life.call(action="read", message_id=report["message_id"])
    assert contents(read) == [BUG, "Which screen?", "The reports screen", FIX]


def test_10_continuations_and_branches_are_found_but_not_subagents(odd):
    assert sessions(odd.search("osprey")) == ["continued"]
    assert sessions(odd.search("narwhal")) == ["branch"]


@pytest.mark.parametrize("word", ["ibex", "marmot"])
def test_11_compaction_neither_doubles_nor_loses_a_message(odd, word):
    result = odd.search(word)
    assert (result["total"], len(result["hits"])) == (1, 1)
    assert "COMPACTION" not in str(result)


def test_12_a_rewound_message_is_gone(odd):
    result = odd.search("walrus")
    assert (result["total"], result["hits"]) == (0, [])
    assert "walrus" not in str(odd.search("hello"))


def test_13_one_user_does_not_find_anothers_words(world):
    world.chat("one", at(2), "I have a migraine", source="telegram", user_id="111")
    world.chat("two", at(1), "hello", source="telegram", user_id="222")
    result = world.search("migraine", session="two")
    assert (result["total"], result["hits"]) == (0, [])


def test_14_cron_runs_rank_last(odd):
    result = odd.search("backup")
    assert (sessions(result)[0], result["total"]) == ("decision", 41)


def test_15_the_asking_turn_and_earlier_searches_stay_out(odd):
    for roles in ("user,assistant", "tool"):
        result = odd.search("yak", role_filter=roles)
        assert (result["total"], result["hits"]) == (0, [])
    assert sessions(odd.search("lynx")) == ["asking"]


def test_16_a_call_without_content_hides_nothing(odd):
    assert "ledger: a tapir" in contents(odd.search("ledger"))
    assert contents(odd.search("ledger", role_filter="user")) == ["open the ledger"]
    assert contents(odd.search("tapir", role_filter="tool")) == ["ledger: a tapir"]
    assert sessions(odd.search(start_timestamp=at(29, 0), end_timestamp=at(28, 0))) == ["books"]


def test_17_internal_sessions_are_hidden(odd):
    assert odd.search("quokka")["hits"] == []


@pytest.mark.parametrize("deep", [True, False])
def test_18_a_title_finds_its_conversation(odd, deep):
    result = odd.search("Zanzibar", deep=deep)
    (hit,) = result["hits"]
    assert (hit["source"], hit["session_id"], hit["title"]) == (
        "sessions",
        "titled",
        "Zanzibar incident",
    )
    assert (hit["last_active"], result["total"]) == (at(27), 1)
    assert odd.search("gecko", deep=deep)["total"] == 1


@pytest.mark.parametrize("query", ["数据库 迁移", "PostgreSQL", "数据库什么时候迁移的", "库"])
def test_19_chinese_words_and_questions_match(odd, query):
    assert contents(odd.search(query))[0] == "我们把数据库迁移到PostgreSQL了"


@pytest.mark.parametrize(
    ("query", "text"), [("nginx 配置", "修改nginx配置"), ("折扣50%", "折扣50%有效")]
)
def test_20_latin_and_digits_inside_chinese_match(odd, query, text):
    assert contents(odd.search(query))[0] == text


@pytest.mark.parametrize(
    ("query", "text"), [("ラーメン", "明日はラーメンを"), ("회의", "회의가 있습니다")]
)
def test_21_japanese_and_korean_match(odd, query, text):
    assert contents(odd.search(query)) == [text]


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("Strasse", "Straße"),
        ("Lodz", "Łódź"),
        ("елка", "ёлка"),
        ("API", "ＡＰＩ"),
        ("会议记录", "會議記錄"),
        ("🚀", "launch 🚀"),
        ("อากาศ", "วันนี้อากาศดีมาก"),
    ],
)
def test_22_spelling_variants_match(odd, query, text):
    needs_index(odd)
    assert contents(odd.search(query))[0] == text


@pytest.mark.parametrize("query", ["C++", "C#", "--force", "foo-bar"])
def test_23_the_literal_form_comes_first(odd, query):
    assert query in contents(odd.search(query))[0]


def test_24_confidence_reflects_the_match(odd):
    assert odd.search("database migration")["hits"][0]["confidence"] == "high"
    weak = odd.search("schema zebra giraffe okapi")
    assert (weak["hits"][0]["confidence"], weak["total"]) == ("low", 0)


@pytest.mark.parametrize("query", ["dusk", "长城"])
def test_25_list_content_gives_its_text(odd, query):
    assert contents(odd.search(query)) == ["a photo of 长城 at dusk"]


@pytest.mark.parametrize("word", ["pangolin", "axolotl"])
def test_26_content_is_the_passage_around_the_match(odd, word):
    (hit,) = odd.search(word)["hits"]
    assert word in hit["content"]
    assert len(hit["content"]) < hit["full_length"]


def test_27_replaced_and_removed_entries_are_gone(world):
    world.memory(action="add", content="Lives in Berlin")
    assert contents(world.search("lives")) == ["Lives in Berlin"]
    world.memory(action="replace", old_text="Berlin", content="Lives in Munich")
    assert contents(world.search("lives")) == ["Lives in Munich"]
    world.memory(action="remove", old_text="Munich")
    assert contents(world.search("lives")) == []


def test_28_a_refused_entry_is_not_found(world, hermes):
    arguments = {"action": "add", "content": "kiwi " * 1000}
    refusal = world.memory(**arguments)
    assert not refusal["success"]
    hermes.invoke_hook("post_tool_call", tool_name="memory", args=arguments, result=str(refusal))
    assert world.search("kiwi")["hits"] == []


def test_29_any_write_shows_on_the_next_call(world):
    world.facts.add_fact("An unrelated fact")
    assert world.search("kiwi")["total"] == 0
    assert world.memory(operations=[{"action": "add", "content": "Likes kiwi"}])["success"]
    assert world.search("kiwi")["total"] == 1
    world.write("memories/USER.md", "Grows kiwi")
    assert world.search("kiwi")["total"] == 2
    world.facts.add_fact("A kiwi is a bird")
    assert world.search("kiwi")["total"] == 3


@pytest.mark.parametrize("deep", [True, False])
def test_30_a_deleted_session_is_gone(world, deep):
    world.chat("doomed", at(1), "a secret about otters", title="Secret")
    assert sessions(world.search("otters", deep=deep)) == ["doomed"]
    world.db.delete_session("doomed")
    assert world.search("secret otters", deep=deep)["hits"] == []


def test_31_a_fact_without_trust_is_last(odd):
    hits = odd.search("dodo")["hits"]
    assert [(h["trust_score"], h["confidence"]) for h in hits] == [(0.5, "high"), (0, "low")]


def test_32_the_limit_applies_to_each_store(odd):
    result = odd.search("heron", sort="newest")
    assert sources(result) == ["deep_messages"] * 10 + ["facts"]
    assert (contents(result)[0], result["total"]) == ("heron number 80", 82)
    assert sorted(sources(odd.search("heron", limit_per_source=1))) == ["deep_messages", "facts"]


def test_33_entries_split_only_on_a_line_of_their_own(odd):
    assert contents(odd.search("termination")) == ["Contract § 12 covers termination"]
    assert contents(odd.search("oolong")) == ["Likes oolong"]


def test_34_skills_are_those_that_hermes_offers(odd):
    assert contents(odd.search("puffins")) == ["bom: Count puffins"]
    (hit,) = odd.search("samovar")["hits"]
    assert (hit["content"], hit["category"]) == ("nested: Brew tea", "a")
    assert ">>>samovar<<<" in hit["snippet"]


def test_35_part_of_a_word_is_no_match(odd):
    assert odd.search("cat")["hits"] == []


def test_36_a_locked_database_is_named_and_the_others_answer(world):
    world.chat("one", at(1), "an otter")
    world.memory(action="add", content="Likes an otter")
    world.close_stores()
    with closing(sqlite3.connect(world.path / "state.db", isolation_level=None)) as holder:
        holder.execute("PRAGMA locking_mode = EXCLUSIVE")
        holder.execute("BEGIN EXCLUSIVE")
        result = world.call(query="otter")
    assert sources(result) == ["memory"]
    assert "state.db" in result["warnings"][0]
    assert not result["search_info"]["full_coverage"]
    assert world.search("otter")["total"] == 2


def test_36_a_corrupt_database_alone_fails_the_call(world):
    world.write("state.db", b"not a database" * 500)
    result = world.call(query="otter", include_soul=False)
    assert (result["success"], result["error_type"]) == (False, "store_unavailable")
    assert "state.db" in result["error"]


def test_37_no_database_is_created_and_a_first_chat_is_found(world):
    assert world.search("otter")["hits"] == []
    assert not list(world.path.glob("*.db"))
    world.chat("first", at(0), "an otter")
    assert sessions(world.search("otter")) == ["first"]


@pytest.mark.parametrize("home", ["$HERMES_HOME", "${HERMES_HOME}"])
def test_38_the_fact_path_is_expanded(world, home, monkeypatch):
    world.facts.add_fact("An otter")
    world.close_stores()
    (world.path / "memory_store.db").rename(world.path / "moved.db")
    world.configure(plugins={"hermes-memory-store": {"db_path": f"{home}/moved.db"}})
    monkeypatch.chdir(world.path)
    assert sources(world.search("otter")) == ["facts"]
    assert not (world.path / home).exists()


def test_39_a_bare_off_is_off_in_the_earlier_plugins_block(world):
    world.chat("one", at(1), "an otter", title="Rivers")
    world.write("config.yaml", "plugins:\n  hermes-snow-search:\n    deep_search_load_mode: off\n")
    result = world.search("otter")
    assert (result["hits"], result["stores_available"]["deep_messages"]) == ([], False)
    assert not result["search_info"]["full_coverage"]
    assert sessions(world.search("rivers")) == ["one"]
    assert contents(world.search("what did we discuss yesterday?")) == ["Rivers"]
    assert world.call(action="status")["index"]["state"] == "off"
    assert not (world.path / "plugin-data").exists()


@pytest.mark.parametrize("start", ["2026-06-15", at(4, 0) * 1000, str(at(4, 0)), "this week"])
def test_40_loose_bounds_and_roles_are_accepted(life, start):
    assert life.search("502", start_timestamp=start, role_filter="user,assistant")["total"] == 4


def test_41_null_and_numbers_are_accepted(life):
    result = life.search(502, limit_per_source=None)
    assert (result["query"], result["total"]) == ("502", 5)


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("/etc/hosts.allow", "see /etc/hosts.allow"),
        ("ops@example.org", "mail ops@example.org"),
        ("v2.13.4", "pin v2.13.4"),
        ("ECONNRESET", "got ECONNRESET"),
        ("O'Reilly's", "O'Reilly's book"),
        ('"database migration', MIGRATION),
        ("cafe", "a café nearby"),
        ("schema'); DROP TABLE messages; -- NEAR(", MIGRATION),
    ],
)
def test_what_worked_before_still_works(odd, query, text):
    assert contents(odd.search(query))[0] == text


def test_a_search_reads_during_a_write_transaction(life):
    with closing(sqlite3.connect(life.path / "state.db", isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        result = life.search("502")
    assert (result["total"], result["search_info"]["full_coverage"]) == (5, True)
