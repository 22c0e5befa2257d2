"""What the hooks, routes and commands do with the store."""

import logging
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from sqlite_utils import Database

from hermes_search_core import StoreError, valid_unicode

from ..record import RECORD_ID, Conversation, Hit, Record, Summary, conversation_of
from . import fulltext, loose, rows
from .database import use, wait_at_most, writing

R = TypeVar("R")

log = logging.getLogger("search_sources")

# How long a reply may wait for the database, in seconds.
_TURN_PATIENCE = 0.5
# Lowering the limit frees room over several turns, and makes no single one slow.
_MAX_PRUNED = 100


def save(record: Record, chat: str, max_turns: int) -> None:
    def write(db: Database) -> None:
        with writing(db):
            rows.insert(db, record, chat)
            # Imported records stay: their files do, and they would only be imported again.
            (kept,) = db.execute("SELECT count(*) FROM records WHERE imported = 0").fetchone()
            if kept > max_turns:
                oldest = f"WHERE imported = 0 {rows.OLDEST_FIRST} LIMIT ?"
                rows.delete(db, oldest, [min(kept - max_turns, _MAX_PRUNED)])

    try:
        use(write, _TURN_PATIENCE)
    except StoreError as error:
        try:
            loose.hold(record, chat)
        except OSError:
            raise error from None
        log.warning("%s The record waits in a file until it can be stored.", error)


def get(record_id: str) -> Record | None:
    if not RECORD_ID.fullmatch(record_id):
        return None
    if waiting := loose.read(loose.WAITING, record_id):
        return waiting[0]
    found = use(lambda db: rows.records(db, "WHERE id = ?", [record_id]))
    if found:
        return found[0]
    old = loose.read(loose.OLD, record_id)
    return old[0] if old else None


def recent(limit: int, session_id: str | None = None) -> list[Summary]:
    where, values = _in_session(session_id)
    clause = f"{where} {rows.NEWEST_FIRST} LIMIT ?"
    return _read(lambda db: rows.summaries(db, clause, [*values, limit]))


def records(session_id: str | None = None) -> list[Record]:
    """Oldest first."""
    where, values = _in_session(session_id)
    return _read(lambda db: rows.records(db, f"{where} {rows.OLDEST_FIRST}", values))


def conversation(session_id: str) -> Conversation:
    return conversation_of(session_id, records(session_id))


def latest_in(chat: str) -> Record | None:
    clause = f"WHERE chat = ? {rows.NEWEST_FIRST} LIMIT 1"
    return next(iter(_read(lambda db: rows.records(db, clause, [chat]))), None)


def urls_of(session_id: str) -> list[str]:
    where, values = _in_session(session_id)
    query = f"SELECT url FROM sources WHERE record IN (SELECT number FROM records {where})"
    return _read(lambda db: [url for (url,) in db.execute(query, values)], _TURN_PATIENCE)


def search(query: str, limit: int) -> list[Hit]:
    return _read(lambda db: rows.hits(db, fulltext.find(db, valid_unicode(query)), limit))


def count() -> int:
    return _read(lambda db: db.table("records").count)


def forget_record(record_id: str) -> int:
    """Like the two below, it returns how many records went."""
    if not RECORD_ID.fullmatch(record_id):
        return 0
    return _forget("WHERE id = ?", [record_id], lambda damaged: damaged == record_id)


def forget_session(session_id: str) -> int:
    return _forget(*_in_session(session_id), lambda _: False)


def forget_before(moment: float) -> int:
    def is_older(damaged: str) -> bool:
        return loose.path_of(loose.OLD, damaged).stat().st_mtime < moment

    return _forget("WHERE created < ?", [moment], is_older)


def _forget(clause: str, values: list[object], covers: Callable[[str], bool]) -> int:
    """`covers` decides for an old file that is too damaged to have a row."""

    def erase(db: Database) -> int:
        with writing(db):
            _import_files(db)
            ids = [summary["id"] for summary in rows.summaries(db, clause, values)]
            ids += filter(covers, _not_imported(db))
            # Files go under the write lock, so that no other process imports them meanwhile.
            for record_id in ids:
                for folder in (loose.OLD, loose.WAITING):
                    loose.path_of(folder, record_id).unlink(missing_ok=True)
            if ids:
                rows.delete(db, clause, values)
                fulltext.purge(db)
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        return len(set(ids))

    return use(erase)


def _read(work: Callable[[Database], R], patience: float = 5.0) -> R:
    def read(db: Database) -> R:
        waiting = loose.ids_in(loose.WAITING)
        if waiting or any(loose.read(loose.OLD, one) for one in _not_imported(db)):
            # While the database is locked or full, what it holds can still be read.
            with suppress(sqlite3.OperationalError):
                wait_at_most(db, _TURN_PATIENCE)
                with writing(db):
                    _import_files(db)
                for record_id in waiting:
                    loose.path_of(loose.WAITING, record_id).unlink(missing_ok=True)
        return work(db)

    return use(read, patience)


def _import_files(db: Database) -> None:
    for folder, ids in (
        (loose.OLD, _not_imported(db)),
        (loose.WAITING, loose.ids_in(loose.WAITING)),
    ):
        found = [one for record_id in ids if (one := loose.read(folder, record_id))]
        for record, chat in sorted(found, key=lambda one: one[0]["created"]):
            rows.insert(db, record, chat, imported=folder == loose.OLD)


def _not_imported(db: Database) -> set[str]:
    ids = loose.ids_in(loose.OLD)
    if ids:
        ids -= {one for (one,) in db.execute("SELECT id FROM records WHERE imported = 1")}
    return {one for one in ids if not rows.summaries(db, "WHERE id = ?", [one])}


def _in_session(session_id: str | None) -> tuple[str, list[object]]:
    return ("", []) if session_id is None else ("WHERE session_id = ?", [valid_unicode(session_id)])
