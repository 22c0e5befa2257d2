"""Importing again, listing, removing, and what goes on around an import."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from histories import (
    START,
    code_line,
    codex_log,
    codex_turn,
    gpt_chat,
    gpt_message,
    gpt_tree,
    zipped,
)
from sqlite_utils import Database

from snow_search import Recall
from snow_search.importers import FIRST_ID, database, importing, schema, writer

EXPORT = "conversations.json"
LOG = [code_line("u", "user", "Sharpen the chisel")]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes and signals")


@pytest.mark.parametrize(
    "words",
    ["taxes", "and/or export", "error in package.json", "os.path", "--since yesterday", "x" * 300],
)
def test_other_words_are_searched_for(user, words):
    assert "hits" in json.loads(user.run(*words.split(), "--json"))


@pytest.mark.parametrize("path", ["./missing.zip", "missing.jsonl", "~/missing", "missing/"])
def test_a_missing_path_is_an_error(user, path):
    assert "does not exist" in user.run(path, status=2)


def test_without_a_path_it_shows_the_usual_places_and_imports_nothing(user, monkeypatch):
    assert "No logs" in user.run()
    user.save(".claude/projects/p/s1.jsonl", LOG)
    user.save("other codex/sessions/rollout-t.jsonl", codex_log("t", *codex_turn("q", "a")))
    user.save("Downloads/4f2a.zip", zipped({EXPORT: [gpt_chat("a", "one")]}))
    user.save("Downloads/photos.zip", zipped({"a.png": b""}))
    monkeypatch.setenv("CODEX_HOME", str(user.folder / "other codex"))
    found = json.loads(user.run("--json"))["found"]
    assert [(each["source"], os.path.relpath(each["path"])) for each in found] == [
        ("claude-code", ".claude"),
        ("codex", "other codex"),
        ("chatgpt", os.path.join("Downloads", "4f2a.zip")),  # noqa: PTH118
    ]
    assert not (user.home / "plugin-data").exists()


def test_importing_again_adds_only_what_is_new(user):
    path = user.save(EXPORT, [gpt_chat("a", "one", "two")])
    assert user.run(path) == "ChatGPT: added 2 messages in 1 new conversation.\n"
    before = user.database.read_bytes()
    assert user.run(path) == "Nothing was added.\nSkipped 2 messages already imported.\n"
    assert user.database.read_bytes() == before
    user.save(EXPORT, [gpt_chat("b", "one"), gpt_chat("a", "one", "two", "three", title="Renamed")])
    assert "added 2 messages in 1 new conversation and 1 earlier conversation" in user.run(path)
    assert user.query("SELECT id - ?, content FROM messages", FIRST_ID) == list(
        enumerate(["one", "two", "one", "three"])
    )
    assert user.titles()["chatgpt:a"] == "Renamed"


def test_a_running_search_follows_the_newest_exports_branch(user):
    nodes = {
        "q": ("root", gpt_message("user", "Name it", 0)),
        "tern": ("q", gpt_message("assistant", "Boat Tern", 1)),
        "petrel": ("q", gpt_message("assistant", "Boat Petrel", 2)),
    }
    with Recall(user.database.parent, settings={"index": "off"}) as recall:
        for current, day, shown in [
            ("tern", 1, "Tern"),
            ("petrel", 2, "Petrel"),
            ("tern", 1, "Petrel"),
            ("tern", 3, "Tern"),
        ]:
            user.imports(EXPORT, [gpt_tree("c", nodes, current, update_time=START + day * 86400)])
            assert user.said() == ["Name it", f"Boat {shown}"]
            assert [hit.text for hit in recall.search("boat").hits] == [f"Boat {shown}"]
    assert user.query("SELECT count(*) FROM messages") == [(3,)]


def test_sessions_that_hermes_has_imported_are_skipped_and_its_store_is_not_written(user):
    store = user.home / "state.db"
    with closing(sqlite3.connect(store)) as connection, connection:
        connection.execute("CREATE TABLE sessions (id, source, origin_json)")
        for source, name in (("claude-code", "s1"), ("codex-cli", "t1"), ("codex-cli", None)):
            origin = json.dumps({"imported_from": {"tool": source, "foreign_session_id": name}})
            connection.execute("INSERT INTO sessions VALUES (1, ?, ?)", (source, origin))
    before = store.read_bytes()
    user.save("logs/s1.jsonl", LOG)
    for name in ("t1", "s1"):
        user.save(f"logs/rollout-{name}.jsonl", codex_log(name, *codex_turn("q", "a")))
    assert "Skipped 2 conversations that Hermes has imported itself." in user.run("logs")
    assert (list(user.titles()), store.read_bytes()) == (["codex:s1"], before)


@pytest.fixture
def two_sources(user):
    chats = [gpt_chat(f"c{n}", f"Quetzal {n} " * n * 9, title="Quetzal") for n in range(1, 90)]
    user.imports("logs/s1.jsonl", LOG)
    user.imports(f"export/{EXPORT}", chats)


@pytest.mark.usefixtures("two_sources")
def test_the_list_has_amounts_dates_and_paths(user):
    assert "chatgpt: 89 conversations with 89 messages, 2023-11-1" in user.run("--list")
    listed = json.loads(user.run("--list", "--json"))["imports"]
    assert [(each["source"], each["path"]) for each in listed] == [
        ("chatgpt", str(user.folder / "export" / EXPORT)),
        ("claude-code", str(user.folder / "logs" / "s1.jsonl")),
    ]


@pytest.mark.usefixtures("two_sources")
@pytest.mark.parametrize("named", ["chatgpt", f"export/{EXPORT}", "all"])
def test_removing_leaves_none_of_the_text_and_no_id_is_used_again(user, named):
    user.run("--remove", named)
    assert user.said() == ([] if named == "all" else ["Sharpen the chisel"])
    assert not any(b"Quetzal" in file.read_bytes() for file in user.database.parent.iterdir())
    user.imports(EXPORT, [gpt_chat("c1", "again")])
    assert user.query("SELECT max(id) FROM messages") == [(FIRST_ID + 90,)]


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(("removed", "left"), [("old.json", "new.json"), ("new.json", "old.json")])
def test_a_conversation_stays_until_each_path_that_had_it_is_removed(user, step, removed, left):
    old = user.save("old.json", [gpt_chat("a", "one", "two"), gpt_chat("old.json", "only")])
    new = user.save("new.json", [gpt_chat("a", "one", "two", "three"), gpt_chat("new.json", "own")])
    user.run(*[old, new][::step])
    listed = json.loads(user.run("--list", "--json"))["imports"]
    assert {each["path"]: each["conversations"] for each in listed} == {str(old): 2, str(new): 2}
    assert user.run("--remove", removed) == (
        "Removed 1 conversation with 1 message.\n"
        "Kept 1 conversation that another path also brought.\n"
    )
    assert user.said("chatgpt:a") == ["one", "two", "three"]
    assert user.titles().keys() == {"chatgpt:a", f"chatgpt:{left}"}
    assert removed not in user.run("--list")
    user.run("--remove", left)
    assert user.said() == user.query("SELECT * FROM origins") == []


def test_a_path_that_brought_nothing_of_its_own_can_be_removed(user):
    for name in ("s1.jsonl", "copy.jsonl"):
        user.imports(name, LOG)
    assert "Kept 1 conversation" in user.run("--remove", "copy.jsonl")
    user.run("--remove", "copy.jsonl", status=2)


def test_the_first_format_keeps_its_paths(user):
    user.database.parent.mkdir(parents=True)
    with closing(Database(user.database)) as db:
        schema.migrations.apply(db, stop_before="002_origins_and_parents")
        session = {"id": "codex:t", "source": "codex", "started_at": START, "origin": "/logs"}
        db["sessions"].insert(session)
        message = {"session_id": "codex:t", "key": b"k", "size": 2, "role": "user"}
        db["messages"].insert(message | {"timestamp": START, "content": "Hi"})
    assert "from /logs" in user.run("--list")
    user.imports("s1.jsonl", LOG)
    assert user.titles().keys() == {"codex:t", "claude-code:s1"}


@pytest.mark.usefixtures("two_sources")
def test_one_conversation_can_be_removed(user):
    assert "1 conversation with 1 message" in user.run("--remove", "--session", "chatgpt:c7")
    assert len(user.said()) == 89
    assert b"Quetzal 7 " not in user.database.read_bytes()


@pytest.mark.usefixtures("two_sources")
@pytest.mark.parametrize(
    "words", [[], [""], ["."], ["--session", "all"], ["chatgpt", "--session", "chatgpt:c1"]]
)
def test_an_unclear_removal_removes_nothing(user, words):
    user.run("--remove", *words, status=2)
    assert len(user.said()) == 90


def test_listing_and_removing_create_nothing(user):
    assert "Nothing has been imported." in user.run("--list")
    assert "0 conversations" in user.run("--remove", "all")
    assert not user.database.parent.exists()


@posix_only
def test_the_database_is_private_and_one_file(user):
    user.imports("s1.jsonl", LOG)
    assert [path.stat().st_mode & 0o077 for path in (user.database, user.database.parent)] == [0, 0]
    assert user.query("PRAGMA journal_mode") == [("delete",)]


def test_a_corrupt_database_is_left_alone(user):
    user.imports("s1.jsonl", LOG)
    user.database.write_bytes(b"not a database" * 99)
    for words in (["s1.jsonl"], ["--list"], ["--remove", "all"]):
        assert "is corrupt" in user.run(*words, status=1)
    assert user.database.read_bytes() == b"not a database" * 99


def test_a_second_import_is_turned_away(user):
    with database.writing(user.home):
        assert "Another import is running" in user.run(user.save("s1.jsonl", LOG), status=1)


def many_chats(count):
    return [gpt_chat(f"c{n}", f"question {n}", "long answer " * 400) for n in range(count)]


def test_searches_read_during_an_import_and_see_it_grow(user, monkeypatch):
    monkeypatch.setattr(writer, "_COMMIT_CHARS", 100_000)
    totals = []
    with Recall(user.database.parent, settings={"index": "off"}) as recall:
        importing.import_paths(
            user.home,
            [user.save(EXPORT, many_chats(200))],
            lambda share: totals.append(recall.search("question").total),
        )
        assert recall.search("question").total == 200
    assert totals == sorted(totals)
    assert len(set(totals)) > 2


def test_a_backup_restored_during_an_import_is_not_written_over(user, monkeypatch):
    user.imports("s1.jsonl", LOG)
    backup, add = user.database.read_bytes(), writer.Writer.add
    user.imports("more.json", many_chats(3))

    def restore_and_add(*arguments):
        user.database.write_bytes(backup)
        add(*arguments)

    monkeypatch.setattr(writer.Writer, "add", restore_and_add)
    assert "was replaced" in user.run(user.save(EXPORT, [gpt_chat("new", "one")]), status=1)
    assert user.database.read_bytes() == backup


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_import_that_is_stopped_can_be_run_again(user, name):
    path = user.save(EXPORT, many_chats(1_000))
    program = (
        "import signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler);"
        "from snow_search.importers import writer; writer._COMMIT_CHARS = 0;"
        "from snow_search.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", program, "import", path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (
            user.database.exists() and user.database.stat().st_size > 100_000
        ):
            time.sleep(0.002)
        process.send_signal(getattr(signal, name))
        printed, _ = process.communicate()
    kept = len(user.said())
    assert 0 < kept < 2_000
    if name != "SIGKILL":
        assert (process.returncode, json.loads(printed)["added"][0]["messages"]) == (130, kept)
    assert json.loads(user.run(path, "--json"))["skipped"]["known_messages"] == kept
    assert user.said()[::2] == [f"question {n}" for n in range(1_000)]


def test_a_terminal_gets_a_bar_and_no_escapes_from_a_files_name(user, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    path = user.save("s1\x1b]0;title\x07.jsonl" if os.name == "posix" else "s1.jsonl", LOG)
    assert "100%" in user.run(path)
    assert "\x1b" not in user.run("--list")


def test_the_constants_are_cheap_to_import():
    program = (
        "import sys, snow_search.importers as i; i.IMPORTS_FOLDER, i.FIRST_ID;"
        "print({'ijson', 'sqlite_utils', 'zipfile', 'pydantic'} & {*sys.modules} - before)"
    )
    command = [sys.executable, "-c", f"import sys; before = {{*sys.modules}}; {program}"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "set()\n"
