"""A conversation as it was lived: each thing once, although compaction stores it again."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate, pairwise
from typing import NamedTuple
from zlib import crc32

from ...types import SPOKEN
from ..values import Message, Session
from .content import message_of
from .conversations import Conversations
from .digests import digests_of_row
from .secrets import Scan, Secrets, digest_of
from .sql import ROLES, Row, Tables, Tally

# Rows that Hermes inserts in one go, and stamps itself, are a microsecond apart.
_SAME_BATCH = 5e-5
_HELD_CHARS = 2_000_000


class Mark(NamedTuple):
    """How far a conversation has been read, and proof of what it then held."""

    scan: Scan = Scan()
    fingerprint: int = 0
    turns: int = 0
    size: int = 0
    """How many messages were taken from it."""

    @property
    def last_id(self) -> int:
        return self.scan.last_id


class Transcripts:
    def __init__(self, conversations: Conversations) -> None:
        self._conversations = conversations
        self.secrets = Secrets(conversations, is_on=conversations.rules.masks)
        self._copies: dict[tuple[str, bool], tuple[object, int | None, frozenset[int]]] = {}
        self._unedited: dict[str, set[tuple[int, Scan]]] = {}

    def message(self, tables: Tables, row: Row, *, masked: bool = True) -> Message | None:
        """The row as it is searched and shown."""
        conversations, rules = self._conversations, self._conversations.rules
        message = message_of(row, rules.keeps_result if row.role == "tool" else rules.keeps_call)
        if message is None:
            return None
        forgotten = conversations.forgotten_in(row.session)
        if forgotten and forgotten & digests_of_row(row):
            return None
        if redated := conversations.redated.get(row.session):
            message = message._replace(timestamp=redated.get(row.id, row.timestamp))
        return self.secrets.masked(tables, message) if masked else message

    def walk(
        self,
        tables: Tables,
        session: str,
        start: int | None = None,
        *,
        backwards: bool = False,
        roles: Collection[str] = SPOKEN,
        calls: bool = False,
    ) -> Iterator[Message]:
        """The messages from an id on, or from the conversation's first or last."""
        tally = self._conversations.tally(session)
        first, end = tally.ids[:: -1 if backwards else 1]
        start = first if start is None else start
        if start < end if backwards else start > end:
            return
        copies = self.copies(tables, session, "tool" in roles)
        for row in tables.messages.walk(session, roles, start, end, calls=calls):
            if row.id not in copies and (message := self.message(tables, row)):
                yield message

    def is_current(self, tables: Tables, session: Session, mark: Mark) -> bool:
        tally = self._conversations.tally(session.id)
        return mark.last_id == tally.last_id and self._stands(tables, session, tally, mark)

    def has_only_grown(self, tables: Tables, session: Session, mark: Mark) -> bool:
        tally = tables.sessions.tallies(session.id, mark.last_id).get(session.id, Tally())
        return self._stands(tables, session, tally, mark) and not self.secrets.were_missed(
            tables, session.id, mark.scan
        )

    def read_on(
        self,
        tables: Tables,
        session: Session,
        mark: Mark,
        *,
        outputs: bool,
        spill: Callable[[list[tuple[int, Message]]], None] | None = None,
    ) -> tuple[list[tuple[int, Message]], Mark]:
        """The messages after the mark, or else the outputs, and the mark that then stands.

        Each comes with its turn. Work belongs to the turn of the reply that follows it.
        `spill` takes them whenever they are too much to hold, and only the rest is returned.
        """
        size, chars = mark.size, 0
        tally, turn, found = self._conversations.tally(session.id), mark.turns, []
        start, roles = max(mark.last_id + 1, tally.first_id), ROLES if outputs else SPOKEN
        for message in self.walk(tables, session.id, start, roles=roles, calls=not outputs):
            if (message.role == "tool") == outputs:
                found.append((turn, message))
                size, chars = size + 1, chars + len(message.text)
            if spill and chars > _HELD_CHARS:
                spill(found)
                found, chars = [], 0
            turn += not message.is_work
        scan = self.secrets.scan(tables, session.id)
        if session.id in self._conversations.doubted:
            unedited = self._unedited.setdefault(session.id, set())
            unedited.add((self._conversations.rewrites[session.id], scan))
        return found, Mark(scan, self._fingerprint(session, tally), turn, size)

    def _stands(self, tables: Tables, session: Session, tally: Tally, mark: Mark) -> bool:
        """Whether the rows up to the mark, which `tally` sums up, are as they were."""
        if mark.fingerprint != self._fingerprint(session, tally):
            return False
        if session.id in self._conversations.doubted:
            unedited = self._unedited.setdefault(session.id, set())
            if (state := (self._conversations.rewrites[session.id], mark.scan)) not in unedited:
                if (
                    digest_of(tables.messages.stored(session.id, 0, mark.last_id))
                    != mark.scan.digest
                ):
                    return False
                unedited.add(state)
        self.secrets.trust(session.id, mark.scan)
        return True

    def _fingerprint(self, session: Session, tally: Tally) -> int:
        conversations, rules = self._conversations, self._conversations.rules
        state = (
            (tally.rows, tally.inactive, tally.checksum, conversations.redated.get(session.id)),
            (session.kind, self._inheritance(session)),
            (
                rules.masks,
                rules.has_calls,
                rules.tools,
                sorted(conversations.forgotten_in(session.id)),
            ),
        )
        return crc32(repr(state).encode())

    def _inheritance(self, session: Session) -> tuple[int | None, ...]:
        """Changes when the parent may have lost a message that this conversation copied."""
        parent = self._conversations.tally(session.parent_id if session.inherits else "")
        return parent.first_id, parent.inactive, parent.last_inactive_id, parent.first_active_id

    def copies(self, tables: Tables, name: str, with_tools: bool = False) -> frozenset[int]:
        """The rows that repeat an earlier one, and those whose repetition was rewound."""
        session, tally = self._conversations.sessions.get(name), self._conversations.tally(name)
        if session is None or not (tally.inactive or session.inherits):
            return frozenset()
        state = (self._conversations.rewrites.get(name), tally.inactive, self._inheritance(session))
        known = self._copies.get((name, with_tools))
        if known is None or known[0] != state or known[1] not in (None, tally.last_id):
            roles = SPOKEN | {"tool"} if with_tools else SPOKEN
            copies, is_settled = _copies_in(tables, session, roles)
            known = (state, None if is_settled else tally.last_id, frozenset(copies))
            self._copies[name, with_tools] = known
        return known[2]


def _copies_in(tables: Tables, session: Session, roles: Collection[str]) -> tuple[set[int], bool]:
    """Their ids, and whether a row that is added cannot be another."""
    if tables.messages.has_keys:
        return set(tables.messages.ids_shared(session.id, session.parent_id)), False
    rows = _entries(tables, session.id, roles)
    if not session.inherits:
        return _compaction_copies(rows), True
    inherited, is_settled = _inherited(rows, _entries(tables, session.parent_id, roles))
    return _compaction_copies(rows) | inherited, is_settled


class _Entry(NamedTuple):
    message: Message
    is_kept: bool
    is_compacted: bool
    batch: int
    """Shared by rows that were inserted in one go. 0 for a row that came alone."""


def _entries(tables: Tables, session: str, roles: Collection[str]) -> list[_Entry]:
    rows = tables.messages.transcript(session, roles)
    stamps = (row.timestamp for row, _, _ in rows)
    steps = (abs(later - earlier) > _SAME_BATCH for earlier, later in pairwise(stamps))
    batches = list(accumulate(steps, initial=1))
    sizes = Counter(batches)
    return [
        _Entry(message, is_kept, is_compacted, batch if sizes[batch] > 1 else 0)
        for (row, is_kept, is_compacted), batch in zip(rows, batches, strict=False)
        if (message := message_of(row))
    ]


def _compaction_copies(entries: list[_Entry]) -> set[int]:
    """A copy keeps its original's timestamp or, if that was lost, is one of a batch."""
    archived: dict[tuple[str, str], tuple[int, int]] = {}
    stamped: dict[tuple[str, str, float], int] = {}
    copies = set()
    for message, is_kept, is_compacted, batch in entries:
        said = (message.role, message.text)
        original = stamped.get((*said, message.timestamp))
        if original is None and said in archived and batch:
            first, its_batch = archived[said]
            original = first if its_batch != batch else None
        if original is not None:
            copies.add(message.id if is_kept else original)
        if is_compacted:
            archived[said] = (original or message.id, batch)
            stamped[*said, message.timestamp] = original or message.id
    return copies


def _inherited(entries: list[_Entry], parents: list[_Entry]) -> tuple[set[int], bool]:
    """The opening rows that the parent has too, and whether anything new has followed them."""
    hidden = _compaction_copies(parents)
    shown = [each.message for each in parents if each.is_kept and each.message.id not in hidden]
    unclaimed = Counter((message.role, message.text) for message in shown)
    stamped = {(message.role, message.text, message.timestamp) for message in shown}
    copies, is_settled = set(), False
    for message in (entry.message for entry in entries):
        said = (message.role, message.text)
        if (*said, message.timestamp) in stamped or (not is_settled and unclaimed[said] > 0):
            unclaimed[said] -= 1
            copies.add(message.id)
        else:
            is_settled = True
    return copies, is_settled
