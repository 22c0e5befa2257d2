"""Each test runs on both of Hermes's FTS layouts, without FTS, and on the index."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from hermes_search_core import Caller
from snow_search import Recall

NOW = datetime(2026, 6, 1, 12, tzinfo=UTC)
TODAY = NOW.replace(hour=0).timestamp()
SUMMARY = "[CONTEXT COMPACTION — REFERENCE ONLY] They spoke of an ibex."


def test_words_are_found_in_any_order_form_and_script(chats):
    chats.apart(
        "the migration broke the users table", "我们把数据库迁移到PostgreSQL了", "又报502错误了"
    )
    chats.apart(
        "用AI写的", "HTTP 502", "a café", "明日はラーメンを", "회의가", "我的猫", "Новые книги"
    )
    chats.say("pictures", [{"type": "text", "text": "看这只\n熊猫 panda"}, {"type": "image_url"}])
    chats.begin("nightly", "cron")
    chats.say("nightly", "备份完成了redis")
    totals = {"tables breaking migrate": 1, "postgresql": 1, "数据库 迁移": 1, "502": 2, "AI": 1}
    totals |= {"cafe": 1, "ラーメン": 1, "회의": 1, "猫": 2, "熊猫": 1, "panda": 1, "книга": 1}
    totals |= {
        "备份完成": 1,
        "redis": 1,
        "migr*": 1,
        "postg": 0,
        "image_url": 0,
        "迁移数据库": 0,
    }
    assert {query: chats.total(query) for query in totals} == totals
    assert chats.texts("panda") == ["看这只\n熊猫 panda"]


def test_no_query_is_syntax(chats):
    chats.apart("100% of a_b", "near content")
    for query in [
        '"a_b',
        "NEAR(content",
        "content : x",
        "^near",
        "100%",
        "x'); --",
        "a\\_b",
        "\0near",
    ]:
        assert len(chats.texts(query)) == (query != "x'); --"), query
    assert chats.texts("\ud800 zebra\ud800") == []


def test_what_stays_out(chats):
    chats.say("kept", "walrus one")
    for name, source in (("a", "subagent"), ("b", "tool"), ("c", "kanban")):
        chats.begin(name, source)
        chats.say(name, "walrus")
    chats.begin("d", "telegram", model_config='{"_delegate_from": "kept"}')
    chats.say("d", "walrus")
    call = json.dumps([{"function": {"name": "snow_search", "arguments": "walrus"}}])
    chats.say("kept", "Searching for walrus", "assistant", tool_calls=call)
    chats.say("kept", None, "assistant", tool_calls='[{"arguments": "walrus"}]')
    chats.say("kept", "On it", "assistant", tool_calls='[{"arguments": "walrus"}]')
    chats.say("kept", "walrus found", "tool", tool_name="snow_search")
    chats.say("kept", "walrus.txt", "tool", tool_name="terminal")
    chats.say("kept", "done", "tool", tool_name="walrus")
    chats.say("kept", "walrus", display_kind="hidden")
    chats.say("kept", "[ASYNC DELEGATION COMPLETE — 1]\nwalrus")
    chats.say("kept", "[System note: a walrus reset this.]\n\nhello again")
    chats.rewind("kept", chats.say("kept", "my PIN word is walrus"))
    assert (chats.texts("walrus"), chats.total("walrus")) == (["walrus one", "walrus.txt"], 1)
    assert chats.texts("walrus", role_filter="user,assistant") == ["walrus one"]
    assert chats.texts("walrus", role_filter="tool") == ["walrus.txt"]
    assert chats.total("walrus", role_filter="tool,user") == 2
    assert chats.texts("hello") == ["hello again"]


def test_only_an_unanswered_turn_is_the_asking_one(chats):
    chats.talk("now", "a yak passed", "nice yak", "did I mention the yak")
    chats.say("now", "Looking for yak", "assistant", tool_calls='[{"id": "1"}]')
    chats.begin("helper", "subagent", parent_session_id="now")
    for asking in ("now", "helper"):
        found = chats.search("yak", asking=asking)
        assert found.counts["deep_messages"] == 2
        assert max(each.ref for hit in found.hits for each in (hit.document, *hit.context)) == 2
    chats.say("now", "Twice", "assistant")
    assert chats.total("yak", asking="now") == 4


def test_what_compaction_copies_counts_once(chats):
    for session, stamps in (("stamped", (5.0, 5.0)), ("batched", (6.0, 9.000001))):
        chats.say(session, f"ibex {session}", at=stamps[0])
        chats.archive(session)
        chats.say(session, SUMMARY, at=9.0)
        copy = chats.say(session, f"ibex {session}", at=stamps[1])
    chats.begin("next", parent_session_id="stamped")
    chats.talk("next", SUMMARY, "understood")
    chats.begin("branch", parent_session_id="stamped")
    chats.say("branch", "ibex stamped")
    assert chats.total("ibex") == 2
    chats.say("stamped", "ibex stamped")
    assert chats.total("ibex") == 3
    chats.rewind("batched", copy)
    assert chats.total("ibex batched") == 0
    chats.delete("stamped")
    assert [hit.document.thread for hit in chats.search("ibex").hits] == ["branch"]


def test_changes_show_at_once(chats):
    first, second = chats.talk("one", "otter", "otter again")
    chats.say("two", "otter")
    assert chats.total("otter") == 3
    chats.say("two", "an otter")
    assert chats.total("otter") == 4
    chats.rewind("one", second)
    assert chats.total("otter") == 3
    chats.db.execute("UPDATE messages SET active = 1")
    assert chats.total("otter") == 4
    chats.delete("two")
    assert {hit.document.ref for hit in chats.search("otter").hits} == {first, second}
    assert chats.search("otter").extent[:2] == (1, 2)


def test_exact_forms_and_chats_are_not_crowded_out(chats):
    chats.apart("use --force here", "I write C++", "the foo-bar box", "a red wine", "backup to S3")
    for _ in range(80):
        chats.say("noise", "force force C C bar foo wine red " * 6)
    chats.begin("nightly", "cron")
    for _ in range(40):
        chats.say("nightly", "backup ok")
    queries = ["--force", "C++", "foo-bar", '"red wine"', "backup"]
    assert [chats.search(query).hits[0].document.ref for query in queries] == [1, 2, 3, 4, 5]
    assert (chats.total("C++"), chats.total("backup")) == (1, 41)


def test_bounds_filter_and_a_period_only_leads(chats):
    for at in range(100, 130):
        chats.say("old", "fixed the bug", at=at)
    chats.say("new", "there is a bug", at=TODAY + 500)
    chats.say("new", "fixed a bug", "assistant", at=TODAY + 600)
    assert chats.texts("fix bug", start_timestamp=TODAY + 500, end_timestamp=TODAY + 600) == [
        "there is a bug"
    ]
    with Recall(chats.home, settings=chats.settings, clock=lambda: NOW) as recall:
        found = recall.search("fix bug today")
    assert [hit.document.time > 400 for hit in found.hits] == [True] * 2 + [False] * 8
    assert found.counts["deep_messages"] == 1
    for order, times in (("oldest", [100, 101]), ("newest", [TODAY + 600, 129])):
        hits = chats.search("fix bug", sort=order, limit_per_source=2).hits
        assert [hit.document.time for hit in hits] == times
    assert chats.total("bug", role_filter="assistant") == 1
    assert chats.recall.times(
        chats.search("bug", start_timestamp=129, end_timestamp=TODAY + 600)
    ) == [129, TODAY + 500]


def test_a_reply_is_ranked_with_its_question_and_shown_with_its_context(chats):
    chats.say("talk", "hello")
    chats.say("talk", "which port does the lantern use?")
    for _ in range(20):
        chats.say("talk", "output", "tool")
    chats.talk("talk", "the port is 8080", "thanks", "welcome", "bye", "later")
    chats.apart("the port is busy", "the port is shut")
    first, second, *_ = chats.search("lantern port").hits
    assert (first.full, second.text, second.full) == (True, "the port is 8080", False)
    assert [m.text for m in first.context] == [*("hello", "the port is 8080", "thanks", "welcome")]


def test_synonyms_are_listed_and_not_counted(chats):
    chats.apart("部署好了", "deployed it", "shipped it")
    found = chats.search("deploy", also=["ship", "部署"])
    assert [hit.full for hit in found.hits] == [True, False, False]
    assert found.counts["deep_messages"] == 1


def test_a_viewer_finds_and_counts_only_its_own(chats):
    for user in "12":
        chats.begin(user, "telegram", user_id=user, title=f"migraine {user}")
        chats.say(user, f"migraine of {user}")
    chats.begin("1b", "telegram", parent_session_id="1")
    chats.say("1b", "migraine again")
    found = chats.search("migraine", caller=Caller("telegram", "1"))
    assert {hit.document.thread for hit in found.hits} == {"1", "1b"}
    assert found.counts["deep_messages"] == 2
    assert chats.texts("migraine", caller=Caller("slack", "9")) == []


def test_a_title_counts_only_without_its_messages(chats):
    chats.begin("a", title="Zanzibar incident")
    chats.say("a", "it went down")
    chats.begin("b", title="Zanzibar trip")
    chats.say("b", "flights to Zanzibar")
    found = chats.search("zanzibar")
    assert (found.counts["deep_messages"], found.counts["sessions"], len(found.hits)) == (1, 1, 2)
    assert chats.search("zanzibar", end_timestamp=1).hits == []
    with Recall(chats.home, settings={"session_max": 1, "index": "off"}) as capped:
        assert "session_max" in capped.search("zanzibar").warnings[0]
    assert chats.search("flights", deep=False).hits[0].document.thread == "b"
    chats.db.execute("UPDATE sessions SET title = 'Tanzania incident' WHERE id = 'a'")
    assert [chats.search(q).counts["sessions"] for q in ("zanzibar", "tanzania")] == [0, 1]


def test_a_pasted_page_finds_itself(chats):
    page = " ".join(f"word{n}x{n}" for n in range(300))
    chats.apart(page, page.rpartition(" ")[2], page.partition(" ")[2])
    assert (chats.total(page), chats.texts(page)[0]) == (1, page)


def test_odd_content_is_read(chats):
    chats.apart(b"stoat \xff\xfe", 502, "\0json:{broken", "\0json:5", "  ")
    assert (chats.total("stoat"), chats.total("502"), chats.total("broken")) == (1, 1, 0)


@pytest.mark.parametrize(
    "harm",
    [
        "DROP TRIGGER messages_fts_insert",
        "DROP TRIGGER messages_fts_trigram_insert",
        "DELETE FROM messages_fts; INSERT INTO state_meta VALUES ('fts_stale', '1')",
        "DELETE FROM messages_fts; INSERT INTO state_meta VALUES ('fts_rebuild_high_water', '9')",
    ],
)
def test_detached_tables_are_not_trusted(plain, harm):
    plain.say("a", "badger 数据库")
    assert plain.total("badger 数据库") == 1
    plain.db.executescript(harm)
    plain.say("a", "badger 数据库")
    assert plain.total("badger 数据库") == 2


def test_a_corrupt_word_table_falls_back_to_the_scan(plain):
    plain.say("a", "badger")
    plain.db.execute("UPDATE messages_fts_data SET block = x'ffffffffffff' WHERE id > 10")
    found = plain.search("badger")
    assert (found.counts["deep_messages"], found.engine) == (1, "scan")


def test_counts_hold_on_a_long_history_with_far_apart_ids(plain):
    plain.db.execute("BEGIN")
    for n in range(2500):
        plain.say(f"s{n // 100}", "marten")
    plain.db.execute("COMMIT")
    assert plain.total("marten") == 2500
    plain.rewind("s3", 351)
    plain.say("s0", "marten", id=2**26)
    assert plain.total("marten") == 2451


ODD = [*"\"'*^%_\\-+#.:()\0\ud800 \u0301的库ß🚀กİǆ½ﬁ", "NEAR", "ab", "x" * 300, "数据" * 200]
PERIODS = st.sampled_from(["", " today", " before March", " since 2026-01-01"])


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.lists(st.sampled_from(ODD) | st.characters(), max_size=9).map("".join), PERIODS)
def test_no_query_fails_or_costs_the_index(chats, text, when):
    if chats.now == 1_780_000_000:
        chats.talk("a", "ab near 数据库 🚀", "x" * 300)
    found = chats.search(text + when, also=[text[::-1]])
    if found.terms:
        assert found.counts["deep_messages"] == len(chats.recall.times(found)) <= 2


def test_words_side_by_side_come_before_the_same_words_apart(chats):
    together, apart = "the connection pool was full today", "the pool had no connection today!!"
    chats.apart(together, apart)
    assert chats.texts("connection pool") == [together, apart]


def test_a_message_that_says_something_comes_before_an_echo_and_a_dump(chats):
    said = "The heron nests by the weir" + ", and it is there every spring" * 5
    chats.apart(said, "heron?", "heron " + "log line " * 2000)
    assert chats.texts("heron")[0] == said


def test_a_search_that_runs_out_of_time_answers_with_what_it_has(plain):
    plain.db.execute("BEGIN")
    for n in range(5000):
        plain.say(f"chat-{n % 50}", f"otter number {n}")
    plain.db.execute("COMMIT")
    (plain.home / "SOUL.md").write_text("Be kind to every otter.")
    with Recall(plain.home, settings={"index": "off", "timeout_seconds": 1e-6}) as recall:
        answer = recall.search("otter")
    assert [hit.document.store for hit in answer.hits] == ["SOUL.md"]
    assert "timeout_seconds" in answer.warnings[0]


def test_an_acronyms_plural_finds_its_singular(chats):
    one, _ = chats.apart("merge them into one PDF", "the DN record")
    assert [hit.document.ref for hit in chats.search("PDFs").hits] == [one]
    assert chats.search("DNS").hits == []
