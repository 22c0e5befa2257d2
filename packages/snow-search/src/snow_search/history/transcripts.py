"""A conversation as it was lived: each thing once, although compaction stores it again."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any, NamedTuple
from zlib import crc32

from hermes_search_core import mask_secrets

from .catalog import Catalog
from .content import message_of
from .secrets import Scan, Secrets, digest_of
from .sql import Row, Tables, Tally
from .values import SPOKEN, Message, Session

# Rows that Hermes inserts in one go, and stamps itself, are a microsecond apart.
_SAME_BATCH = 5e-5


class Mark(NamedTuple):
    """How far a conversation has been read, and proof of what it then held."""

    scan: Scan = Scan()
    fingerprint: int = 0
    turns: int = 0

    @property
    def last_id(self) -> int:
        return self.scan.last_id


class Transcripts:
    def __init__(self, catalog: Catalog, *, masks: bool) -> None:
        self._catalog = catalog
        self.secrets = Secrets(catalog, is_on=masks)
        self._copies: dict[tuple[str, bool], tuple[object, int | None, frozenset[int]]] = {}
        self._unedited: dict[str, set[tuple[int, Scan]]] = {}

    def message(self, tables: Tables, row: Row, *, masked: bool = True) -> Message | None:
        """The row as it is searched and shown."""
        if (message := message_of(row)) is None:
            return None
        if redated := self._catalog.redated.get(message.session_id):
            message = message._replace(timestamp=redated.get(message.id, message.timestamp))
        if masked and (known := self.secrets.of(tables, message.session_id)):
            message = message._replace(text=mask_secrets(message.text, known))
        return message

    def walk(
        self,
        tables: Tables,
        session: str,
        start: int | None = None,
        *,
        backwards: bool = False,
        roles: Collection[str] = SPOKEN,
    ) -> Iterator[Message]:
        """The messages from an id on, or from the conversation's first or last."""
        tally = self._catalog.tally(session)
        first, end = (
            (tally.last_id, tally.first_id) if backwards else (tally.first_id, tally.last_id)
        )
        start = first if start is None else start
        if start < end if backwards else start > end:
            return
        copies = self.copies(tables, session, "tool" in roles)
        for row in tables.walk(session, roles, start, end):
            if row[0] not in copies and (message := self.message(tables, row)):
                yield message

    def is_current(self, tables: Tables, session: Session, mark: Mark) -> bool:
        tally = self._catalog.tally(session.id)
        return mark.last_id == tally.last_id and self._stands(tables, session, tally, mark)

    def has_only_grown(self, tables: Tables, session: Session, mark: Mark) -> bool:
        tally = tables.tallies(session.id, mark.last_id).get(session.id, Tally())
        return self._stands(tables, session, tally, mark) and not self.secrets.were_missed(
            tables, session.id, mark.scan
        )

    def read_on(self, tables: Tables, session: Session, mark: Mark) -> tuple[list[Message], Mark]:
        """What was said after the mark, and the mark that then stands."""
        tally = self._catalog.tally(session.id)
        messages = list(self.walk(tables, session.id, max(mark.last_id + 1, tally.first_id)))
        scan = self.secrets.scan(tables, session.id)
        if session.id in self._catalog.doubted:
            unedited = self._unedited.setdefault(session.id, set())
            unedited.add((self._catalog.rewrites[session.id], scan))
        return messages, Mark(scan, self._fingerprint(session, tally), mark.turns + len(messages))

    def _stands(self, tables: Tables, session: Session, tally: Tally, mark: Mark) -> bool:
        """Whether the rows up to the mark, which `tally` sums up, are as they were."""
        if mark.fingerprint != self._fingerprint(session, tally):
            return False
        if session.id in self._catalog.doubted:
            unedited = self._unedited.setdefault(session.id, set())
            if (state := (self._catalog.rewrites[session.id], mark.scan)) not in unedited:
                if digest_of(tables.stored(session.id, 0, mark.last_id)) != mark.scan.digest:
                    return False
                unedited.add(state)
        self.secrets.trust(session.id, mark.scan)
        return True

    def _fingerprint(self, session: Session, tally: Tally) -> int:
        rows = (tally.rows, tally.inactive, tally.checksum, self._catalog.redated.get(session.id))
        state = (rows, session.kind, self._inheritance(session), self.secrets.is_on)
        return crc32(repr(state).encode())

    def _inheritance(self, session: Session) -> tuple[int | None, ...]:
        """Changes when the parent may have lost a message that this conversation copied."""
        parent = self._catalog.tally(session.parent_id if session.inherits else "")
        return parent.first_id, parent.inactive, parent.last_inactive_id, parent.first_active_id

    def copies(self, tables: Tables, name: str, with_tools: bool = False) -> frozenset[int]:
        """The rows that repeat an earlier one, and those whose repetition was rewound."""
        session, tally = self._catalog.sessions.get(name), self._catalog.tally(name)
        if session is None or not (tally.inactive or session.inherits):
            return frozenset()
        state = (self._catalog.rewrites.get(name), tally.inactive, self._inheritance(session))
        known = self._copies.get((name, with_tools))
        if known is None or known[0] != state or known[1] not in (None, tally.last_id):
            roles = SPOKEN | {"tool"} if with_tools else SPOKEN
            rows = tables.transcript(name, roles)
            copies, is_settled = _compaction_copies(rows), True
            if session.inherits:
                inherited, is_settled = _inherited(
                    rows, tables.transcript(session.parent_id, roles)
                )
                copies |= inherited
            known = (state, None if is_settled else tally.last_id, frozenset(copies))
            self._copies[name, with_tools] = known
        return known[2]


def _compaction_copies(rows: list[Any]) -> set[int]:
    """A copy keeps its original's timestamp or, if that was lost, is one of a batch."""
    batches = [0]
    for earlier, later in pairwise(rows):
        batches.append(batches[-1] + (abs(later[3] - earlier[3]) > _SAME_BATCH))
    sizes = Counter(batches)
    archived: dict[tuple[str, str], tuple[int, int]] = {}
    stamped: dict[tuple[str, str, float], int] = {}
    copies = set()
    for row, batch in zip(rows, batches, strict=False):
        if not (message := message_of(row[:5])):
            continue
        is_kept, is_compacted = row[5:]
        said = (message.role, message.text)
        original = stamped.get((*said, message.timestamp))
        if original is None and said in archived and sizes[batch] > 1:
            original = archived[said][0] if archived[said][1] != batch else None
        if original is not None:
            copies.add(message.id if is_kept else original)
        if is_compacted:
            archived[said] = (original or message.id, batch)
            stamped[*said, message.timestamp] = original or message.id
    return copies


def _inherited(rows: list[Any], parent_rows: list[Any]) -> tuple[set[int], bool]:
    """The opening rows that the parent has too, and whether anything new has followed them."""
    hidden = _compaction_copies(parent_rows)
    shown = [row for row in parent_rows if row[5] and row[0] not in hidden]
    kept = (message_of(row[:5]) for row in shown)
    unclaimed = Counter((message.role, message.text) for message in kept if message)
    stamped = {row[2:5] for row in shown}
    copies, is_settled = set(), False
    for row in rows:
        if not (message := message_of(row[:5])):
            continue
        if row[2:5] in stamped or (not is_settled and unclaimed[message.role, message.text] > 0):
            unclaimed[message.role, message.text] -= 1
            copies.add(message.id)
        else:
            is_settled = True
    return copies, is_settled
