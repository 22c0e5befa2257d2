"""Find conversations by their titles, and by their first questions if bodies are not searched."""

import heapq
from collections.abc import Callable, Collection

from ..text import Collection as Texts
from .browse import is_active
from .catalog import Catalog
from .values import ALWAYS, Found, Request, Span, TitleHit
from .view import View

_PREVIEW_LENGTH = 500


class Titles:
    def __init__(self, catalog: Catalog, with_previews: bool) -> None:
        self._catalog, self._with_previews = catalog, with_previews
        self._changed = catalog.watch()
        self._changed.update(catalog.sessions)
        self._texts = Texts()
        self._owners: list[str] = []
        self._entries: dict[str, tuple[int, str, str]] = {}
        """The position, title and preview of each conversation."""
        self._starts: list[float] | None = None

    def refresh(self, view: View) -> None:
        for name in sorted(self._changed):
            session = self._catalog.sessions.get(name)
            title = session.title if session and session.is_searched else ""
            preview = ""
            if self._with_previews and session and session.is_searched:
                asked = next(view.transcripts.walk(view.tables, name, roles={"user"}), None)
                preview = asked.text[:_PREVIEW_LENGTH] if asked else ""
            if (entry := self._entries.get(name)) and entry[1:] != (title, preview):
                self._texts.remove(self._entries.pop(name)[0])
                self._starts = None
            if name not in self._entries and (title or preview):
                self._entries[name] = (len(self._owners), title, preview)
                self._owners.append(name)
                self._starts = None
                self._texts.add(f"{title}\n{preview}" if preview else title)
        self._changed.clear()

    def search(
        self,
        view: View,
        request: Request,
        found: Found,
        counted_among: Callable[[Collection[str]], set[str]],
    ) -> None:
        """Add the hits and their count. `counted_among` knows whose messages were counted."""
        self.refresh(view)
        oldest = self._oldest_searched(request.title_limit, found)
        counted_span = request.bounds.within(request.period or ALWAYS)

        def is_shown(name: str, span: Span) -> bool:
            if self._catalog.sessions[name].started_at < oldest or not view.shows(name):
                return False
            # A conversation that is only the asking turn is no memory.
            is_plain = span == ALWAYS and name not in view.asking_turn
            return is_plain or is_active(view, name, span)

        holders = (self._owners[n] for n in self._texts.full_matches(request.query.words))
        full = {name for name in holders if is_shown(name, counted_span)}
        found.title_total = len(full - counted_among(full)) if full else 0
        among = None
        if len(full - self._catalog.cron) >= request.limit and not request.query.exact:
            pick = heapq.nsmallest if request.order == "oldest" else heapq.nlargest
            first = pick(request.limit, full - self._catalog.cron, key=self._last_active)
            among = [self._entries[name][0] for name in first]
        hits = []
        for position, score, is_full, _ in self._texts.ranked(request.query, among):
            if is_shown(name := self._owners[position], request.bounds):
                session, preview = self._catalog.sessions[name], self._entries[name][2]
                hits.append(TitleHit(session, self._last_active(name), score, is_full, preview))
                if not is_full and sum(hit.session.kind != "cron" for hit in hits) >= request.limit:
                    break
        sign = {"relevance": 0, "newest": -1, "oldest": 1}[request.order]
        hits.sort(
            key=lambda hit: (
                hit.session.kind == "cron",
                hit.session.id not in full,
                not hit.full,
                sign * hit.last_active * hit.full,
            )
        )
        found.titles = hits[: request.limit]

    def _last_active(self, name: str) -> float:
        return self._catalog.tally(name).last_at or self._catalog.sessions[name].started_at

    def _oldest_searched(self, limit: int | None, found: Found) -> float:
        if limit is None or len(self._entries) <= limit:
            return ALWAYS.start
        found.warnings.append(
            f"Only the titles of the newest {limit} conversations were searched (session_max)."
        )
        if self._starts is None:
            self._starts = sorted(self._catalog.sessions[name].started_at for name in self._entries)
        return self._starts[-limit] if limit else ALWAYS.end
