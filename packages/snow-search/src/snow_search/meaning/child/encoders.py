"""Run a prepared model: to embed texts, or to score a question against each."""

import math
import os
import sys
import time
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import ctranslate2
import numpy as np
from numpy.typing import NDArray

from hermes_search_core import StoreError

from ..models import Prefixes, Scale
from ..prepared import Prepared
from ..values import SET_UP
from .probes import ANSWERS, QUESTIONS
from .tokens import tokeniser_of

Floats = NDArray[np.float32]

HEAD = "head.npy"
"""A reranker's last layer: its weights, and then its bias."""
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
QUESTION_THREADS = min(_CORES, 4)
BACKGROUND_THREADS = min(max(_CORES // 2, 1), 4)
# Larger batches outgrow the processor's cache, and are no faster.
_EMBEDDING_BATCH_TOKENS = 384
# Smaller still, so that little is lost of the batch that the deadline cuts off.
_RERANKING_BATCH_TOKENS = 128
_PAIR_TOKENS = 128
_BELOW_NORMAL_PRIORITY = 0x4000


class Embedder(Protocol):
    prefixes: Prefixes
    is_remote: bool
    batch: int
    """How many passages to give it at a time, in the background."""

    def embed(self, texts: Sequence[str], deadline: float = math.inf) -> Floats:
        """A vector of length one for each text. Raises SearchError or TimeoutError."""

    def scale(self, deadline: float = math.inf) -> Scale: ...


def probe_vectors(embedder: Embedder, deadline: float = math.inf) -> tuple[Floats, Floats]:
    """Of the probing questions, and of their answers."""
    texts = [embedder.prefixes.question + text for text in QUESTIONS]
    texts += [embedder.prefixes.passage + text for text in ANSWERS]
    vectors = embedder.embed(texts, deadline)
    return vectors[: len(QUESTIONS)], vectors[len(QUESTIONS) :]


def normalised(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


class _Input(NamedTuple):
    ids: list[int]
    types: list[int]


class _Encoder:
    def __init__(self, folder: Path, prepared: Prepared | None, threads: int) -> None:
        try:
            if (prepared := prepared or Prepared.read(folder)) is None:
                raise FileNotFoundError
            self._folder, self._prepared = folder, prepared
            self._tokeniser = tokeniser_of(folder, prepared)
            # The threads share the weights. A batch for each is twice as fast as one split in two.
            self._model = ctranslate2.Encoder(
                str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
            )
        except Exception as error:  # the libraries have no class for a bad file
            raise StoreError(f"A model's files are damaged. {SET_UP}") from error
        self._pool = ThreadPoolExecutor(threads)

    def _input(self, first: list[int], second: list[int] | None = None) -> _Input:
        """One text or a pair, marked as the model's family was trained."""
        tokeniser, family = self._tokeniser, self._prepared.family
        ids = [tokeniser.opening, *first, tokeniser.closing]
        rest = [] if second is None else [*second, tokeniser.closing]
        if family == "bert":
            return _Input(ids + rest, [0] * len(ids) + [1] * len(rest))
        ids += [tokeniser.closing, *rest] if rest else []
        return _Input(ids, [0] * len(ids))

    def _run(
        self,
        inputs: Sequence[_Input],
        batch_tokens: int,
        read: Callable[[Any, Sequence[_Input]], Floats],
        deadline: float,
    ) -> list[Floats]:
        """A result for each of the leading inputs that are done by the deadline."""

        def run(batch: Sequence[_Input]) -> Floats:
            ids, types = [each.ids for each in batch], [each.types for each in batch]
            return read(self._model.forward_batch(ids, token_type_ids=types), batch)

        results: list[Floats] = []
        timeout = None if deadline == math.inf else deadline - time.monotonic()
        try:
            for batch in self._pool.map(run, _batches(inputs, batch_tokens), timeout=timeout):
                results += list(batch)
        except TimeoutError:
            pass  # `map` has cancelled the rest
        return results


class LocalEmbedder(_Encoder):
    is_remote = False

    def __init__(
        self, folder: Path, prepared: Prepared | None = None, threads: int = QUESTION_THREADS
    ) -> None:
        super().__init__(folder, prepared, threads)
        self.prefixes, self.batch = self._prepared.prefixes, 16 * threads

    @classmethod
    def for_background(cls, folder: Path) -> "LocalEmbedder":
        """On threads of low priority. A thread cannot get its priority back, hence this copy."""

        def load() -> LocalEmbedder:
            _lower_priority()  # CTranslate2's threads inherit it from this one
            return cls(folder, threads=BACKGROUND_THREADS)

        with ThreadPoolExecutor(1) as thread:
            return thread.submit(load).result()

    def scale(self, deadline: float = math.inf) -> Scale:
        return self._prepared.measured

    def embed(self, texts: Sequence[str], deadline: float = math.inf) -> Floats:
        ids = [self._tokeniser.ids(text, self._prepared.max_tokens - 2) for text in texts]
        order = np.argsort([len(each) for each in ids], kind="stable")
        inputs = [self._input(ids[at]) for at in order]
        vectors = self._run(inputs, _EMBEDDING_BATCH_TOKENS, self._pooled, deadline)
        if len(vectors) < len(texts):
            raise TimeoutError
        return normalised(np.stack(vectors)[np.argsort(order)])

    def _pooled(self, output: Any, batch: Sequence[_Input]) -> Floats:
        states = np.asarray(output.last_hidden_state)
        if self._prepared.pooling == "first":
            return states[:, 0].copy()
        return np.stack([states[at, : len(each.ids)].mean(0) for at, each in enumerate(batch)])


class Reranker(_Encoder):
    def __init__(
        self, folder: Path, prepared: Prepared | None = None, threads: int = QUESTION_THREADS
    ) -> None:
        super().__init__(folder, prepared, threads)
        self.scale = self._prepared.measured

    def scores(
        self,
        question: str,
        texts: Sequence[str],
        budget: float = math.inf,
        deadline: float = math.inf,
    ) -> list[float]:
        """For the leading texts that fit the budget of tokens, and are done by the deadline."""
        tokens = min(_PAIR_TOKENS, self._prepared.max_tokens)
        asked = self._tokeniser.ids(question, tokens // 2)
        room = tokens - len(self._input(asked, []).ids)
        inputs = [self._input(asked, self._tokeniser.ids(text, room)) for text in texts]
        inputs = inputs[: bisect(list(accumulate(len(each.ids) for each in inputs)), budget)]
        return [float(x) for x in self._run(inputs, _RERANKING_BATCH_TOKENS, self._logit, deadline)]

    @cached_property
    def _head(self) -> Floats:
        return np.asarray(np.load(self._folder / HEAD), dtype=np.float32)

    def _logit(self, output: Any, _: Sequence[_Input]) -> Floats:
        return np.asarray(np.asarray(output.pooler_output) @ self._head[:-1] + self._head[-1])


def _batches(inputs: Sequence[_Input], tokens: int) -> Iterator[Sequence[_Input]]:
    start = size = 0
    for at, each in enumerate(inputs):
        if size and size + len(each.ids) > tokens:
            yield inputs[start:at]
            start, size = at, 0
        size += len(each.ids)
    if size:
        yield inputs[start:]


def _lower_priority() -> None:
    """Of the calling thread on Linux. Elsewhere it is the whole process's, and so less."""
    if sys.platform == "win32":
        from ctypes import c_void_p, windll

        windll.kernel32.SetPriorityClass(c_void_p(-1), _BELOW_NORMAL_PRIORITY)
    else:
        lowest = 10 if sys.platform == "linux" else 5
        os.nice(max(0, lowest - os.nice(0)))
