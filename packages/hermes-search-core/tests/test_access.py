"""Who sees what. The repository's tests/turns holds this against the real gateway."""

import contextvars
import json
from itertools import count
from types import SimpleNamespace

import pytest

import hermes_search_core as core
from hermes_search_core import Caller, StoredChat

ME, THEM = (Caller("telegram", user, user, "dm") for user in "12")
THREAD = Caller("telegram", "1", "-9", "group", "77", "agent:main:telegram:group:-9:77")
serial = count()


class Chats:
    def __init__(self, **rows):
        self.rows = rows

    def lineage(self, session_id):
        return [StoredChat(session_id, self.rows[session_id])] if session_id in self.rows else []

    def writers(self):
        return frozenset(self.rows.values())


class Broken:
    def lineage(self, *_):
        raise core.StoreError("corrupt")

    writers = lineage


@pytest.fixture
def hooks(home):
    registered = {}
    core.watch_callers(SimpleNamespace(register_hook=registered.__setitem__))
    return registered


def is_owner(row, owners=None, **others):
    name = f"s{next(serial)}"
    return core.turn_access(name, owners, Chats(**{name: row}, **others)).is_owner


@pytest.mark.parametrize(
    ("written", "entries", "skipped"),
    [
        (["telegram:1", 456], ["telegram:1"], 1),
        ("Telegram: 1, discord", ["Telegram: 1", "discord"], 0),
        ([{"telegram": [1, 3]}, {"slack": None}], ["telegram:1", "telegram:3"], 1),
        ({"telegram": 1}, ["telegram:1"], 0),
        (["telegram:", "telegram 2", None, True, ["telegram"], "*"], [], 6),
        (7, [], 1),
        ("", [], 0),
    ],
)
def test_an_unreadable_owner_is_skipped_and_widens_nothing(home, written, entries, skipped):
    owners = core.read_owners(written)
    assert len(core.owner_warnings(owners)) == skipped == len(owners) - len(entries)
    assert set(entries) <= set(owners)
    assert is_owner(ME, owners) == bool(entries)
    assert not is_owner(THEM, owners)


@pytest.mark.parametrize("platform", ["cli", "oneshot", "gui", "desktop"])
def test_the_keyboard_is_the_owners(home, platform):
    assert is_owner(Caller(platform), owners=[])


@pytest.mark.parametrize(
    "caller",
    [Caller("a2a", "agent", "agent", "dm"), Caller("api_server"), Caller("telegram"), THREAD],
)
def test_no_program_and_no_group_is_taken_for_the_one_person(home, caller):
    assert not is_owner(caller)
    assert is_owner(caller, owners=[caller.platform])


def test_the_row_of_a_thread_does_not_say_who_speaks(home):
    assert not is_owner(THREAD, owners=["telegram:1"])


def test_a_chat_in_which_two_have_written_is_not_direct(home, hooks, monkeypatch):
    row = Caller("matrix", "a", "room", "dm")
    assert is_owner(row)
    for name, value in {"PLATFORM": "matrix", "CHAT_ID": "room", "USER_ID": "b"}.items():
        monkeypatch.setenv(f"HERMES_SESSION_{name}", value)
    assert not is_owner(row)
    hooks["pre_llm_call"](session_id="shared", platform="matrix", sender_id="b")
    monkeypatch.setenv("HERMES_SESSION_USER_ID", "a")
    access = core.turn_access("next", None, Chats(next=row))
    assert (access.is_owner, access.is_direct) == (False, False)
    assert not access.may_see(row._replace(chat_id="private"))


def test_a_stranger_whom_the_gateway_turns_away_is_no_second_user(home, hooks):
    event = SimpleNamespace(source=SimpleNamespace(**THEM._asdict()))
    contextvars.copy_context().run(hooks["pre_gateway_dispatch"], event=event)
    assert is_owner(ME)


@pytest.mark.parametrize("chats", [Chats(), Broken(), None])
@pytest.mark.parametrize(
    ("session", "owners", "variables", "expected"),
    [
        ("plain", None, {}, True),
        ("plain", ["telegram:1"], {}, False),
        ("bg_1_a", None, {}, False),
        ("cron_a_20260101_120000", ["telegram:1"], {}, False),
        ("plain", None, {"HERMES_SESSION_CHAT_ID": "5"}, False),
        ("plain", None, {"HERMES_SESSION_PLATFORM": "slack"}, False),
        ("plain", None, {"HERMES_PLUGIN_HOST_PROCESS": "1"}, False),
    ],
)
def test_a_missing_row_proves_nothing(
    home, monkeypatch, chats, session, owners, variables, expected
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert core.turn_access(session, owners, chats).is_owner is expected


def test_a_local_turn_is_known_without_its_row(home, hooks):
    hooks["pre_llm_call"](session_id="unstored", platform="cli", sender_id="")
    assert core.turn_access("unstored", ["telegram:1"], Broken()).is_owner


def test_a_guest_who_resumes_a_local_conversation_stays_a_guest(home, monkeypatch):
    monkeypatch.setenv("HERMES_SESSION_PLATFORM", "telegram")
    monkeypatch.setenv("HERMES_SESSION_USER_ID", "2")
    assert not is_owner(Caller("cli"), ["telegram:1"])
    assert not is_owner(Caller("cron"), ["telegram:1", "cron"])


def test_an_isolated_command_has_no_caller(home, monkeypatch):
    monkeypatch.setenv("HERMES_PLUGIN_HOST_PROCESS", "1")
    assert core.command_caller() is None


def test_a_job_keeps_its_maker_past_a_damaged_line(home, hooks):
    (core.data_dir("hermes-search-core") / "callers.jsonl").write_bytes(b'{"job": "a", "se')
    chats = Chats(mine=ME, theirs=THEM)
    for job, session in (("a", "mine"), ("b", "theirs")):
        call = {"args": {"action": "create"}, "result": json.dumps({"job_id": job})}
        hooks["post_tool_call"](tool_name="cronjob", session_id=session, **call)
    mine, theirs = (
        core.turn_access(f"cron_{job}_20260101_120000", ["telegram:1", "cron"], chats)
        for job in "ab"
    )
    assert (mine.is_owner, theirs.is_owner) == (True, False)
    assert (theirs.may_see(THEM), theirs.may_see(ME)) == (True, False)


def test_a_job_without_a_record_is_the_owners_only_in_a_home_without_guests(home):
    assert is_owner(Caller("cron"), mine=ME)
    assert not is_owner(Caller("cron"), mine=ME, club=Caller("telegram", "2", "-9", "group"))


@pytest.mark.parametrize("stand_in", ["system:handoff", "system:cron"])
def test_hermes_own_stand_in_is_no_second_person(home, stand_in):
    assert is_owner(ME, handed_over=ME._replace(user_id=stand_in))
