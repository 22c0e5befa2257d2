"""Score a few thousand loose texts, such as facts. Their vectors are kept by content."""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from hermes_search_core import StoreError

from ..database import DamagedError, Database
from .codes import digest, from_bytes, to_bytes
from .cutting import cut
from .encoders import Embedder, Floats

_MOST_PASSAGES = 8


class Compared(NamedTuple):
    similarities: list[float | None]
    """None for a text that has no vector yet."""
    new: dict[int, bytes]
    """Vectors that are not stored yet."""
    missing: dict[int, str]
    """The texts that there was no time for."""
    used: list[int]
    """Stored texts to note as still in use."""


def compare(
    database: Database, embedder: Embedder, vector: Floats, texts: Sequence[str], deadline: float
) -> Compared:
    digests = [digest(text) for text in texts]
    stored: dict[int, bytes] = {}
    is_note_due = False
    with contextlib.suppress(StoreError), database.reading() as tables:
        found, is_note_due = tables.texts(sorted(digests))
        if any(len(each) % len(vector) for each in found.values()):
            raise DamagedError
        stored = found
    missing = {key: text for key, text in zip(digests, texts, strict=True) if key not in stored}
    new: dict[int, bytes] = {}
    with contextlib.suppress(TimeoutError):
        for batch in embedded(embedder, missing, deadline):
            new |= batch
    known = stored | new
    best = dict.fromkeys(known, -1.0)  # for a text without words
    best |= _best_passages({key: each for key, each in known.items() if each}, vector)
    return Compared(
        similarities=[best.get(key) for key in digests],
        new=new,
        missing={key: text for key, text in missing.items() if key not in new},
        used=list(stored) if is_note_due else [],
    )


def embedded(
    embedder: Embedder, texts: Mapping[int, str], deadline: float = math.inf
) -> Iterator[dict[int, bytes]]:
    """For each text, a batch at a time, the vectors of its passages end to end."""
    keys = list(texts)
    for start in range(0, len(keys), embedder.batch):
        cuts = {
            key: cut(texts[key], masks=embedder.is_remote, most=_MOST_PASSAGES)
            for key in keys[start : start + embedder.batch]
        }
        passages = [embedder.prefixes.passage + p.text for each in cuts.values() for p in each]
        vectors = iter(to_bytes(embedder.embed(passages, deadline)) if passages else ())
        yield {key: b"".join(next(vectors) for _ in each) for key, each in cuts.items()}


def _best_passages(vectors: Mapping[int, bytes], vector: Floats) -> dict[int, float]:
    if not vectors:
        return {}
    similarities = from_bytes(vectors.values(), len(vector)) @ vector
    starts = np.cumsum([0, *(len(each) // len(vector) for each in vectors.values())])[:-1]
    return dict(zip(vectors, np.maximum.reduceat(similarities, starts).tolist(), strict=True))
