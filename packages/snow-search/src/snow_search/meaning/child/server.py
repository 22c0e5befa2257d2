"""The models' process: it answers requests until its input is closed."""

import contextlib
import marshal
import sys
import threading
import time
from collections.abc import Callable, Hashable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

from hermes_search_core import SearchError

from ..connection import read_messages, write_message
from ..database import Database
from ..models import Scale
from ..sources import Source
from ..values import SLOW, Wanted
from . import texts as loose
from .building import Build, Steps
from .encoders import Embedder, Floats, LocalEmbedder, Reranker
from .index import Index
from .jobs import Jobs

Value = TypeVar("Value")
Fields = Mapping[str, Any]

_QUESTIONS_AT_ONCE = 4
_REPLY_SECONDS = 0.01
"""Kept back from a deadline, for the reply to get there."""
_ENDPOINT_START_SECONDS = 10.0
_NEW_TEXTS_SECONDS = 1.0


class Loaded:
    """Each thing is made once, and making one does not hold up the others."""

    def __init__(self) -> None:
        self._values: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, threading.Lock] = {}

    def get(self, name: Hashable, make: Callable[[], Value]) -> Value:
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._values:
                self._values[name] = make()
            value: Value = self._values[name]
            return value

    def clear(self) -> None:
        self._values.clear()


class Server:
    def __init__(self, answers: IO[bytes]) -> None:
        self._answers, self._answering = answers, threading.Lock()
        self._loaded, self._for_background = Loaded(), Loaded()
        self._jobs = Jobs(on_rest=self._for_background.clear)
        self._last_question: tuple[tuple[Source, str], Floats] | None = None

    def serve(self, requests: IO[bytes]) -> None:
        questions, going_on = ThreadPoolExecutor(_QUESTIONS_AT_ONCE), set()
        for number, method, deadline, arguments in read_messages(requests):
            if method == "build":
                self._build(number, **arguments)
            elif method == "stop":
                self._jobs.stop(arguments["folder"])
                self._reply(number, None)
            elif method == "go_on":
                going_on.add(arguments["folder"])
                self._reply(number, None)
            else:
                questions.submit(self._answer, number, method, deadline, arguments)
        self._loaded.clear()
        for folder in going_on:
            self._jobs.wait_for(folder)

    def load(
        self, deadline: float, folder: str, embedder: Fields, reranker: Fields | None = None
    ) -> None:
        """What fails here fails again, with its reason, for the question that needs it."""
        source = Source(**embedder)
        deadline = min(deadline, time.monotonic() + _ENDPOINT_START_SECONDS)
        loads: list[Callable[[], object]] = [
            lambda: self._question(source, "Hello", deadline),
            self._index(folder, source).load,
        ]
        if reranker:
            loads.append(lambda: self._reranker(reranker).scores("Hello", ["Hello"]))
        for load in loads:
            with contextlib.suppress(SearchError, TimeoutError):
                load()

    def nearest(
        self, deadline: float, *, folder: str, embedder: Fields, question: str, parts: list[Fields]
    ) -> list[tuple[Any, ...]]:
        source = Source(**embedder)
        vector, scale = self._question(source, question, deadline)
        found = self._index(folder, source).nearest(vector, [Wanted(**each) for each in parts])
        return [tuple(each._replace(closeness=scale.strength(each.closeness))) for each in found]

    def similarities(
        self, deadline: float, *, folder: str, embedder: Fields, question: str, texts: Sequence[str]
    ) -> list[float | None]:
        source = Source(**embedder)
        vector, scale = self._question(source, question, deadline)
        database = Database.of_model(Path(folder), source.key)
        soon = min((time.monotonic() + deadline) / 2, time.monotonic() + _NEW_TEXTS_SECONDS)
        compared = loose.compare(database, self._embedder(source), vector, texts, soon)
        if compared.new or compared.missing or compared.used:
            name = (database.path, hash(tuple(texts)))
            self._jobs.add(name, self._keep_texts(database, source, compared))
        return [None if s is None else scale.strength(s) for s in compared.similarities]

    def rerank(
        self, deadline: float, *, reranker: Fields, question: str, texts: Sequence[str], budget: int
    ) -> list[float]:
        model = self._reranker(reranker)
        return list(map(model.scale.strength, model.scores(question, texts, budget, deadline)))

    def _answer(self, number: int, method: str, deadline: float, arguments: Fields) -> None:
        try:
            if time.monotonic() > deadline:
                raise TimeoutError
            with self._jobs.paused():
                self._reply(number, getattr(self, method)(deadline - _REPLY_SECONDS, **arguments))
        except Exception as error:
            self._reply(number, None, _reason(error))

    def _build(self, number: int, folder: str, embedder: Fields, **work: Any) -> None:
        source = Source(**embedder)
        build = Build(Path(folder), source, partial(self._background_embedder, source))

        def end(error: Exception | None) -> None:
            if error:
                build.note_failure(_reason(error))
            self._reply(number, None, _reason(error) if error else "")

        self._jobs.add(folder, build.steps(**work), end)

    def _keep_texts(self, database: Database, source: Source, compared: loose.Compared) -> Steps:
        with database.writing() as tables:
            tables.keep_texts(compared.new, compared.used)
            done, _ = tables.texts(list(compared.missing))
        if missing := {key: text for key, text in compared.missing.items() if key not in done}:
            for batch in loose.embedded(self._background_embedder(source), missing):
                with database.writing() as tables:
                    tables.keep_texts(batch)
                yield

    def _question(self, source: Source, question: str, deadline: float) -> tuple[Floats, Scale]:
        """One search asks about several stores, so the latest vector is kept."""
        embedder, last = self._embedder(source), self._last_question
        scale = embedder.scale(deadline)
        if last is None or last[0] != (source, question):
            vector = embedder.embed([embedder.prefixes.question + question], deadline)[0]
            last = self._last_question = ((source, question), vector)
        return last[1], scale

    def _embedder(self, source: Source) -> Embedder:
        if source.url:
            from .endpoint import Endpoint

            return self._loaded.get(source, partial(Endpoint, source))
        return self._loaded.get(source, partial(LocalEmbedder, Path(source.folder)))

    def _background_embedder(self, source: Source) -> Embedder:
        if source.url:
            return self._embedder(source)
        load = partial(LocalEmbedder.for_background, Path(source.folder))
        return self._for_background.get(source, load)

    def _reranker(self, fields: Fields) -> Reranker:
        source = Source(**fields)
        return self._loaded.get(source, partial(Reranker, Path(source.folder)))

    def _index(self, folder: str, source: Source) -> Index:
        database = Database.of_model(Path(folder), source.key)
        return self._loaded.get(database.path, partial(Index, database))

    def _reply(self, number: int, value: Any, reason: str = "") -> None:
        message = marshal.dumps((number, value, reason))
        with self._answering, contextlib.suppress(OSError):  # Hermes has ended
            write_message(self._answers, message)


def _reason(error: Exception) -> str:
    """Only our own messages are passed on: another's may quote a text."""
    if isinstance(error, SearchError):
        return error.message
    if isinstance(error, TimeoutError):
        return SLOW
    return f"Search by meaning failed ({type(error).__name__})."


def main(answers: IO[bytes]) -> None:
    Server(answers).serve(sys.stdin.buffer)
