"""The state of each link in a reply. All content is invented."""

import json

import pytest

from search_sources import store
from search_sources.hooks import recorder

A, B, C = (f"https://{site}.example/page" for site in "abc")
KILNS = "Kilns cool slowly. A small kiln takes 14 hours to cool from its top temperature."


def states(record):
    return [(link["state"], link["earlier"]) for link in record["links"]]


def exchange(tool, args, result):
    """A call and its result, as Hermes keeps them in the conversation."""
    call = {"id": "c1", "function": {"name": tool, "arguments": json.dumps(args)}}
    content = result if isinstance(result, str) else json.dumps(result)
    return [
        {"role": "assistant", "content": None, "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "c1", "content": content},
    ]


def fetched(url, text):
    return exchange("web_extract", {"urls": [url]}, {"results": [{"url": url, "content": text}]})


def recalled(role, text):
    return f'<recalled-history>\n[2026-03-04, {role}, message 7] "{text}"\n</recalled-history>'


def restart():
    recorder._by_home.clear()


def test_each_link_has_its_state_in_the_order_of_the_reply(host):
    urls = [f"https://{name}.example/page" for name in "abcdef"]
    invented, given, mentioned, failed, listed, read = urls
    turn = host.begin(message=f"Is {given} right?").search(listed, read)
    turn.fetch(read, f"As {mentioned} says.").fetch(failed, error="404 Not Found")
    record = turn.record(" and ".join(urls))
    assert [link["url"] for link in record["links"]] == urls
    expected = ["unretrieved", "given", "mentioned", "failed", "listed", "read"]
    assert states(record) == [(state, False) for state in expected]
    assert (record["unretrieved"], record["failed"]) == ([invented, failed], [failed])
    assert (record["attention"], record["cited"], record["total"]) == (2, 2, 2)


@pytest.mark.parametrize(
    ("result", "status"),
    [
        ({"results": [{"url": A, "content": "", "error": "404"}]}, "ok"),
        ({"results": [{"url": A, "title": "Shop", "content": " \n", "error": None}]}, "ok"),
        ({"results": [{"url": A, "title": "Just a moment...", "content": "Wait."}]}, "ok"),
        ({"results": [{"url": A, "title": "404 Not Found | Shop", "content": "Sorry."}]}, "ok"),
        ({"results": [{"url": A, "title": "", "error": None}]}, "ok"),
        ({"results": []}, "ok"),
        ({"error": "Timed out"}, "error"),
        ("", "ok"),
        (f"Contents of {A}:\n", "ok"),
        (f"Title: \n\nURL Source: {A}\n\nMarkdown Content:\n", "ok"),
        ("Bitte bestätigen.\nRay ID: 8a1b2c3d4e5f6a7b\nSicherheit von Cloudflare", "ok"),
        ("Failed to fetch - status code 404", "ok"),
        (f"Contents of {A}:\nshop.example\n\nVerify you are human by completing the action.", "ok"),
        (f"<html><title>Access Denied</title><script>{'x;' * 9999}</script>Ref 18.2</html>", "ok"),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_fetch_that_gave_no_page_fails_its_link_and_gets_a_record(host, result, status):
    record = host.begin().call("web_extract", {"urls": [A]}, result, status).record(f"See {A}")
    assert (states(record), record["unretrieved"]) == ([("failed", False)], [A])
    assert (record["sources"], record["label"]) == ([], "a.example")


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("404 Not Found", "The 404 status means that a server has no such resource. " * 60),
        ("Access denied errors in S3", "Check the bucket's policy."),
        ("Bot checks", 'Sites show "verify you are human" to some visitors. ' * 30),
        ("Just a Moment in Time", "A novel."),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_about_walls_is_read(host, title, text):
    assert states(host.begin().fetch(A, text, title=title).record(A)) == [("read", False)]


def test_a_failed_fetch_is_recorded_although_the_reply_links_nothing(host, cli):
    assert host.begin().fetch(A, error="403").record("I could not open it.")["failed"] == [A]
    assert f"Could not be fetched:\n   {A}" in cli("show")


def test_a_listed_link_that_then_fails_is_failed_but_not_unretrieved(host):
    assert host.begin().search(A).fetch(A, error="404").reply(A).endswith('c="1" a="1"}')
    (record,) = store.records()
    assert (states(record), record["unretrieved"]) == ([("failed", False)], [])


@pytest.mark.parametrize(
    ("tool", "args", "result"),
    [
        ("web_extract", {"urls": [A]}, {"results": [{"url": A, "content": KILNS}]}),
        ("browser_navigate", {"url": A}, {"success": True, "url": A, "title": "Kilns"}),
    ],
)
def test_a_second_try_that_works_makes_a_link_read(host, tool, args, result):
    record = host.begin().fetch(A, error="403").call(tool, args, result).record(A)
    assert (states(record), record["attention"]) == ([("read", False)], 0)


@pytest.mark.parametrize(
    "result",
    [
        {"results": [{"url": f"{C}/moved", "title": "Moved", "content": "Words."}]},
        {"id": "job-1", "status": "queued"},
    ],
)
def test_a_fetch_whose_end_is_unclear_is_not_called_failed(host, result):
    record = host.begin().search(A).call("web_extract", {"urls": [A, B]}, result).record(A)
    assert (states(record), record["failed"]) == ([("listed", False)], [])


@pytest.mark.parametrize("between", [lambda: None, restart])
def test_states_hold_through_a_conversation(host, client, between):
    host.begin().search(B, C).fetch(A, KILNS).fetch(C, error="500").reply()
    between()
    record = host.begin().search(A).record(f"{A} {B} {C}")
    assert states(record) == [("read", True), ("listed", True), ("failed", True)]
    whole = client.get("/session/chat").json()
    assert (whole["total"], whole["cited"], whole["attention"]) == (3, 3, 1)
    assert store.search("b.example", 1)[0]["record_id"] == record["id"]


def test_a_link_that_is_read_later_no_longer_needs_attention_in_the_conversation(host):
    host.record(A, reply=B)
    host.begin().fetch(B, KILNS).reply()
    whole = store.conversation("chat")
    assert (states(whole), whole["attention"], whole["unretrieved"]) == ([("read", False)], 0, [])


def test_a_reply_without_a_search_is_checked_once_the_conversation_has_used_the_web(host):
    assert host.begin().reply(f"Try {B}") is None
    host.begin().search().reply("Nothing found.")
    assert host.begin().reply("No link, or only http://localhost:3000/.") is None
    assert store.count() == 0
    assert host.begin().reply(f"One more: {B}").endswith('n="0" c="0" u="1"}')
    assert host.begin(session="another").reply(f"Try {B}") is None


def test_turns_without_pages_can_be_left_unrecorded(host, configure):
    configure(record_without_pages=False)
    host.record(A)
    assert host.begin().fetch(B, error="404").reply(f"{B} {C}") is None
    assert store.count() == 1


def test_the_conversation_supplies_the_page_of_an_earlier_turn(host):
    record = host.begin(history=fetched(A, KILNS)).record(f"A small kiln cools in 9 hours ({A}).")
    (claim,) = record["links"][0]["claims"]
    assert (states(record), claim["missing"]) == ([("read", True)], ["9"])
    assert "takes 14 hours" in claim["passage"]


@pytest.mark.parametrize(
    "left",
    [
        f"[web_extract] {A} (12,345 chars)",
        "[Old tool output cleared to save context space]",
        "<persisted-output>\nPreview:\nKilns cool slowly.\n</persisted-output>",
    ],
)
def test_nothing_is_missing_from_a_page_that_hermes_has_cleared(host, left):
    host.begin().fetch(A, KILNS).reply()
    restart()
    turn = host.begin(history=exchange("web_extract", {"urls": [A]}, left))
    (link,) = turn.record(f"A small kiln cools in 14 hours ({A}).")["links"]
    assert (link["state"], link["attention"], link["claims"][0]["match"]) == (
        "read",
        False,
        "unknown",
    )


def hit(role, **more):
    return {"hits": [{"source": "deep_messages", "session_id": "s", "role": role, **more}]}


@pytest.mark.parametrize(
    ("tool", "result", "state"),
    [
        ("snow_search", hit("assistant", content=B), "unretrieved"),
        ("snow_search", hit("user", context=[{"role": "assistant", "content": B}]), "unretrieved"),
        ("snow_search", hit("assistant", context=[{"role": "user", "content": B}]), "given"),
        ("snow_search", hit("tool", tool="web_search", content=B), "mentioned"),
        ("snow_search", hit("tool", tool="snow_search", content=B), "unretrieved"),
        ("snow_search", {"hits": [{"source": "memory", "content": B}]}, "given"),
        ("snow_search", {"query": B, "hits": []}, "unretrieved"),
        (
            "session_search",
            {"results": [{"matched_role": "assistant", "snippet": B}]},
            "unretrieved",
        ),
        ("session_search", {"results": [{"messages": [{"role": "user", "content": B}]}]}, "given"),
    ],
    ids=str,
)
def test_a_search_of_past_chats_vouches_only_with_the_words_of_others(host, tool, result, state):
    turn = host.begin().search(A).call(tool, {"query": "kilns"}, result)
    assert states(turn.record(B)) == [(state, False)]
    restart()
    later = host.begin(history=exchange(tool, {"query": "kilns"}, result))
    blocks = [{"type": "tool_result", "content": json.dumps(result)}]
    host.hooks["llm_request"](
        request={"messages": [{"role": "user", "content": blocks}]}, **later.ids
    )
    assert later.record(B)["links"][0]["state"] == state


@pytest.mark.parametrize(
    "calls",
    [
        [("todo", {"todos": [{"content": f"cite {B}"}]}, {"todos": [{"content": f"cite {B}"}]})],
        [("write_file", {"content": f"a\n{B}"}, "Done."), ("read_file", {"path": "n"}, f"2|{B}")],
        [("terminal", {"command": f"echo 'see {B}' | tee n"}, {"output": f"see {B}"})],
        [("terminal", {"command": f"cat > n <<'END'\n{B}\nEND"}, {"output": ""})],
        [("web_search", {"query": B}, {"query": B, "results": []})],
    ],
    ids=lambda calls: str(calls[0][:2])[:40],
)
def test_what_a_tool_gives_back_of_the_models_own_words_does_not_vouch(host, calls):
    turn = host.begin().search(A)
    for call in calls:
        turn.call(*call)
    assert states(turn.record(B)) == [("unretrieved", False)]


def test_a_link_that_the_model_saw_before_it_wrote_it_down_stays_mentioned(host):
    turn = host.begin().search(A).call("terminal", {"command": "git remote -v"}, B)
    turn.call("write_file", {"content": B}, "Done.")
    assert states(turn.record(B)) == [("mentioned", False)]


@pytest.mark.parametrize(
    "turn",
    [
        {"message": f'[Replying to your previous message: "See {B}"]\n\nReally?'},
        {"message": "Really?\n\n" + recalled("assistant", B)},
        {"history": [{"role": "user", "content": f"[CONTEXT COMPACTION] We cited {B}"}]},
    ],
    ids=lambda turn: str(turn)[:30],
)
def test_an_invented_link_stays_unretrieved_when_hermes_quotes_it_back(host, turn):
    host.record(A, reply=B)
    assert states(host.begin(**turn).record(B)) == [("unretrieved", False)]


def test_a_users_link_stays_given_when_it_is_recalled_or_its_message_is_gone(host):
    turn = host.begin(message="Again?\n\n" + recalled("user", B)).search(A)
    record = turn.record(B)
    assert (states(record), record["question"]) == ([("given", False)], "Again?")
    restart()
    assert states(host.begin().record(B)) == [("given", True)]


def test_a_subagents_report_vouches_only_for_what_the_subagent_saw(host):
    parent, summary = host.begin(), f"See {A}, {B} and {C}."
    parent.collect(parent.delegate("child", f"Try {C}").fetch(A, f"{KILNS} {B}"), summary)
    parent.call(
        "delegate_task", {"goal": f"Try {C}"}, {"results": [{"summary": f"{summary} {C}/2"}]}
    )
    record = parent.record(f"A small kiln takes 14 hours to cool ({A}). {B} {C} {C}/2")
    assert [state for state, _ in states(record)] == ["read", "mentioned", *["unretrieved"] * 2]
    assert record["links"][0]["claims"][0]["match"] == "close"


@pytest.mark.parametrize(
    ("retrieved", "reply"),
    [
        ("https://www.a.example/page", "Source: www.a.example/page"),
        ("https://hf.co/datasets/demo/hive", "https://huggingface.co/datasets/demo/hive"),
        ("https://en.wikipedia.org/wiki/Kiln", "https://en.m.wikipedia.org/wiki/Kiln"),
        ("//duckduckgo.com/l/?uddg=https%3A%2F%2Fa.example%2Fpage&rut=ab12", A),
        (A, "https://www.google.com/url?q=https://a.example/page&sa=U"),
    ],
)
def test_another_spelling_is_the_same_page(host, retrieved, reply):
    record = host.record(B, retrieved, reply=reply)
    assert (states(record), record["links"][0]["url"]) == (
        [("listed", False)],
        record["sources"][0]["url"],
    )
    assert (record["cited"], "duckduckgo" in record["sources"][0]["url"]) == (1, False)


@pytest.mark.parametrize("state_db", [None, b"not a database"])
def test_a_summary_vouches_where_the_replaced_turns_cannot_be_read(host, home, state_db):
    if state_db:
        (home / "state.db").write_bytes(state_db)
    history = [{"role": "user", "content": f"[CONTEXT COMPACTION] A page linked {B}"}]
    assert states(host.begin(history=history).search(A).record(B)) == [("mentioned", True)]


def test_the_task_list_that_outlives_compaction_vouches_for_nothing(host):
    tasks = f"[Your active task list was preserved across context compression]\n- [ ] 1. Read {B}"
    history = [{"role": "user", "content": f"{tasks}\n\nAnd what of {C}?"}]
    record = host.begin(history=history).search(A).record(f"{B} {C}")
    assert states(record) == [("unretrieved", False), ("given", True)]


def delegated(host, page):
    """Play a turn whose subagent saw B and invented C, and return the history that it leaves."""
    parent, summary = host.begin(), f"See {B} and {C}."
    call = ("delegate_task", {"goal": "Kilns"}, {"results": [{"summary": summary}]})
    parent.collect(parent.delegate("child", "Kilns").fetch(A, f"{page} {B}"), summary)
    parent.call(*call).reply()
    return exchange(*call)


def test_a_subagents_invention_is_still_one_a_turn_later(host):
    record = host.begin(history=delegated(host, KILNS)).record(f"{B} {C}")
    assert states(record) == [("mentioned", True), ("unretrieved", False)]


def test_a_background_subagents_invention_is_still_one_a_turn_later(host):
    parent, summary = host.begin(), f"See {B} and {C}."
    child = parent.delegate("child", "Kilns").fetch(A, f"{KILNS} {B}")
    parent.reply()
    parent.collect(child, summary)
    report = f"[ASYNC DELEGATION COMPLETE]\nOriginal goal: Kilns\n{summary}"
    host.begin(message=report).reply()
    record = host.begin(history=[{"role": "user", "content": report}]).record(f"{B} {C}")
    assert states(record) == [("mentioned", True), ("unretrieved", False)]


@pytest.mark.parametrize(("repeats", "between"), [(1, restart), (7_000, lambda: None)])
def test_a_report_vouches_once_what_the_subagent_saw_is_gone(host, repeats, between):
    history = delegated(host, KILNS * repeats)
    between()
    assert states(host.begin(history=history).record(B)) == [("mentioned", True)]
