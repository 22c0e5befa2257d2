"""An index snapshot, and what has happened in `state.db` since: together they are never stale."""

from hermes_search_core import key_line

from ..hermes.conversations import Conversations
from ..hermes.transcripts import Mark
from ..hermes.view import View
from ..unindexed import Entry, entry_of
from ..values import Session
from .output_keys import OutputKeys
from .snapshot import Snapshot, session_number

_LONGEST_BACKLOG, _LONGEST_OUTPUT_BACKLOG = 2_000, 400
_WORTH_A_COMMIT, _OUTPUT_WORTH_A_COMMIT = 200, 40

_output_line = OutputKeys(capacity=3_000).line


class Reader:
    def __init__(self, snapshot: Snapshot, conversations: Conversations, *, outputs: bool) -> None:
        self.snapshot, self.conversations, self.has_outputs = snapshot, conversations, outputs
        self.names: dict[int, str] = {}
        self.numbers: dict[str, int] = {}
        self.masked: set[int] = set()
        """The conversations that the index is wrong about. All their messages are in `tail`."""
        self.tail: list[Entry] = []
        self._tails: dict[str, tuple[Mark, list[Entry]]] = {}
        self._changed = conversations.watch()
        self.switch_to(snapshot)

    def switch_to(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.masked = set(snapshot.marks)
        self.tail, self._tails = [], {}
        self._changed.update(self.conversations.sessions)

    @property
    def is_due_a_commit(self) -> bool:
        worth = _OUTPUT_WORTH_A_COMMIT if self.has_outputs else _WORTH_A_COMMIT
        return bool(self.masked) or len(self.tail) >= worth

    @property
    def doubted(self) -> frozenset[str]:
        """The masked conversations in which only a checksum may show what is wrong."""
        names = (self.names.get(number, "") for number in self.masked)
        return frozenset(self.conversations.doubted.intersection(names))

    def catch_up(self, view: View) -> bool:
        """False if the index is too far behind to be used."""
        if not self._changed:
            return True
        behind = [each for name in list(self._changed) if (each := self._check(view, name))]
        backlog = sum(
            min(tally.rows, tally.last_id - mark.last_id)
            for session, mark in behind
            for tally in [view.conversations.tally(session.id)]
        )
        if backlog + len(self.tail) > (
            _LONGEST_OUTPUT_BACKLOG if self.has_outputs else _LONGEST_BACKLOG
        ):
            return False
        for session, mark in behind:
            found, mark = view.transcripts.read_on(
                view.tables, session, mark, outputs=self.has_outputs
            )
            entries = self._tails.get(session.id, (mark, []))[1]
            line, is_routine = (
                _output_line if self.has_outputs else key_line,
                session.kind == "cron",
            )
            entries += [entry_of(m, turn, line(m.text), is_routine=is_routine) for turn, m in found]
            self._tails[session.id] = (mark, entries)
        # A set keeps its room, and going through it would take as long as when it was full.
        self._changed.clear()
        self.masked = set(self.masked)
        self.tail = [entry for _, entries in self._tails.values() for entry in entries]
        return True

    def _check(self, view: View, name: str) -> tuple[Session, Mark] | None:
        """Mask or unmask the conversation. Returns where to read it from, if there is more."""
        number = self.numbers.get(name) or session_number(name)
        self.numbers[name], self.names[number] = number, name
        session, indexed = view.conversations.sessions.get(name), self.snapshot.marks.get(number)
        transcripts = view.transcripts
        tail = self._tails.get(name)
        if session and tail and transcripts.has_only_grown(view.tables, session, tail[0]):
            return session, tail[0]
        self._tails.pop(name, None)
        if indexed:
            self.masked.add(number)
        if session is None or not session.is_searched:
            self._changed.discard(name)
            return None
        if indexed and transcripts.is_current(view.tables, session, indexed):
            self.masked.discard(number)
            self._changed.discard(name)
            return None
        if indexed and transcripts.has_only_grown(view.tables, session, indexed):
            self.masked.discard(number)
            return session, indexed
        return session, Mark()
