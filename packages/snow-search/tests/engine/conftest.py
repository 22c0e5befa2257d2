import json
import sqlite3
import time

import pytest

from hermes_search_core import Caller
from snow_search import Recall

TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE state_meta (key TEXT PRIMARY KEY, value TEXT);
CREATE TABLE sessions (
    id TEXT PRIMARY KEY, source TEXT, user_id TEXT, session_key TEXT, chat_id TEXT, chat_type TEXT,
    thread_id TEXT, model_config TEXT, parent_session_id TEXT, started_at REAL, end_reason TEXT,
    message_count INTEGER DEFAULT 0, title TEXT, rewind_count INTEGER DEFAULT 0);
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT, role TEXT, content TEXT, tool_calls TEXT,
    tool_name TEXT, tool_call_id TEXT, timestamp REAL, active INTEGER DEFAULT 1,
    compacted INTEGER DEFAULT 0, display_kind TEXT);
CREATE INDEX by_session ON messages (session_id, active, timestamp);
"""
INLINE = """
CREATE VIRTUAL TABLE {table} USING fts5(content, tokenize='{tokenizer}');
CREATE TRIGGER {table}_insert AFTER INSERT ON messages BEGIN
    INSERT INTO {table} (rowid, content) VALUES (new.id, ifnull(new.content, '') || ' '
        || ifnull(new.tool_name, '') || ' ' || ifnull(new.tool_calls, '')); END;
CREATE TRIGGER {table}_delete AFTER DELETE ON messages BEGIN
    DELETE FROM {table} WHERE rowid = old.id; END;
"""
EXTERNAL = """
CREATE VIRTUAL TABLE {table} USING fts5(
    content, tool_name, tool_calls, content='messages', content_rowid='id', tokenize='{tokenizer}');
CREATE TRIGGER {table}_insert AFTER INSERT ON messages WHEN '{tokenizer}' != 'trigram' OR
    new.role != 'tool' AND (SELECT source FROM sessions WHERE id = new.session_id) != 'cron' BEGIN
    INSERT INTO {table} (rowid, content, tool_name, tool_calls)
    VALUES (new.id, new.content, new.tool_name, new.tool_calls); END;
"""
LAYOUTS = {"inline": INLINE, "external": EXTERNAL, "scan": "", "index": INLINE}
LOCAL, NO_INDEX = Caller(), ("deep", "role_filter")
START = 1_780_000_000.0


class Chats:
    """A state.db that is written as Hermes writes it, and searched by one of the engines."""

    def __init__(self, home, layout):
        self.home, self.layout, self.now = home, layout, START
        self.db = sqlite3.connect(home / "state.db", isolation_level=None)
        self.db.executescript(TABLES)
        for table, tokenizer in (
            ("messages_fts", "unicode61"),
            ("messages_fts_trigram", "trigram"),
        ):
            self.db.executescript(LAYOUTS[layout].format(table=table, tokenizer=tokenizer))
        self.settings = {"index": "auto" if layout == "index" else "off", "owners": []}
        self.recall = Recall(home, settings=self.settings)

    def insert(self, table, **row):
        statement = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
        return self.db.execute(statement, list(row.values())).lastrowid

    def begin(self, session, source="cli", **columns):
        self.insert("sessions", id=session, source=source, started_at=self.now, **columns)

    def say(self, session, content, role="user", at=None, **columns):
        if not self.db.execute("SELECT 1 FROM sessions WHERE id = ?", [session]).fetchone():
            self.begin(session)
        if isinstance(content, list):
            content = "\0json:" + json.dumps(content)
        self.now += 60
        self.db.execute(
            "UPDATE sessions SET message_count = message_count + 1 WHERE id = ?", [session]
        )
        row = {"session_id": session, "role": role, "content": content, "timestamp": at or self.now}
        return self.insert("messages", **row, **columns)

    def talk(self, session, *turns):
        return [self.say(session, t, ("user", "assistant")[n % 2]) for n, t in enumerate(turns)]

    def run(self, session, tool, result, **arguments):
        """A call and its result. Returns the ids of both."""
        function = {"name": tool, "arguments": json.dumps(arguments)}
        call = json.dumps([{"id": (name := f"call-{self.now}"), "function": function}])
        return (
            self.say(session, "", "assistant", tool_calls=call),
            self.say(session, json.dumps(result), "tool", tool_name=tool, tool_call_id=name),
        )

    def apart(self, *texts):
        return [self.say(f"chat-{self.now}", text) for text in texts]

    def archive(self, session):
        self.db.execute(
            "UPDATE messages SET active = 0, compacted = 1 WHERE session_id = ? AND active",
            [session],
        )

    def rewind(self, session, since):
        self.db.execute(
            "UPDATE messages SET active = 0 WHERE session_id = ? AND id >= ?", [session, since]
        )
        self.db.execute(
            "UPDATE sessions SET rewind_count = rewind_count + 1 WHERE id = ?", [session]
        )

    def delete(self, session):
        self.db.execute("DELETE FROM messages WHERE session_id = ?", [session])
        self.db.execute("DELETE FROM sessions WHERE id = ?", [session])

    def wait_for_index(self):
        deadline = time.monotonic() + 120
        while (status := self.recall.status()["index"])["state"] == "building":
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return status

    def search(self, text, asking="", caller=LOCAL, **arguments):
        """The index is built at the first search. What is written later is its tail."""
        if self.layout == "index":
            assert self.wait_for_index()["state"] == "ready"
        answer = self.recall.asked_by(caller, session_id=asking).search(text, **arguments)
        if self.layout == "index" and answer.terms and arguments.keys().isdisjoint(NO_INDEX):
            assert answer.engine == "index"
        return answer

    def texts(self, text, **arguments):
        return [hit.text for hit in self.search(text, **arguments).hits if hit.document.role]

    def total(self, text, **arguments):
        return self.search(text, **arguments).counts.get("deep_messages", 0)


def _chats(home, layout):
    if layout == "index":
        pytest.importorskip("tantivy")
    chats = Chats(home, layout)
    yield chats
    chats.recall.close()
    chats.db.close()


@pytest.fixture(params=LAYOUTS)
def chats(request, tmp_path):
    yield from _chats(tmp_path, request.param)


@pytest.fixture
def plain(tmp_path):
    yield from _chats(tmp_path, "inline")


@pytest.fixture
def indexed(tmp_path):
    yield from _chats(tmp_path, "index")
