"""The index's upkeep, which all searches of a history share: when to build, and how far it is."""

import contextlib
from collections.abc import Collection
from functools import cache
from importlib.util import find_spec

from ..location import Location
from ..rules import Rules
from ..values import IndexStatus
from .layout import Layout
from .worker import Worker

# Output is most of a build's time, in a home that has much.
_MESSAGES_SHARE = 0.4


@cache
def why_not() -> str:
    return "" if find_spec("tantivy") else "Tantivy is not available on this system."


class MessageIndex:
    def __init__(self, location: Location, rules: Rules) -> None:
        self._database = location.history / "state.db"
        self.layouts = {outputs: Layout(location, outputs=outputs) for outputs in (False, True)}
        self._layout = self.layouts[False]
        self.worker = Worker(location, rules)
        self.is_behind = self.was_asked_for = False

    @property
    def has_begun(self) -> bool:
        """Whether a search or a reload, in any process, has asked for the index."""
        return self.was_asked_for or bool(self._layout.generations())

    def remove_if_foreign(self, sessions: Collection[str]) -> None:
        with contextlib.suppress(OSError):
            self._layout.remove_other_formats(even_if_recent=False)
        if not self._layout.belongs_to(sessions):
            self.remove()

    def remove(self) -> None:
        self.worker.stop()
        self._layout.remove()

    def status(self) -> IndexStatus:
        if reason := why_not():
            return IndexStatus("unavailable", reason)
        if not self._database.exists():
            return IndexStatus("unavailable", "There is no state.db to index yet.")
        size = self._layout.size()
        self.is_behind &= self.worker.is_running or bool(self.worker.failure)
        (said, messages), (output, _) = map(self._progress, self.layouts.values())
        if said == output == 1 and not self.is_behind:
            return IndexStatus("ready", "", 1.0, messages, size)
        if failure := self._start():
            reason = f"The index could not be written: {failure.rstrip('.')}."
            return IndexStatus("unavailable", reason, 0.0, 0, size)
        progress = min(said * _MESSAGES_SHARE + output * (1 - _MESSAGES_SHARE), 0.99)
        reason = "Messages are ready, and tool output is being added." * (output < 1 == said)
        return IndexStatus("building", reason, progress, messages, size)

    def _progress(self, layout: Layout) -> tuple[float, int]:
        """The share that is done, which is 1 only when all is, and the number of documents."""
        generations = layout.generations()
        if not generations or generations[0].is_obsolete:
            return 0.0, 0
        share, documents = generations[0].progress()
        # A rebuild is over only when the deleted words have gone with the older files.
        is_done = generations[0].is_complete and not (generations[1:] and self.worker.is_running)
        return 1.0 if is_done else min(share, 0.99), documents

    def _start(self) -> str:
        """Returns why the index cannot be written, if that is known."""
        try:
            self._layout.create()
        except OSError as error:
            return error.strerror or str(error)
        self.worker.start()
        return self.worker.failure

    def update(self) -> None:
        """Take in now what the next search would find to be missing."""
        if not why_not():
            self.worker.restart()
            self.was_asked_for = self.is_behind = True

    def rebuild(self) -> None:
        self.was_asked_for = True
        if why_not() or not self._database.exists():
            return
        with contextlib.suppress(OSError):  # the builder then fails too, and says why
            for layout in self.layouts.values():
                for generation in layout.generations():
                    generation.retire()
            self._layout.remove_other_formats(even_if_recent=True)
        self.worker.restart()
