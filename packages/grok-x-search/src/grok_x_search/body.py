"""Read a reply's body without ever holding more of it than the cap."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import chain

import httpx

from .errors import MalformedResponseError
from .framing import StreamWatcher

_STEP_BYTES = 1 << 18
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_BARE_DEFLATE = -zlib.MAX_WBITS


def read_at_most(response: httpx.Response, limit: int) -> bytearray:
    """The decompressed body. Reading stops past `limit`, or at an event stream's last event."""
    body, watcher = bytearray(), StreamWatcher()
    for piece in _pieces(response):
        body += piece
        if len(body) > limit or watcher.has_ended(body):
            break
    return body


def _pieces(response: httpx.Response) -> Iterator[bytes]:
    # Not iter_bytes: it inflates a whole chunk at once, which can be a thousand times larger.
    encoding = response.headers.get("content-encoding", "").strip().lower()
    if encoding in ("gzip", "x-gzip", "deflate"):
        return _inflate(response.iter_raw())
    return response.iter_raw()


def _inflate(chunks: Iterable[bytes]) -> Iterator[bytes]:
    chunks = filter(None, chunks)
    first = next(chunks, b"")
    # "deflate" is sent both with and without zlib's header.
    has_header = first[:1] == b"\x1f" or (first and first[0] & 0x8F == 0x08)
    form = _GZIP_OR_ZLIB if has_header else _BARE_DEFLATE
    inflater = zlib.decompressobj(form)
    try:
        for data in chain([first], chunks):
            while data:
                if inflater.eof:
                    inflater = zlib.decompressobj(form)  # gzip members may follow one another
                yield inflater.decompress(data, _STEP_BYTES)
                data = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
        yield inflater.flush()
    except zlib.error:
        raise MalformedResponseError(
            "The reply could not be decompressed. Check the gateway and any proxy before it."
        ) from None
