"""The routes that Hermes mounts at `/api/plugins/search-sources`."""

import math
from typing import Annotated, Literal, TypeVar

from fastapi import Depends, HTTPException, Query, Request
from pydantic import BaseModel, ValidationError

from hermes_search_core import profile_router, request_body

from . import __version__, export, store, windows
from .record import dates

__all__ = ["router"]

Model = TypeVar("Model", bound=BaseModel)

_MAX_BODY_BYTES = 16_384
_MAX_SELECTION_BYTES = 2_000_000
_MAX_LIMIT = 100
_MAX_SESSION_ID = 512


class _Window(BaseModel):
    version: str | None = None
    instance: str | None = None


class _Export(BaseModel):
    format: Literal["markdown", "csv", "bibtex", "json"] = "markdown"
    record: str | None = None
    session: str | None = None
    cited: bool = False
    urls: list[str] | None = None


async def _body(request: Request, model: type[Model], limit: int, wanted: str) -> Model:
    body = await request_body(request, limit)
    try:
        return model.model_validate_json(body)
    except ValidationError:
        raise HTTPException(422, f"The body must be a JSON object, with {wanted}") from None


async def _window(request: Request) -> _Window:
    return await _body(request, _Window, _MAX_BODY_BYTES, "version and instance as strings")


async def _selection(request: Request) -> _Export:
    wanted = "a format (markdown, csv, bibtex or json), record or session, and urls as a list"
    return await _body(request, _Export, _MAX_SELECTION_BYTES, wanted)


router = profile_router()


@router.get("/health")
def health() -> dict[str, object]:
    alive = bool(windows.open_windows())
    versions = {"version": __version__, "revision": store.revision()}
    return {"ok": True, "desktop_alive": alive, **versions, **_set_aside()}


@router.post("/ping")
def ping(window: Annotated[_Window, Depends(_window)]) -> dict[str, object]:
    windows.ping(window.instance or "", (window.version or "")[:32])
    return {"ok": True, "version": __version__, "revision": store.revision()}


@router.post("/bye")
def bye(window: Annotated[_Window, Depends(_window)]) -> dict[str, object]:
    windows.bye(window.instance or "")
    return {"ok": True}


@router.get("/record/{record_id}")
def record(record_id: str) -> dict[str, object]:
    found = store.get(record_id)
    if found is None:
        raise HTTPException(404, "Unknown record")
    return dict(found)


@router.delete("/record/{record_id}")
def forget(record_id: str) -> dict[str, object]:
    if not store.forget_record(record_id):
        raise HTTPException(404, "Unknown record")
    return {"ok": True}


@router.get("/recent")
def recent(limit: int = 30, cursor: str = "", before: str = "") -> dict[str, object]:
    turns = store.browse(_bounded(limit), cursor, dates.between(until=before).end)
    return {**turns._asdict(), "revision": store.revision(), **_set_aside()}


@router.get("/search")
def search(q: str, limit: int = 30, since: str = "", until: str = "") -> dict[str, object]:
    found = store.find(q, _bounded(limit), store.Scope(period=dates.between(since, until)))
    start, end = (side if math.isfinite(side) else None for side in found.period)
    is_open = start is None and end is None
    period = None if is_open else {"since": start, "until": end, "text": found.phrase}
    return {"query": q, "results": found.hits, "period": period, **_set_aside()}


@router.get("/session/{session_id:path}")
def session(session_id: str) -> dict[str, object]:
    return {**store.conversation(_checked(session_id)), **_set_aside()}


@router.delete("/session/{session_id:path}")
def forget_session(session_id: str) -> dict[str, object]:
    if not (count := store.forget_session(_checked(session_id))):
        raise HTTPException(404, "Unknown conversation")
    return {"ok": True, "forgotten": count}


@router.get("/export")
def export_whole(wanted: Annotated[_Export, Query()]) -> dict[str, object]:
    return export_selection(wanted)


@router.post("/export")
def export_selection(wanted: Annotated[_Export, Depends(_selection)]) -> dict[str, object]:
    if (wanted.record is None) == (wanted.session is None):
        raise HTTPException(422, "Name either a record or a session")
    if wanted.record is None:
        records = others = store.records(_checked(wanted.session or ""))
    else:
        records = [*filter(None, [store.get(wanted.record)])]
        others = store.records(records[0]["session_id"]) if records else []
    if not records:
        raise HTTPException(404, "Unknown record" if wanted.record else "Unknown conversation")
    return export.document(wanted.format, records, others, wanted.cited, wanted.urls)._asdict()


def _checked(session_id: str) -> str:
    if not 0 < len(session_id) <= _MAX_SESSION_ID or not session_id.isprintable():
        raise HTTPException(422, f"A session id is 1 to {_MAX_SESSION_ID} printable characters")
    return session_id


def _set_aside() -> dict[str, list[str]]:
    """Why records may be missing."""
    return {"set_aside": names} if (names := store.set_aside()) else {}


def _bounded(limit: int) -> int:
    return max(1, min(limit, _MAX_LIMIT))
