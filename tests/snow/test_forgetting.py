"""What is forgotten stays so through Hermes's own compaction."""

import json

from .world import at

PICTURE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}


def test_copies_that_the_compressor_has_cut_down_stay_hidden(world, monkeypatch):
    from agent.context_compressor import ContextCompressor

    def say(role, content, **columns):
        return world.db.append_message("long", role, content, **columns)

    arguments = json.dumps({"command": "echo quokka " + "and so on " * 300})
    call = {
        "id": "c1",
        "type": "function",
        "function": {"name": "terminal", "arguments": arguments},
    }
    hidden = [*world.chat("long", at(1), "Ask the wombat"), say("assistant", "", tool_calls=[call])]
    say("tool", json.dumps({"output": "line\n" * 300}), tool_call_id="c1", tool_name="terminal")
    for number in range(30):
        say("assistant", f"reply {number} " * 200)
        say("user", f"filler {number} " * 200)
    for text in ("Here is a numbat", "Here is a dingo"):
        say("assistant", "Show me")
        hidden.append(say("user", [{"type": "text", "text": text}, PICTURE]))
    say("assistant", "Lovely")
    for number in hidden[:-1]:
        assert world.call(action="forget", message_id=number)["success"]

    monkeypatch.setattr(
        ContextCompressor, "_generate_summary", lambda *_, **__: "[CONTEXT SUMMARY]"
    )
    compressor = ContextCompressor("model", config_context_length=64_000, quiet_mode=True)
    kept = compressor.compress(world.db.get_messages_as_conversation("long"), 60_000)
    world.db.archive_and_compact("long", kept)

    stored = json.dumps(kept)
    assert all(each in stored for each in ("wombat", "ran `echo quokka", "truncated", "stripped"))
    for word in ("wombat", "quokka", "numbat"):
        assert world.search(word)["hits"] == []
    assert world.search("dingo")["total"] == 1
