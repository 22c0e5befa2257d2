"""Bring the index up to date. This runs in a process of its own: see `worker`."""

import os
import shutil
import sqlite3
import sys
import threading
import time
from collections import deque
from pathlib import Path

import tantivy

from hermes_search_core import StoreError, Tokeniser

from ..hermes.state import State
from ..hermes.transcripts import Mark
from ..values import Message, Session
from . import schema
from .errors import DamagedIndexError, IndexUnavailableError, is_passing, tantivy_faults
from .layout import Generation, Layout
from .remote import CommitName
from .snapshot import Snapshot, session_number
from .source import CRON

_HEAP_BYTES = 80_000_000
_LENGTH_STEP = 4
_KEPT_CHUNKS = 150_000
# Reads are kept short, since without WAL they hold up Hermes's writes.
_BATCH = 500
# Each commit is a point to resume from, and a segment. Tantivy merges eight of a size into one.
_COMMITS, _WORTH_RESUMING = 8, 16_000
# The merge needs room for a second copy.
_BYTES_PER_ROW, _SPARE_BYTES = 800, 16_000_000
# The files may be deleted or damaged under us, and `state.db` locked for a while.
_ATTEMPTS, _PAUSE_SECONDS = 3, 0.1


def main(folder: str, masks: bool, doubted: list[str]) -> int:
    """The exit status. The reason for a failure is the last line on standard error."""
    home, is_left_alone = Path(folder), _watch_parent()
    layout, failures = Layout(home), 0
    while True:
        try:
            with layout.writers_lock() as is_ours:
                if (
                    _work(layout, State(home, masks=masks), doubted)
                    if is_ours
                    else is_left_alone.is_set()
                ):
                    return 0
        except (OSError, ValueError, sqlite3.Error, StoreError, IndexUnavailableError) as error:
            # Left alone, it must not put folders back into a home that is being deleted.
            if (failures := failures + 1) == _ATTEMPTS or is_left_alone.is_set():
                print(getattr(error, "strerror", None) or error, file=sys.stderr)
                return 1
            time.sleep(_PAUSE_SECONDS)


def _watch_parent() -> threading.Event:
    """End with the parent, unless it sends a byte first. The event says that it has."""
    # On Windows a read that waits on standard input would stall the loading of a library.
    parent, is_left_alone = os.dup(0), threading.Event()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def watch() -> None:
        is_left_alone.set() if os.read(parent, 1) else os._exit(0)

    threading.Thread(target=watch, daemon=True).start()
    return is_left_alone


def _read_marks(commit: CommitName) -> object:
    with tantivy_faults():
        return schema.read_marks(schema.open_index(commit[0]).searcher())


def _work(layout: Layout, state: State, doubted: list[str]) -> bool:
    """False if the generation that it worked on is to be replaced."""
    generation = _generation_to_write(layout)
    try:
        with state.view() as view:
            view.conversations.doubt(set(doubted))
            layout.note_history(view.conversations.sessions)
        with tantivy_faults():
            if not (generation.path / "meta.json").exists() and not generation.is_complete:
                tantivy.Index(schema.SCHEMA, str(generation.path))
        snapshot = Snapshot(generation, _read_marks)
        _Update(snapshot, state).run()
        if generation.is_obsolete:
            return False
        snapshot = Snapshot(generation, _read_marks, snapshot)
    except (OSError, ValueError, DamagedIndexError) as error:
        # If the disk is full, Hermes needs the room more than half an index does.
        if isinstance(error, DamagedIndexError) or not (
            generation.is_complete or is_passing(error)
        ):
            generation.remove()
        raise
    finally:
        state.database.close()
    generation.complete()
    for other in layout.generations():
        if other.path != generation.path:
            other.remove()
    layout.remove_other_formats(even_if_recent=False)
    if snapshot.is_due_a_clean_up:
        generation.retire()
    return not generation.is_obsolete


def _generation_to_write(layout: Layout) -> Generation:
    generations = layout.generations()
    if generations and not generations[0].is_obsolete:
        return generations[0]
    for generation in generations:
        if not generation.is_complete:
            generation.remove()
    return layout.new_generation()


class _Update:
    def __init__(self, snapshot: Snapshot, state: State) -> None:
        self._state, self._marks, self._generation = state, snapshot.marks, snapshot.generation
        self._index, self._messages = schema.open_index(snapshot.name[0]), snapshot.messages
        self._line = Tokeniser(_KEPT_CHUNKS).line

    def run(self) -> None:
        with self._state.view() as view:
            conversations = view.conversations
            searched = {
                session_number(s.id): s for s in conversations.sessions.values() if s.is_searched
            }
            rows = {
                session.id: conversations.tally(session.id).rows for session in searched.values()
            }
            due = deque(
                session.id
                for number, session in searched.items()
                if not view.transcripts.is_current(
                    view.tables, session, self._marks.get(number, Mark())
                )
            )
        gone = self._marks.keys() - searched.keys()
        if due or gone:  # an empty commit would make every reader open the index again
            self._write(due, gone, rows)
        self._generation.report(1.0, self._messages)

    def _write(self, due: deque[str], gone: set[int], rows: dict[str, int]) -> None:
        total, left = sum(rows.values()) or 1, sum(rows[name] for name in due)
        if shutil.disk_usage(self._generation.path).free < left * _BYTES_PER_ROW + _SPARE_BYTES:
            raise OSError("The disk is too full")
        writer = self._index.writer(_HEAP_BYTES, 1)
        for number in gone:
            _remove(writer, number)
        part = total / _COMMITS if total >= _WORTH_RESUMING else total
        committed = (total - left) // part
        while due and not self._generation.is_obsolete:
            left -= sum(rows[name] for name in self._add_batch(writer, due))
            if left and (total - left) // part > committed:
                writer.commit()
                committed = (total - left) // part
            self._generation.report(0.99 * (1 - left / total), self._messages)
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()
        self._messages = schema.read_marks(self._index.searcher())[1]

    def _add_batch(self, writer: tantivy.IndexWriter, due: deque[str]) -> list[str]:
        taken: list[str] = []
        batch: list[tuple[Session, list[Message], Mark]] = []
        size = 0
        with self._state.view() as view:
            while due and size < _BATCH:
                taken.append(due.popleft())
                if session := view.conversations.sessions.get(taken[-1]):
                    number = session_number(session.id)
                    mark = self._marks.get(number)
                    if mark and not view.transcripts.has_only_grown(view.tables, session, mark):
                        _remove(writer, number)
                        mark = None
                    batch.append(
                        (session, *view.transcripts.read_on(view.tables, session, mark or Mark()))
                    )
                    size += len(batch[-1][1]) + 1
        for session, messages, mark in batch:
            number, is_cron = session_number(session.id), session.kind == "cron"
            for turn, message in enumerate(messages, mark.turns - len(messages)):
                line = self._line(message.text)
                writer.add_document(_message_document(number, message, turn, line, is_cron))
            writer.add_document(_mark_document(number, mark))
            self._messages += len(messages)
        return taken


def _remove(writer: tantivy.IndexWriter, session: int) -> None:
    writer.delete_documents_by_query(
        tantivy.Query.term_query(schema.SCHEMA, schema.SESSION, session)
    )


def _document(session: int, number: int, turn: int, tags: list[str]) -> tantivy.Document:
    document = tantivy.Document()
    document.add_unsigned(schema.SESSION, session)
    document.add_unsigned(schema.ID, number)
    document.add_unsigned(schema.TURN, turn)
    for tag in tags:
        document.add_text(schema.TAGS, tag)
    return document


def _message_document(
    session: int, message: Message, turn: int, line: str, is_cron: bool
) -> tantivy.Document:
    document = _document(session, message.id, turn, [message.role, *[CRON] * is_cron])
    document.add_unsigned(schema.LENGTH, len(message.text) // _LENGTH_STEP * _LENGTH_STEP)
    document.add_float(schema.TIME, message.timestamp)
    document.add_text(schema.KEYS, line)
    return document


def _mark_document(session: int, mark: Mark) -> tantivy.Document:
    tags = [schema.MARK, *[schema.WITH_SECRETS] * bool(mark.scan.secret_rows)]
    document = _document(session, mark.last_id, mark.turns, tags)
    # Columns that every document has are faster to read.
    document.add_unsigned(schema.LENGTH, 0)
    document.add_float(schema.TIME, 0.0)
    document.add_unsigned(schema.FINGERPRINT, mark.fingerprint)
    document.add_unsigned(schema.DIGEST, mark.scan.digest)
    for row in mark.scan.secret_rows:
        document.add_unsigned(schema.SECRET_ROWS, row)
    return document
