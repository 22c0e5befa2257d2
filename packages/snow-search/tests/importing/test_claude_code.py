import json
import os

from histories import code_line

LOG = "projects/-work-kiln/s1.jsonl"


def text(words):
    return {"type": "text", "text": words}


def call(number, name, **arguments):
    return {"type": "tool_use", "id": number, "name": name, "input": arguments}


def result(number, content, **fields):
    return {"type": "tool_result", "tool_use_id": number, "content": content, **fields}


WORK = [
    {"type": "file-history-snapshot", "snapshot": {}},
    code_line("u1", "user", "Fix the exporter"),
    code_line("a1", "assistant", [{"type": "thinking", "thinking": "Hm"}], reply="m1"),
    code_line("a2", "assistant", [text("Looking.")], reply="m1"),
    code_line("a3", "assistant", [call("t1", "Bash", command="make")], reply="m1"),
    code_line("r1", "user", [result("t1", "No rule", is_error=True)], toolUseResult="No rule"),
    code_line("a4", "assistant", [call("t2", "Edit", file_path="窑.py")], reply="m1"),
    code_line(
        "r2", "user", [result("t2", [text("Saved<system-reminder>Be <b>good</system-reminder>")])]
    ),
    code_line("a5", "assistant", [text("Fixed.")], reply="m2"),
]
FAILED = json.dumps({"output": "No rule", "error": True})
SAID = ["Fix the exporter", "Looking.", FAILED, "Saved", "Fixed."]
CALLS = [("Bash", {"command": "make"}, FAILED), ("Edit", {"file_path": "窑.py"}, "Saved")]


def test_a_replys_lines_are_merged_and_its_calls_keep_their_names(user):
    user.imports(LOG, WORK)
    assert (user.said("claude-code:s1"), user.calls()) == (SAID, CALLS)


def test_a_log_imported_at_every_byte_of_its_growth_ends_as_if_imported_once(user):
    whole = user.save(LOG, WORK).read_bytes()
    for end in [*range(whole.index(b'"a1"'), len(whole), 150), len(whole)]:
        user.imports(LOG, whole[:end])
    assert (user.said(), user.calls()) == (SAID, CALLS)


def test_bad_lines_are_counted(user):
    first, second = (json.dumps(code_line(name, "user", name)) for name in ("one", "two"))
    report = user.imports(LOG, f"{first}\r\n\0\0\n\n[1]\n{second}\n{first[:40]}")
    assert (user.said(), report["skipped"]["bad_lines"]) == (["one", "two"], 3)


def test_only_what_was_typed_counts_as_the_users(user):
    command = "<command-name>/plan</command-name>\n<command-message>plan</command-message>\n"
    queued = {"type": "queued_command", "prompt": "and the tests"}
    lines = [
        code_line("1", "user", "Caveat: local commands", isMeta=True),
        code_line("2", "user", f"{command}<command-args></command-args>"),
        code_line("3", "user", "<local-command-stdout>Done</local-command-stdout>"),
        code_line("4", "user", f"{command}<command-args>a new glaze</command-args>"),
        code_line("5", "user", [text("<system-reminder>x</system-reminder>"), text("Go on")]),
        code_line("6", "user", [text("[Request interrupted by user for tool use]")]),
        code_line("7", "user", [{"type": "image", "source": {"data": "iVBORw0KGgo="}}]),
        code_line("8", "user", "What is a <system-reminder> tag?"),
        code_line("9", "attachment", None, attachment=queued),
        code_line("10", "attachment", None, attachment={**queued, "origin": {"kind": "peer"}}),
        code_line("11", "assistant", [text("API Error: 500")], isApiErrorMessage=True),
    ]
    user.imports(LOG, lines)
    assert user.said() == [
        "a new glaze",
        "Go on",
        "What is a <system-reminder> tag?",
        "and the tests",
    ]


def test_compaction_loses_no_turn_and_adds_none(user):
    lines = [
        code_line("1", "user", "before"),
        code_line("2", "system", None, subtype="compact_boundary", logicalParentUuid="gone"),
        code_line("3", "user", "Summary so far", isCompactSummary=True, parentUuid="2"),
        code_line("4", "user", "after", parentUuid="3"),
    ]
    user.imports(LOG, lines)
    assert user.said() == ["before", "after"]


def test_a_resumed_session_repeats_nothing_and_may_hold_the_first_ones_title(user):
    later = code_line("u9", "user", "Now the docs", 90, session="s2")
    summary = {"type": "summary", "summary": "Exporter repair", "leafUuid": "a5"}
    copies = [line | {"sessionId": "s3"} for line in WORK[1:]]
    os.utime(user.save(LOG, WORK), (1, 1))
    user.save("projects/-work-kiln/a.jsonl", [summary, *WORK[-2:], later])
    user.save("projects/-work-kiln/b.jsonl", [*copies, code_line("x", "user", "Hi", session="s3")])
    user.run("projects/")
    assert [user.said(f"%:s{n}") for n in (1, 2, 3)] == [SAID, ["Now the docs"], ["Hi"]]
    assert user.titles()["claude-code:s1"] == "Exporter repair"


def test_earlier_turns_that_arrive_later_still_come_first(user):
    user.imports("end.jsonl", WORK[-1:])
    user.imports(LOG, WORK)
    assert user.said() == SAID


def test_a_name_that_the_user_gave_wins(user):
    lines = [
        {"type": "custom-title", "customTitle": "Mine", "sessionId": "s1"},
        {"type": "ai-title", "aiTitle": "Suggested", "sessionId": "s1"},
        {"type": "summary", "summary": "Summarised", "leafUuid": "u1"},
    ]
    user.imports(LOG, WORK + lines)
    assert user.titles() == {"claude-code:s1": "Mine"}


def test_subagents_are_skipped_and_so_is_the_rest_of_the_folder(user):
    aside = [code_line("z", "user", "Search the repo", isSidechain=True, agentId="z")]
    user.save(f".claude/{LOG}", WORK + aside)
    user.save(".claude/projects/-work-kiln/s1/subagents/agent-z.jsonl", aside)
    user.save(".claude/plugins/x/fixture.jsonl", [code_line("f", "user", "A test", session="f")])
    assert "Skipped 1 conversation of subagents." in user.run(".claude")
    assert user.said() == SAID


def test_chats_outlive_their_logs(user):
    user.imports(LOG, WORK)
    user.imports(LOG, [code_line("n", "user", "Much later", 99)])
    assert user.said() == [*SAID, "Much later"]
