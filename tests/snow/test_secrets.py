"""Secrets are masked on every surface and in every store, and cannot be searched for."""

import json

import pytest

from .world import at, contents

PASSWORD, KEY = "Plum7-Harbour92", "sk-proj-FAKE4kQ9zT2mXv7LpR4sWz8KdN1bYh6"


@pytest.fixture
def told(world):
    ids = world.chat(
        "router",
        at(3),
        f"log in to the router with {PASSWORD} please",
        "Which field does it go in?",
        f"the router password is {PASSWORD}",
        "Done in commit 9fceb02d0ae598e95dc970b74767f19372d61af8, with MAX_TOKENS=4096.",
        title=f"Router login {PASSWORD}",
    )
    world.memory(action="add", content=f"The router's cloud key is {KEY}")
    world.facts.add_fact(f"router: OPENAI_API_KEY={KEY}")
    world.write("SOUL.md", f"Never print the router key {KEY}")
    world.skill("router", f"Call it with {KEY}", f"router {KEY}")
    return ids


@pytest.mark.parametrize(
    "arguments",
    [
        {"query": "router"},
        {"query": "router", "deep": False},
        {"query": "which field"},
        {"query": "what did we do this week?"},
        {"query": "where were we?"},
        {"action": "read", "message_id": 1},
    ],
)
def test_no_result_holds_a_secret(world, told, arguments):
    world.wait_for_index()
    shown = world.raw(**arguments)
    assert "[redacted]" in shown
    assert not any(part in shown for part in ("Plum7", "Harbour92", "FAKE4k"))


def test_the_words_around_a_secret_are_found_and_the_secret_is_not(world, told, hermes):
    assert world.search("router password")["total"] == 1
    assert "9fceb02d0ae598e95dc970b74767f19372d61af8, with MAX_TOKENS=4096" in world.raw(
        query="commit"
    )
    for query in (PASSWORD, "Harbour92", "Plum7*", KEY):
        result = world.search(query)
        assert (result["total"], result["hits"]) == (0, [])
    assert "Plum7" not in hermes.get_plugin_command_handler("recall")("router")


def test_a_value_is_masked_once_a_later_message_or_call_shows_it_to_be_secret(world):
    world.chat("db", at(2), "try Wren5gate77 for the shop", "Trying")
    assert world.search("Wren5gate77")["total"] == 1
    function = {
        "name": "terminal",
        "arguments": json.dumps({"command": "mysql -u a -pWren5gate77"}),
    }
    world.db.append_message("db", "assistant", "", tool_calls=[{"id": "1", "function": function}])
    assert world.search("Wren5gate77")["total"] == 0
    assert "try [redacted] for the shop" in contents(world.search("shop"))
    world.db.end_session("db", "compression")
    world.chat("db-2", at(1), "Wren5gate77 opens the till too", "Good", parent_session_id="db")
    assert contents(world.search("till")) == ["[redacted] opens the till too"]


def test_a_key_block_is_masked_before_a_passage_is_cut(world):
    block = "\n".join(["MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cKj"] * 60)
    pasted = f"-----BEGIN PRIVATE KEY-----\n{block}\n-----END PRIVATE KEY-----\nis for the bastion"
    world.chat("ssh", at(2), pasted, "Saved")
    assert "MIIEvQ" not in json.dumps(world.search("bastion"))


def test_the_owner_can_reveal_one_message(world, told):
    shown = contents(world.call(action="read", message_id=told[0], reveal=True))
    assert (PASSWORD in shown[0], PASSWORD in shown[2]) == (True, False)
    (own, _) = world.chat(
        "guest", at(1), f"my password is {PASSWORD}", "Ok", source="telegram", user_id="2"
    )
    world.configure(owners=["telegram:1"])
    refused = world.call("guest", action="read", message_id=own, reveal=True)
    assert PASSWORD not in json.dumps(refused)
    assert "Only the owner" in refused["warnings"][1]


def test_a_setting_turns_masking_off_and_on_again(world, told):
    for masks in (True, False, True):
        world.configure(mask_secrets=masks)
        assert world.search("Harbour92")["total"] == (0 if masks else 2)
        assert (KEY in world.raw(query="cloud key")) is not masks
