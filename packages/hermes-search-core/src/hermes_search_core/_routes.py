"""What every plugin's HTTP routes need. FastAPI is loaded on use, as only they bring it along."""

from collections.abc import AsyncIterator
from contextlib import nullcontext
from typing import TYPE_CHECKING

from ._errors import ArgumentError, SearchError
from ._hermes import profile_home, using_home

if TYPE_CHECKING:
    from fastapi import APIRouter, Request


def profile_router() -> "APIRouter":
    """Its routes answer for the home that `?profile=` names, since one backend can serve all.

    An ArgumentError becomes status 422, and any other SearchError 503.
    """
    from fastapi import APIRouter, Depends, HTTPException

    # Async, so that the home is set in the context that the route's thread inherits.
    async def in_profile(profile: str = "") -> AsyncIterator[None]:
        is_current = profile.strip().lower() in ("", "current")
        try:
            with nullcontext() if is_current else using_home(profile_home(profile)):
                yield
        except SearchError as error:
            status = 422 if isinstance(error, ArgumentError) else 503
            raise HTTPException(status, error.message) from error

    return APIRouter(dependencies=[Depends(in_profile)])


async def request_body(request: "Request", limit: int) -> bytes:
    """`{}` for an empty one. Status 413 as soon as it passes `limit` bytes.

    Validate it yourself: FastAPI's own error echoes the body, and fails on one that is not Unicode.
    """
    from fastapi import HTTPException

    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            raise HTTPException(413, f"The body may hold at most {limit} bytes")
    return b"{}" if body.strip() in (b"", b"null") else body
