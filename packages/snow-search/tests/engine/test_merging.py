import json

from snow_search.chats.hermes import database
from snow_search.surfaces.tool import handle


def call(chats, monkeypatch, **arguments):
    monkeypatch.setenv("HERMES_HOME", str(chats.home))
    (chats.home / "config.yaml").write_text('{"plugins": {"snow-search": {"index": "off"}}}')
    return json.loads(handle(arguments, "asking"))


def test_a_memory_leads_messages_unless_they_are_inside_the_bounds(plain, monkeypatch):
    plain.begin("a", title="Lantern scripts")
    plain.say("a", "here they are")
    plain.say("b", "the lantern broke")
    (plain.home / "memories").mkdir()
    (plain.home / "memories" / "MEMORY.md").write_text("Lantern is 60% done")
    hits = call(plain, monkeypatch, query="lantern")["hits"]
    assert [hit["source"] for hit in hits] == ["memory", "deep_messages", "sessions"]
    hits = call(plain, monkeypatch, query="lantern", start_timestamp="2026-01-01")["hits"]
    assert [hit["source"] for hit in hits] == ["deep_messages", "sessions", "memory"]


def test_status_does_not_wait_for_a_lock(plain, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 600)  # waiting would time the suite out
    plain.db.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
    assert "locked" in call(plain, monkeypatch, action="status")["warnings"][0]
