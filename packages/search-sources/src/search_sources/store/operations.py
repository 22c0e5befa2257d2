"""What the hooks, routes and commands do with the store."""

import logging
import math
import sqlite3
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from sqlite_utils import Database

from hermes_search_core import Period, StoreError, hermes_home, to_json, valid_unicode

from .. import settings
from ..record.conversations import conversation_of
from ..record.shapes import RECORD_ID, Conversation, EarlierTurns, Hit, Record, Summary
from ..record.subagents import LateSubagent, LateSubagents
from . import browsing, fulltext, hermes_chats, json_files, rows
from .database import exists, set_timeout, truncate_wal, use, writing
from .hits import hits
from .order import newest_first, oldest_first
from .periods import read_dates
from .scope import EVERYTHING, Scope
from .searching import Search, all_sources, has_topic, read_query

R = TypeVar("R")

log = logging.getLogger("search_sources")

# How long a reply may wait for the database, in seconds.
_TURN_TIMEOUT = 0.5
# Lowering the limit frees room over several turns, and makes no single one slow.
_MAX_PRUNED = 100
# Few enough that a turn can be saved between two such writes.
_INDEXED_AT_ONCE = 200
_ADDED_SINCE_0_3: Any = {"question": "", "attention": 0, "failed": [], "links": []}


def save(record: Record, chat: str, max_turns: int) -> None:
    record = _ADDED_SINCE_0_3 | record
    LateSubagents(hermes_home()).remove_expired()

    def write(db: Database) -> None:
        with writing(db):
            rows.insert(db, record, chat)
            # Imported records stay: their files do, and they would only be imported again.
            (kept,) = db.execute("SELECT count(*) FROM records WHERE imported = 0").fetchone()
            if kept > max_turns:
                oldest = f"WHERE imported = 0 {oldest_first(db)} LIMIT ?"
                rows.delete(db, oldest, [min(kept - max_turns, _MAX_PRUNED)])

    try:
        use(write, _TURN_TIMEOUT)
    except StoreError as error:
        try:
            json_files.save_waiting(record, chat)
        except OSError:
            raise error from None
        log.warning("%s The record waits in a file until it can be stored.", error)


def get(record_id: str) -> Record | None:
    if not RECORD_ID.fullmatch(record_id):
        return None
    if waiting := json_files.read(json_files.WAITING, record_id):
        return waiting[0]
    found = use(lambda db: rows.records(db, "WHERE id = ?", [record_id]))
    if found:
        return found[0]
    old = json_files.read(json_files.OLD, record_id)
    return old[0] if old else None


def recent(limit: int, session_id: str | None = None) -> list[Summary]:
    where, values = _where(Scope(session_id))
    values.append(limit)
    return _read(lambda db: rows.summaries(db, f"{where} {newest_first(db)} LIMIT ?", values))


def browse(limit: int, cursor: str = "", before: float = math.inf) -> browsing.Turns:
    return _read(lambda db: browsing.turns(db, limit, cursor, before))


def records(session_id: str | None = None) -> list[Record]:
    """Oldest first."""
    where, values = _where(Scope(session_id))
    return _read(lambda db: rows.records(db, f"{where} {oldest_first(db)}", values))


def conversation(session_id: str) -> Conversation:
    return conversation_of(session_id, records(session_id))


def latest_in(chat: str, back: int = 0) -> Record | None:
    """The chat's last turn, or the one that is `back` turns before it."""
    clause = "WHERE chat = ? {} LIMIT 1 OFFSET ?"
    found = _read(lambda db: rows.records(db, clause.format(newest_first(db)), [chat, back]))
    return next(iter(found), None)


def urls_of(session_id: str) -> list[str]:
    return [page.url for page in earlier_turns(session_id).pages if page.state != "failed"]


def earlier_turns(session_id: str) -> EarlierTurns:
    """For a reply that is waiting. It makes no database where there is none."""
    if not (exists() or json_files.ids_in(json_files.OLD)):
        return EarlierTurns()
    return _read(lambda db: rows.earlier_turns(db, valid_unicode(session_id)), _TURN_TIMEOUT)


class Found(NamedTuple):
    hits: list[Hit]
    period: Period
    phrase: str
    """The words of the query that were read as a date."""


def search(query: str, limit: int) -> list[Hit]:
    return find(query, limit).hits


def find(query: str, limit: int, scope: Scope = EVERYTHING) -> Found:
    """A date among the words narrows the scope further."""
    dated = read_dates(valid_unicode(query), settings.load().values.dates_in_search)
    narrower = scope._replace(period=scope.period.within(dated.period))
    is_date_alone = narrower.period != Period() and not has_topic(dated.words)

    def work(db: Database) -> Found:
        while fulltext.unindexed(db, 1):
            with writing(db):
                fulltext.add_unindexed(db, _INDEXED_AT_ONCE)

        search = Search(db, read_query(dated.words), narrower)
        numbers = all_sources(db, narrower) if is_date_alone else search.sources()
        found = hits(db, numbers, limit, narrower)
        if dated.phrase and not found:
            titled = Search(db, read_query(dated.as_topic), scope).with_every_word()
            if titled:
                return Found(hits(db, titled, limit, scope), scope.period, "")
        return Found(found, narrower.period, dated.phrase)

    return _read(work)


def count() -> int:
    return _read(lambda db: db.table("records").count)


def forget_record(record_id: str) -> int:
    """Like those below, it returns how many records went."""
    if not RECORD_ID.fullmatch(record_id):
        return 0
    return _forget("WHERE id = ?", [record_id], lambda damaged: damaged == record_id)


def forget_session(session_id: str) -> int:
    return forget_sessions([session_id])


def forget_sessions(session_ids: Collection[str]) -> int:
    late = _forget_late(lambda one: one.parent_session in session_ids)
    clause = "WHERE session_id IN (SELECT value FROM json_each(?))"
    return late + _forget(clause, [to_json(list(session_ids))], lambda _: False)


def forget_orphans() -> int:
    """The records of conversations that Hermes no longer has."""
    # Ours are read first, so that a chat that starts meanwhile is not taken for a deleted one.
    query = "SELECT DISTINCT session_id FROM records WHERE session_id != ''"
    recorded = _read(lambda db: {one for (one,) in db.execute(query)})
    recorded |= {one.parent_session for one in LateSubagents(hermes_home()).all()}
    return forget_sessions(recorded - hermes_chats.session_ids()) if recorded else 0


def forget_before(moment: float) -> int:
    def is_older(damaged: str) -> bool:
        return json_files.path_of(json_files.OLD, damaged).stat().st_mtime < moment

    late = _forget_late(lambda one: one.stopped_at < moment)
    return late + _forget("WHERE created < ?", [moment], is_older)


def _forget_late(covers: Callable[[LateSubagent], bool]) -> int:
    try:
        return LateSubagents(hermes_home()).forget(covers)
    except OSError as error:
        raise StoreError(f"A subagent's pages cannot be deleted: {error.strerror}.") from error


def _forget(clause: str, values: list[object], covers: Callable[[str], bool]) -> int:
    """`covers` decides for an old file that is too damaged to have a row."""

    def erase(db: Database) -> int:
        with writing(db):
            _import_files(db)
            ids = [summary["id"] for summary in rows.summaries(db, clause, values)]
            ids += filter(covers, _not_imported(db))
            # Files go under the write lock, so that no other process imports them meanwhile.
            for record_id in ids:
                for folder in (json_files.OLD, json_files.WAITING):
                    json_files.path_of(folder, record_id).unlink(missing_ok=True)
            if ids:
                rows.delete(db, clause, values)
                fulltext.purge(db)
        truncate_wal(db)
        return len(set(ids))

    return use(erase)


def _read(work: Callable[[Database], R], timeout: float = 5.0) -> R:
    def read(db: Database) -> R:
        waiting = json_files.ids_in(json_files.WAITING)
        if waiting or any(json_files.read(json_files.OLD, one) for one in _not_imported(db)):
            # While the database is locked or full, what it holds can still be read.
            with suppress(sqlite3.OperationalError):
                set_timeout(db, _TURN_TIMEOUT)
                with writing(db):
                    _import_files(db)
                for record_id in waiting:
                    json_files.path_of(json_files.WAITING, record_id).unlink(missing_ok=True)
        return work(db)

    return use(read, timeout)


def _import_files(db: Database) -> None:
    for folder, ids in (
        (json_files.OLD, _not_imported(db)),
        (json_files.WAITING, json_files.ids_in(json_files.WAITING)),
    ):
        for record, chat in json_files.read_all(folder, ids):
            rows.insert(db, record, chat, imported=folder == json_files.OLD)


def _not_imported(db: Database) -> set[str]:
    ids = json_files.ids_in(json_files.OLD)
    if ids:
        ids -= {one for (one,) in db.execute("SELECT id FROM records WHERE imported = 1")}
    return {one for one in ids if not rows.summaries(db, "WHERE id = ?", [one])}


def _where(scope: Scope) -> tuple[str, list[object]]:
    condition, values = scope.condition()
    return f"WHERE {condition}", values
