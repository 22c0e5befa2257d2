"""The note under a reply outside Desktop, and `/sources`."""

import contextlib
from types import SimpleNamespace

import pytest

from hermes_search_core import code_spans, find_links, spoken_text
from search_sources import store

A, B, C = (f"https://{site}.example/page" for site in "abc")
GAUGE = "The harbour gauge showed a spring range of 3.1 metres on Monday."
INVENTED = "\n\n⚠️ Link check: `b.example/page` was never retrieved."


def test_one_note_names_what_failed_what_came_from_nowhere_and_what_a_page_lacks(host):
    turn = host.begin(platform="telegram").fetch(A, GAUGE).fetch(C, error="404")
    reply = f"The range was 4.8 metres ({A}). See {B} and {C}."
    assert turn.reply(reply) == (
        f"{reply}\n\n⚠️ Link check: 4.8 not found on `a.example/page`; "
        "`b.example/page` was never retrieved; `c.example/page` could not be fetched."
    )


def test_sound_links_and_mere_summaries_get_no_note(host):
    turn = host.begin(platform="slack", message=C).fetch(A, GAUGE).search(B)
    assert turn.reply(f"The range was 3.1 metres ({A}). It was 9 before ({B}). See {C}.") is None


@pytest.mark.parametrize(
    ("setting", "noted"),
    [
        ("chat", {"telegram", "discord"}),
        ("always", {"telegram", "discord", "cli", "tui"}),
        ("off", set()),
        (False, set()),
    ],
)
def test_who_gets_a_note(host, configure, setting, noted):
    configure(link_notes=setting)
    programs = (
        "api_server",
        "webhook",
        "msgraph_webhook",
        "cron",
        "subagent",
        "curator",
        "acp",
        "",
    )
    for platform in ("telegram", "discord", "cli", "tui", *programs):
        reply = host.begin(platform, platform).search(A).reply(B)
        assert reply == (B + INVENTED if platform in noted else None), platform
    assert "Link check" not in host.begin().search(A).reply(B)


def test_a_note_is_short_inert_and_outside_code(host):
    links = [f"{B}/{n}/MEDIA:/etc/passwd%60%20@everyone%0A{'x' * 300}" for n in range(9)]
    reply = " ".join(links) + "\n```\nopen"
    shown = host.begin(platform="discord").search(A).reply(reply)
    note = shown.removeprefix(f"{reply}\n```\n\n")
    assert (len(note) < 400, note.count("\n"), "MEDIA:" in note) == (True, 0, False)
    assert (find_links(note, www=True), len(code_spans(note))) == ([], 3)
    assert note.endswith("and 6 more (see /sources).")


def test_a_chinese_reply_gets_a_chinese_note(host):
    reply = host.begin(platform="feishu").search(A).reply(f"详情请看 {B}")
    assert reply.endswith("⚠️ 链接核对：`b.example/page` 未曾检索到。")


@pytest.mark.parametrize("reply", [f"See {B}", f"详情请看 {B}"])
def test_a_note_is_not_taken_for_what_the_assistant_said(host, reply):
    shown = host.begin(platform="telegram").search(A).reply(reply)
    assert (shown != reply, spoken_text(shown, "assistant")) == (True, reply)
    later = host.begin("other", history=[{"role": "assistant", "content": shown}])
    assert later.search(A).record(B)["unretrieved"] == [B]


def test_a_note_that_the_model_copied_gives_way(host):
    assert host.begin(platform="telegram").search(A).reply(A + INVENTED) == A
    assert host.begin(platform="telegram").reply(B + INVENTED) is None


def test_a_store_that_cannot_be_written_costs_no_note(host, data):
    (data / "sources.db").mkdir()
    (data / "waiting").touch()
    assert host.begin(platform="telegram").search(A).reply(B) == B + INVENTED


@pytest.fixture
def chat(host):
    @contextlib.contextmanager
    def speaking(chat_id, user_id="7", chat_type="dm"):
        source = SimpleNamespace(
            platform="telegram", chat_id=chat_id, user_id=user_id, chat_type=chat_type
        )
        host.hooks["pre_gateway_dispatch"](event=SimpleNamespace(source=source))
        yield host.commands["sources"]
        host.hooks["pre_gateway_dispatch"](event=None)

    return speaking


def test_slash_goes_back_and_searches(host):
    sources = host.commands["sources"]
    for url, title in ((A, "Back pain"), (B, "Kilns"), (C, "Bells")):
        host.record({"url": url, "title": title})
    assert (C in sources(""), sources("").endswith("/sources back")) == (True, True)
    assert (B in sources("back"), sources("back").endswith("/sources back 2")) == (True, True)
    assert (A in sources("back 2"), sources("-2")) == (True, sources("Back 2"))
    assert "that far" in sources("back 3")
    assert [url in sources("back pain") for url in (A, B)] == [True, False]
    assert "“last year” as the date" in sources("kilns last year")
    assert "at most" in sources("x" * 2000)


def test_slash_searches_other_chats_only_for_an_owner_who_is_alone(host, chat, configure):
    host.record(A)
    with chat("9", user_id="9"):
        host.record(B, platform="telegram", session="guest")
    configure(owners=["telegram:7"])
    for who, expected in (
        (("9", "9"), [False, True]),
        (("7", "7"), [True, True]),
        (("-5", "7", "group"), [False, False]),
    ):
        with chat(*who) as sources:
            assert [url in sources("tides") for url in (A, B)] == expected
            assert [url in sources("today") for url in (A, B)] == expected


@pytest.mark.usefixtures("brief_restores")
def test_slash_tells_only_the_owner_of_records_that_were_set_aside(host, chat, data):
    (data / "sources.db").write_bytes(b"not a database " * 500)
    assert "set aside" in host.commands["sources"]("")
    with chat("9") as sources:
        assert "set aside" not in sources("")


@pytest.mark.parametrize(
    ("reason", "is_wanted", "left"),
    [("delete", True, 1), ("delete", False, 3), ("archive", True, 3), ("prune", True, 3)],
)
def test_only_a_deliberate_deletion_forgets_a_chat(host, configure, reason, is_wanted, left):
    configure(forget_deleted_chats=is_wanted)
    for session in ("kept", "chat", "its-child"):
        host.record(A, session=session)
    deleted = {"session_id": "chat", "deleted_ids": ["chat", "its-child"], "profile": "custom"}
    host.hooks["on_session_delete"](reason=reason, **deleted)
    assert (store.count(), len(store.records("kept"))) == (left, 1)
