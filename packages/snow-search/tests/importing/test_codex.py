import json
import sys
from importlib import import_module

import pytest
from histories import START, codex_item, codex_line, codex_log, codex_turn, iso

LOG = "sessions/2023/11/14/rollout-2023-11-14T22-13-20-t1.jsonl"
ZSTANDARD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
TURNS = [*codex_turn("One?", "One.", 1), *codex_turn("Two?", "Two.", 2)]
SAID = ["One?", "One.", "Two?", "Two."]


def completed(kind, words):
    item = {"type": kind, "content": [{"type": "Text", "text": words}]}
    return codex_line("event_msg", type="item_completed", item=item)


@pytest.mark.parametrize(
    "streams", [{"event_msg"}, {"response_item"}, {"event_msg", "response_item"}]
)
def test_a_turn_is_read_once_from_whichever_stream_has_it(user, streams):
    user.imports(LOG, codex_log("t1", *(line for line in TURNS if line["type"] in streams)))
    assert user.said("codex:t1") == SAID
    assert user.query("SELECT max(timestamp) FROM messages") == [(START + 120,)]


def test_newer_events_are_read(user):
    lines = [
        codex_item("user", "<a_future_injection>x</a_future_injection>"),
        completed("UserMessage", "Again"),
        completed("Reasoning", "Hm"),
        completed("AgentMessage", "Done"),
        completed("UserMessage", "Again"),
    ]
    user.imports(LOG, codex_log("t1", *lines))
    assert user.said() == ["Again", "Done", "Again"]


def test_a_message_told_by_both_kinds_of_event_is_read_once(user):
    twins = [
        completed("UserMessage", "Two?"),
        TURNS[5],
        TURNS[6],
        completed("AgentMessage", "Two."),
    ]
    user.imports(LOG, codex_log("t1", *TURNS[:4], *twins))
    assert user.said() == SAID


def test_early_logs_have_no_envelope(user):
    items = [line["payload"] for line in TURNS if line["type"] == "response_item"]
    user.imports(LOG, [{"id": "t1", "timestamp": iso(3)}, {"record_type": "state"}, *items])
    assert user.said("codex:t1") == SAID
    assert user.query("SELECT DISTINCT timestamp FROM messages") == [(START + 180,)]


def test_injected_text_reasoning_and_compaction_are_left_out(user):
    lines = [
        codex_item("developer", "You may write files"),
        codex_item("user", "# AGENTS.md instructions for /w\n\nUse tabs"),
        codex_item(
            "user",
            "<environment_context><cwd>/w</cwd></environment_context>",
            "<user_instructions>Be brief</user_instructions>",
            "<recommended_plugins>x</recommended_plugins>",
        ),
        codex_item("user", "## Open tabs:\n- a.py\n\n## My request for Codex:\nRename it\n"),
        codex_line("response_item", type="reasoning", encrypted_content="gAAAA", summary=[]),
        codex_line("compacted", message="Summary", replacement_history=[TURNS[0]["payload"]]),
    ]
    user.imports(LOG, codex_log("t1", *lines))
    assert user.said() == ["Rename it"]


@pytest.mark.parametrize(
    ("output", "text", "has_failed"),
    [
        ('{"output": "gone", "metadata": {"exit_code": 2}}', "gone", True),
        ('{"output": "fine", "metadata": {"exit_code": 0}}', "fine", False),
        ("Exit code: 1\nOutput:\ngone", None, True),
        ("Wall time: 1s\nProcess exited with code 127\nOutput:\ngone", None, True),
        ("Process exited with code 0\nOutput:\nExit code: 1", None, False),
        ({"content": "gone", "success": False}, "gone", True),
        ([{"type": "input_text", "text": "fine"}, {"image_url": "data:"}], "fine", False),
    ],
)
def test_a_failed_result_says_so(user, output, text, has_failed):
    call = {"type": "function_call", "name": "shell", "arguments": '{"cmd": "ls"}'}
    lines = [
        codex_line("response_item", call_id="c", **call),
        codex_line("response_item", call_id="c", type="function_call_output", output=output),
    ]
    user.imports(LOG, codex_log("t1", *lines))
    stored = json.dumps({"output": text or output, "error": True}) if has_failed else text or output
    assert user.calls() == [("shell", {"cmd": "ls"}, stored)]


def test_a_patch_is_a_call(user):
    call = {"type": "custom_tool_call", "name": "apply_patch", "input": "*** Add File: a"}
    user.imports(LOG, codex_log("t1", codex_line("response_item", call_id="c", **call)))
    assert user.calls() == [("apply_patch", {"input": "*** Add File: a"}, None)]


@pytest.mark.parametrize("was_imported_before", [False, True])
@pytest.mark.parametrize(
    ("counts", "kept"), [([1], SAID[:2]), ([1, 1], []), ([9], []), ([0], SAID)]
)
def test_rolled_back_turns_are_cancelled(user, counts, kept, was_imported_before):
    if was_imported_before:
        user.imports(LOG, codex_log("t1", *TURNS))
    rollbacks = [codex_line("event_msg", 3, type="thread_rolled_back", num_turns=n) for n in counts]
    user.imports(LOG, codex_log("t1", *TURNS, *rollbacks, *codex_turn("Three?", "Three.", 4)))
    assert user.said() == [*kept, "Three?", "Three."]


def test_forks_add_only_their_own_turns_and_subagents_nothing(user):
    parent = codex_log("t1", *TURNS)
    fork = codex_log("t2", *parent, *codex_turn("Fork?", "Fork."), forked_from_id="t1")
    user.save(f".codex/{LOG}", parent)
    user.save(".codex/archived_sessions/rollout-2024-t2.jsonl", fork)
    user.save(
        ".codex/sessions/rollout-2025-t3.jsonl",
        codex_log("t3", *fork, *codex_turn("More?", "More."), forked_from_id="t2"),
    )
    user.save(".codex/sessions/rollout-t4.jsonl", codex_log("t4", *parent, parent_thread_id="t1"))
    user.save(".codex/sessions/rollout-t5.jsonl", codex_log("t5", *TURNS[:2]))
    user.save(".codex/history.jsonl", [{"session_id": "t1", "ts": 1, "text": "One?"}])
    user.save(".codex/session_index.jsonl", [{"id": "t1", "thread_name": "Sums", "updated_at": ""}])
    assert "Skipped 1 conversation of subagents." in user.run(".codex")
    assert [user.said(f"codex:t{n}") for n in range(1, 6)] == [
        SAID,
        ["Fork?", "Fork."],
        ["More?", "More."],
        [],
        ["One?"],
    ]
    assert user.titles()["codex:t1"] == "Sums"


def test_a_packed_log_is_read_and_its_plain_twin_adds_nothing(user):
    plain = user.save(LOG, codex_log("t1", *TURNS)).read_bytes()
    user.imports(f"{LOG}.zst", import_module(ZSTANDARD).compress(plain))
    assert user.said() == SAID
    assert "Nothing was added." in user.run("sessions/")


def test_a_python_without_zstandard_names_the_file(user, monkeypatch):
    user.save(LOG, codex_log("t1", *TURNS))
    user.save("sessions/old.jsonl.zst", import_module(ZSTANDARD).compress(b"{}"))
    monkeypatch.setitem(sys.modules, ZSTANDARD, None)
    assert "old.jsonl.zst cannot be read: this Python cannot" in user.run("sessions/", status=1)
    assert user.said() == SAID
