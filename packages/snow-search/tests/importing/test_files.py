"""Files as people have them, and those that are refused."""

import json
import os
import struct
from zipfile import ZIP_BZIP2

import pytest
from histories import (
    claude_chat,
    claude_message,
    code_line,
    codex_log,
    codex_turn,
    gpt_chat,
    gpt_message,
    zipped,
)
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from snow_search.importers import files, json_stream

ONE, TWO = [gpt_chat("a", "café 窑")], [gpt_chat("b", "two")]
SPLIT = {"conversations-000.json": ONE, "conversations-001.json": TWO, "user.json": {"id": "u"}}
BOTH = ["café 窑", "two"]


@pytest.mark.parametrize(
    "saved",
    [
        {"export.zip": zipped(SPLIT)},
        {"export.zip": zipped({f"My export/{name}": chats for name, chats in SPLIT.items()})},
        {"portal.zip": zipped({"Activity/Conversations.zip": zipped(SPLIT), "a.png": b"\x89PNG"})},
        {"deep/EXPORT.ZIP": zipped(SPLIT), "photos.zip": zipped({"a.png": b"\x89PNG"})},
        {"a.zip": zipped({"conversations.json": ONE}), "b.zip": zipped({"x.json": TWO})},
        {**SPLIT, "chat.html": "<html>", "__MACOSX/._conversations.json": b"\0\5\x16\7"},
        {**SPLIT, "copy.zip": zipped(SPLIT), "conversations-002.json": []},
        {"one.json": ONE[0], "two.json": json.dumps(TWO[0], indent=2)},
    ],
)
def test_a_folder_is_read_however_the_export_lies_in_it(user, saved):
    for name, content in saved.items():
        user.save(f"got/{name}", content)
    user.run("got")
    assert user.said() == BOTH


def test_only_the_shape_decides(user):
    chat = claude_chat("a", claude_message("n0", "human", "hello"))
    user.run(user.save("a/conversations.json", [chat]), user.save("download", zipped(SPLIT)))
    assert sorted(user.titles()) == ["chatgpt:a", "chatgpt:b", "claude:a"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("content", [ONE, code_line("u", "user", "café 窑")], ids=["export", "log"])
def test_encodings(user, encoding, content):
    user.imports("saved.json", f"{json.dumps(content, ensure_ascii=False)}\r\n".encode(encoding))
    assert user.said() == ["café 窑"]


def test_broken_characters_cost_only_themselves(user, monkeypatch):
    monkeypatch.setattr(json_stream, "_CHUNK_CHARS", 7)
    chat = gpt_chat("a", "a\ud83d b\ude00 c\ud83d\u00e9 😀 \\ud83d \0json: BYTE", size=10**30)
    user.imports("conversations.json", json.dumps([chat, *TWO]).encode().replace(b"BYTE", b"\xff"))
    assert user.said() == ["a\ufffd b\ufffd c\ufffdé 😀 \\ud83d json: \ufffd", "two"]


def test_a_cut_off_export_gives_its_whole_conversations_and_says_so(user):
    whole = json.dumps(ONE + TWO)
    report = user.imports("conversations.json", whole[:-60], status=1)
    assert user.said() == BOTH[:1]
    assert "conversations.json was read only in part: it is cut off" in report["warnings"][0]
    user.imports("conversations.json", whole)
    assert user.said() == BOTH


@pytest.mark.parametrize(
    ("name", "content"), [("conversations-001.json", b""), ("part.zip", zipped(SPLIT)[:-30])]
)
def test_a_damaged_part_is_named_and_the_rest_is_read(user, name, content):
    user.save("got/conversations-000.json", ONE)
    user.save(f"got/{name}", content)
    assert f"{name} cannot be read" in user.run("got", status=1)
    assert user.said() == BOTH[:1]


def with_entry_field(offset, layout, value):
    """An archive of five files, each of whose entries in the directory claims this."""
    data = bytearray(zipped({f"{n}.json": ONE for n in range(5)}))
    place = -1
    while (place := data.find(b"PK\1\2", place + 1)) >= 0:
        struct.pack_into(layout, data, place + offset, value)
    return bytes(data)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "holds no chats", id="empty"),
        pytest.param(b"[]", "holds no chats", id="empty list"),
        pytest.param(bytes(range(256)) * 99, "holds no chats", id="binary"),
        pytest.param(b"[" * 500_000, "holds no chats", id="deep"),
        pytest.param({"mapping": {"a": "b"}}, "holds no chats", id="other JSON"),
        pytest.param('{"role": "user", "content": "hi"}\n', "holds no chats", id="other log"),
        pytest.param(zipped({"a.txt": b"hi"}), "holds no chats", id="other archive"),
        pytest.param(zipped(SPLIT)[:-30], "Download it again", id="cut off"),
        pytest.param(with_entry_field(24, "<I", 4 * 10**9), "the limit is 16 GB", id="large"),
        pytest.param(with_entry_field(24, "<I", 10**8), "times its size", id="bomb"),
        pytest.param(with_entry_field(24, "<I", 20), "damaged", id="false size"),
        pytest.param(with_entry_field(8, "<H", 1), "password", id="password"),
        pytest.param(zipped(SPLIT, ZIP_BZIP2), "Unpack it", id="bzip2"),
    ],
)
def test_a_refusal_names_the_cause_and_changes_nothing(user, content, cause):
    good, bad = user.save("good.json", ONE), user.save("given.zip", content)
    printed = user.run(good, bad, status=2)
    assert cause in printed
    assert "given.zip" in printed
    assert not (user.home / "plugin-data").exists()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_never_waited_on(user):
    user.save("got/conversations.json", ONE)
    os.mkfifo("got/pipe.jsonl")
    assert "is not a file or a folder" in user.run("got/pipe.jsonl", status=2)
    user.run("got")
    assert user.said() == BOTH[:1]


def test_what_is_past_a_limit_is_skipped_and_the_rest_is_read(user, monkeypatch):
    monkeypatch.setattr(json_stream, "_CHUNK_CHARS", 100)
    for module in (json_stream, files):
        monkeypatch.setattr(module, "MAX_RECORD_CHARS", 2_000)
    long = gpt_chat("long", *["word " * 100] * 5)
    deep = gpt_chat("deep", "x", extra=json.loads("[" * 300 + "]" * 300))
    report = user.imports("conversations.json", [*ONE, long, deep, *TWO])
    assert report["skipped"]["conversations"] == {"too_large": 2}
    lines = [code_line(str(n), "user", words) for n, words in enumerate(["a", "b " * 3_000, "c"])]
    assert user.imports("log.jsonl", lines)["skipped"]["bad_lines"] == 1
    assert user.said() == [*BOTH, "a", "c"]


def places_in(value):
    """Each container within a JSON value, with each of its keys."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


BLOCKS = [
    {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "ls"}},
    {"type": "tool_result", "tool_use_id": "t", "content": [{"text": "a"}], "is_error": True},
]
CALL = gpt_message("assistant", "1", recipient="python")
CODEX_TOOLS = [
    {"type": "function_call", "name": "shell", "arguments": "{}", "call_id": "c"},
    {"type": "function_call_output", "output": "a", "call_id": "c"},
    {"type": "thread_rolled_back", "num_turns": 1},
]
SAMPLES = [
    ("a.json", [gpt_chat("a", "q", CALL, gpt_message("tool", "1", name="python"), "a")]),
    ("a.json", [claude_chat("c", claude_message("m", "assistant", "a", content=BLOCKS))]),
    ("a.jsonl", [code_line(role, role, BLOCKS, reply="m") for role in ("assistant", "user")]),
    ("a.jsonl", codex_log("t", *codex_turn("q", "a"), *CODEX_TOOLS)),
]
ODD = [None, True, -1, 10**400, 1e308, "", "nan", "\ud83d", [], [None], [[]], {}, {"text": 1}]


@settings(max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
@given(sample=st.sampled_from(SAMPLES), odd=st.sampled_from(ODD), data=st.data())
def test_no_odd_value_stops_an_import(user, sample, odd, data):
    name, sound = sample
    changed = json.loads(json.dumps(sound))
    places = list(places_in(changed))
    container, key = places[data.draw(st.integers(0, len(places) - 1))]
    container[key] = odd
    user.database.unlink(missing_ok=True)
    user.save("got/" + name, changed + sound)
    user.save("got/z.json", TWO)
    user.run("got")
    assert user.said("chatgpt:b") == ["two"]
