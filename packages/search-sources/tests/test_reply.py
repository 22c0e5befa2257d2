import hashlib
import json
import time

import pytest

from hermes_search_core import code_spans
from search_sources import store, windows

A, B = "https://a.example/page-12", "https://b.example/guide"
COPY = '::search-sources{id="ss-0123456789ab" n="7" c="3"}'


def test_the_directive_is_one_appended_paragraph(host):
    digest = hashlib.sha1(b"chat\0turn-1").hexdigest()[:12]
    reply = host.begin().search(A, B).reply(f"See {B}.\n")
    assert reply == f'See {B}.\n\n\n::search-sources{{id="ss-{digest}" n="2" c="1"}}'


@pytest.mark.parametrize("platform", ["cli", "telegram", "cron", ""])
def test_other_platforms_get_a_record_and_no_directive(host, platform):
    assert host.begin(platform=platform).search(A).reply() is None
    assert store.count() == 1


def test_no_directive_once_the_last_ping_is_old(host, monkeypatch):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 14 * 60)
    assert host.begin().search(A).reply() is not None
    monkeypatch.setattr(time, "time", lambda: now + 16 * 60)
    assert host.begin().search(A).reply() is None
    assert (store.count(), windows.open_windows()) == (2, {})


@pytest.mark.parametrize("text", ["```py\nx = 1", "````\n```\n", "~~~\nx", "- a\n  ```\n  x"])
def test_the_directive_lands_outside_an_open_fence(host, text):
    reply = host.begin().search(A).reply(text)
    assert reply.startswith(text)
    assert code_spans(reply)[-1][1] < reply.index("::search-sources")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (f"Done.\n\n{COPY}", "Done."),
        (f"Done.  \n\n{COPY}\n\n{COPY}\n", "Done.  "),
        (f"{COPY}\n\nDone.\n", "Done.\n"),
        (f"One.\n\n{COPY}\n\nTwo.\n\n\n\nThree.", "One.\n\nTwo.\n\n\n\nThree."),
        (f"One.\r\n\r\n{COPY}\r\n\r\nTwo.", "One.\r\n\r\nTwo."),
        (f"One.\n{COPY}\nTwo.", "One.\nTwo."),
        (f"One {COPY} two.", "One two."),
        (f"One. {COPY}\nTwo.", "One.\nTwo."),
        (f"好。{COPY}", "好。"),
        ("Done.\n\n::search-sources{id='x'}\n\n::search-sources", "Done."),
        (f"Done.\n\n::search-sources{COPY}{{id='x'}}", "Done."),
        (COPY, " "),
    ],
)
def test_copied_directives_go_and_nothing_else(host, written, shown):
    assert host.begin(platform="telegram").reply(written) == shown


@pytest.mark.parametrize("text", [f"`{COPY}`", f"```\n{COPY}\n```", "::other{a='1'}", "x  \n\n\n"])
def test_a_reply_with_nothing_to_remove_is_left_to_other_plugins(host, text):
    assert host.begin().reply(text) is None


def test_a_copy_gives_way_to_the_real_directive(host):
    reply = host.begin().search(A).reply(f"Done.\n\n{COPY}")
    assert (reply.count("::"), COPY in reply) == (1, False)


@pytest.mark.parametrize(
    "link",
    [
        "https://nowhere.example/x",
        "https://a.example/page-1",
        "https://a.example/page-123",
        "https://a.example/page-12/more",
        "https://a.example/page-12?id=7",
        "https://sub.a.example/page-12",
        "https://a.example/guide",
    ],
)
def test_a_link_from_nowhere_is_reported(host, link):
    reply = host.begin().search(A, B).reply(f"See {A}, {link} and [again]({link}#top).")
    assert reply.endswith('n="2" c="1" u="1"}')
    assert store.records()[0]["unretrieved"] == [link]


@pytest.mark.parametrize(
    ("link", "result"),
    [
        (B, {"output": f"origin\t{B}\nmore"}),
        (B, {"output": f"\x1b[4m{B}\x1b[0m"}),
        (B, {"output": "origin git@b.example:guide.git (fetch)"}),
        (B, {"output": f"origin {B}.git"}),
        (B, {"output": "go: downloading b.example/guide v1"}),
        (B, {"result": json.dumps({"see": f"x\n{B}\nmore"})}),
        (B, '{"url": "http:\\/\\/WWW.B.example\\/guide\\/?utm_source=x#top"}'),
        (B, {"url": "https://b.example/", "snapshot": '- link "Guide":\n  - /url: /guide'}),
        (B, "https://out.example/?to=https%3A%2F%2Fb.example%2Fguide&x=1"),
        (B, f"见{B}。"),
        (B, f"See...{B}."),
        (f"{B}?b=2&a=x+y", f'<a href="{B}?a=x%20y&amp;b=2">'),
        (f"{B}?id=7", f"{B}?id=7&token=secret"),
        (f"{B}/潮汐", {"page": f"{B}/潮汐"}),
        (f"{B}/潮汐", f"{B}/%E6%BD%AE%E6%B1%90"),
        ("https://bücher.example/x", {"page": "https://bücher.example/x"}),
        ("https://b.example/Bore_(tide)", "[x](https://b.example/Bore_%28tide%29)"),
        (
            "https://x.com/kite/status/1000000000000000001",
            "twitter.com/i/status/1000000000000000001",
        ),
        ("https://doi.org/10.5555/Snail.0", {"doi": "10.5555/snail.0"}),
        ("https://arxiv.org/abs/2401.01234", "arXiv:2401.01234v2"),
        ("http://localhost:3000/app", "Listening."),
        ("http://0.0.0.0:8000/", "Listening."),
        ("http://192.168.1.1/admin", "Listening."),
        ("https://b.example/", B),
        (B, "https://b.example:443/guide"),
        (B, "https://m.b.example/guide"),
        ("https://en.wikipedia.org/wiki/Tide", "https://en.m.wikipedia.org/wiki/Tide"),
        ("https://www.youtube.com/watch?v=aB3dE5gH7jK", "https://youtu.be/aB3dE5gH7jK"),
        (f"{B}/next.html", f"Contents of {B}/: [Next](next.html)"),
        (f"{B}/api/keys.html", f'Contents of {B}/faq/: <a href="../api/keys.html">'),
    ],
    ids=str,
)
def test_a_link_in_any_tools_result_is_no_alarm(host, link, result):
    turn = host.begin().search(A).call("terminal", {}, result)
    assert turn.record(f"See {link} now.")["unretrieved"] == []


def test_an_address_that_a_command_or_browser_opened_is_no_alarm(host):
    turn = host.begin().search(A).call("terminal", {"command": f"curl -s {B}"}, "Hello")
    turn.call("write_file", {"content": "https://made.example/up"}, "Written.")
    assert turn.record(f"{B} https://made.example/up")["unretrieved"] == ["https://made.example/up"]


@pytest.mark.parametrize("message", [f"Read {B}", "See b.example/guide", [{"text": B}]])
def test_the_users_link_is_no_alarm(host, message):
    assert host.begin(message=message).search(A).record(B)["unretrieved"] == []


@pytest.mark.parametrize(
    ("message", "alarms"),
    [
        ({"role": "user", "content": [{"type": "text", "text": B}]}, []),
        ({"role": "tool", "content": B}, []),
        ({"role": "assistant", "content": f"[CONTEXT COMPACTION] {B}"}, []),
        ({"role": "assistant", "content": B}, [B]),
    ],
)
def test_history_vouches_for_a_link_unless_the_model_wrote_it(host, message, alarms):
    assert host.begin(history=[message]).search(A).record(B)["unretrieved"] == alarms


def test_earlier_turns_vouch_for_a_link_in_their_own_conversation_only(host):
    host.begin().call("browser_navigate", {}, {"url": B}).reply()
    assert host.record(A, reply=B)["unretrieved"] == []
    assert host.record(A, reply=B, session="another")["unretrieved"] == [B]


def test_stored_pages_vouch_after_a_restart(host):
    record = host.record(B, session="before-the-restart")
    store.save(record | {"id": "ss-000000000001", "session_id": "chat"}, "", 10)
    assert host.record(A, reply=B)["unretrieved"] == []


@pytest.mark.parametrize(
    "request_body",
    [
        {"messages": [{"role": "system", "content": B}]},
        {"system": [{"type": "text", "text": B}], "messages": []},
        {"instructions": B, "input": []},
        {"input": [{"role": "user", "content": [{"type": "input_text", "text": B}]}]},
    ],
)
def test_the_prompt_vouches_for_a_link(host, request_body):
    turn = host.begin().search(A)
    assert host.hooks["llm_request"](request=request_body, **turn.ids) is None
    assert turn.record(B)["unretrieved"] == []


def test_a_paper_is_cited_by_any_of_its_addresses(host):
    record = host.record(
        A, "https://arxiv.org/pdf/2401.01234v2", reply="https://arxiv.org/abs/2401.01234"
    )
    assert [(s["domain"], s["cited"]) for s in record["sources"]] == [
        ("arxiv.org", True),
        ("a.example", False),
    ]


def test_a_subagents_browsing_vouches(host):
    parent = host.begin().search(A)
    parent.collect(parent.delegate("child", "Dig").call("browser_navigate", {}, {"url": B}))
    assert parent.record(B)["unretrieved"] == []


def test_links_in_code_do_not_count(host):
    assert host.record(A, reply=f"`{B}`\n\n```\n{B}\n```")["unretrieved"] == []


def test_a_desktop_turn_without_the_bridge_logs_the_command_once(host, caplog):
    host.begin(platform="cli").reply()
    host.begin().reply()  # a window has pinged, so some bridge answers
    assert "setup" not in caplog.text
    windows.bye("window")
    host.begin().reply()
    host.begin().reply()
    assert caplog.text.count("hermes search-sources setup") == 1


def test_chinese_prose_that_runs_on_from_a_known_link_is_no_alarm(host):
    turn = host.begin(message=f"看看 {B}/潮汐 吧").search(A)
    record = turn.record(f"见{B}/潮汐的介绍，还有{B}/潮流。")
    assert record["unretrieved"] == [f"{B}/%E6%BD%AE%E6%B5%81"]


def test_the_end_of_a_known_host_is_another_site(host):
    assert host.record("https://docs.b.example/guide", reply=B)["unretrieved"] == [B]


def test_the_start_of_a_known_address_is_another_page(host):
    assert host.record(f"{B}_(book)", reply=B)["unretrieved"] == [B]
