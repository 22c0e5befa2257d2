"""A vector's two small forms: a byte for each dimension on disk, and a bit in memory."""

import hashlib
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .encoders import Floats, normalised

Words = NDArray[np.uint64]

_MOST_BITS = 512


def digest(text: str) -> int:
    hashed = hashlib.blake2b(text.encode(errors="replace"), digest_size=8)
    return int.from_bytes(hashed.digest(), signed=True)


def to_bytes(vectors: Floats) -> list[bytes]:
    """Only the direction is kept."""
    largest = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    return [row.tobytes() for row in np.rint(vectors * (127 / largest)).astype(np.int8)]


def from_bytes(vectors: Iterable[bytes], dimensions: int) -> Floats:
    values = np.frombuffer(b"".join(vectors), dtype=np.int8).reshape(-1, dimensions)
    return normalised(values.astype(np.float32))


def words_for(dimensions: int) -> int:
    return -(-min(dimensions, _MOST_BITS) // 64)


def to_codes(vectors: Floats, centre: Floats) -> Words:
    """Many models put all their vectors to one side, so signs are taken from the centre."""
    return _packed(vectors > centre)


def telling_bits(vector: Floats, centre: Floats) -> Words:
    """The bits of a code that are worth comparing: near the centre, a sign is mostly noise."""
    distances = np.abs(vector - centre)[:_MOST_BITS]
    return _packed(np.array([distances >= np.quantile(distances, 0.4)])).ravel()


def _packed(bits: NDArray[np.bool_]) -> Words:
    bits = bits[:, :_MOST_BITS]
    padded = np.pad(bits, [(0, 0), (0, -bits.shape[1] % 64)])
    return np.packbits(padded, axis=1).view("<u8")
