"""Sequences of Hermes's writes that leave a conversation's counters as they were."""

from contextlib import closing

import pytest
from hermes_state import SessionDB

from .helpers import BothEngines, search, search_the_index

SUMMARY = {"role": "user", "content": "[CONTEXT SUMMARY]: earlier turns"}


@pytest.fixture
def db(tmp_path):
    with closing(SessionDB(db_path=tmp_path / "state.db")) as db:
        db.create_session("a", "cli")
        yield db


@pytest.fixture
def herons(tmp_path):
    def total():
        indexed = search_the_index(history, "heron").counts["deep_messages"]
        assert search(history, "heron", use_index=False).counts["deep_messages"] == indexed
        return indexed

    with closing(BothEngines(tmp_path)) as history:
        yield total


def test_rewound_then_restored_then_compacted(db, herons):
    db.rewind_to_message("a", db.append_message("a", "user", "a heron"))
    assert herons() == 0
    db.restore_rewound("a", 0)
    db.archive_and_compact("a", [SUMMARY])
    assert herons() == 1


def test_clearing_a_conversation_that_has_only_archived_rows(db, herons):
    db.append_message("a", "user", "a heron")
    db.archive_and_compact("a", [SUMMARY])
    db.replace_messages("a", [], active_only=True)
    assert herons() == 1
    db.clear_messages("a")
    assert herons() == 0


def test_a_branch_keeps_what_its_compacted_parent_drops(db, herons):
    said = {"role": "user", "content": "a heron"}
    db.append_message("a", "user", "long ago")
    db.archive_and_compact("a", [SUMMARY, said])
    db.create_session("branch", "cli", parent_session_id="a")
    db.replace_messages("branch", [said])
    assert herons() == 1
    db.replace_messages("a", [SUMMARY], active_only=True)
    assert herons() == 1


def test_a_parent_is_rewound_while_the_grandparent_grows(db, herons):
    db.create_session("b", "cli", parent_session_id="a")
    db.create_session("c", "cli", parent_session_id="b")
    first = db.append_message("b", "user", "a heron")
    db.append_message("c", "user", "a heron")
    assert herons() == 1
    db.append_message("a", "user", "meanwhile")
    db.rewind_to_message("b", first)
    assert herons() == 1


def test_a_branch_keeps_what_its_parent_compacted_and_then_rewound(db, herons):
    db.append_message("a", "user", "a heron")
    tail = db.get_messages_as_conversation("a")
    db.archive_and_compact("a", [SUMMARY, *tail])
    db.create_session("branch", "cli", parent_session_id="a")
    db.replace_messages("branch", tail)
    db.rewind_to_message("a", max(message["id"] for message in db.get_messages("a")))
    assert herons() == 1
