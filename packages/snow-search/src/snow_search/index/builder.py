"""Bring the index up to date. This runs in a process of its own: see `worker`."""

import shutil
import sqlite3
import sys
from collections import deque
from pathlib import Path

import tantivy

from hermes_search_core import StoreError

from ..history.store import Store
from ..history.transcripts import Mark
from ..history.values import Message, Session
from ..text.tokens import Tokeniser
from . import schema
from .errors import DamagedIndexError
from .layout import Generation, Layout
from .snapshot import Snapshot

_HEAP_BYTES = 80_000_000
_KEPT_CHUNKS = 150_000
# Reads are kept short, since without WAL they hold up Hermes's writes.
_BATCH = 500
# Each commit is a point to resume from, and one more segment for every search to visit.
_COMMITS, _SMALLEST_COMMIT = 4, 10_000
_BYTES_PER_ROW, _SPARE_BYTES = 400, 16_000_000


def main(home: Path) -> int:
    """The exit status. The reason for a failure is the last line on standard error."""
    layout = Layout(home)
    try:
        with layout.sole_writer():
            try:
                while not _work(layout, Store(home)):
                    pass
            except (OSError, ValueError):
                # The disk may be full, and Hermes needs the room more.
                for generation in layout.generations():
                    if not generation.is_complete:
                        generation.remove()
                raise
    except (OSError, ValueError, sqlite3.Error, StoreError, DamagedIndexError) as error:
        print(getattr(error, "strerror", None) or error, file=sys.stderr)
        return 1
    return 0


def _work(layout: Layout, store: Store) -> bool:
    """False if the generation that it worked on is to be replaced."""
    generation = _generation_to_write(layout)
    if not (generation.path / "meta.json").exists() and not generation.is_complete:
        tantivy.Index(schema.SCHEMA, str(generation.path))
        snapshot = Snapshot(generation)
    else:
        try:
            snapshot = Snapshot(generation)
        except DamagedIndexError:
            generation.remove()
            return False
    _Update(snapshot, store).run()
    store.database.close()
    if generation.is_obsolete:
        return False
    generation.complete()
    for other in layout.generations():
        if other.path != generation.path:
            other.remove()
    layout.remove_other_formats(even_if_recent=False)
    if Snapshot(generation, snapshot).is_due_a_clean_up:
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
    def __init__(self, snapshot: Snapshot, store: Store) -> None:
        self._store, self._marks, self._generation = store, snapshot.marks, snapshot.generation
        self._index, self._messages = snapshot.index, snapshot.messages
        self._line = Tokeniser(_KEPT_CHUNKS).line

    def run(self) -> None:
        with self._store.view() as view:
            catalog = view.catalog
            searched = {
                schema.session_number(s.id): s for s in catalog.sessions.values() if s.is_searched
            }
            rows = {session.id: catalog.tally(session.id).rows for session in searched.values()}
            due = deque(
                session.id
                for number, session in searched.items()
                if not view.transcripts.is_current(session, self._marks.get(number, Mark()))
            )
        total, left = sum(rows.values()) or 1, sum(rows[name] for name in due)
        if shutil.disk_usage(self._generation.path).free < left * _BYTES_PER_ROW + _SPARE_BYTES:
            raise OSError("The disk is too full")
        writer = self._index.writer(_HEAP_BYTES, 1)
        for number in self._marks.keys() - searched.keys():
            _remove(writer, number)
        committed_at = left
        while due and not self._generation.is_obsolete:
            for name in self._add_batch(writer, due):
                left -= rows[name]
            if due and committed_at - left > max(total / _COMMITS, _SMALLEST_COMMIT):
                writer.commit()
                committed_at = left
            self._generation.report(0.99 * (1 - left / total), self._messages)
        writer.commit()
        writer.wait_merging_threads()
        self._index.reload()
        self._generation.report(1.0, schema.read_marks(self._index.searcher())[1])

    def _add_batch(self, writer: tantivy.IndexWriter, due: deque[str]) -> list[str]:
        taken: list[str] = []
        batch: list[tuple[Session, list[Message], Mark]] = []
        size = 0
        with self._store.view() as view:
            while due and size < _BATCH:
                taken.append(due.popleft())
                if session := view.catalog.sessions.get(taken[-1]):
                    number = schema.session_number(session.id)
                    mark = self._marks.get(number)
                    if mark and not view.transcripts.has_only_grown(view.tables, session, mark):
                        _remove(writer, number)
                        mark = None
                    batch.append(
                        (session, *view.transcripts.read_on(view.tables, session, mark or Mark()))
                    )
                    size += len(batch[-1][1]) + 1
        for session, messages, mark in batch:
            number, is_cron = schema.session_number(session.id), session.kind == "cron"
            for turn, message in enumerate(messages, mark.turns - len(messages)):
                line = self._line(message.text)
                writer.add_document(schema.message_document(number, message, turn, line, is_cron))
            writer.add_document(schema.mark_document(number, mark))
            self._messages += len(messages)
        return taken


def _remove(writer: tantivy.IndexWriter, session: int) -> None:
    writer.delete_documents_by_query(
        tantivy.Query.term_query(schema.SCHEMA, schema.SESSION, session)
    )
