"""Each conversation's secrets, so that one recognised anywhere is masked wherever it recurs.

Finding them means reading all of a conversation. The index remembers where they stand, and
never what they are.
"""

from collections.abc import Collection, Iterable
from typing import NamedTuple
from zlib import crc32

from hermes_search_core import find_secrets, holds_secret, mask_secrets

from ... import deadline
from ..values import Message
from .content import everything_in
from .conversations import Conversations
from .sql import Stored, Tables

Place = tuple[int, int, int]
"""A secret's row, and its start and end in `everything_in` that row."""


class Scan(NamedTuple):
    """What a conversation held up to one of its rows."""

    last_id: int = 0
    digest: int = 0
    places: tuple[Place, ...] = ()


_UNREAD = Scan()


class Secrets:
    def __init__(self, conversations: Conversations, *, is_on: bool) -> None:
        self._conversations, self.is_on = conversations, is_on
        self._scans: dict[str, tuple[int | None, Scan]] = {}
        self._values: dict[tuple[str, int | None], dict[Place, str]] = {}
        self._titles: dict[str, str] = {}

    def masked(self, tables: Tables, message: Message) -> Message:
        if not (known := self.of(tables, message.session_id)):
            return message
        rows = (row for row, _, _ in self.scan(tables, message.session_id).places)
        if message.id not in rows and not holds_secret(message.text, known):
            return message
        calls = tuple(
            call._replace(
                subject=mask_secrets(call.subject, known), text=mask_secrets(call.text, known)
            )
            for call in message.calls
        )
        return message._replace(text=mask_secrets(message.text, known), calls=calls)

    def mask_title(self, title: str, known: Collection[str]) -> str:
        """A model writes it from the first messages, and may put a secret of theirs in it."""
        if known and holds_secret(title, known):
            return mask_secrets(title, known)
        if self.is_on and title not in self._titles:
            self._titles[title] = mask_secrets(title)
        return self._titles.get(title, title)

    def of(self, tables: Tables, session: str) -> set[str]:
        """With those of the conversations that it continues."""
        found: set[str] = set()
        for each in self._conversations.lineage(session) if self.is_on else ():
            if places := self.scan(tables, each.id).places:
                found |= self._at(tables, each.id, places)
            if not each.inherits:
                break
        return found

    def scan(self, tables: Tables, session: str) -> Scan:
        scan, last_id = self._scanned(session), self._conversations.tally(session).last_id
        for row in (
            tables.messages.stored(session, scan.last_id, last_id) if scan.last_id < last_id else ()
        ):
            deadline.check()  # the next search goes on from here
            found = find_secrets(everything_in(row)) if self.is_on else ()
            places = {each.value: (row.id, each.start, each.end) for each in found}
            scan = Scan(row.id, digest_of([row], scan.digest), (*scan.places, *places.values()))
            self.trust(session, scan)
        return scan

    def trust(self, session: str, scan: Scan) -> None:
        """Take over a scan that is known to be true of the conversation."""
        if scan.last_id > self._scanned(session).last_id:
            self._scans[session] = (self._conversations.rewrites.get(session), scan)

    def were_missed(self, tables: Tables, session: str, earlier: Scan) -> bool:
        """Whether a later row shows that a value in the earlier ones is a secret."""
        self.trust(session, earlier)
        places = self.scan(tables, session).places
        if places == earlier.places:
            return False
        new = self._at(tables, session, places) - self._at(tables, session, earlier.places)
        texts = (everything_in(row) for row in tables.messages.stored(session, 0, earlier.last_id))
        return bool(new) and any(value in text for text in texts for value in new)

    def _scanned(self, session: str) -> Scan:
        rewrites, scan = self._scans.get(session, (None, _UNREAD))
        return scan if rewrites == self._conversations.rewrites.get(session) else _UNREAD

    def _at(self, tables: Tables, session: str, places: tuple[Place, ...]) -> set[str]:
        values = self._values.setdefault((session, self._conversations.rewrites.get(session)), {})
        if unread := set(places) - values.keys():
            rows = tables.messages.stored_rows({number for number, _, _ in unread})
            texts = {row.id: everything_in(row) for row in rows}
            values |= {place: texts.get(place[0], "")[place[1] : place[2]] for place in unread}
        return {values[place] for place in places} - {""}


def digest_of(rows: Iterable[Stored], digest: int = 0) -> int:
    for row in rows:
        digest = crc32(row.calls or b"", crc32(row.content or b"", digest))
    return digest
