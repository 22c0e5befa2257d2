"""What a history gives the models' process to embed. This runs in that process.

Each step takes a few messages from the end of one conversation's backlog, so that a build can stop
at any point, and turn to new messages first.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...meaning import Drop, Entry, Progress, Put
from ...types import SPOKEN
from ..hermes.conversations import Conversations
from ..hermes.secrets import Scan
from ..hermes.state import State
from ..hermes.transcripts import Mark
from ..hermes.view import View
from ..location import Location
from ..rules import Rules
from ..tags import CRON, tags_of
from ..values import Message, Session

_STEP_MESSAGES = 48
_WORK_PASSAGES, _WORK_CHARS = 2, 1600
_DIGIT = re.compile(r"\d")


class _Range(NamedTuple):
    """The ids of messages, or else of output, that are still to be embedded."""

    is_output: bool
    first: int
    last: int


class _Thread(NamedTuple):
    mark: Mark
    backlog: list[_Range]
    """The most wanted first."""

    @classmethod
    def from_json(cls, stored: Any) -> Self:
        ((last_id, digest, secret_rows), *rest), backlog = stored
        mark = Mark(Scan(last_id, digest, tuple(secret_rows)), *rest)
        return cls(mark, [_Range(*each) for each in backlog])


def feed(
    marks: Mapping[str, Any], place: dict[str, Any], rules: dict[str, Any], doubted: list[str]
) -> Iterator[Put | Drop | Progress]:
    state = _state(Location(Path(place["home"]), *list(place.values())[1:]), Rules.from_json(rules))
    backlog = _Backlog({name: _Thread.from_json(mark) for name, mark in marks.items()})
    try:
        with state.view() as view:
            view.conversations.doubt(set(doubted))
        while True:
            with state.view() as view:  # briefly, since without WAL it holds up Hermes's writes
                items = backlog.step(view)
            if not items:
                return
            yield from items
    finally:
        state.database.release()


@lru_cache(maxsize=4)
def _state(location: Location, rules: Rules) -> State:
    """Kept between builds, as reading a long history's conversations takes a while."""
    return State(location, rules)


class _Backlog:
    def __init__(self, threads: dict[str, _Thread]) -> None:
        self._threads = threads
        self._conversations: Conversations | None = None
        self._changed: set[str] = set()
        self._due: dict[str, tuple[bool, bool, float]] = {}
        """Each conversation's turn: chats before scheduled runs and output, the newest first."""
        self._outdated: set[str] = set()
        self._left: dict[str, float] = {}

    def step(self, view: View) -> list[Put | Drop | Progress]:
        """Empty once nothing is left."""
        if drops := self._follow(view):
            return [*drops]
        if not self._due:
            return []
        name = min(self._due, key=self._due.__getitem__)
        session = view.conversations.sessions[name]
        put = self._next_of(view, session)
        self._plan(view, session)
        rows = 2 * view.conversations.extent().messages
        return [put, Progress(1 - sum(self._left.values()) / (rows or 1))]

    def _follow(self, view: View) -> list[Drop]:
        conversations, drops = view.conversations, []
        if conversations is not self._conversations:
            self._conversations, self._changed = conversations, _watcher(conversations)
            self._changed.update(conversations.sessions, self._threads, self._due)
        while self._changed:
            name = self._changed.pop()
            session, thread = conversations.sessions.get(name), self._threads.get(name)
            self._outdated.discard(name)
            if session is None or not session.is_searched:
                self._settle(name)
                drops += [Drop(name)] * (self._threads.pop(name, None) is not None)
                continue
            transcripts, tables = view.transcripts, view.tables
            if thread and not (
                transcripts.is_current(tables, session, thread.mark)
                or transcripts.has_only_grown(tables, session, thread.mark)
            ):
                self._outdated.add(name)
            self._plan(view, session)
        return drops

    def _plan(self, view: View, session: Session) -> None:
        name, tally = session.id, view.conversations.tally(session.id)
        backlog = self._backlog_of(view, name)
        if not backlog and name not in self._outdated:
            self._settle(name)
            return
        # What was rewound or forgotten goes before anything is added.
        is_urgent = name in self._outdated
        self._due[name] = (
            not is_urgent and backlog[0].is_output,
            not is_urgent and session.kind == "cron",
            -(float("inf") if is_urgent else tally.last_at),
        )
        ids = sum(each.last - each.first + 1 for each in backlog)
        self._left[name] = tally.rows * ids / (tally.last_id - tally.first_id + 1)

    def _settle(self, name: str) -> None:
        self._due.pop(name, None)
        self._left.pop(name, None)

    def _backlog_of(self, view: View, name: str) -> list[_Range]:
        tally, thread = view.conversations.tally(name), self._threads.get(name)
        if thread is None or name in self._outdated:
            thread = _Thread(Mark(), [])
        first = max(thread.mark.last_id + 1, tally.first_id)
        new = [_Range(is_output, first, tally.last_id) for is_output in (False, True)]
        backlog = thread.backlog + new * (first <= tally.last_id)
        return sorted(backlog, key=lambda each: (each.is_output, -each.last))

    def _next_of(self, view: View, session: Session) -> Put:
        name, backlog = session.id, self._backlog_of(view, session.id)
        messages: list[Message] = []
        if backlog:
            is_output, first, last = backlog.pop(0)
            roles = {"tool"} if is_output else SPOKEN
            walk = view.walk(name, last, backwards=True, roles=roles, calls=not is_output)
            messages = list(islice(takewhile(lambda m: m.id >= first, walk), _STEP_MESSAGES))
            if len(messages) == _STEP_MESSAGES and messages[-1].id > first:
                backlog.insert(0, _Range(is_output, first, messages[-1].id - 1))
        end = Mark(Scan(view.conversations.tally(name).last_id))
        _, mark = view.transcripts.read_on(view.tables, session, end, outputs=False)
        thread = self._threads[name] = _Thread(mark, backlog)
        entries = [_entry(message, is_routine=session.kind == "cron") for message in messages]
        put = Put(name, thread, entries, replace=name in self._outdated)
        self._outdated.discard(name)
        return put


@lru_cache(maxsize=4)
def _watcher(conversations: Conversations) -> set[str]:
    return conversations.watch()


def _entry(message: Message, *, is_routine: bool) -> Entry:
    tags = tags_of(message) | ({CRON} if is_routine else set())
    entry = Entry(message.id, message.timestamp, tags, message.text)
    if not (message.is_work or is_routine):
        # People mention things in passing, and a vector for a whole paragraph would lose those.
        return entry._replace(is_fine=message.role == "user")
    text = message.text[:_WORK_CHARS]
    if is_routine or message.role == "tool":  # texts that differ only in numbers share a vector
        text = _DIGIT.sub("0", text)
    return entry._replace(text=text, most=_WORK_PASSAGES)
