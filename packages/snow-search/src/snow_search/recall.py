"""The one door to everything that a Hermes home remembers."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any, NamedTuple, Self

from hermes_search_core import (
    ArgumentError,
    Caller,
    Query,
    StoreError,
    hermes_config,
    hermes_home,
    hermes_timezone,
    make_private,
    owner_warnings,
    parse_arguments,
    plugin_enabled,
    using_home,
)

from . import answering, deadline, hiding, status
from .arguments import Arguments
from .chats.location import Location
from .names import BOTH_ENABLED, EARLIER_PLUGIN_ID, PLUGIN_ID
from .scope import access_for, guest_warnings, in_company, widened
from .settings import Settings, current_settings, settings_from
from .stores import AllChats, Chats, Store, all_stores
from .stores.chats import StoredChats
from .types import ALWAYS, Answer, Hidden, Hit, Profile, Question, Reading, Ref, Request, Viewer


class _SetUp(NamedTuple):
    profile: Profile
    zone: tzinfo | None
    notices: list[str]
    """Warnings about the settings, which take nothing away from a result."""


@dataclass
class _Shared:
    """What all who ask one home have in common."""

    chats: AllChats
    stores: list[Store]
    set_up: _SetUp | None = None
    began: float = field(default_factory=time.perf_counter)
    startup_seconds: float | None = None


class Recall:
    """Search a Hermes home, whether Hermes is running or not. Any thread may use it.

    `settings` stand in for those in the home's config. `caller` is who is asking: by default the
    owner. `clock` gives the present, against which "yesterday" is read. `stores` are searched
    beside the usual ones.
    """

    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        settings: Settings | Mapping[str, Any] | None = None,
        caller: Caller | None = None,
        clock: Callable[[], datetime] | None = None,
        stores: Iterable[Store] = (),
        patience: float = 30.0,
    ) -> None:
        self.home = hermes_home() if home is None else Path(home).expanduser()
        self._settings = None if settings is None else settings_from(settings)
        self._caller: Caller | None = caller or Caller()
        self._session_id, self._clock, self._patience = "", clock, patience
        self._is_overheard = False
        chats = AllChats(Chats(Location(self.home)))
        self._shared = _Shared(chats, [*all_stores(chats), *stores])
        make_private(self.home / "plugin-data" / PLUGIN_ID)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def asked_by(self, caller: Caller | None = None, *, session_id: str = "") -> Self:
        """The same home for another caller, or for whoever is speaking in a conversation."""
        other = copy(self)
        other._caller, other._session_id = caller, session_id
        return other

    def overheard(self) -> Self:
        """The same, for what nobody asked for: in a group, only that group's chats."""
        other = copy(self)
        other._is_overheard = True
        return other

    def in_zone(self, zone: tzinfo) -> Self:
        """The same home for someone whose days begin at another hour."""
        other = copy(self)
        other._clock = lambda: self.now().astimezone(zone)
        return other

    def search(self, query: str | Arguments = "", **options: Any) -> Answer:
        """`options` are the tool's arguments. Raises ArgumentError and StoreError."""
        if not isinstance(query, Arguments):
            query = parse_arguments(Arguments, {"query": query, **options})
        set_up = self._set_up()
        with deadline.within(set_up.profile.settings.timeout_seconds):
            viewer = self._viewer(set_up.profile)
            now = self._now(set_up)
            answer = answering.answer(self._included(viewer, query), viewer, query, now)
        self._note_loaded()
        return self._completed(answer)

    def times(self, answer: Answer) -> list[float]:
        """When each of the documents that an answer counts was written, in order."""
        if not answer.request.query:
            return []
        counted = (s for s in self._shared.stores if any(map(answer.counts.get, s.nouns)))
        return sorted(time for store in counted for time in store.times(answer.request))

    def times_ever(self, answer: Answer) -> list[float]:
        """Like `times`, whatever the period. Without words, when any conversation went on."""
        question = answer.question._replace(period=None)
        request = replace(answer.request, question=question, bounds=ALWAYS)
        searched = (s for s in self._shared.stores if any(map(answer.available.get, s.nouns)))
        return sorted(time for store in searched for time in store.times(request))

    def platforms(self) -> list[str]:
        """Those that have a conversation which the caller can search."""
        return self._shared.chats.platforms(self._viewer())

    def read(
        self,
        ref: Ref,
        *,
        limit: int = 20,
        roles: Iterable[str] | None = None,
        reveal: bool = False,
        backwards: bool = False,
        by_call: bool = False,
    ) -> Answer:
        """A document, whole, and those after it. `reveal` unmasks the first, for the owner."""
        viewer = self._viewer()
        is_owner = viewer.access.is_owner
        reading = Reading(
            ref, limit, frozenset(roles or ()), reveal and is_owner, backwards, by_call
        )
        passages = (store.read(reading, viewer) for store in self._shared.stores)
        if (passage := next(filter(None, passages), None)) is None:
            # A guest is not told whether the message exists.
            name, noun = (
                ("message_id", "message") if isinstance(ref, int) else ("session_id", "chat")
            )
            refusal = f"{name}: no {noun} with this id can be read."
            raise ArgumentError(" ".join([refusal, *guest_warnings(viewer.access)]))
        answer = Answer("", _blank(viewer), self.now().tzinfo, list(map(Hit, passage.documents)))
        answer.next_ref = passage.next_ref
        answer.gaps = ["Only the owner can have a secret revealed."] * (reveal and not is_owner)
        return self._completed(answer)

    def forget(self, *refs: Ref) -> list[Hidden]:
        """Hide messages, each named by its number, or conversations. Raises ArgumentError."""
        return hiding.forget(self._shared.chats, self._viewer(), refs)

    def unforget(self, *refs: Ref) -> list[Hidden]:
        """Bring back what `forget` hid. Only the owner may."""
        return hiding.bring_back(self._shared.chats, self._viewer(), refs)

    def forgotten(self) -> list[Hidden]:
        """What is hidden, oldest first and without its text. Only the owner may ask."""
        return hiding.listed(self._shared.chats, self._viewer())

    def status(self, *, patience: float | None = None) -> dict[str, Any]:
        """What can be searched, as the tool reports it."""
        viewer = self._viewer()._replace(patience=min(self._patience, patience or self._patience))
        found = [store.status(viewer) for store in self._included(viewer)]
        if not any(each.is_loading for each in found):
            self._note_loaded()
        gaps = [*guest_warnings(viewer.access), *(gap for each in found for gap in each.gaps)]
        return status.report(found, self.nouns, gaps, self.now().tzinfo) | {
            "startup_seconds": self._shared.startup_seconds,
            "warnings": gaps + self._set_up().notices,
        }

    def reload(self) -> None:
        """Read the small stores again and, unless a guest asks, start to rebuild the index."""
        viewer = self._viewer()
        for store in self._shared.stores:
            store.reload(viewer)

    def index_imports(self, *, afresh: bool = False) -> None:
        """Start to index what was imported. `afresh` first deletes what the index holds."""
        viewer = self._viewer()
        for store in self._shared.chats.open_to(viewer)[1:]:
            store.purge(viewer, at_once=True) if afresh else store.start_index(viewer)

    def warm_up(self) -> None:
        """Load now what the first search would have to, and start the index."""
        viewer = self._viewer()
        for store in self._included(viewer):
            with suppress(StoreError):  # the first search reports it
                store.warm_up(_blank(viewer))
        self._note_loaded()

    def catch_up(self) -> None:
        """Start to embed what has been said since the last search."""
        viewer = self._viewer()
        for store in self._included(viewer):
            with suppress(StoreError):  # the next search reports it
                store.catch_up(viewer)

    def close(self, *, lets_work_go_on: bool = False) -> None:
        """Close files and stop a build. With `lets_work_go_on`, the build outlives the process."""
        for store in self._shared.stores:
            store.close(lets_work_go_on=lets_work_go_on)

    @property
    def settings(self) -> Settings:
        return self._set_up().profile.settings

    @property
    def nouns(self) -> dict[str, tuple[str, str]]:
        """For each key of `counts`, what one such document is called, and several."""
        return {name: each for store in self._shared.stores for name, each in store.nouns.items()}

    def now(self) -> datetime:
        return self._now(self._set_up())

    def _now(self, set_up: _SetUp) -> datetime:
        return self._clock() if self._clock else datetime.now(set_up.zone)

    def _set_up(self) -> _SetUp:
        with using_home(self.home):
            config, known = hermes_config(), self._shared.set_up
            if known is None or known.profile.config is not config:  # an edit makes a new object
                loaded = current_settings()
                settings = self._settings or loaded.values
                notices = [
                    *(() if self._settings else loaded.warnings),
                    *owner_warnings(settings.owners),
                ]
                notices += [BOTH_ENABLED] * plugin_enabled(EARLIER_PLUGIN_ID)
                profile = Profile(str(self.home), config, settings)
                known = self._shared.set_up = _SetUp(profile, hermes_timezone(), notices)
        return known

    def _viewer(self, profile: Profile | None = None) -> Viewer:
        profile = profile or self._set_up().profile
        chats = StoredChats(self._shared.chats.own.history(profile.settings))
        with using_home(self.home):
            access = access_for(self._caller, self._session_id, chats, profile.settings)
        access = in_company(access) if self._is_overheard else access
        seen = widened(access, profile.settings)
        return Viewer(profile, seen, self._session_id, self._patience, access)

    def _included(self, viewer: Viewer, arguments: Arguments | None = None) -> list[Store]:
        settings, arguments = viewer.profile.settings, arguments or Arguments.model_validate({})
        return [store for store in self._shared.stores if arguments.includes(store.name, settings)]

    def _completed(self, answer: Answer) -> Answer:
        answer.gaps[:0] = guest_warnings(answer.request.viewer.access)
        answer.notices = [*answer.notices, *(self._shared.set_up or self._set_up()).notices]
        answer.nouns = self.nouns
        return answer

    def _note_loaded(self) -> None:
        if self._shared.startup_seconds is None:
            self._shared.startup_seconds = round(time.perf_counter() - self._shared.began, 3)


def _blank(viewer: Viewer) -> Request:
    return Request(viewer, Question("search", ""), Query())
