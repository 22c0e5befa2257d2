"""A store that is small enough to keep in memory. Give it `documents`, and it has the rest."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from heapq import nlargest
from itertools import accumulate, filterfalse
from typing import Any, ClassVar, NamedTuple

from hermes_search_core import StoreError

from .. import deadline
from ..types import ALWAYS, Document, Found, Hit, Passage, Profile, Reading, Request, Viewer
from .contents import Searchable, masked
from .files import Watch
from .loading import Loader
from .models import meaning_of

log = logging.getLogger("snow_search")

_LEAST_PATIENCE_SECONDS = 1.0
_PARTIAL_HITS = _CLOSEST = 3
_BODY_SNIPPETS = 3
_OFFERED_SCORE = 0.3


class _Loaded(NamedTuple):
    """One that could not be read has only a warning."""

    searchable: Searchable | None
    warnings: Sequence[str]
    watch: Watch | None = None
    options: object = None
    text_bytes: int = 0


class SmallStore:
    name: str
    """Its key in counts, and the end of its `include_` argument."""
    source = ""
    """Its hits' `source`, if that is not its name."""
    called: tuple[str, str] | None = None
    """What one of its documents is called, and several."""
    is_personal = True
    """Guests never see a personal store."""
    offered_for: ClassVar[tuple[str, ...]] = ()
    """The intents for which its documents are listed even if they do not match."""

    def __init__(self) -> None:
        self._loader = Loader[_Loaded](self.name)

    def documents(self, profile: Profile, watch: Watch) -> Iterable[Document]:
        """Everything in it, newest first. Add each file to `watch` before reading it."""
        raise NotImplementedError

    def options(self, profile: Profile) -> object:
        """The part of the config that `documents` depends on."""
        return None

    def is_asked_for(self, request: Request, hit: Hit) -> bool:
        return request.question.intent in self.offered_for

    @property
    def nouns(self) -> Mapping[str, tuple[str, str]]:
        return {self.name: self.called or (self.name, self.name)}

    def search(self, request: Request) -> Found:
        if request.question.intent == "resume" or request.is_for_chats_only:
            return Found()
        found, searchable = self._open(request.viewer)
        if searchable is not None:
            hits = self.matches(request, searchable)
            counted = list(filter(_counted_in(request), hits))
            found.absent = frozenset(filterfalse(searchable.holds, request.query.words))
            if counted or request.question.has_topic:
                found.counts[self.name] = len(counted)
            listed = (
                self._listed(request, hits, searchable) if request.question.has_topic else counted
            )
            found.hits = [
                hit._replace(
                    is_asked_for=self.is_asked_for(request, hit),
                    is_in_body=hit.is_in_body and rank < _BODY_SNIPPETS,
                )
                for rank, hit in enumerate(listed[: request.limit])
            ]
        return found

    def matches(self, request: Request, searchable: Searchable) -> list[Hit]:
        if request.question.has_topic:
            hits = searchable.search(request.query)
        else:
            hits = [Hit(each) for each in searchable.documents if each.time is not None]
        is_shown, is_counted = shown_in(request), _counted_in(request)
        hits = [hit for hit in hits if is_shown(hit.document)]
        if request.question.period or request.order != "relevance":
            sign = {"newest": -1, "oldest": 1}.get(request.order, 0)
            hits.sort(key=lambda h: (not is_counted(h), sign * (h.document.time or 0)))
        return hits

    def _listed(self, request: Request, hits: list[Hit], searchable: Searchable) -> list[Hit]:
        full = [hit for hit in hits if hit.full]
        if request.asks_who_said:
            return full
        if request.question.intent not in self.offered_for:
            return full + [hit for hit in hits if not hit.full][:_PARTIAL_HITS]
        # A rule seldom calls itself one, so the entries that do not match are offered too.
        matched = {hit.document.ref for hit in hits}
        newest = searchable.documents[: request.limit * 2]
        rest = (each for each in filter(shown_in(request), newest) if each.ref not in matched)
        return hits + [Hit(each, _OFFERED_SCORE * each.weight, False, 0.0) for each in rest]

    def close_to(self, request: Request) -> Found:
        is_asked = not (request.is_for_chats_only or request.asks_who_said)
        searchable = self._open(request.viewer)[1] if is_asked else None
        every = searchable.documents if searchable else ()
        if not (documents := list(filter(shown_in(request), every))):
            return Found()
        values = meaning_of(request).similarities(request.asked, [d.text for d in documents])
        known = [(value, at) for at, value in enumerate(values) if value is not None]
        hits = [Hit(documents[at], 0.0, False, closeness=v) for v, at in nlargest(_CLOSEST, known)]
        waiting = f"Some of the {self.name} store is not embedded yet, and was searched by words."
        return Found(hits, gaps=[waiting] * (len(known) < len(values)))

    def completed(self, request: Request, hits: Sequence[Hit]) -> Sequence[Hit]:
        return hits

    def times(self, request: Request) -> list[float]:
        _, searchable = self._open(request.viewer)
        hits = self.matches(request, searchable) if searchable else []
        return [h.document.time for h in filter(_counted_in(request), hits) if h.document.time]

    def read(self, reading: Reading, viewer: Viewer) -> Passage | None:
        searchable = self._open(viewer)[1] if isinstance(reading.ref, str) else None
        found = (
            [each for each in searchable.documents if each.ref == reading.ref] if searchable else []
        )
        return Passage(found) if found else None

    def status(self, viewer: Viewer) -> Found:
        found, searchable = self._open(viewer)
        found.counts[self.name] = len(searchable.documents) if searchable else 0
        return found

    def warm_up(self, request: Request) -> None:
        self._open(request.viewer)

    def catch_up(self, viewer: Viewer) -> None:
        """Its texts are embedded when a question first needs them."""

    def reload(self, viewer: Viewer) -> None:
        self._loader = Loader(self.name)

    def close(self, *, lets_work_go_on: bool = False) -> None:
        self._loader = Loader(self.name)

    def _open(self, viewer: Viewer) -> tuple[Found, Searchable | None]:
        if self.is_personal and not viewer.access.is_owner:
            return Found(), None
        profile = viewer.profile
        loaded = self._loader.get(
            # On another disk than the home's, even looking for a change might hang.
            lambda last: bool(
                last.watch and not last.watch.is_remote and self._holds(last, profile)
            ),
            lambda last: self._load(profile, last),
            min(viewer.patience, max(deadline.seconds_left(), _LEAST_PATIENCE_SECONDS)),
        )
        is_loading = loaded is None
        loaded = loaded or _Loaded(
            None, [f"The {self.name} store is slow to read, and was left out."]
        )
        found = Found(
            available={self.name: bool(loaded.watch and loaded.watch.exists)},
            gaps=list(loaded.warnings),
            has_failed=loaded.searchable is None,
            is_loading=is_loading,
            text_bytes=loaded.text_bytes,
        )
        return found, loaded.searchable

    def _options(self, profile: Profile) -> object:
        return self.options(profile), vars(profile.settings)

    def _holds(self, loaded: _Loaded, profile: Profile) -> bool:
        is_same = loaded.options == self._options(profile)
        return is_same and loaded.watch is not None and loaded.watch.is_current()

    def _load(self, profile: Profile, last: _Loaded | None) -> _Loaded:
        try:
            if last and self._holds(last, profile):
                return last
            options, watch = deepcopy(self._options(profile)), Watch(profile.home)
            source = self.source or self.name
            documents = [each._replace(store=source) for each in self.documents(profile, watch)]
            sizes = accumulate(len(f"{d.text}{d.body}".encode(errors="replace")) for d in documents)
            kept = [size for size in sizes if size <= profile.settings.memory_limit_mb * 2**20]
            if len(kept) < len(documents):
                watch.warnings.append(
                    f"Only the newest {len(kept)} of {len(documents)} items in the {self.name} "
                    "store are searched (setting memory_limit_mb)."
                )
            documents = documents[: len(kept)]
            documents = masked(documents) if profile.settings.mask_secrets else documents
            searchable = last.searchable if last else None
            if searchable is None or searchable.documents != documents:
                searchable = Searchable(documents)
            return _Loaded(searchable, watch.warnings, watch, options, max(kept, default=0))
        except StoreError as error:
            return _Loaded(None, [error.message])
        except Exception as error:  # the end of a thread: one store's fault must spare the others
            log.exception("The %s store failed", self.name)
            return _Loaded(None, [f"The {self.name} store failed with {type(error).__name__}."])


def shown_in(request: Request) -> Callable[[Document], bool]:
    """A document without a date is listed whatever the bounds."""
    platform, is_inside = request.viewer.access.caller.platform or "cli", request.bounds.holds
    return lambda d: platform not in d.hidden_on and (d.time is None or is_inside(d.time))


def _counted_in(request: Request) -> Callable[[Hit], bool]:
    period, counts = request.counted, not request.asks_who_said
    if period == ALWAYS:
        return lambda hit: counts and hit.full
    return lambda hit: counts and hit.full and period.holds(hit.document.time)


def section(config: object, *names: str) -> Mapping[str, Any]:
    """A nested block of the config, which is empty if it is absent or malformed."""
    for name in names:
        config = config.get(name) if isinstance(config, Mapping) else None
    return config if isinstance(config, Mapping) else {}
