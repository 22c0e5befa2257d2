"""What can be searched, and how far the background work has come."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from hermes_search_core import StoreError

from ...recall import Recall

_PATIENCE_SECONDS = 0.5


def state(recall: Recall) -> dict[str, object]:
    """`revision` changes when an answer may have, so that a window knows to ask again."""
    report, platforms = recall.status(patience=_PATIENCE_SECONDS), []
    with suppress(StoreError):  # a search reports it
        platforms = recall.platforms()
    work: dict[str, Any] = {name: report[name] for name in ("index", "meaning") if name in report}
    signs = (report["counts"], report["ready"], [each["state"] for each in work.values()])
    return {
        "counts": report["counts"],
        "platforms": platforms,
        "revision": crc32(repr(signs).encode()),
        **work,
    }
