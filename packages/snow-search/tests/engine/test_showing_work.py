"""The command, /recall and `read` show the agent's work and a question's reply."""

import asyncio
import json

import pytest

import snow_search
from snow_search.cli import main
from snow_search.surfaces.tool import handle

LOG = "\n".join(f"frame {n} written" for n in range(3000))


@pytest.fixture
def home(plain, monkeypatch):
    monkeypatch.setenv("HERMES_HOME", str(plain.home))
    (plain.home / "config.yaml").write_text('{"plugins": {"snow-search": {"index": "off"}}}')
    plain.say("a", "my elbow hurts, and shrink the clips")
    plain.run("a", "terminal", {"output": "no encoder", "exit_code": 1}, command="ffmpeg -bad")
    plain.run("a", "terminal", {"output": LOG, "exit_code": 0}, command="ffmpeg -good")
    plain.say("a", "Done. Use ice.", "assistant")
    plain.say("b", "the other elbow is fine")
    return plain


def test_recall_shows_the_reply_behind_the_calls(home):
    assert "Reply: `Done. Use ice.`" in snow_search._slash_recall("elbow hurts")


def test_recall_shows_what_caused_and_what_cured_an_error(home):
    lines = snow_search._slash_recall("no encoder").splitlines()
    assert lines[0] == "Tool output with encoder"
    assert lines[2].endswith("tool, message 3 (error)")
    assert lines[4:6] == ["From: `ffmpeg -bad`", "Then: `ffmpeg -good`"]


def test_recall_reads_within_one_chat_message(home):
    reply = snow_search._slash_recall("read 2")
    assert reply.splitlines()[0].endswith("message 2 (command, failed)")
    assert len(reply) < 2000
    assert "no message with this id" in snow_search._slash_recall("read 99")


def test_recall_leaves_a_gateways_loop_free(home):
    async def gateway():
        pending = snow_search._slash_recall("elbow")
        assert asyncio.iscoroutine(pending)
        return await pending

    assert asyncio.run(gateway()).startswith("2 messages with elbow")


def test_a_long_log_does_not_end_a_reading(home):
    *_, log, reply = json.loads(handle({"session_id": "a"}, "asking"))["hits"]
    assert (log["full_length"], reply["content"]) == (len(LOG), "Done. Use ice.")
    (asked_for, *_) = json.loads(handle({"message_id": log["message_id"]}, "asking"))["hits"]
    assert len(asked_for["content"]) > 5 * len(log["content"])


def test_the_command_searches_and_reads_one_conversation(home, capsys):
    assert main(["elbow", "--session", "b"]) == 0
    assert capsys.readouterr().out.startswith("1 message with elbow")
    assert main(["read", "--session", "a"]) == 0
    shown = capsys.readouterr().out
    assert "All of it: snow-search read 5" in shown
    assert "Use ice" in shown
