"""What `Recall` asks of a store. Most stores get it all by extending `SmallStore`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeVar

from hermes_search_core import StoreError

from ..types import Found, Hit, Passage, Reading, Request, Viewer

T = TypeVar("T")


class Store(Protocol):
    """It applies bounds, scope and masking itself. Any method may raise StoreError."""

    @property
    def name(self) -> str:
        """The end of its `include_` argument."""

    @property
    def nouns(self) -> Mapping[str, tuple[str, str]]:
        """Its sections in `counts`, each with what one document is called, and several."""

    def search(self, request: Request) -> Found:
        """The hits worth ranking, and exact counts."""

    def close_to(self, request: Request) -> Found:
        """The hits that are closest in meaning. Its gaps say what has no vector yet."""

    def completed(self, request: Request, hits: Sequence[Hit]) -> Sequence[Hit]:
        """The ranked hits, with what stands around its own, and what followed them."""

    def times(self, request: Request) -> list[float]:
        """When each of the counted documents was written."""

    def read(self, reading: Reading, viewer: Viewer) -> Passage | None:
        """None if it has no such document for this viewer."""

    def status(self, viewer: Viewer) -> Found: ...

    def warm_up(self, request: Request) -> None:
        """Do now what the first search would have to."""

    def catch_up(self, viewer: Viewer) -> None:
        """Start to embed what is new."""

    def reload(self, viewer: Viewer) -> None: ...

    def close(self, *, lets_work_go_on: bool = False) -> None:
        """A command that is about to exit lets a build that it began go on."""


def found_or_failed(ask: Callable[[T], Found], argument: T) -> Found:
    """A store that cannot be read becomes a gap, so that the others still answer."""
    try:
        return ask(argument)
    except StoreError as error:
        return Found(gaps=[error.message], has_failed=True)
