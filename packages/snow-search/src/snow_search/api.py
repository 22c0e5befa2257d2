"""The routes that Hermes mounts at `/api/plugins/snow-search`, behind its own login.

A question travels in a body and never in the address, which servers and proxies log. Each route
is a plain function, so FastAPI runs it in a thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from pydantic import BaseModel
from pydantic_core import from_json

from hermes_search_core import ArgumentError, parse_arguments, profile_router, request_body

from . import __version__
from .surfaces.homes import current_recall
from .surfaces.pane.asking import Forget, Read, Search
from .surfaces.pane.reading import surroundings
from .surfaces.pane.searching import results
from .surfaces.pane.state import state
from .surfaces.pane.timeline import timeline

__all__ = ["router"]

_MAX_BODY_BYTES = 131_072

router = profile_router()


def _body(model: type[BaseModel]) -> Any:
    async def read(request: Request) -> BaseModel:
        try:
            given = from_json(await request_body(request, _MAX_BODY_BYTES))
        except ValueError:
            raise ArgumentError("The body must be a JSON object.") from None
        return parse_arguments(model, given)

    return Depends(read)


@contextmanager
def _found() -> Iterator[None]:
    try:
        yield
    except ArgumentError:
        raise HTTPException(404, "Unknown message or conversation") from None


@router.get("/status")
def get_status() -> dict[str, object]:
    return {"version": __version__, **state(current_recall())}


@router.post("/search")
def search(asked: Annotated[Search, _body(Search)]) -> dict[str, object]:
    return results(asked.in_its_zone(current_recall()), asked)


@router.post("/timeline")
def get_timeline(asked: Annotated[Search, _body(Search)]) -> dict[str, object]:
    return timeline(asked.in_its_zone(current_recall()), asked)


@router.post("/read")
def read(asked: Annotated[Read, _body(Read)]) -> dict[str, object]:
    with _found():
        return surroundings(current_recall(), asked)


@router.post("/forget")
def forget(asked: Annotated[Forget, _body(Forget)]) -> dict[str, object]:
    """`kept_in` names the stored conversations that still hold the text."""
    recall = current_recall()
    with _found():
        (hidden,) = recall.unforget(asked.ref) if asked.undo else recall.forget(asked.ref)
    return {"kept_in": hidden.kept_in}
