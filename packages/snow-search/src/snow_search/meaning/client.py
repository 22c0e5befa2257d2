"""`Meaning`, the door to the models and to one folder of vectors."""

import contextlib
import time
from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import wait
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from hermes_search_core import ConfigurationError, SearchError, StoreError

from . import libraries
from .connection import CONNECTION, STOPPED, Answer
from .database import ChangedError, Database, State
from .sources import Source, embedder_source, reranker_source
from .values import SLOW, Neighbour, Reply, Score, Status

if TYPE_CHECKING:
    from ..settings import Settings
    from ..types import Period

PAIR_TOKENS = 128
_START_SECONDS = 2.0
"""A caller with less time than this is not kept waiting for models that are not loaded."""
_LOAD_SECONDS = 60.0
_RETRY_SECONDS = 30.0
_CLOSE_SECONDS = 3.0

_OFF = "Search by meaning is off."
_COLD = "The models are still loading."


class _Build(NamedTuple):
    answer: Answer
    embedder: Source
    began: float

    @property
    def failure(self) -> str:
        reason = self.answer.result().reason if self.answer.done() else ""
        return "" if reason == STOPPED else reason


_builds: dict[Path, _Build] = {}
"""The latest that this process asked for, by folder."""


class Meaning:
    """Cheap to make, and any thread may use it. Call it where the profile's secrets are in scope.

    A question takes at most `seconds` and never raises: without a value, its reply has a reason.
    """

    def __init__(self, folder: Path, settings: "Settings") -> None:
        self.folder, self._settings = folder.absolute(), settings

    def nearest(
        self,
        question: str,
        limit: int,
        *,
        seconds: float,
        period: "Period | None" = None,
        tags: Collection[str] | None = None,
        without_tags: Collection[str] = (),
        threads: Collection[str] | None = None,
        without_threads: Collection[str] = (),
        without_ids: Collection[int] = (),
        copies: int = 3,
    ) -> Reply[list[Neighbour]]:
        """The closest documents that pass every filter, best first.

        A document needs one of `tags`, and none of `without_tags`. Of those that share a passage,
        the newest `copies` are given for it, so that a daily report cannot fill the list.
        """
        wanted = {
            "period": None if period is None else (period.start, period.end),
            "tags": None if tags is None else list(tags),
            "without_tags": list(without_tags),
            "threads": None if threads is None else list(threads),
            "without_threads": list(without_threads),
            "without_ids": list(without_ids),
        }
        found, reason = self._ask(
            "nearest", seconds, question=question, limit=limit, wanted=wanted, copies=copies
        )
        return Reply(None if found is None else [Neighbour(*each) for each in found], reason)

    def similarities(
        self, question: str, texts: Sequence[str], *, seconds: float
    ) -> Reply[list[Score | None]]:
        """For each text, its best passage's score. None if it has no words, or no vector yet.

        New texts are embedded in order while time lasts, and the rest in the background.
        """
        found, reason = self._ask("similarities", seconds, question=question, texts=list(texts))
        return Reply(None if found is None else [s and Score(*s) for s in found], reason)

    def rerank(
        self, question: str, texts: Sequence[str], *, seconds: float, tokens: int = PAIR_TOKENS
    ) -> Reply[list[Score]]:
        """Scores for as many of the leading texts as time allows. A pair is cut to `tokens`."""
        found, reason = self._ask(
            "rerank", seconds, question=question, texts=list(texts), tokens=tokens
        )
        if texts and found == []:
            return Reply(None, SLOW)
        return Reply(None if found is None else [Score(*each) for each in found], reason)

    def warm(self, seconds: float = 0.0) -> bool:
        """Have the models and vectors loaded, and wait up to `seconds`. True once they are."""
        try:
            loading = self._load(self._sources())
        except SearchError:
            return False
        return bool(wait([loading], seconds).done) and not loading.result().reason

    def build(self, feed: str, *arguments: object) -> None:
        """Bring the vectors up to date in the background. Returns at once, and never raises.

        `feed` names a function as `module:name`; with a leading dot, the module is the plugin's.
        The child calls it as `name(marks, *arguments)`, and it yields `Put`, `Drop` and `Progress`,
        the most wanted first. It is called again if the vectors change under it, and once more if
        `build` is called while it runs.
        """
        with contextlib.suppress(SearchError):  # `status` gives the reason
            embedder, latest = self._embedder(), _builds.get(self.folder)
            is_retry = latest and latest.failure and latest.embedder == embedder
            if latest and is_retry and time.monotonic() < latest.began + _RETRY_SECONDS:
                return
            self._create_folder()
            request = {"folder": str(self.folder), "embedder": embedder._asdict(), "feed": feed}
            answer = CONNECTION.child().send("build", request | {"arguments": list(arguments)})
            _builds[self.folder] = _Build(answer, embedder, time.monotonic())

    def status(self) -> Status:
        """Read from the files. It starts nothing, so `building` lasts until a `build` has ended."""
        if self._settings.meaning == "off":
            return Status("off", _OFF)
        try:
            embedder = self._embedder()
            database = Database.of_model(self.folder, embedder.key)
            state, passages = State(), 0
            build = _builds.get(self.folder)
            is_working = bool(build and not build.answer.done())
            with contextlib.suppress(ChangedError), database.reading() as tables:
                state, passages = tables.state(), tables.passage_count()
        except SearchError as error:
            return Status("unavailable", error.message)
        status = Status("building", "", state.progress, passages, database.size(), is_working)
        own_failure = build.failure if build and build.embedder == embedder else ""
        if failure := CONNECTION.failure or own_failure or state.failure:
            return status._replace(state="unavailable", reason=failure)
        if not state.is_complete:
            return status._replace(reason="The history is still being embedded.")
        return status._replace(state="ready", reason=self._reranker_problem())

    def marks(self) -> dict[str, Any]:
        """The mark of each stored thread, read from the files. Empty if they cannot be read."""
        with contextlib.suppress(SearchError):
            key = embedder_source(self._settings).key
            with Database.of_model(self.folder, key).reading() as tables:
                return tables.marks()
        return {}

    def drop(self, *threads: str) -> None:
        """Erase threads from every model's file, even if `meaning` is off. Raises StoreError."""
        for database in Database.all_in(self.folder):
            database.drop(threads)

    def clear(self) -> None:
        """Stop any build of ours, and remove every model's vectors. Raises StoreError."""
        self.close()
        try:
            for database in Database.all_in(self.folder):
                database.remove()
        except OSError as error:
            raise StoreError(f"The vectors cannot be removed: {error.strerror}.") from error

    def close(self, *, lets_work_go_on: bool = False) -> None:
        """Stop this folder's build, or else let it finish even after this process has ended."""
        build, child = _builds.pop(self.folder, None), CONNECTION.running
        if build and child and not build.answer.done():
            sent = child.send("go_on" if lets_work_go_on else "stop", {"folder": str(self.folder)})
            wait([sent if lets_work_go_on else build.answer], _CLOSE_SECONDS)

    def _ask(self, method: str, seconds: float, **arguments: object) -> Reply[Any]:
        deadline = time.monotonic() + seconds
        try:
            sources = self._sources()
            if method == "rerank":
                arguments["reranker"] = self._reranker()._asdict()
            else:
                arguments |= {"folder": sources["folder"], "embedder": sources["embedder"]}
            if method == "similarities":
                self._create_folder()
            loading = self._load(sources)
            if not wait([loading], seconds if seconds >= _START_SECONDS else 0).done:
                return Reply(None, _COLD)
            answer = CONNECTION.child().send(method, arguments, deadline)
        except SearchError as error:
            return Reply(None, error.message)
        is_answered = wait([answer], deadline - time.monotonic()).done
        return answer.result() if is_answered else Reply(None, SLOW)

    def _load(self, sources: Mapping[str, Any]) -> Answer:
        child, name = CONNECTION.child(), repr(sources)
        if name not in child.loads:
            child.loads[name] = child.send("load", sources, time.monotonic() + _LOAD_SECONDS)
        return child.loads[name]

    def _sources(self) -> dict[str, Any]:
        sources = {"folder": str(self.folder), "embedder": self._embedder()._asdict()}
        try:
            return sources | {"reranker": self._reranker()._asdict()}
        except ConfigurationError:
            return sources

    def _embedder(self) -> Source:
        if self._settings.meaning == "off":
            raise ConfigurationError(_OFF)
        source = embedder_source(self._settings)
        libraries.require()
        return source

    def _reranker(self) -> Source:
        if source := reranker_source(self._settings):
            return source
        raise ConfigurationError("The reranker is off.")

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
