import json
import sqlite3

import pytest

from hermes_search_core import StoreError, parse_query
from snow_search.history import ALWAYS, History, Request, Span, Viewer, database


def search(history, text):
    return history.search(Request(parse_query(text)), use_index=False)


def test_a_period_lists_each_conversation_once(plain):
    plain.say("long", "before", at=10)
    for n in range(60):
        plain.say("long", f"question {n}", at=100 + n)
    plain.say("long", "the answer", "assistant", at=170)
    plain.say("short", "hello", at=120)
    plain.say("around", "early", at=5)
    plain.say("around", "late", at=900)
    plain.rewind("undone", plain.say("undone", "oops", at=150))
    plain.begin("nightly", "cron")
    plain.say("nightly", "ok", at=199)
    listing = plain.history.conversations(Viewer(), Span(100, 200))
    assert [each.session.id for each in listing.conversations] == ["long", "short", "nightly"]
    long = listing.conversations[0]
    assert (long.message_count, long.last_active) == (61, 170)
    assert (long.digest[0].text, long.digest[-1].text) == ("question 0", "the answer")
    assert plain.history.conversations(Viewer(), Span(100, 200), limit=1).total == 3


def test_the_latest_conversation_is_another_one_that_a_person_had(plain):
    plain.talk("undone", "first")
    plain.talk("laptop", "a", "b", "c")
    plain.rewind("undone", plain.say("undone", "oops"))
    plain.begin("nightly", "cron")
    plain.say("nightly", "ok")
    plain.talk("phone", "hi", "hello", "where were we")
    end = plain.history.latest(Viewer("phone"), ALWAYS, 2)
    assert [message.text for message in end.messages] == ["b", "c"]
    alone = Viewer("phone", lambda session: session.id == "phone")
    assert [message.text for message in plain.history.latest(alone).messages] == ["hi", "hello"]


def test_reading_on_crosses_other_conversations_and_obeys_the_viewer(plain):
    first = plain.say("a", "one")
    for _ in range(300):
        plain.say("b", "other")
    _, last = plain.talk("a", "two", "three")
    page = plain.history.read(Viewer(), first, 2)
    assert ([message.text for message in page.messages], page.next_id) == (["one", "two"], last)
    assert plain.history.read(Viewer(), last).next_id is None
    assert plain.history.read(Viewer(may_see=lambda session: session.id == "b"), first) is None
    assert plain.history.read(Viewer(), 10**30) is None


def test_callers_and_direct_chat_users(plain):
    plain.begin("dm", "telegram", user_id="1", session_key="agent:main:telegram:dm:1")
    plain.begin("group", "telegram", user_id="2", session_key="agent:main:telegram:group:9")
    plain.begin("helper", "subagent", parent_session_id="dm")
    plain.begin("late", "slack")
    helper, parent = plain.history.lineage("helper")
    assert (helper.is_subagent, parent.caller[:4]) == (True, ("telegram", "1", "", "dm"))
    assert plain.history.lineage("unknown") == []
    plain.db.execute("UPDATE sessions SET user_id = '3' WHERE id = 'late'")
    assert plain.history.lineage("late")[0].caller.user_id == "3"
    assert {writer.user_id for writer in plain.history.writers()} == {"1", "2", "3"}


def test_a_home_without_a_database_is_left_alone_and_its_transcripts_are_read(tmp_path):
    history = History(tmp_path)
    assert (search(history, "heron").messages, history.exists()) == ([], False)
    assert history.index_status(True).state == "unavailable"
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "sessions").mkdir()
    line = json.dumps({"role": "user", "content": "a heron", "timestamp": "2026-03-01T10:00:00Z"})
    (tmp_path / "sessions" / "old.jsonl").write_bytes(f"\ufeff{line}\r\n{{cut".encode())
    found = search(history, "heron")
    assert [hit.message[1:] for hit in found.messages] == [("old", "user", 1772359200, "a heron")]
    assert "old.jsonl" in found.warnings[0]
    history.close()


def test_a_locked_database_is_named_and_then_read_again(plain, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    plain.say("a", "heron")
    plain.db.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
    with pytest.raises(StoreError, match="locked"):
        plain.search("heron")
    plain.db.execute("COMMIT")
    assert plain.total("heron") == 1


def test_a_corrupt_database_is_named(tmp_path):
    (tmp_path / "state.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="corrupt"):
        search(History(tmp_path), "heron")


def test_a_database_without_tables_yet_is_empty(tmp_path):
    sqlite3.connect(tmp_path / "state.db").close()
    history = History(tmp_path)
    assert search(history, "heron").message_total == 0
    history.close()
