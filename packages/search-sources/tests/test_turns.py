import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from search_sources import store
from search_sources.hooks import recorder

A, B, C = (f"https://{site}.example/page" for site in "abc")


def delivery(goal, summary="Found it."):
    return f"[ASYNC DELEGATION COMPLETE — d1]\nOriginal goal: {goal}\n--- RESULT ---\n{summary}"


def test_a_page_is_listed_once_with_all_that_is_known(host):
    turn = host.begin().search({"url": A + "?utm_source=x"}, query="one")
    turn.search({"url": A + "#top", "title": "Alpha", "description": "First."}, B, query="two")
    turn.call("web_extract", {"urls": [A]}, {"results": [{"url": A, "content": "Long."}]})
    record = turn.record()
    assert record["sources"][0] == {
        "url": A,
        "title": "Alpha",
        "snippet": "First.",
        "domain": "a.example",
        "tools": ["web_search", "web_extract"],
        "queries": ["one", "two"],
        "cited": False,
        "read": True,
    }
    assert (record["total"], record["label"], record["sources"][1]["read"]) == (2, "one", False)


def test_cited_pages_come_first_in_the_order_of_the_reply(host):
    record = host.record(A, B, C, reply=f"See [c]({C}/), then {B}#x. Not `{A}`.")
    assert [(s["url"], s["cited"]) for s in record["sources"]] == [(C, True), (B, True), (A, False)]
    assert record["cited"] == 2


def test_a_paper_is_cited_by_its_doi_and_a_page_by_where_it_moved(host):
    turn = host.begin()
    turn.call("openalex_search", {}, {"results": [{"oa_url": A, "doi": "10.5555/x1"}]})
    turn.call("web_extract", {"urls": [B]}, {"results": [{"url": C, "content": "Moved."}]})
    record = turn.record(f"{C} and https://doi.org/10.5555/X1")
    assert [(s["url"], s["cited"]) for s in record["sources"]] == [(B, True), (A, True)]


def test_a_thousand_pages_are_kept_and_the_cited_are_among_them(host):
    urls = [f"{A}/{n}" for n in range(1_200)]
    record = host.record(*urls, reply=urls[-1])
    assert (record["total"], len(record["sources"])) == (1_200, 1_000)
    assert record["sources"][0]["url"] == urls[-1]


@pytest.mark.parametrize("status", ["error", "blocked", "cancelled", "timeout"])
def test_a_call_that_did_not_succeed_leaves_no_record(host, status):
    assert host.begin().call("web_search", {}, [{"url": A}], status).reply() is None
    assert store.count() == 0


def test_a_batched_call_counts_once_and_only_its_public_parts(host):
    names = ["connectors__exa__search", "connectors__gmail__search", "connectors__exa__search"]
    calls = [{"name": name, "arguments": {"query": f"q{n}"}} for n, name in enumerate(names)]
    results = [
        {"index": 2, "name": names[2], "error": f"See {C}"},
        {"index": 1, "name": names[1], "response": [{"url": B}]},
        {"index": 0, "name": names[0], "response": [{"url": A}]},
    ]
    turn = host.begin().call(names[0], {"query": "q0"}, [{"url": A}])
    (source,) = turn.call("tool_call", {"calls": calls}, {"results": results}).record()["sources"]
    assert (source["url"], source["tools"], source["queries"]) == (A, names[:1], ["q0"])


def test_a_deferred_call_counts_under_its_real_name(host):
    args = {"name": "linkup_search", "arguments": json.dumps({"query": "moss"})}
    (source,) = host.begin().call("tool_call", args, [{"url": A}]).record()["sources"]
    assert (source["tools"], source["queries"]) == (["linkup_search"], ["moss"])


def test_a_call_from_inside_execute_code_names_only_its_task(host):
    turn, other = host.begin("one"), host.begin("two")
    result = json.dumps([{"url": A}])
    host.hooks["post_tool_call"](tool_name="web_search", result=result, task_id="task-one")
    assert (other.urls(), turn.urls()) == ([], [A])


@pytest.mark.parametrize("announced_end", [True, False])
def test_an_interrupted_turn_leaks_nothing(host, announced_end):
    interrupted = host.begin().search(A)
    if announced_end:
        interrupted.end()
    following = host.begin()
    interrupted.search(B)  # a slow tool returns late
    assert following.reply() is None
    assert host.begin().search(C).urls() == [C]
    assert store.count() == 1


def test_ending_a_turn_without_an_id_spares_the_other_turn_of_its_chat(host):
    first, second = host.begin().search(A), host.begin().search(B)
    assert second.urls() == [B]
    assert first.urls() == [A]


def test_newer_hermes_names_the_turn_of_a_reply(host):
    first, second = host.begin().search(A), host.begin().search(B)
    assert first.urls(turn_id=first.ids["turn_id"]) == [A]
    assert second.urls(turn_id="a-background-review") == []


@pytest.mark.parametrize("same_chat", [True, False])
def test_parallel_turns_never_mix(host, same_chat):
    together = threading.Barrier(8, timeout=60)

    def play(number):
        turn = host.begin("chat" if same_chat else f"chat-{number}")
        with ThreadPoolExecutor(1) as tools:
            tools.submit(turn.search, f"{A}/{number}").result()
        together.wait()
        return turn.urls()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(play, range(8))) == [[f"{A}/{n}"] for n in range(8)]


@pytest.mark.parametrize("calls_again", [True, False])
def test_a_turn_survives_the_new_session_id_of_a_compression(host, calls_again):
    turn = host.begin("before").search(A)
    turn.ids["session_id"] = "after"
    if calls_again:
        turn.search(A)
    record = turn.record()
    assert (record["session_id"], record["total"]) == ("after", 1)


def test_profiles_in_one_process_stay_apart(host, home, monkeypatch, tmp_path):
    turn = host.begin().search(A)
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "other"))
    assert host.record(B)["total"] == 1
    monkeypatch.setenv("HERMES_HOME", str(home))
    assert (turn.urls(), store.count()) == ([A], 1)


def test_a_subagents_pages_join_its_parents_reply(host):
    parent = host.begin().search(A)
    assert parent.collect(parent.delegate("child", "Dig").search(B), f"See {B}") is None
    assert parent.urls() == [A, B]
    assert (store.count(), host.begin().urls()) == (1, [])


def test_pages_rise_through_nested_subagents(host):
    parent = host.begin()
    child = parent.delegate("child", "Plan").search(A)
    child.collect(child.delegate("grandchild", "Dig").search(B))
    parent.collect(child)
    assert parent.urls() == [A, B]


def test_a_subagent_that_lost_its_profile_still_reports_to_it(host, home, monkeypatch, tmp_path):
    parent = host.begin()
    child = parent.delegate("wanderer", "Dig")
    monkeypatch.setenv("HERMES_HOME", str(tmp_path / "launch-home"))
    parent.collect(child.search(B))
    monkeypatch.setenv("HERMES_HOME", str(home))
    assert parent.urls() == [B]


def test_a_late_subagents_pages_go_to_the_turn_that_delivers_them(host):
    parent = host.begin()
    child = parent.delegate("child", "Dig").search(B)
    assert parent.search(A).urls() == [A]
    unrelated = host.begin()
    unrelated.collect(child)
    assert unrelated.urls() == host.begin().urls() == []
    assert host.begin("elsewhere", message=delivery("Dig")).urls() == []
    assert host.begin(message=delivery("Dig")).urls() == [B]
    assert host.begin(message=delivery("Dig")).urls() == []


def finish_late(host, session="chat", **pages):
    parent = host.begin(session)
    children = [parent.delegate(session + url, goal).search(url) for goal, url in pages.items()]
    parent.reply()
    for child in children:
        parent.collect(child, "A private finding.")


def restart():
    recorder._by_home.clear()


def test_a_late_subagents_pages_survive_a_restart(host, data):
    finish_late(host, Digging=B, Thinking=C)
    restart()
    (data / "subagents" / "damaged.json").write_text("{")
    assert host.begin("elsewhere", message=delivery("Digging")).urls() == []
    (source,) = host.begin(message=delivery("Digging")).record()["sources"]
    assert (source["url"], source["queries"]) == (B, ["tides"])
    restart()
    assert host.begin(message=delivery("Thinking")).urls() == [C]
    assert [path.name for path in data.glob("subagents/*")] == ["damaged.json"]


def test_waiting_pages_follow_a_compression(host):
    finish_late(host, Dig=B)
    turn = host.begin()
    turn.ids["session_id"] = "after"
    turn.reply()
    restart()
    assert host.begin("after", message=delivery("Dig")).urls() == [B]


def test_waiting_pages_hold_no_message_and_are_forgotten_or_expire(host, data):
    for session in ("forgotten", "expired"):
        finish_late(host, session, **{f"A private goal, {session}": B})
    assert store.forget_session("forgotten") == 1
    (path,) = data.glob("subagents/*")
    assert "private" not in path.read_text()
    os.utime(path, (0, 0))
    host.record(A)
    assert not path.exists()


def test_each_delivery_takes_only_its_own_subagent(host):
    parent = host.begin()
    goals = {"Dig": [A], "Dig deeper": [B], "Think": []}
    children = [parent.delegate(goal, goal).search(*urls) for goal, urls in goals.items()]
    parent.reply()
    for child in children:
        parent.collect(child)
    for goal in ("Think", "Dig deeper", "Dig"):
        assert host.begin(message=delivery(goal)).urls() == goals[goal]


def test_a_batch_is_delivered_whole(host):
    parent = host.begin()
    children = [parent.delegate("one", "Tides").search(A), parent.delegate("two", "Moon").search(B)]
    parent.reply()
    parent.collect(children[0], "A long summary.")
    parent.collect(children[1], "Another.")
    message = (
        "[ASYNC DELEGATION BATCH COMPLETE — d]\n--- ✓ TASK 1/2: Tides  (status=completed) ---\n"
        "A long summary.\n--- ✗ TASK 2/2: Moon  (status=error) ---\n(no summary)"
    )
    assert host.begin(message=message).urls() == [A, B]


def test_a_quick_background_subagent_also_backs_the_reply_that_reports_it(host):
    parent = host.begin()
    parent.collect(parent.delegate("child", "Dig").search(B))
    assert parent.urls() == host.begin(message=delivery("Dig")).urls() == [B]


def test_a_delivery_in_other_words_takes_what_is_waiting(host):
    parent = host.begin()
    parent.collect(parent.delegate("quick", "Glance").search(A))
    slow = parent.delegate("slow", "Dig").search(B)
    parent.reply()
    parent.collect(slow)
    assert host.begin(message="[ASYNC DELEGATION COMPLETE] Here it is.").urls() == [B]


def test_the_record_is_also_pushed_where_hermes_has_events(host):
    events = []
    host.emit_to_session = lambda *event: events.append(event) or True
    record = host.record(A)
    assert events == [("chat", "turn.recorded", {"record": record})]


def test_no_stranger_takes_the_open_turn_of_its_thread(host):
    parent = host.begin().search(A)
    host.hooks["subagent_start"](parent_session_id="chat", child_session_id="silent")
    for session, platform in (("silent", "desktop"), ("unknown", "subagent"), ("job", "cron")):
        reply = {"response_text": "Done.", "session_id": session, "platform": platform}
        assert host.hooks["transform_llm_output"](**reply) is None
    host.hooks["on_session_end"](session_id="closed")
    assert parent.record()["session_id"] == "chat"


def test_one_linked_item_on_a_page_is_not_a_redirect(host):
    turn = host.begin().call("scrape", {"url": A}, {"data": [{"name": "Tent", "url": B}]})
    (source,) = turn.record(B)["sources"]
    assert (source["url"], source["title"], source["cited"]) == (A, "a.example", False)
