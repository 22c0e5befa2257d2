"""Random writes through Hermes's own store, with totals held to a plain scan."""

import itertools
import random
import sqlite3
from contextlib import closing

import pytest
from hermes_state import SessionDB

from snow_search.history import History

from .helpers import eventually, search, search_the_index

WORDS = ["heron", "otter", "badger", "marten", "数据库", "迁移"]
SUMMARY = {"role": "user", "content": "[CONTEXT SUMMARY]: heron otter 数据库"}


class Life:
    def __init__(self, home, seed):
        self.db, self.random = SessionDB(db_path=home / "state.db"), random.Random(seed)
        self.serial, self.sessions, self.compacted = itertools.count(), [], set()
        self.begin()

    def message(self):
        """Each has a serial number, by which the scan knows a copy."""
        words = self.random.sample(WORDS, 2)
        role = self.random.choice(["user", "user", "assistant", "tool"])
        return {"role": role, "content": f"{' '.join(words)} n{next(self.serial)}"}

    def begin(self):
        self.sessions.append(name := f"s{next(self.serial)}")
        self.db.create_session(name, self.random.choice(["cli", "cli", "cron", "subagent"]))

    def append(self, session):
        for _ in range(self.random.randint(1, 4)):
            self.db.append_message(session, **self.message())

    def rewind(self, session):
        asked = [m["id"] for m in self.db.get_messages(session) if m["role"] == "user"]
        if asked and session not in self.compacted:
            self.db.rewind_to_message(session, self.random.choice(asked))

    def undo(self, session):
        if session not in self.compacted:
            self.db.restore_rewound(session, 0)

    def rewrite(self, session):
        kept = self.db.get_messages_as_conversation(session)[1:]
        self.db.replace_messages(session, [*kept, self.message()])

    def compact(self, session):
        self.compacted.add(session)
        tail = self.db.get_messages_as_conversation(session)[-2:]
        self.db.archive_and_compact(session, [SUMMARY, *tail])

    def clear(self, session):
        self.db.clear_messages(session)

    def delete(self, session):
        self.sessions.remove(session)
        self.db.delete_session(session)
        self.begin()

    def step(self):
        if len(self.sessions) < 5:
            self.begin()
        acts = [self.append, self.rewind, self.undo, self.rewrite, self.compact]
        (act,) = self.random.choices([*acts, self.clear, self.delete], [20, 4, 4, 2, 2, 1, 1])
        act(self.random.choice(self.sessions))


def scan(home, words):
    with closing(sqlite3.connect(home / "state.db")) as db:
        rows = db.execute(
            "SELECT content FROM messages JOIN sessions s ON s.id = session_id WHERE role != 'tool'"
            " AND source != 'subagent' AND (active OR compacted) AND content NOT LIKE '[%'"
        )
        return {text for (text,) in rows if set(words) <= set(text.split())}


@pytest.mark.parametrize("seed", range(4))
def test_totals_and_hits_equal_a_plain_scan(tmp_path, seed):
    life, history = Life(tmp_path, seed), History(tmp_path)
    with closing(history), closing(life.db):
        for step in range(150):
            for _ in range(life.random.randint(1, 3)):
                life.step()
            if step % 50 == 10:
                history.rebuild_index()
                eventually(lambda: history.index_status(True).state == "ready")
            words = life.random.sample(WORDS, life.random.randint(1, 2))
            expected, query = scan(tmp_path, words), " ".join(words)
            indexed = search_the_index(history, query)
            for found in (indexed, search(history, query, use_index=False)):
                full = {hit.message.text for hit in found.messages if hit.full}
                assert found.message_total == len(expected), (step, found.engine)
                assert full <= expected
                assert len(full) == min(len(expected), 50)
