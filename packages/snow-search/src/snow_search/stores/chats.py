"""Hermes's conversations: their messages, and their titles."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from hermes_search_core import Caller, ConfigurationError, StoredChat, StoreError

from .. import deadline
from ..chats import browse, work
from ..chats.documents import MESSAGES, SESSIONS, message_document
from ..chats.engine import OpenHistory
from ..chats.gathering import Pool
from ..chats.hermes.view import View
from ..chats.history import History
from ..chats.hits import HitReader
from ..chats.later import later_statement
from ..chats.location import Location
from ..chats.rules import Rules
from ..chats.titles import capped
from ..chats.values import IndexStatus
from ..chats.vectors.search import hits_for, parts_for
from ..importers import is_imported
from ..matching import pieces_of
from ..ranking.later import may_be_outdated, with_later
from ..ranking.pruning import without_requests_shown
from ..ranking.shortlist import shortlist
from ..settings import Settings
from ..types import SPOKEN, Document, Extent, Found, Hit, Passage, Reading, Ref, Request, Viewer

MESSAGES_OFF = "Message bodies are not searched, as deep_search_load_mode is off."

PART_OF_OUTPUT = (
    "Only the newest tool output was searched, as the index is off or not ready, or the search "
    "ran out of time. role_filter: tool searches more."
)
_HITS_WITH_CONTEXT = 5
_FINISHING_SECONDS = 1.0
CONVERSATIONS_LISTED = 30
_CLOSING_MESSAGES = 6


class Chats:
    name = SESSIONS
    nouns: ClassVar = {
        MESSAGES: ("message", "messages"),
        SESSIONS: ("conversation", "conversations"),
    }

    def __init__(self, location: Location) -> None:
        self.location = location
        self._history: History | None = None

    def history(self, settings: Settings) -> History:
        rules = Rules.of(settings)
        if self._history and self._history.rules != rules:
            self.close()
        self._history = self._history or History(self.location, rules)
        return self._history

    @contextmanager
    def _open(self, request: Request) -> Iterator[OpenHistory]:
        with self.history(request.viewer.profile.settings).open(request.viewer) as opened:
            if request.thread or request.platforms:
                opened.view.narrow(
                    lambda session: (
                        request.thread in ("", session.id)
                        and (not request.platforms or session.owner.platform in request.platforms)
                    )
                )
            yield opened

    def search(self, request: Request) -> Found:
        settings = request.viewer.profile.settings
        with self._open(request) as opened:
            if not request.question.has_topic:
                found = _browse(opened.view, request)
            elif not request.query:
                found = Found()
            elif request.deep and settings.reads_messages:
                found = opened.attempt(lambda: _match(opened, request))
            else:
                titles = opened.titles(with_previews=settings.reads_messages)
                found = titles.search(opened.view, request, lambda _: set())
            found.extent = opened.view.extent()
        exists = found.extent.sessions > 0 or self.history(settings).exists()
        found.available = {SESSIONS: exists, MESSAGES: exists and settings.reads_messages}
        found.gaps[:0] = [*[MESSAGES_OFF] * (not settings.reads_messages), *opened.warnings]
        return found

    def close_to(self, request: Request) -> Found:
        settings = request.viewer.profile.settings
        if not (request.deep and settings.reads_messages):
            return Found()
        vectors = self.history(settings).vectors
        with self._open(request) as opened:
            has_news = vectors.follow(opened.view, settings)
            parts = list(parts_for(opened.view, request))
        # The history is not held open while the models work.
        neighbours, gaps = vectors.nearest(request, parts, has_news=has_news)
        with self._open(request) as opened:
            return Found(list(hits_for(opened.view, request, neighbours)), gaps=gaps)

    def completed(self, request: Request, hits: Sequence[Hit]) -> Sequence[Hit]:
        if not (request.question.has_topic and any(map(self._owns, hits))):
            return hits
        with deadline.extended(_FINISHING_SECONDS), self._open(request) as opened:
            lead = next(hit for hit in hits if hit.document.role)
            if self._owns(lead) and not lead.later and may_be_outdated(request, lead):
                statement = opened.attempt(lambda: later_statement(opened, request, lead))
                hits = with_later(request, hits, lead, statement) if statement else hits
            leading = hits[:_HITS_WITH_CONTEXT] if request.is_concise else hits
            contexts = _contexts(
                opened.view, request, [hit.document for hit in leading if self._owns(hit)]
            )
        hits = [
            hit._replace(context=contexts[hit.document.ref])
            if hit.document.ref in contexts
            else hit
            for hit in hits
        ]
        return without_requests_shown(hits) if request.is_concise else hits

    def _owns(self, hit: Hit) -> bool:
        document = hit.document
        return document.store == MESSAGES and is_imported(document.ref) == bool(
            self.location.folder
        )

    def times(self, request: Request) -> list[float]:
        if not request.query:
            with self._open(request) as opened:
                return browse.activity(opened.view)
        if not (request.deep and request.viewer.profile.settings.reads_messages):
            return []
        with self._open(request) as opened:
            return opened.attempt(
                lambda: [
                    time
                    for source, part in Pool(opened, request).counted_parts()
                    for time in source.timestamps(request.query.words, part)
                ]
            )

    def platforms(self, viewer: Viewer) -> list[str]:
        with self.history(viewer.profile.settings).open(viewer) as opened:
            view = opened.view
            shown = filter(view.shows, view.conversations.tallies)
            return sorted({view.conversations.sessions[n].owner.platform for n in shown} - {""})

    def read(self, reading: Reading, viewer: Viewer) -> Passage | None:
        if not viewer.profile.settings.reads_messages:
            raise ConfigurationError(MESSAGES_OFF)
        with self.history(viewer.profile.settings).open(viewer) as opened:
            return browse.read(opened.view, reading)

    def status(self, viewer: Viewer) -> Found:
        settings = viewer.profile.settings
        found = Found(gaps=[MESSAGES_OFF] * (not settings.reads_messages))
        try:
            with self.history(settings).open(viewer) as opened:
                extent = found.extent = opened.view.extent()
            self.catch_up(viewer)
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
            "meaning": self.history(settings).vectors.report(viewer),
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
        self.history(request.viewer.profile.settings).warm_up(request.viewer)
        self.catch_up(request.viewer)

    def catch_up(self, viewer: Viewer) -> None:
        history = self.history(settings := viewer.profile.settings)
        if history.vectors.is_kept(settings):
            with history.open() as opened:
                history.vectors.follow(opened.view, settings)

    def reload(self, viewer: Viewer) -> None:
        settings = viewer.profile.settings
        if viewer.access.is_owner:
            index = self.history(settings).index
            # An index that is off would keep deleted words for ever.
            index.rebuild() if settings.uses_index else index.remove()
            self.history(settings).vectors.remove_unless_kept(settings)
            self.catch_up(viewer)

    def start_index(self, viewer: Viewer) -> None:
        settings = viewer.profile.settings
        if settings.uses_index:
            self.history(settings).index.update()
        self.catch_up(viewer)

    def purge(self, viewer: Viewer, *, at_once: bool) -> None:
        """Take what was just forgotten out of the index's files.

        Unless `at_once`, the old files serve until new ones are ready. They never show it.
        """
        settings = viewer.profile.settings
        index = self.history(settings).index
        is_wanted = settings.uses_index and index.has_begun
        if at_once or not is_wanted:
            index.remove()
        if is_wanted:
            index.rebuild()
        self.history(settings).vectors.remove_unless_kept(settings)
        self.catch_up(viewer)

    def close(self, *, lets_work_go_on: bool = False) -> None:
        history, self._history = self._history, None
        if history:
            history.vectors.close(lets_work_go_on=lets_work_go_on)
            history.index.worker.hand_over() if lets_work_go_on else history.close()


class StoredChats:
    """What core needs to know of the conversations, to tell who is asking."""

    def __init__(self, history: History) -> None:
        self._history = history

    def lineage(self, session_id: str) -> list[StoredChat]:
        with self._history.open() as opened:
            return opened.view.conversations.stored_lineage(session_id)

    def writers(self) -> frozenset[Caller]:
        with self._history.open() as opened:
            return opened.view.conversations.writers()


def _match(opened: OpenHistory, request: Request) -> Found:
    view, titles = opened.view, opened.titles()
    titles.refresh(view, request.viewer.profile.settings.session_max)
    pool = Pool(opened, request)

    def counted_among(sessions: Collection[str]) -> set[str]:
        source, part = next(pool.counted_parts())
        part = part._replace(sessions=sessions)
        return source.sessions_holding(request.query.words, part) if pool.total else set()

    with deadline.extended(_FINISHING_SECONDS):
        hits = HitReader(view, request, pool).read(shortlist(request, pool))
        is_spoken_by_anyone = request.roles == SPOKEN and not request.kinds  # nobody said a title
        named = titles.search(view, request, counted_among) if is_spoken_by_anyone else Found()
    absent = (w for w in pool.terms.absent if not any(titles.holds(view, p) for p in pieces_of(w)))
    is_whole = pool.has_all_output and not (request.named_roles or request.is_for_chats_only)
    return Found(
        [*hits, *named.hits],
        {MESSAGES: pool.total, **named.counts},
        gaps=named.gaps + [PART_OF_OUTPUT] * (not pool.has_all_output),
        engine=pool.messages.engine,
        absent=frozenset(absent) if is_whole else None,
        near=pool.terms.near,
        frequencies=pool.terms.frequencies,
    )


def _contexts(
    view: View, request: Request, documents: Sequence[Document]
) -> dict[Ref, list[Document]]:
    contexts = {each.ref: work.around(view, each) for each in documents if each.is_work}
    places = [(each.thread, int(each.ref)) for each in documents if not each.is_work]
    found = browse.contexts(view, places, is_concise=request.is_concise)
    for (name, number), messages in zip(places, found, strict=True):
        contexts[number] = [message_document(each, view.session(name)) for each in messages]
    return contexts


def _browse(view: View, request: Request) -> Found:
    quotes = request.viewer.profile.settings.reads_messages
    if request.question.intent == "resume" and quotes:
        count, asking = min(request.limit, _CLOSING_MESSAGES), request.viewer.session_id
        end = browse.latest(view, asking, request.counted, count)
        if not end and request.question.period:  # people misremember dates
            end = browse.latest(view, asking, request.bounds, count)
        hits = [Hit(document) for document in end if document.role in request.roles]
        return Found(hits if request.sort == "oldest" else hits[::-1], {MESSAGES: len(hits)})
    limit = request.named_limit or CONVERSATIONS_LISTED
    listed, total = browse.listing(
        view, request.counted, limit, request.order, request.roles, quotes=quotes
    )
    return Found(list(map(Hit, listed)), {SESSIONS: total})
