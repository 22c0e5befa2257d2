"""One moment of the history, as one caller may see it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import takewhile

from ...types import SPOKEN, Extent, Viewer
from ..values import Message, Session
from .conversations import Conversations
from .sql import Row, Tables
from .sql.full_text import WORDS
from .transcripts import Transcripts


class View:
    def __init__(
        self,
        tables: Tables,
        conversations: Conversations,
        transcripts: Transcripts,
        viewer: Viewer | None,
    ) -> None:
        self.tables = tables
        self.conversations = conversations
        self.transcripts = transcripts
        self._shown: dict[str, Session] = {}
        self.permitted: frozenset[str] | None = None
        """The conversations that the caller may see. None stands for all."""
        self.spoken_only: frozenset[str] = frozenset()
        """Those of them in which the caller saw the chat, but not what the agent did for others."""
        if viewer and not viewer.access.is_owner:
            self.permitted, self.spoken_only = conversations.derived(
                (viewer.access, viewer.session_id), lambda: _scope(conversations, viewer)
            )
        self.asking_turn: dict[str, int] = {}
        """The id at which it begins, by conversation. A subagent asks in its parent's turn."""
        for session in conversations.lineage(viewer.session_id) if viewer else ():
            if (start := tables.messages.open_turn(session.id)) is not None:
                self.asking_turn[session.id] = self._first_asked(session.id, start)
            if session.kind != "subagent" and not (session.inherits and self._is_copy(session.id)):
                break

    def _first_asked(self, session: str, question: int) -> int:
        """Compaction in the middle of a turn leaves the question's original further back."""
        copies = self.transcripts.copies(self.tables, session)
        if question in copies and not self.conversations.sessions[session].inherits:
            asked = self.transcripts.walk(self.tables, session, backwards=True, roles={"user"})
            return next((message.id for message in asked), question)
        return question

    def _is_copy(self, session: str) -> bool:
        """Whether the turn began in the parent, which was compacted in the middle of it."""
        return self.asking_turn.get(session) in self.transcripts.copies(self.tables, session)

    def extent(self) -> Extent:
        return self.conversations.extent(self.permitted)._replace(
            fts=self.tables.full_text.has(WORDS)
        )

    def shows(self, session: str) -> bool:
        if self.permitted is not None:
            return session in self.permitted
        return (
            session in self.conversations.sessions and session not in self.conversations.unsearched
        )

    def narrow(self, wanted: Callable[[Session], bool]) -> None:
        sessions = self.conversations.sessions.values()
        self.permitted = frozenset(
            each.id for each in sessions if self.shows(each.id) and wanted(each)
        )

    def session(self, name: str) -> Session:
        """As it is shown."""
        if name not in self._shown:
            session, secrets = self.conversations.sessions[name], self.transcripts.secrets
            if title := self.conversations.title_of(name):
                title = secrets.mask_title(title, secrets.of(self.tables, name))
            self._shown[name] = session if title == session.title else session._replace(title=title)
        return self._shown[name]

    def message(self, row: Row, *, masked: bool = True) -> Message | None:
        message = self.transcripts.message(self.tables, row, masked=masked)
        return None if message and message.is_work and row.session in self.spoken_only else message

    def messages(self, ids: Iterable[int], *, masked: bool = True) -> list[Message]:
        rows = list(self.tables.messages.rows(ids))
        return [message for row in rows if (message := self.message(row, masked=masked))]

    def stands(self, message: Message) -> bool:
        """Whether a message that was not reached by `walk` is one that it would give."""
        session = message.session_id
        return (
            self.shows(session)
            and message.id < self.asking_turn.get(session, message.id + 1)
            and message.id
            not in self.transcripts.copies(self.tables, session, message.role == "tool")
        )

    def walk(
        self,
        session: str,
        start: int | None = None,
        *,
        backwards: bool = False,
        roles: Collection[str] = SPOKEN,
        calls: bool = False,
    ) -> Iterator[Message]:
        """`Transcripts.walk`, short of the asking turn."""
        if session in self.spoken_only:
            roles, calls = SPOKEN.intersection(roles), False
        messages = self.transcripts.walk(
            self.tables, session, start, backwards=backwards, roles=roles, calls=calls
        )
        if (edge := self.asking_turn.get(session)) is None:
            return messages
        if backwards:
            return (message for message in messages if message.id < edge)
        return takewhile(lambda message: message.id < edge, messages)


def _scope(conversations: Conversations, guest: Viewer) -> tuple[frozenset[str], frozenset[str]]:
    permitted = conversations.seen_by(guest.may_see)
    owners = {n: conversations.with_owner(conversations.sessions[n]).owner for n in permitted}
    return permitted, frozenset(n for n, owner in owners.items() if not guest.is_alone_in(owner))
