"""Report what can be searched, and read it all afresh."""

from typing import Any

from hermes_search_core import StoreError

from .answer import MESSAGES, SESSIONS
from .call import Call
from .dates import date_range
from .history import Extent
from .result import STORE_NAMES, few_warnings
from .search import MESSAGES_OFF
from .stores import Pending, new_shelves

STATUS_PATIENCE_SECONDS = 0.5

_MEGABYTE = 2**20


def status(call: Call, patience: float = STATUS_PATIENCE_SECONDS) -> dict[str, Any]:
    requests = call.request_stores(
        lambda store: store.name != "skills" or call.settings.include_skills
    )
    gaps = list(call.scope_warnings)
    if not call.reads_messages:
        gaps.append(MESSAGES_OFF)
    try:
        extent, deep_ready = call.history.extent(call.viewer), call.reads_messages
    except StoreError as error:
        extent, deep_ready = Extent(), False
        gaps.append(error.message)
    if extent.sessions > call.settings.session_max:
        gaps.append(
            f"Only the titles of the newest {call.settings.session_max} conversations are "
            "searched (setting session_max)."
        )
    index = _index(call)
    stocks = call.collect(requests, patience)
    ready = not any(isinstance(request, Pending) and not request.is_done for request in requests)
    if ready:
        call.note_loaded()
    counts = dict.fromkeys(STORE_NAMES, 0) | {SESSIONS: extent.sessions}
    counts[MESSAGES] = extent.messages if call.reads_messages else 0
    for stock in stocks:
        counts[stock.store.name] = len(stock.catalog.items) if stock.catalog else 0
        gaps += stock.warnings
    seconds = call.profile.startup_seconds
    return {
        "action": "status",
        "counts": counts,
        # Messages stay on disk, so they take no memory.
        "memory": {
            "current_mb": round(sum(stock.text_bytes for stock in stocks) / _MEGABYTE, 2),
            "deep_mb": 0.0,
        },
        "coverage": {
            "full_coverage": not gaps,
            "fts_mode": extent.fts,
            "date_range": date_range(extent, call.now.tzinfo),
        },
        "ready": ready,
        "deep_ready": deep_ready,
        "startup_seconds": seconds and round(seconds, 3),
        "index": index,
        "warnings": few_warnings(gaps + call.notices),
    }


def reload(call: Call) -> dict[str, Any]:
    """Read the small stores again and, unless a guest asks, start to rebuild the index."""
    call.profile.shelves = new_shelves()
    if call.access.is_owner:
        if call.uses_index:
            call.profile.history.rebuild_index()
        else:
            call.profile.history.remove_index()  # or it would keep deleted words for ever
    return status(call, call.patience)


def _index(call: Call) -> dict[str, object]:
    on_demand = call.settings.deep_search_load_mode == "ondemand"
    index = call.profile.history.index_status(call.uses_index, on_demand=on_demand)
    shown: dict[str, object] = {"state": index.state, "progress": round(index.progress, 3)}
    if index.reason:
        shown["reason"] = index.reason
    if call.access.is_owner:
        shown |= {"messages": index.messages, "size_mb": round(index.size_bytes / _MEGABYTE, 2)}
    return shown
