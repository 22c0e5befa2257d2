"""Each conversation's secrets, so that one recognised anywhere is masked wherever it recurs.

Finding them means reading all of a conversation. The index remembers which rows hold any, and
never what they are.
"""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

from hermes_search_core import find_secrets, mask_secrets

from ..values import Message
from .content import everything_in
from .conversations import Conversations
from .sql import Stored, Tables


class Scan(NamedTuple):
    """What a conversation held up to one of its rows."""

    last_id: int = 0
    digest: int = 0
    secret_rows: tuple[int, ...] = ()


class Secrets:
    def __init__(self, conversations: Conversations, *, is_on: bool) -> None:
        self._conversations, self.is_on = conversations, is_on
        self._scans: dict[str, tuple[int | None, Scan]] = {}
        self._values: dict[tuple[str, int | None], dict[int, tuple[str, ...]]] = {}

    def masked(self, tables: Tables, message: Message) -> Message:
        if not (known := self.of(tables, message.session_id)):
            return message
        calls = tuple(
            call._replace(
                subject=mask_secrets(call.subject, known), text=mask_secrets(call.text, known)
            )
            for call in message.calls
        )
        return message._replace(text=mask_secrets(message.text, known), calls=calls)

    def mask_title(self, tables: Tables, session: str, title: str) -> str:
        """A model writes it from the first messages, and may put a secret of theirs in it."""
        return mask_secrets(title, self.of(tables, session)) if self.is_on and title else title

    def of(self, tables: Tables, session: str) -> set[str]:
        """With those of the conversations that it continues."""
        found: set[str] = set()
        for each in self._conversations.lineage(session) if self.is_on else ():
            found |= self._in_rows(tables, each.id, self.scan(tables, each.id).secret_rows)
            if not each.inherits:
                break
        return found

    def scan(self, tables: Tables, session: str) -> Scan:
        scan, last_id = self._scanned(session), self._conversations.tally(session).last_id
        if scan.last_id < last_id:
            digest, rows = scan.digest, list(scan.secret_rows)
            for row in tables.stored(session, scan.last_id, last_id):
                digest = digest_of([row], digest)
                if self.is_on and find_secrets(everything_in(row)):
                    rows.append(row.id)
            self.trust(session, scan := Scan(last_id, digest, tuple(rows)))
        return scan

    def trust(self, session: str, scan: Scan) -> None:
        """Take over a scan that is known to be true of the conversation."""
        if scan.last_id > self._scanned(session).last_id:
            self._scans[session] = (self._conversations.rewrites.get(session), scan)

    def were_missed(self, tables: Tables, session: str, earlier: Scan) -> bool:
        """Whether a later row shows that a value in the earlier ones is a secret."""
        self.trust(session, earlier)
        rows = self.scan(tables, session).secret_rows
        if rows == earlier.secret_rows:
            return False
        new = self._in_rows(tables, session, rows)
        new -= self._in_rows(tables, session, earlier.secret_rows)
        texts = (everything_in(row) for row in tables.stored(session, 0, earlier.last_id))
        return bool(new) and any(value in text for text in texts for value in new)

    def _scanned(self, session: str) -> Scan:
        rewrites, scan = self._scans.get(session, (None, Scan()))
        return scan if rewrites == self._conversations.rewrites.get(session) else Scan()

    def _in_rows(self, tables: Tables, session: str, rows: tuple[int, ...]) -> set[str]:
        if not rows:
            return set()
        values = self._values.setdefault((session, self._conversations.rewrites.get(session)), {})
        if unread := set(rows) - values.keys():
            values.update(dict.fromkeys(unread, ()))
            for row in tables.stored_rows(unread):
                values[row.id] = tuple(found.value for found in find_secrets(everything_in(row)))
        return {value for number in rows for value in values[number]}


def digest_of(rows: Iterable[Stored], digest: int = 0) -> int:
    for row in rows:
        digest = crc32(row.calls or b"", crc32(row.content or b"", digest))
    return digest
