"""Find conversations by their titles, and by their first questions if bodies are not searched."""

import heapq
from collections.abc import Callable, Collection, Sequence

from hermes_search_core import Query, Term, mask_secrets

from ..matching import Collection as Texts
from ..types import ALWAYS, Found, Hit, Period, Request
from .browse import is_active
from .documents import SESSIONS, conversation_document
from .hermes.conversations import Conversations
from .hermes.view import View

_PREVIEW_LENGTH = 500
_RARE = 64
_SIGNS = {"relevance": 0, "newest": -1, "oldest": 1}


class Titles:
    def __init__(self, conversations: Conversations, with_previews: bool) -> None:
        self._conversations, self._with_previews = conversations, with_previews
        self._changed = conversations.watch()
        self._changed.update(conversations.sessions)
        self._labels: dict[str, tuple[str, str]] = {}
        """The title and the preview of each conversation that has either."""
        self._examined: set[str] = set()
        self._limit: int | None = None
        self._is_current = False
        self._texts = Texts()
        self._owners: list[str] = []
        self._positions: dict[str, int] = {}

    def refresh(self, view: View, limit: int | None) -> None:
        self._is_current &= limit == self._limit
        self._limit = limit
        for name in list(self._changed):
            label = self._label(view, name)
            if label != self._labels.get(name):
                self._is_current = False
                self._labels.pop(name, None)
                self._labels.update({name: label} if label else {})
                if name in self._positions:
                    self._texts.remove(self._positions.pop(name))
        self._changed.clear()
        if not self._is_current:
            self._hold_the_newest()
            self._is_current = True

    def _label(self, view: View, name: str) -> tuple[str, str] | None:
        session = self._conversations.sessions.get(name)
        if session is None or not session.is_searched:
            return None
        asked = None
        if self._with_previews:
            rows = view.tables.messages.walk(name, {"user"}, *self._conversations.tally(name).ids)
            asked = next(filter(None, (view.message(row, masked=False) for row in rows)), None)
        title, preview = self._conversations.title_of(name), asked.text if asked else ""
        if (secrets := view.transcripts.secrets).is_on:
            known = secrets.of(view.tables, name) if name in self._examined else ()
            title = secrets.mask_title(title, known)
            preview = preview and mask_secrets(preview, known)
        return (title, preview[:_PREVIEW_LENGTH]) if title or preview else None

    def _examine(self, view: View, query: Query) -> None:
        """Mask bare secrets where the query may be one. Doing so everywhere would read it all."""
        for term in query.main_terms:
            if not term.text.isalpha() and len(holders := self._texts.holders(term)) <= _RARE:
                self._changed.update(self._owners[position] for position in holders)
        self._examined |= self._changed
        self.refresh(view, self._limit)

    def _hold_the_newest(self) -> None:
        sessions = self._conversations.sessions
        newest = sorted(self._labels, key=lambda n: (sessions[n].started_at, n), reverse=True)
        newest = newest[: self._limit]
        for name in self._positions.keys() - newest:
            self._texts.remove(self._positions.pop(name))
        for name in reversed(newest):
            if name not in self._positions:
                self._positions[name] = len(self._owners)
                self._owners.append(name)
                self._texts.add("\n".join(self._labels[name]))

    def search(
        self, view: View, request: Request, counted_among: Callable[[Collection[str]], set[str]]
    ) -> Found:
        """A title counts only where no message did. `counted_among` knows where some did."""
        limit = request.viewer.profile.settings.session_max
        self.refresh(view, limit)
        self._examine(view, request.query)
        holders = (self._owners[n] for n in self._texts.full_matches(request.query.words))
        counted = {name for name in holders if _is_shown(view, name, request.counted)}
        hits = sorted(
            self._hits(view, request, counted - self._conversations.cron),
            key=lambda hit: (
                hit.document.is_routine,
                hit.document.thread not in counted,
                not hit.full,
                _SIGNS[request.order] * (hit.document.time or 0) * hit.full,
            ),
        )
        total = len(counted - counted_among(counted)) if counted else 0
        is_capped = len(self._labels) > len(self._positions)
        return Found(hits[: request.limit], {SESSIONS: total}, gaps=[capped(limit)] * is_capped)

    def _hits(self, view: View, request: Request, counted_chats: set[str]) -> list[Hit]:
        among = None
        if len(counted_chats) >= request.limit and not request.query.exact:
            pick = heapq.nsmallest if request.order == "oldest" else heapq.nlargest
            first = pick(request.limit, counted_chats, key=self._last_active)
            among = [self._positions[name] for name in first]
        hits, chats = [], 0
        for match in self._texts.ranked(request.query, among):
            if not match.full and chats >= request.limit:
                break
            if _is_shown(view, name := self._owners[match.position], request.bounds):
                self._examined.add(name)
                text = "\n".join(filter(None, self._label(view, name) or ()))
                document = conversation_document(view.session(name), text, self._last_active(name))
                hits.append(Hit(document, match.score, match.full, held=match.held))
                chats += not document.is_routine
        return hits

    def masks(self, terms: Sequence[Term], among: Collection[str]) -> dict[str, int]:
        """For each of the conversations, a bit for each term that its title holds."""
        masks = {self._positions[name]: 0 for name in among if name in self._positions}
        for bit, term in enumerate(terms):
            for position in masks.keys() & self._texts.holders(term):
                masks[position] |= 1 << bit
        return {self._owners[position]: mask for position, mask in masks.items()}

    def holds(self, view: View, term: Term) -> bool:
        return any(view.shows(self._owners[at]) for at in self._texts.holders(term))

    def _last_active(self, name: str) -> float:
        return (
            self._conversations.tally(name).last_at or self._conversations.sessions[name].started_at
        )


def capped(limit: int) -> str:
    return (
        f"Only the titles of the newest {limit} conversations are searched (setting session_max)."
    )


def _is_shown(view: View, name: str, period: Period) -> bool:
    # A conversation that is only the asking turn is no memory.
    needs_no_look = period == ALWAYS and name not in view.asking_turn
    return view.shows(name) and (needs_no_look or is_active(view, name, period))
