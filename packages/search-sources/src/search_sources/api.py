"""The routes that Hermes mounts at `/api/plugins/search-sources`."""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from pydantic import BaseModel, ValidationError

from hermes_search_core import ArgumentError, StoreError, profile_home, using_home

from . import __version__, store, windows

__all__ = ["router"]

_MAX_BODY_BYTES = 16_384
_MAX_LIMIT = 100
_MAX_SESSION_ID = 512


class _Window(BaseModel):
    version: str | None = None
    instance: str | None = None


async def _window(request: Request) -> _Window:
    # Read here, since FastAPI's own error echoes the body and fails on one that is not Unicode.
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_BODY_BYTES:
            raise HTTPException(413, f"The body may hold at most {_MAX_BODY_BYTES} bytes")
    try:
        return _Window.model_validate_json(b"{}" if body.strip() in (b"", b"null") else body)
    except ValidationError:
        message = "The body must be a JSON object, with version and instance as strings"
        raise HTTPException(422, message) from None


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ArgumentError as error:
        raise HTTPException(422, error.message) from error
    except StoreError as error:
        raise HTTPException(503, error.message) from error


async def _in_profile(profile: str = "") -> AsyncIterator[None]:
    """Answer for the profile that is named: one backend can serve them all."""
    # Async, so that the home is set in the context that the route's thread inherits.
    if profile.strip().lower() in ("", "current"):
        yield
        return
    with _explained():
        home = profile_home(profile)
    with using_home(home):
        yield


router = APIRouter(dependencies=[Depends(_in_profile)])


@router.get("/health")
def health() -> dict[str, object]:
    alive = bool(windows.open_windows())
    return {"ok": True, "desktop_alive": alive, "version": __version__, **_set_aside()}


@router.post("/ping")
def ping(window: Annotated[_Window, Depends(_window)]) -> dict[str, object]:
    with _explained():
        windows.ping(window.instance or "", (window.version or "")[:32])
    return {"ok": True, "version": __version__}


@router.post("/bye")
def bye(window: Annotated[_Window, Depends(_window)]) -> dict[str, object]:
    windows.bye(window.instance or "")
    return {"ok": True}


@router.get("/record/{record_id}")
def record(record_id: str) -> dict[str, object]:
    with _explained():
        found = store.get(record_id)
    if found is None:
        raise HTTPException(404, "Unknown record")
    return dict(found)


@router.delete("/record/{record_id}")
def forget(record_id: str) -> dict[str, object]:
    with _explained():
        if not store.forget_record(record_id):
            raise HTTPException(404, "Unknown record")
    return {"ok": True}


@router.get("/recent")
def recent(limit: int = 30) -> dict[str, object]:
    with _explained():
        return {"records": store.recent(_bounded(limit)), **_set_aside()}


@router.get("/search")
def search(q: str, limit: int = 30) -> dict[str, object]:
    with _explained():
        return {"query": q, "results": store.search(q, _bounded(limit)), **_set_aside()}


@router.get("/session/{session_id:path}")
def session(session_id: str) -> dict[str, object]:
    if not 0 < len(session_id) <= _MAX_SESSION_ID or not session_id.isprintable():
        raise HTTPException(422, f"A session id is 1 to {_MAX_SESSION_ID} printable characters")
    with _explained():
        return {**store.conversation(session_id), **_set_aside()}


def _set_aside() -> dict[str, list[str]]:
    """Why records may be missing."""
    return {"set_aside": names} if (names := store.set_aside()) else {}


def _bounded(limit: int) -> int:
    return max(1, min(limit, _MAX_LIMIT))
