import json
import sqlite3

import pytest

from hermes_search_core import ArgumentError, Caller, StoreError
from snow_search import Recall
from snow_search.chats.hermes import database


def texts(answer):
    return [hit.text for hit in answer.hits]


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
    listed = plain.search("", start_timestamp=100, end_timestamp=200).hits
    assert [hit.document.thread for hit in listed] == ["long", "short", "nightly"]
    fields, lines = listed[0].document.fields, listed[0].text.splitlines()
    assert (fields["message_count"], fields["last_active"]) == (61, 170)
    assert (lines[0], lines[-1]) == ("user: question 0", "assistant: the answer")
    assert plain.search("", start_timestamp=100, end_timestamp=200, limit_per_source=1).total == 3


def test_the_latest_conversation_is_another_one_that_a_person_had(plain):
    plain.talk("undone", "first")
    plain.talk("laptop", "a", "b", "c")
    plain.rewind("undone", plain.say("undone", "oops"))
    plain.begin("nightly", "cron")
    plain.say("nightly", "ok")
    plain.talk("phone", "hi", "hello", "where were we")
    assert texts(plain.search("where were we", "phone", limit_per_source=2)) == ["c", "b"]
    assert texts(plain.search("where were we", "phone", Caller("slack"))) == ["hello", "hi"]


def test_reading_on_crosses_other_conversations_and_obeys_the_viewer(plain):
    first = plain.say("a", "one")
    for _ in range(300):
        plain.say("b", "other")
    _, last = plain.talk("a", "two", "three")
    page = plain.recall.read(first, limit=2)
    assert (texts(page), page.next_ref) == (["one", "two"], last)
    assert plain.recall.read(last).next_ref is None
    with pytest.raises(ArgumentError):
        plain.recall.asked_by(Caller("slack"), session_id="b").read(first)
    with pytest.raises(ArgumentError):
        plain.recall.read(10**30)


def test_a_user_whom_the_gateway_names_later_is_noticed(plain):
    plain.begin("late", "slack")
    plain.talk("late", "a heron", "yes")
    assert plain.total("heron", caller=Caller("slack", "3")) == 0
    plain.db.execute("UPDATE sessions SET user_id = '3' WHERE id = 'late'")
    assert plain.total("heron", caller=Caller("slack", "3")) == 1


def test_a_home_without_a_database_is_left_alone_and_its_transcripts_are_read(tmp_path):
    with Recall(tmp_path) as recall:
        assert not any(recall.search("heron").available.values())
        assert recall.status()["index"]["state"] == "unavailable"
        assert list(tmp_path.iterdir()) == []
        (tmp_path / "sessions").mkdir()
        said = {"role": "user", "content": "a heron", "timestamp": "2026-03-01T10:00:00Z"}
        (tmp_path / "sessions/old.jsonl").write_bytes(f"\ufeff{json.dumps(said)}\r\n{{cut".encode())
        found = recall.search("heron")
    (document,) = (hit.document for hit in found.hits)
    assert (document.thread, document.time, document.text) == ("old", 1772359200, "a heron")
    assert "old.jsonl" in found.warnings[0]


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
        Recall(tmp_path).search("heron")


def test_a_database_without_tables_yet_is_empty(tmp_path):
    sqlite3.connect(tmp_path / "state.db").close()
    with Recall(tmp_path, settings={"index": "off"}) as recall:
        assert recall.search("heron").total == 0
