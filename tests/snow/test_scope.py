"""Who sees what."""

import contextvars
import sys
from types import SimpleNamespace

import pytest

from .world import at, sessions, sources

EVERY_CHAT = {
    *("desk", "first", "first-later", "second-old", "second-continued"),
    *("same-number", "club-old", "other-club"),
}


def chats_seen(world, session):
    return set(sessions(world.search("migraine", session=session))) - {None}


@pytest.mark.parametrize(
    ("session", "expected"),
    [
        ("as-first", {"first", "first-later"}),
        ("as-second", {"second-old", "second-continued"}),
        ("as-helper", {"second-old", "second-continued"}),
        ("as-club", {"club-old"}),
        ("as-hook", set()),
    ],
)
def test_a_guest_sees_and_counts_only_their_own_chats(household, session, expected):
    result = household.search("migraine", session=session)
    assert set(sessions(result)) - {None} == expected
    assert set(sources(result)) - {"deep_messages"} == {"skills"}
    assert result["total"] == len(expected) + 1
    assert not result["search_info"]["full_coverage"]
    assert "owners" in result["warnings"][0]


@pytest.mark.parametrize("session", ["as-desktop", "no-such-session"])
def test_a_local_caller_sees_everything(household, session):
    result = household.search("migraine", session=session)
    assert set(sessions(result)) - {None} == EVERY_CHAT
    assert (result["total"], result["warnings"]) == (len(EVERY_CHAT) + 3, [])
    assert result["search_info"]["full_coverage"]


@pytest.mark.parametrize(
    ("settings", "first_sees_all", "second_sees_all"),
    [
        ({"owners": ["telegram:111"]}, True, False),
        ({"owners": "Telegram:111, discord"}, True, False),
        ({"owners": '["telegram:111", "cron"]'}, True, False),
        ({"owners": [{"telegram": 111}]}, True, False),
        ({"owners": [{"telegram": None}]}, False, False),
        ({"owners": ["telegram:11"]}, False, False),
        ({"owners": ["telegram"]}, True, True),
        ({"scope": "all"}, True, True),
    ],
)
def test_settings_name_who_sees_everything(household, settings, first_sees_all, second_sees_all):
    household.configure(**settings)
    assert (chats_seen(household, "as-first") == EVERY_CHAT) is first_sees_all
    assert (chats_seen(household, "as-second") == EVERY_CHAT) is second_sees_all


def test_listing_resuming_reading_and_status_obey_the_scope(household):
    own = ["second-continued", "second-old"]
    assert sessions(household.search("what did we do this month?", session="as-second")) == own
    assert set(sessions(household.search("where were we?", session="as-second"))) == {own[0]}
    secret = household.search("migraine desk")["hits"][0]["message_id"]
    refused = household.call("as-second", action="read", message_id=secret)
    assert refused == household.call("as-second", action="read", message_id=99999)
    assert not refused["success"]
    counts = household.call("as-second", action="status")["counts"]
    assert (counts["deep_messages"], counts["facts"], counts["memory"]) == (4, 0, 0)


def test_one_person_is_remembered_everywhere_but_in_groups_and_webhooks(world):
    world.chat("desk", at(3), "a migraine")
    world.chat("phone", at(2), "hello", source="telegram", user_id="1", chat_type="dm")
    world.chat("tablet", at(2), "hello", source="discord", user_id="2", chat_type="dm")
    world.chat("club", at(1), "hi", source="telegram", user_id="3", chat_id="-5", chat_type="group")
    world.chat("hook", at(1), "hi", source="webhook", user_id="webhook:ci")
    seen = [chats_seen(world, session) for session in ("phone", "tablet", "club", "hook")]
    assert seen == [{"desk"}, {"desk"}, set(), set()]

    world.configure(owners=["discord:2"])
    assert [chats_seen(world, session) for session in ("phone", "tablet")] == [set(), {"desk"}]

    world.configure()
    world.chat("guest", at(0), "hello", source="telegram", user_id="4", chat_type="dm")
    assert [chats_seen(world, session) for session in ("guest", "tablet")] == [set(), set()]


def test_without_a_row_the_gateways_context_names_the_caller(household):
    from gateway.session_context import set_session_vars

    def in_a_turn():
        key = "agent:main:telegram:group:-6:222"
        set_session_vars(platform="telegram", user_id="222", chat_id="-6", session_key=key)
        return chats_seen(household, "not-stored-yet")

    assert contextvars.copy_context().run(in_a_turn) == {"other-club"}


def recall(hermes, text, **sender):
    def dispatch():
        if sender:
            from gateway.config import Platform
            from gateway.session import SessionSource

            event = SimpleNamespace(source=SessionSource(Platform.TELEGRAM, **sender))
            hermes.invoke_hook(
                "pre_gateway_dispatch", event=event, gateway=None, session_store=None
            )
        return hermes.get_plugin_command_handler("recall")(text)

    return contextvars.copy_context().run(dispatch)


def test_recall_follows_the_same_rule(household, hermes):
    reply = recall(hermes, "migraine", chat_id="222", user_id="222", chat_type="dm")
    assert reply.startswith("2 messages and 1 skill with migraine")
    assert "a migraine in second-old" in reply
    assert "owners" in reply
    assert recall(hermes, "migraine").startswith("8 messages, 1 fact, 1 memory entry and 1 skill")


def test_recall_takes_a_newcomer_for_a_guest(world, hermes):
    world.chat("phone", at(2), "a migraine", source="telegram", user_id="1", chat_type="dm")
    assert "`a migraine`" in recall(hermes, "migraine", chat_id="1", user_id="1")
    assert recall(hermes, "migraine", chat_id="2", user_id="2").startswith("Nothing with")


def test_recall_refuses_on_a_gateway_that_names_nobody(household, hermes, monkeypatch):
    gateway = SimpleNamespace(_gateway_runner_ref=object)
    monkeypatch.setitem(sys.modules, "gateway.run", gateway)
    assert "refused" in recall(hermes, "migraine")


def test_the_owners_branch_of_a_guests_chat_is_the_owners(world):
    world.chat("theirs", at(2), "a migraine", source="telegram", user_id="2", chat_type="dm")
    world.chat("mine", at(1), "my own migraine", parent_session_id="theirs")
    world.configure(owners=["telegram:1", 2])
    assert chats_seen(world, "theirs") == set()  # its only message is the asking turn
    assert "Entry 2 of the setting owners" in world.search("migraine", "mine")["warnings"][0]
