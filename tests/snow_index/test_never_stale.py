"""Random writes through Hermes's own store, with totals held to a plain scan."""

import itertools
import random
import sqlite3
from contextlib import closing

import pytest
from hermes_state import SessionDB

from .helpers import BothEngines, eventually, search, search_the_index

WORDS = ["heron", "otter", "badger", "marten", "数据库", "迁移"]
SUMMARY = {"role": "user", "content": "[CONTEXT SUMMARY]: heron otter 数据库"}


class Life:
    def __init__(self, home, seed):
        self.db, self.random = SessionDB(db_path=home / "state.db"), random.Random(seed)
        self.serial, self.path = itertools.count(), home / "state.db"
        self.backup = sqlite3.connect(":memory:")
        self.begin()
        self.back_up(None)

    def close(self):
        self.db.close()
        self.backup.close()

    def message(self):
        """Each has a serial number, by which the scan knows a copy."""
        words = self.random.sample(WORDS, 2)
        role = self.random.choice(["user", "user", "assistant", "tool"])
        return {"role": role, "content": f"{' '.join(words)} n{next(self.serial)}"}

    def begin(self, source=None, **columns):
        source = source or self.random.choice(["cli", "cli", "cron", "subagent"])
        return self.db.create_session(f"s{next(self.serial)}", source, **columns)

    def some_id(self, session, role=None, **which):
        messages = self.db.get_messages(session, **which)
        return self.random.choice([m["id"] for m in messages if role in (None, m["role"])] or [0])

    def append(self, session):
        for _ in range(self.random.randint(1, 4)):
            self.db.append_message(session, **self.message())

    def rewind(self, session):
        if asked := self.some_id(session, "user"):
            self.db.rewind_to_message(session, asked)

    def undo(self, session):
        rows = self.db.get_messages(session, include_inactive=True)
        archived = max((row["id"] for row in rows if row["compacted"]), default=0)
        self.db.restore_rewound(
            session, max(archived + 1, self.some_id(session, include_inactive=True))
        )

    def rewrite(self, session):
        kept = self.db.get_messages_as_conversation(session)[1:]
        new = [self.message() for _ in range(self.random.randint(0, 1))]
        self.db.replace_messages(session, kept + new, active_only=self.random.random() < 0.5)

    def compact(self, session):
        tail = self.db.get_messages_as_conversation(session)[-2:]
        self.db.archive_and_compact(session, [SUMMARY, *tail])

    def carry_on(self, session):
        """A continuation or a branch, which opens with copies."""
        self.db.end_session(session, self.random.choice(["compression", "branched"]))
        child = self.begin(self.db.get_session(session)["source"], parent_session_id=session)
        self.db.replace_messages(child, self.db.get_messages_as_conversation(session)[-3:])

    def clear(self, session):
        self.db.clear_messages(session)

    def delete(self, session):
        self.db.delete_session(session)

    def prune(self, session):
        self.db.end_session(session, "cli_close")
        self.db.prune_sessions(older_than_days=-1)

    def export_and_import(self, session):
        exported = self.db.export_session(session)
        self.db.delete_sessions([session])
        assert self.db.import_sessions([exported])["imported"] == 1

    def vacuum(self, _):
        self.db.vacuum()

    def back_up(self, _):
        with closing(sqlite3.connect(self.path)) as live:
            live.backup(self.backup)

    def restore(self, _):
        with closing(sqlite3.connect(self.path)) as live:
            self.backup.backup(live)

    def step(self):
        sessions = sorted(session["id"] for session in self.db.search_sessions(limit=100))
        if len(sessions) < 5:
            sessions.append(self.begin())
        acts = [self.append] * 24 + [self.rewind, self.undo] * 5 + [self.rewrite, self.compact] * 2
        acts += [self.carry_on, self.clear, self.delete, self.prune, self.export_and_import]
        acts += [self.vacuum, self.back_up, self.back_up, self.restore]
        self.random.choice(acts)(self.random.choice(sessions))


def scan(home, words):
    """A text's last row in a conversation says if it stands. What the parent has is a copy."""
    with closing(sqlite3.connect(home / "state.db")) as db:
        parents = dict(db.execute("SELECT id, parent_session_id FROM sessions"))
        rows = db.execute(
            "SELECT session_id, content, active OR compacted FROM messages m JOIN sessions s"
            " ON s.id = session_id WHERE role != 'tool' AND source != 'subagent'"
            " AND content NOT LIKE '[%' ORDER BY m.id"
        )
        stands = {(session, text): is_kept for session, text, is_kept in rows}
    return [
        text
        for (session, text), is_kept in stands.items()
        if is_kept and not stands.get((parents[session], text)) and set(words) <= set(text.split())
    ]


@pytest.mark.parametrize("seed", range(4))
def test_totals_and_hits_equal_a_plain_scan(tmp_path, seed):
    life, history = Life(tmp_path, seed), BothEngines(tmp_path)
    with closing(history), closing(life):
        for step in range(150):
            for _ in range(life.random.randint(1, 3)):
                life.step()
            if step % 50 == 10:
                history.indexed.reload()
                eventually(lambda: history.index()["state"] == "ready")
            words = life.random.sample(WORDS, life.random.randint(1, 2))
            expected, query = scan(tmp_path, words), " ".join(words)
            indexed = search_the_index(history, query)
            for found in (indexed, search(history, query, use_index=False)):
                outputs = [hit for hit in found.hits if hit.document.role == "tool"]
                full = [hit.text for hit in found.hits if hit.full and hit not in outputs]
                assert found.counts["deep_messages"] == len(expected), (step, found.engine)
                assert set(full) <= set(expected)
                assert len(full) == min(len(expected), 50 - len(outputs))
