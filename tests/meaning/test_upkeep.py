"""The background build, the models' process, and what a search does when they fail."""

import os
import signal
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

import snow_search
from snow_search.meaning import connection
from snow_search.meaning.connection import CONNECTION

from .world import OVERDUE, OWES, World, until

WORDED = "Norvik owes us an apology."


def test_without_models_words_answer_and_the_status_says_what_to_do(tmp_path):
    world = World(tmp_path)
    world.say("chat", WORDED)
    answer = world.recall.search(OWES)
    assert ([hit.text for hit in answer.hits], answer.meaning) == ([WORDED], "unavailable")
    assert answer.warnings == []
    assert world.settled()["state"] == "unavailable"
    assert "snow-search setup" in world.settled()["reason"]
    world.configure(meaning="off")
    assert world.settled()["state"] == "off"
    assert world.files == []


def test_ondemand_waits_for_the_first_question(world):
    world.configure(deep_search_load_mode="ondemand")
    world.say("chat", OVERDUE)
    assert (world.settled()["state"], world.files) == ("off", [])
    world.recall.search(OWES)
    assert world.found() == [OVERDUE]


def test_the_newest_chat_comes_first_and_output_last(world, embeddings):
    world.call("old", "make", "Built.")
    for chat in ("old", "new"):
        for number in range(300):
            world.say(chat, f"{chat} {number}")
    world.settled()
    places = [embeddings.texts.index(text) for text in ("new 299", "old 299", "old 0", "Built.")]
    assert places == sorted(places)


def test_repeats_and_the_bulk_of_output_are_skipped(world, embeddings):
    for day in range(5):
        world.say(f"run-{day}", f"Backup {day} is done.", "assistant", source="cron")
        world.say(f"chat-{day}", "Thank you.")
    world.call("chat-0", "cat log", "".join(f"Line {chr(0x4E00 + n)}.\n" for n in range(9000)))
    world.settled()
    assert world.stored_vectors() == 2 + 1 + 2


def test_a_build_resumes_where_it_was_cut_off(world, embeddings):
    for number in range(700):
        world.say("chat", f"Filler {number}.")
    embeddings.limit = 400
    world.recall.catch_up()
    until(lambda: not embeddings.is_free.is_set())
    meaning = world.recall.status()["meaning"]
    assert meaning["state"] == "building"
    assert 0 < meaning["progress"] < 1
    CONNECTION.end()
    embeddings.limit = None
    embeddings.is_free.set()
    assert world.settled()["state"] == "ready"
    assert world.stored_vectors() == 700
    assert embeddings.texts.count("Filler 699.") == 1


def test_a_new_message_is_embedded_alone(world, embeddings):
    world.say("chat", "Good morning.")
    world.settled()
    embeddings.texts.clear()
    world.say("chat", OVERDUE)
    world.recall.catch_up()
    until(lambda: embeddings.texts)
    assert world.found() == [OVERDUE]
    assert embeddings.texts[0] == OVERDUE
    assert "Good morning." not in embeddings.texts


@pytest.mark.parametrize("damage", [b"", b"not a database" * 1000, None])
def test_damaged_vectors_are_made_again(world, damage):
    world.say("chat", OVERDUE)
    assert world.found() == [OVERDUE]
    [file] = world.files
    file.unlink() if damage is None else file.write_bytes(damage)
    assert world.found() == [OVERDUE]


def test_each_model_has_its_own_vectors(world):
    world.say("chat", OVERDUE)
    world.settled()
    world.configure(embedding_model="another")
    assert world.found() == [OVERDUE]
    assert len(world.files) == 2
    world.db.delete_session("chat")
    world.settled()
    assert world.stored_vectors() == 0


def test_the_key_is_sent_and_a_refusal_is_not_quoted(world, embeddings, monkeypatch):
    monkeypatch.setenv("SNOW_SEARCH_EMBEDDING_KEY", "endpoint-key")
    world.say("chat", WORDED)
    world.settled()
    assert embeddings.keys == {"Bearer endpoint-key"}
    embeddings.failure = 401, b"endpoint-key is wrong"
    world.say("chat", "Good night.")
    status, answer = world.settled(), world.recall.search(OWES)
    assert status["state"] == "unavailable"
    assert [hit.text for hit in answer.hits] == [WORDED]
    for said in (status["reason"], *answer.warnings):
        assert said.endswith("answered 401. Check SNOW_SEARCH_EMBEDDING_KEY.")


@pytest.mark.parametrize("body", [b"<html>", b'{"data": []}', b'{"data": [{"embedding": [NaN]}]}'])
def test_a_bad_answer_leaves_the_words(world, embeddings, body):
    world.say("chat", WORDED)
    world.found("Which pet?")
    embeddings.failure = 200, body
    answer = world.recall.search(OWES)
    assert [hit.text for hit in answer.hits] == [WORDED]
    assert "not one vector for each text" in answer.warnings[0]


def test_a_bad_address_is_explained(world):
    world.configure(embedding_url="localhost:11434")
    assert "must be an http or https address" in world.settled()["reason"]


@pytest.mark.skipif(os.name == "nt", reason="it stops a process")
def test_words_answer_while_the_child_hangs_or_is_dead(world):
    world.say("chat", WORDED)
    world.say("bills", OVERDUE)
    assert OVERDUE in world.found()
    world.configure(timeout_seconds=2)
    world.settled()
    child = CONNECTION.running.process
    child.send_signal(signal.SIGSTOP)
    try:
        answer = world.recall.search(OWES)
    finally:
        child.kill()
    assert [hit.text for hit in answer.hits] == [WORDED]
    assert answer.warnings == [
        "Only words were searched, not meaning. The models did not answer in time."
    ]
    until(lambda: CONNECTION.running is None)
    world.configure(timeout_seconds=120)
    assert OVERDUE in world.found()


def test_the_child_ends_when_idle_and_comes_back(world, monkeypatch):
    CONNECTION.end()
    monkeypatch.setattr(connection, "IDLE_SECONDS", 0.5)
    world.say("chat", OVERDUE)
    world.recall.catch_up()
    child = CONNECTION.running.process
    until(lambda: child.poll() is not None)
    monkeypatch.undo()
    assert world.found() == [OVERDUE]


def test_a_command_leaves_its_build_running(world, embeddings):
    world.say("chat", OVERDUE)
    embeddings.is_free.clear()
    command = [sys.executable, "-c", "from snow_search.cli import main; main(['status'])"]
    environment = os.environ | {"HERMES_HOME": str(world.home)}
    assert b"building, 0%" in subprocess.check_output(command, env=environment)
    embeddings.is_free.set()
    until(lambda: b"ready" in subprocess.check_output(command, env=environment))
    assert embeddings.texts.count(OVERDUE) == 1


def test_the_forget_command_alone_erases_the_vector(world):
    world.say("chat", "Milo loves his axolotl.")
    number = world.say("chat", OVERDUE)
    world.settled()
    world.close()
    assert world.stored_vectors() == 2
    program = f"from snow_search.cli import main; main(['forget', '{number}'])"
    environment = os.environ | {"HERMES_HOME": str(world.home)}
    subprocess.check_output([sys.executable, "-c", program], env=environment)
    until(lambda: world.stored_vectors() == 1)


def test_no_process_is_started_if_nothing_is_new(world):
    world.say("chat", OVERDUE)
    world.settled()
    CONNECTION.end()
    world.configure()
    world.recall.warm_up()
    assert world.recall.status()["meaning"]["state"] == "ready"
    assert CONNECTION.running is None


def test_a_turn_has_what_was_said_embedded(world, embeddings, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(world.home))
    monkeypatch.setattr(snow_search, "_CATCH_UP_DELAY_SECONDS", 0.01)
    monkeypatch.setattr(snow_search, "_warm_up_soon", lambda _: None)
    snow_search.register(context := MagicMock())
    world.say("chat", OVERDUE)
    for name, hook in (call.args for call in context.register_hook.call_args_list):
        if name == "post_llm_call":
            assert hook(session_id="chat", assistant_response="Noted.") is None
    until(lambda: OVERDUE in embeddings.texts)
