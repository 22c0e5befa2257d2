"""What can be searched, and how far the background work has come."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from hermes_search_core import StoreError

from ...recall import Recall

_PATIENCE_SECONDS = 0.5


def state(recall: Recall) -> dict[str, object]:
    """When `revision` or `forgotten` changes, so may an answer, and a window asks again."""
    report, platforms, forgotten = recall.status(patience=_PATIENCE_SECONDS), [], []
    with suppress(StoreError):  # a search reports it
        platforms, forgotten = recall.platforms(), recall.forgotten()
    work: dict[str, Any] = {name: report[name] for name in ("index", "meaning") if name in report}
    signs = (report["counts"], report["ready"], [each["state"] for each in work.values()])
    return {
        "platforms": platforms,
        "revision": crc32(repr(signs).encode()),
        "forgotten": crc32(repr([each.ref for each in forgotten]).encode()),
        **work,
    }
