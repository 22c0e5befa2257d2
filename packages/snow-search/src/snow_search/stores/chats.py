"""Hermes's conversations: their messages, and their titles."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import ClassVar

from hermes_search_core import Caller, ConfigurationError, StoredChat, StoreError

from ..chats import browse
from ..chats.candidates import Source
from ..chats.documents import MESSAGES, SESSIONS, message_document
from ..chats.gathering import Pool
from ..chats.hermes.view import View
from ..chats.history import History
from ..chats.titles import capped
from ..chats.values import IndexStatus
from ..ranking.shortlist import shortlist
from ..settings import Settings
from ..types import SPOKEN, Document, Extent, Found, Hit, Passage, Ref, Request, Viewer
from .protocol import Reading

MESSAGES_OFF = "Message bodies are not searched, as deep_search_load_mode is off."

_CONVERSATIONS = 30
_CLOSING_MESSAGES = 6
_LARGEST_ID = 2**63 - 1


class Chats:
    name = SESSIONS
    nouns: ClassVar = {
        MESSAGES: ("message", "messages"),
        SESSIONS: ("conversation", "conversations"),
    }

    def __init__(self, home: Path) -> None:
        self._home = home
        self._history: History | None = None

    def history(self, settings: Settings) -> History:
        if self._history and self._history.masks != settings.mask_secrets:
            self.close()
        self._history = self._history or History(self._home, masks=settings.mask_secrets)
        return self._history

    def search(self, request: Request) -> Found:
        settings = request.viewer.profile.settings
        history = self.history(settings)
        with history.view(request.viewer) as view:
            if not request.question.has_topic:
                found = _browse(view, request)
            elif not request.query:
                found = Found()
            elif request.deep and settings.reads_messages:
                found = history.with_source(
                    view, request, lambda s: _match(history, view, s, request)
                )
            else:
                titles = history.titles(with_previews=settings.reads_messages)
                found = titles.search(view, request, lambda _: set())
            found.extent = view.extent()
        exists = found.extent.sessions > 0 or history.exists()
        found.available = {SESSIONS: exists, MESSAGES: exists and settings.reads_messages}
        found.gaps[:0] = [*[MESSAGES_OFF] * (not settings.reads_messages), *history.warnings]
        return found

    def with_context(self, request: Request, hits: Sequence[Hit]) -> Sequence[Hit]:
        documents = (hit.document for hit in hits if hit.document.store == MESSAGES)
        places = [(each.thread, int(each.ref)) for each in documents]
        if not (places and request.question.has_topic):
            return hits
        with self.history(request.viewer.profile.settings).view(request.viewer) as view:
            sessions = view.conversations.sessions
            contexts: dict[Ref, list[Document]] = {
                number: [message_document(each, sessions[name]) for each in messages]
                for (name, number), messages in zip(
                    places, browse.contexts(view, places), strict=True
                )
            }
        return [hit._replace(context=contexts.get(hit.document.ref, ())) for hit in hits]

    def times(self, request: Request) -> list[float]:
        settings = request.viewer.profile.settings
        if not (request.query and request.deep and settings.reads_messages):
            return []
        history, words = self.history(settings), request.query.words
        with history.view(request.viewer) as view:
            return history.with_source(
                view, request, lambda s: s.timestamps(words, request.counted)
            )

    def read(self, reading: Reading, viewer: Viewer) -> Passage | None:
        if not isinstance(reading.ref, int) or abs(reading.ref) > _LARGEST_ID:
            return None
        if not viewer.profile.settings.reads_messages:
            raise ConfigurationError(MESSAGES_OFF)
        roles = reading.roles or SPOKEN
        with self.history(viewer.profile.settings).view(viewer) as view:
            return browse.read(view, reading.ref, reading.length, roles, reveal=reading.reveal)

    def status(self, viewer: Viewer) -> Found:
        settings = viewer.profile.settings
        found = Found(gaps=[MESSAGES_OFF] * (not settings.reads_messages))
        try:
            with self.history(settings).view(viewer) as view:
                extent = found.extent = view.extent()
        except StoreError as error:
            found.has_failed, extent = True, Extent()
            found.gaps.append(error.message)
        found.gaps += [capped(settings.session_max)] * (extent.sessions > settings.session_max)
        found.counts = {
            MESSAGES: extent.messages * settings.reads_messages,
            SESSIONS: extent.sessions,
        }
        index = self._index_status(settings)
        shown: dict[str, object] = {"state": index.state, "progress": round(index.progress, 3)}
        if index.reason:
            shown["reason"] = index.reason
        if viewer.access.is_owner:
            shown |= {"messages": index.messages, "size_mb": round(index.size_bytes / 2**20, 2)}
        found.details = {
            "deep_ready": settings.reads_messages and not found.has_failed,
            "index": shown,
        }
        return found

    def _index_status(self, settings: Settings) -> IndexStatus:
        """Never waits. It starts a build that is due, unless that is left to the first search."""
        index = self.history(settings).index
        if not settings.uses_index:
            return IndexStatus("off")
        if settings.deep_search_load_mode == "ondemand" and not index.has_begun:
            return IndexStatus("off", "It will be built at the first search.")
        return index.status()

    def warm_up(self, request: Request) -> None:
        self.history(request.viewer.profile.settings).warm_up(request)

    def reload(self, viewer: Viewer) -> None:
        settings = viewer.profile.settings
        if viewer.access.is_owner:
            index = self.history(settings).index
            # An index that is off would keep deleted words for ever.
            index.rebuild() if settings.uses_index else index.remove()

    def close(self, *, lets_work_go_on: bool = False) -> None:
        history, self._history = self._history, None
        if history:
            history.index.hand_over() if lets_work_go_on else history.close()


class StoredChats:
    """What core needs to know of the conversations, to tell who is asking."""

    def __init__(self, history: History) -> None:
        self._history = history

    def lineage(self, session_id: str) -> list[StoredChat]:
        with self._history.view() as view:
            return view.conversations.stored_lineage(view.tables, session_id)

    def writers(self) -> frozenset[Caller]:
        with self._history.view() as view:
            view.conversations.refresh_owners(view.tables)
            return view.conversations.writers()


def _match(history: History, view: View, source: Source, request: Request) -> Found:
    pool = Pool(view, source, request)
    hits = pool.read(shortlist(request, pool))

    def counted_among(sessions: Collection[str]) -> set[str]:
        words = request.query.words
        return source.sessions_holding(words, request.counted, sessions) if pool.total else set()

    titles = Found()
    if request.roles == SPOKEN:  # nobody said a title
        titles = history.titles(with_previews=False).search(view, request, counted_among)
    return Found(
        [*hits, *titles.hits],
        {MESSAGES: pool.total, **titles.counts},
        gaps=titles.gaps,
        engine=source.engine,
        near=pool.terms.near,
    )


def _browse(view: View, request: Request) -> Found:
    quotes = request.viewer.profile.settings.reads_messages
    if request.question.intent == "resume" and quotes:
        count, asking = min(request.limit, _CLOSING_MESSAGES), request.viewer.session_id
        end = browse.latest(view, asking, request.counted, count)
        if not end and request.question.period:  # people misremember dates
            end = browse.latest(view, asking, request.bounds, count)
        hits = [Hit(document) for document in end if document.role in request.roles]
        return Found(hits if request.sort == "oldest" else hits[::-1], {MESSAGES: len(hits)})
    limit = request.named_limit or _CONVERSATIONS
    listed, total = browse.listing(
        view, request.counted, limit, request.order, request.roles, quotes=quotes
    )
    return Found(list(map(Hit, listed)), {SESSIONS: total})
