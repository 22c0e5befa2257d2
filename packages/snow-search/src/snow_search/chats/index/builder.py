"""Bring the index up to date. This runs in a process of its own: see `worker`."""

import json
import os
import shutil
import sqlite3
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import tantivy

from hermes_search_core import StoreError, Tokeniser

from ..candidates import Candidate
from ..hermes.state import State
from ..hermes.transcripts import Mark
from ..location import Location
from ..rules import Rules
from ..tags import CRON
from ..unindexed import Entry, entry_of
from ..values import Message, Session
from . import schema
from .errors import DamagedIndexError, IndexUnavailableError, is_passing, tantivy_faults
from .layout import Generation, Layout
from .output_keys import OutputKeys
from .remote import CommitName
from .snapshot import Snapshot, session_number

_HEAP_BYTES = 80_000_000
_KEPT_CHUNKS = 150_000
# Reads are kept short, since without WAL they hold up Hermes's writes.
_READ_SECONDS = 0.05
# Each commit is a point to resume from, and a segment. Tantivy merges eight of a size into one.
_COMMITS, _WORTH_RESUMING = 8, 16_000
# That merge maps all the segments at once, which for a large import would double the memory.
_COMMITS_OF_IMPORTS = 6
# The merge needs room for a second copy.
_BYTES_PER_ROW, _SPARE_BYTES = 800, 16_000_000
# The files may be deleted or damaged under us, and `state.db` locked for a while.
_ATTEMPTS, _PAUSE_SECONDS = 3, 0.1


def main(place: dict[str, Any], rules: dict[str, Any], doubted: list[str]) -> int:
    """The exit status. The reason for a failure is the last line on standard error."""
    location, is_left_alone = Location(Path(place.pop("home")), **place), _watch_parent()
    failures = 0
    while True:
        try:
            with Layout(location).writers_lock() as is_ours:
                state = State(location, Rules.from_json(rules))
                if _update_both(location, state, doubted) if is_ours else is_left_alone.is_set():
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


def _update_both(location: Location, state: State, doubted: list[str]) -> bool:
    """False if a generation that it worked on is to be replaced."""
    layouts = {outputs: Layout(location, outputs=outputs) for outputs in (False, True)}
    with closing(state.database):
        with state.view() as view:
            view.conversations.doubt(set(doubted))
            layouts[False].note_history(view.conversations.sessions)
        commits = _COMMITS_OF_IMPORTS if location.folder else _COMMITS
        written = [_update(layout, state, outputs, commits) for outputs, layout in layouts.items()]
    return not any(generation.is_obsolete for generation in written)


def _update(layout: Layout, state: State, outputs: bool, commits: int) -> Generation:
    layout.create()
    generation = _generation_to_write(layout)
    try:
        with tantivy_faults():
            if not (generation.path / "meta.json").exists() and not generation.is_complete:
                tantivy.Index(schema.SCHEMA, str(generation.path))
        snapshot = Snapshot(generation, _read_marks)
        _Update(snapshot, state, outputs, commits).run()
        if generation.is_obsolete:
            return generation
        snapshot = Snapshot(generation, _read_marks, snapshot)
    except (OSError, ValueError, DamagedIndexError) as error:
        # If the disk is full, Hermes needs the room more than half an index does.
        if isinstance(error, DamagedIndexError) or not (
            generation.is_complete or is_passing(error)
        ):
            generation.remove()
        raise
    generation.complete()
    for other in layout.generations():
        if other.path != generation.path:
            other.remove()
    layout.remove_other_formats(even_if_recent=False)
    if snapshot.is_due_a_clean_up:
        generation.retire()
    return generation


def _generation_to_write(layout: Layout) -> Generation:
    generations = layout.generations()
    if generations and not generations[0].is_obsolete:
        return generations[0]
    for generation in generations:
        if not generation.is_complete:
            generation.remove()
    return layout.new_generation()


class _Update:
    def __init__(self, snapshot: Snapshot, state: State, outputs: bool, commits: int) -> None:
        self._has_outputs, self._commits = outputs, commits
        self._state, self._marks, self._generation = state, snapshot.marks, snapshot.generation
        self._index, self._messages = schema.open_index(snapshot.name[0]), snapshot.messages
        self._line = (OutputKeys if outputs else Tokeniser)(_KEPT_CHUNKS).line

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
        part = total / self._commits if total >= _WORTH_RESUMING else total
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
        batch: list[tuple[Session, list[tuple[int, Message]], Mark]] = []
        until = time.monotonic() + _READ_SECONDS
        with self._state.view() as view:
            transcripts, tables = view.transcripts, view.tables
            while due and (not taken or time.monotonic() < until):
                taken.append(due.popleft())
                if session := view.conversations.sessions.get(taken[-1]):
                    mark = self._marks.get(session_number(session.id))
                    if mark and not transcripts.has_only_grown(tables, session, mark):
                        _remove(writer, session_number(session.id))
                        mark = None
                    found, mark = transcripts.read_on(
                        tables,
                        session,
                        mark or Mark(),
                        outputs=self._has_outputs,
                        spill=partial(self._add, writer, session),
                    )
                    batch.append((session, found, mark))
        for session, found, mark in batch:
            self._add(writer, session, found)
            writer.add_document(_mark_document(session_number(session.id), mark))
        return taken

    def _add(
        self, writer: tantivy.IndexWriter, session: Session, found: list[tuple[int, Message]]
    ) -> None:
        number, is_routine = session_number(session.id), session.kind == "cron"
        for turn, message in found:
            entry = entry_of(message, turn, self._line(message.text), is_routine=is_routine)
            writer.add_document(_message_document(number, entry))
        self._messages += len(found)


def _remove(writer: tantivy.IndexWriter, session: int) -> None:
    writer.delete_documents_by_query(
        tantivy.Query.term_query(schema.SCHEMA, schema.SESSION, session)
    )


def _document(session: int, candidate: Candidate, tags: Iterable[str]) -> tantivy.Document:
    document = tantivy.Document()
    document.add_unsigned(schema.SESSION, session)
    document.add_unsigned(schema.ID, candidate.id)
    document.add_unsigned(schema.TURN, candidate.turn)
    document.add_unsigned(schema.LENGTH, candidate.length)
    document.add_unsigned(schema.LIKENESS, candidate.likeness)
    document.add_float(schema.TIME, candidate.timestamp)
    for tag in tags:
        document.add_text(schema.TAGS, tag)
    return document


def _message_document(session: int, entry: Entry) -> tantivy.Document:
    document = _document(session, entry.candidate, [*entry.tags, *[CRON] * entry.is_routine])
    document.add_text(schema.KEYS, entry.line)
    return document


def _mark_document(session: int, mark: Mark) -> tantivy.Document:
    """It fills a message's columns too, since those that every document has are faster to read."""
    columns = Candidate(mark.last_id, "", turn=mark.turns, timestamp=0, length=mark.size, mask=0)
    tags = [schema.MARK, *[schema.WITH_SECRETS] * bool(mark.scan.places)]
    document = _document(session, columns, tags)
    document.add_unsigned(schema.FINGERPRINT, mark.fingerprint)
    document.add_unsigned(schema.DIGEST, mark.scan.digest)
    document.add_bytes(schema.SECRET_PLACES, json.dumps(mark.scan.places).encode())
    return document
