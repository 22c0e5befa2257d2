"""What is known of the conversations follows Hermes's writes, without a look at all of them."""

import random
import sqlite3
from contextlib import closing

import pytest
from hermes_state import SessionDB

from snow_search.chats.hermes.sql.sessions import Sessions
from snow_search.chats.hermes.state import State
from snow_search.chats.hermes.write_log import WriteLog
from snow_search.chats.location import Location
from snow_search.chats.rules import Rules

SESSIONS = 400


class Home:
    """Enough conversations for each of Hermes's indexes to have many pages."""

    def __init__(self, path):
        self.path, self.db = path, SessionDB(db_path=path / "state.db")
        self.db._conn.execute("PRAGMA synchronous = OFF")
        self.names = [f"2026_{n:04}_{'x' * 30}" for n in range(SESSIONS)]
        for name in self.names:
            self.db.create_session(name, "cli")
            self.db.set_session_title(name, f"The title of {name}")
            self.db.replace_messages(name, [{"role": "user", "content": "hello"}] * 5)
        self.state = State(Location(path), Rules())

    def known(self, state=None):
        with (state or self.state).view() as view:
            return view.conversations.sessions, view.conversations.tallies

    def truth(self):
        fresh = State(Location(self.path), Rules())
        with closing(fresh.database):
            return self.known(fresh)

    def close(self):
        self.state.database.close()
        self.db.close()


@pytest.fixture
def home(tmp_path):
    with closing(Home(tmp_path)) as home:
        yield home


def acts(db, chance):
    def rewind(name):
        if rows := db.get_messages(name):
            db.rewind_to_message(name, chance.choice(rows)["id"])

    def name_the_user(name):
        user = str(chance.randrange(1000))
        db.record_gateway_session_peer(name, source="telegram", user_id=user, session_key=user)

    def checkpoint(_):
        db._conn.execute("PRAGMA wal_checkpoint(RESTART)")

    return [
        lambda name: db.append_message(name, "user", "more"),
        lambda name: db.restore_rewound(name, 0),
        lambda name: db.set_session_title(name, chance.choice(["", f"Title {chance.random()}"])),
        lambda name: db.create_session(f"{name}-{chance.random()}", "cron"),
        db.clear_messages,
        db.delete_session,
        rewind,
        name_the_user,
    ] * 3 + [checkpoint]


@pytest.mark.parametrize("seed", range(2))
def test_any_write_is_noticed(home, seed):
    chance = random.Random(seed)
    choices = acts(home.db, chance)
    for step in range(150):
        first = chance.randrange(SESSIONS)
        act = chance.choice(choices)
        # Neighbours lie on the same pages, and may empty one together.
        for name in home.names[first : first + chance.choice([1, 1, 1, 2, 15])]:
            if home.db.get_session(name):
                act(name)
        for _ in range(chance.choice([1, 2])):
            assert home.known() == home.truth(), step


def test_a_new_message_costs_no_look_at_other_conversations(home, monkeypatch):
    def say():
        home.db.append_message(home.names[7], "user", "more")
        return home.known()

    home.db._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for _ in range(4):
        say()
    counted, census = [], Sessions.census
    monkeypatch.setattr(Sessions, "labels", None)
    monkeypatch.setattr(Sessions, "census", lambda *a: counted.append(census(*a)) or counted[-1])
    assert say()[1][home.names[7]].rows == 10
    assert 0 < sum(rows for rows, _ in counted) < SESSIONS


@pytest.mark.parametrize("restart", [False, True], ids=["a new chat", "a restarted log"])
def test_only_one_search_pays_for_a_look_at_everything(home, monkeypatch, restart):
    home.db._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    home.db.append_message(home.names[7], "user", "first")
    home.known()
    if restart:
        home.db._conn.execute("PRAGMA wal_checkpoint(RESTART)")
    else:
        home.db.create_session("new", "cli")
    home.db.append_message(home.names[7], "user", "second")
    for _ in range(2):  # a search looks more than once
        home.known()
    monkeypatch.setattr(Sessions, "labels", None)
    home.db.append_message(home.names[7], "user", "third")
    assert home.known()[1][home.names[7]].rows == 8


def test_a_write_between_the_snapshot_and_the_log_is_not_lost(home, monkeypatch):
    def spans_after_more_writes(log):
        monkeypatch.undo()
        home.db.clear_messages(home.names[300])
        home.db.append_message(home.names[7], "user", "second")
        return log.spans()

    home.db._conn.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for _ in range(3):
        home.db.append_message(home.names[7], "user", "first")
        home.known()
    home.db.append_message(home.names[7], "user", "first")
    monkeypatch.setattr(WriteLog, "spans", spans_after_more_writes)
    assert home.names[300] in home.known()[1]
    assert home.known() == home.truth()


def test_without_a_log_every_conversation_is_looked_at(home):
    home.db.close()
    with closing(sqlite3.connect(home.path / "state.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = DELETE")
        for change in ("DELETE FROM messages WHERE id = 9", "UPDATE sessions SET title = NULL"):
            home.known()
            db.execute(change)
            assert home.known() == home.truth()
