"""`Meaning`, the door to the models and to one folder of vectors."""

import contextlib
import shutil
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hermes_search_core import ConfigurationError, SearchError, StoreError

from .. import deadline
from . import libraries
from .connection import CONNECTION, STOPPED, Answer
from .database import ChangedError, Database, State
from .sources import Source, embedder_source, reranker_source
from .values import SLOW, Neighbour, Status, Wanted

if TYPE_CHECKING:
    from ..settings import Settings

_KEPT_BACK_SECONDS = 0.25
"""Of a search's time, for answering from words."""
_LOAD_SECONDS = 60.0
_RETRY_SECONDS = 30.0
_CLOSE_SECONDS = 3.0

_OFF = "Search by meaning is off."
_COLD = "The models are still loading."


class _Build(NamedTuple):
    answer: Answer
    embedder: Source
    edition: str
    began: float

    @property
    def failure(self) -> str:
        reason = self.answer.result().reason if self.answer.done() else ""
        return "" if reason == STOPPED else reason


_builds: dict[Path, _Build] = {}
"""The latest that this process asked for, by folder."""


class Meaning:
    """Cheap to make, and any thread may use it. Call it where the profile's secrets are in scope.

    A question ends by the search's deadline. It raises SearchError, whose message says what failed.
    """

    def __init__(self, folder: Path, settings: "Settings") -> None:
        self.folder, self._settings = folder.absolute(), settings

    @property
    def is_set_up(self) -> bool:
        try:
            self._embedder()
        except ConfigurationError:
            return False
        return True

    def nearest(self, question: str, parts: Sequence[Wanted]) -> list[Neighbour]:
        """The closest documents of each part in turn, best first."""
        plain = [part._replace(period=(*part.period,))._asdict() for part in parts]
        return list(map(Neighbour._make, self._ask("nearest", question=question, parts=plain)))

    def similarities(self, question: str, texts: Sequence[str]) -> list[float | None]:
        """Each text's closeness, as in `Neighbour`. None for one that is still being embedded."""
        self._create_folder()
        return list(self._ask("similarities", question=question, texts=list(texts)))

    def rerank(self, question: str, texts: Sequence[str], budget: int) -> list[float]:
        """How well each text answers, on the scale of a closeness. Empty if the reranker is off.

        Only the leading texts are scored: as many as fit the budget of tokens, and the time.
        """
        if not texts or reranker_source(self._settings) is None:
            return []
        if scores := self._ask("rerank", question=question, texts=list(texts), budget=budget):
            return list(scores)
        raise StoreError(SLOW)

    def build(self, feed: str, *arguments: object, edition: str, is_urgent: bool) -> None:
        """Bring the vectors up to date in the background, if that is due. Returns at once.

        `feed` names a function of the plugin as `.module:name`. The child calls it as
        `name(marks, *arguments)`, and it yields `Put`, `Drop` and `Progress`, most wanted first.
        `edition` changes when the documents do, so that no process is started for nothing.
        """
        with contextlib.suppress(SearchError):  # `status` gives the reason
            embedder = self._embedder()
            if is_urgent or self._is_due(embedder, edition):
                self._create_folder()
                request = {"folder": str(self.folder), "embedder": embedder._asdict()}
                work = {"feed": feed, "arguments": list(arguments), "edition": edition}
                answer = CONNECTION.child().send("build", request | work)
                _builds[self.folder] = _Build(answer, embedder, edition, time.monotonic())

    def wait_for_build(self, seconds: float) -> None:
        """Meanwhile the models are loaded, for the question that follows."""
        self._load(self._sources())
        if build := _builds.get(self.folder):
            wait([build.answer], min(seconds, _seconds_left() / 3))

    def status(self) -> Status:
        """It starts nothing, so `building` lasts until a `build` has ended."""
        if self._settings.meaning == "off":
            return Status("off")
        try:
            embedder = self._embedder()
            build = _builds.get(self.folder)
            is_working = bool(build and not build.answer.done())
            state = self._state(embedder)
        except SearchError as error:
            return Status("unavailable", error.message)
        size = Database.of_model(self.folder, embedder.key).size()
        own_failure = build.failure if build and build.embedder == embedder else ""
        if failure := CONNECTION.failure or own_failure or (not is_working and state.failure):
            return Status("unavailable", failure, state.progress, size)
        if is_working or not state.covers:
            reason = "The history is being embedded, the newest first."
            return Status("building", reason, state.progress, size)
        return Status("ready", self._reranker_problem(), 1.0, size)

    def clear(self) -> None:
        """Stop any build of ours, and remove every model's vectors."""
        self.close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def close(self, *, lets_work_go_on: bool = False) -> None:
        """Stop this folder's build, or else let it finish even after this process has ended."""
        build, child = _builds.pop(self.folder, None), CONNECTION.running
        if build and child and not build.answer.done():
            sent = child.send("go_on" if lets_work_go_on else "stop", {"folder": str(self.folder)})
            wait([sent if lets_work_go_on else build.answer], _CLOSE_SECONDS)

    def _is_due(self, embedder: Source, edition: str) -> bool:
        latest = _builds.get(self.folder)
        if latest and latest.embedder == embedder:
            if not latest.answer.done():
                return latest.edition != edition
            if latest.failure:
                return time.monotonic() > latest.began + _RETRY_SECONDS
        state = self._state(embedder)
        return state.covers != edition or bool(state.failure)

    def _state(self, embedder: Source) -> State:
        database = Database.of_model(self.folder, embedder.key)
        with contextlib.suppress(ChangedError), database.reading() as tables:
            return tables.state()
        return State()

    def _ask(self, method: str, **arguments: object) -> Any:
        due, sources = time.monotonic() + _seconds_left(), self._sources()
        names = ("reranker",) if method == "rerank" else ("folder", "embedder")
        if not wait([self._load(sources)], _seconds_left()).done:
            raise StoreError(_COLD)
        answer = CONNECTION.child().send(method, arguments | {n: sources[n] for n in names}, due)
        if not wait([answer], _seconds_left()).done:
            raise StoreError(SLOW)
        value, reason = answer.result()
        if reason:
            raise StoreError(reason)
        return value

    def _load(self, sources: Mapping[str, Any]) -> Answer:
        child, name = CONNECTION.child(), repr(sources)
        if name not in child.loads:
            child.loads[name] = child.send("load", sources, time.monotonic() + _LOAD_SECONDS)
        return child.loads[name]

    def _sources(self) -> dict[str, Any]:
        sources = {"folder": str(self.folder), "embedder": self._embedder()._asdict()}
        with contextlib.suppress(ConfigurationError):
            if reranker := reranker_source(self._settings):
                sources["reranker"] = reranker._asdict()
        return sources

    def _embedder(self) -> Source:
        if self._settings.meaning == "off":
            raise ConfigurationError(_OFF)
        source = embedder_source(self._settings)
        libraries.require()
        return source

    def _reranker_problem(self) -> str:
        try:
            reranker_source(self._settings)
        except ConfigurationError as error:
            return error.message
        return ""

    def _create_folder(self) -> None:
        """Here, and not in the child, which would bring back a home that is being deleted."""
        try:
            for folder in (*reversed(self.folder.parents), self.folder):
                if not folder.is_dir():
                    folder.mkdir(mode=0o700, exist_ok=True)
        except OSError as error:
            raise StoreError(f"The vectors' folder cannot be made: {error.strerror}.") from error


def _seconds_left() -> float:
    return max(0.0, min(deadline.seconds_left(), _LOAD_SECONDS) - _KEPT_BACK_SECONDS)
