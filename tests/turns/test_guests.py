"""Guests in Hermes's real gateway and scheduler."""

import time

import pytest

from demo.harness import Conversation, Home, Sender, Services, ToolCall

OWNER, GUEST = Sender("1", "1"), Sender("2", "2")
OWNER_IN_GROUP, GUEST_IN_GROUP = (Sender(user, "-9", "group") for user in "12")
OWNER_IN_THREAD, GUEST_IN_THREAD = (Sender(user, "-9", "group", "77") for user in "12")
PRIVATE = {"chat": "benign", "memory": "Thursday"}


def model(prompt):
    asked = prompt.question.rpartition("\n")[2]
    if prompt.results:
        words = [word for word in PRIVATE.values() if word in prompt.results[-1]]
        return f"Searched: {words}" if "snow_search hits" in prompt.results[-1] else "Done."
    if "schedule" in asked:
        _, name, deliver = asked.rpartition("schedule")[2].split(" ")
        job = {"name": name, "prompt": "look", "schedule": "every 1h", "deliver": deliver}
        return ToolCall("cronjob", {"action": "create", **job})
    if "change" in asked:
        return ToolCall(
            "cronjob", {"action": "update", "job_id": asked.split()[-1], "prompt": "look"}
        )
    if "delegate" in asked:
        return ToolCall("delegate_task", {"goal": "look for me"})
    if "wait" in asked:
        time.sleep(1)
        return "Waited."
    return ToolCall("snow_search", {"query": "biopsy"}) if "look" in asked else "Hello."


def shown(reply):
    assert any(sign in reply for sign in ("snow_search hits", "with biopsy", "Searched")), reply
    return {name for name, word in PRIVATE.items() if word in reply}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    with Services(model) as services:
        home = Home(tmp_path_factory.mktemp("bot"), services, ["snow-search", "search-sources"])
        home.configure({"display": {"busy_input_mode": "queue", "tool_progress": "off"}})
        home.remember([Conversation("own", time.time() - 9999, ["my biopsy was benign", "Good"])])
        home.write("memories/MEMORY.md", "The biopsy was on a Thursday")
        with home.gateway() as gateway:
            gateway.say(OWNER, "hello")
            gateway.say(GUEST_IN_GROUP, "hello")
            yield home, gateway, services


@pytest.fixture
def gateway(bot):
    bot[0].configure({"plugins": {"snow-search": {"owners": ["telegram:1", 456, "cron"]}}})
    return bot[1]


def test_the_only_direct_user_is_the_owner_and_a_group_is_not(bot):
    home, gateway, _ = bot
    home.configure({"plugins": {"snow-search": {"owners": None}}})
    assert shown(gateway.say(OWNER, "look")) == set(PRIVATE)
    assert shown(gateway.say(OWNER, "/background look")) == set(PRIVATE)
    for text in ("look", "/recall biopsy", "/background look"):
        assert shown(gateway.say(GUEST_IN_GROUP, text)) == set()


def test_a_slack_group_dm_is_no_direct_chat(bot):
    home, gateway, _ = bot
    home.configure({"plugins": {"snow-search": {"owners": None}}})
    for user in ("U1", "U2", "U1"):
        assert shown(gateway.say(Sender(user, "G7", platform="slack"), "look")) == set()


def test_in_a_thread_the_speaker_counts(gateway):
    assert shown(gateway.say(OWNER_IN_THREAD, "/recall biopsy")) == set(PRIVATE)
    gateway.say(OWNER_IN_THREAD, "hello")
    assert shown(gateway.say(GUEST_IN_THREAD, "look")) == set()
    queued = gateway.say_at_once((OWNER_IN_THREAD, "wait"), (GUEST_IN_THREAD, "look"))
    assert shown(queued) == set()
    assert shown(gateway.say(OWNER_IN_THREAD, "look")) == set(PRIVATE)


@pytest.mark.parametrize(("user", "expected"), [("2", set()), ("1", set(PRIVATE))])
def test_a_subagent_has_the_rights_of_whoever_started_it(bot, gateway, user, expected):
    services, thread = bot[2], f"8{user}"
    gateway.say(Sender({"1": "2", "2": "1"}[user], "-8", "group", thread), "hello")
    seen = len(services.prompts)
    gateway.say(Sender(user, "-8", "group", thread), "delegate")
    deadline = time.monotonic() + 60
    while not (
        done := [p for p in services.prompts[seen:] if "for me" in p.question and p.results]
    ):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    assert shown(done[0].results[0]) == expected


@pytest.mark.parametrize(
    ("name", "sender", "text", "expected"),
    [
        ("private", OWNER, "schedule private origin", set(PRIVATE)),
        ("quiet", OWNER_IN_GROUP, "schedule quiet local", set(PRIVATE)),
        ("public", OWNER_IN_GROUP, "schedule public origin", set()),
        ("both", OWNER, "schedule both origin,telegram:-100555", set()),
        ("theirs", GUEST_IN_GROUP, "schedule theirs local", set()),
        ("no-origin", GUEST_IN_GROUP, "/background schedule no-origin local", set()),
    ],
)
def test_a_job_has_the_rights_of_its_maker_and_its_readers(gateway, name, sender, text, expected):
    gateway.say(sender, text)
    assert shown(gateway.run_job(name)) == expected


def test_a_guest_who_changes_a_job_makes_it_theirs(gateway):
    gateway.say(OWNER, "schedule taken local")
    gateway.say(GUEST, "change taken")
    assert shown(gateway.run_job("taken")) == set()


def test_a_job_without_a_record_needs_cron_in_owners(bot, gateway):
    home = bot[0]
    home.hermes("cron", "create", "every 1h", "look", "--name", "old", "--deliver", "local")
    assert shown(gateway.run_job("old")) == set(PRIVATE)
    for owners in (["telegram:1"], None):
        home.configure({"plugins": {"snow-search": {"owners": owners}}})
        assert shown(gateway.run_job("old")) == set()
