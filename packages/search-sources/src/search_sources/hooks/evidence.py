"""What is known of a turn while it runs, and of the turns before it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hermes_search_core import Retrieval, is_delegation_report

from ..record.calls import Call
from ..record.pages import Page, Pages
from ..record.text import strings_in
from ..settings import Settings

DELEGATE = "delegate_task"

_MAX_REMEMBERED_CHARS = 500_000
_CHARS_PER_ITEM = 100


@dataclass(slots=True)
class Evidence:
    """What an agent came across."""

    pages: Pages = field(default_factory=Pages)
    retrievals: list[Retrieval] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    """Of every tool, with their results."""
    secrets: set[str] = field(default_factory=set)
    """Those that were sent to a search or fetch."""
    used_web: bool = False
    has_subagents: bool = False
    """Their calls are among these, so their reports need not be believed."""

    @classmethod
    def of_pages(cls, pages: list[Page]) -> "Evidence":
        """Of pages whose text is gone."""
        retrievals = [
            Retrieval(page.url, "read", key=page.key, aliases=page.aliases)
            if page.read
            else Retrieval(page.url, "listed", page.snippet, key=page.key, aliases=page.aliases)
            for page in pages
        ]
        return cls(Pages({page.key: page for page in pages}), retrievals, used_web=bool(pages))

    def add(self, other: "Evidence") -> None:
        self.pages.add(list(other.pages.by_key.values()))
        self.retrievals += other.retrievals
        self.calls += other.calls
        self.secrets |= other.secrets
        self.used_web |= other.used_web
        self.has_subagents |= other.has_subagents

    def own_calls(self) -> list[Call]:
        return [one for one in self.calls if not (self.has_subagents and one.name == DELEGATE)]


@dataclass(slots=True, eq=False)
class Turn:
    session_id: str
    turn_id: str
    task_id: str
    settings: Settings
    thread: int | None = None
    """Where Hermes announced it. None for a turn that we only know by its tool calls."""
    platform: str = ""
    chat: str = ""
    message: str = ""
    history: object = None
    request: object = None
    """The latest that Hermes sent to the model."""
    evidence: Evidence = field(default_factory=Evidence)
    is_subagent: bool = False

    def witnessed_reports(self) -> list[str]:
        """The reports of those subagents whose calls are among the evidence."""
        results = [one.result for one in self.evidence.calls if one.name == DELEGATE]
        texts = [*strings_in(results), *filter(is_delegation_report, [self.message])]
        return texts if self.evidence.has_subagents else []


class Earlier(NamedTuple):
    """A conversation before this turn. The calls that are remembered may be in its history too."""

    remembered: list[Call]
    messages: list[str]
    used_web: bool
    witnessed_reports: frozenset[str] = frozenset()
    """Subagents' reports that need not be believed, as all that they saw is remembered."""
    history: Sequence[object] = ()
    in_history: Sequence[Call] = ()
    summarised_words: str = ""
    """The model's own, in the turns that a summary has replaced."""


class Memory:
    """A conversation's latest results. Hermes may clear them while their links are in use."""

    def __init__(self) -> None:
        self._items: deque[tuple[int, Call | str]] = deque()
        self._chars = 0
        self._used_web = False
        self._reports: set[str] = set()

    def add(self, turn: Turn) -> None:
        self._used_web |= turn.evidence.used_web
        self._reports.update(turn.witnessed_reports())
        items: list[Call | str] = [turn.message, *turn.evidence.own_calls()]
        expected = len(self._items) + len(items)
        for item in items:
            size = _CHARS_PER_ITEM + sum(map(len, strings_in(item)))
            if size <= _MAX_REMEMBERED_CHARS:
                self._items.append((size, item))
                self._chars += size
        while self._chars > _MAX_REMEMBERED_CHARS:
            self._chars -= self._items.popleft()[0]
        if len(self._items) < expected:  # a subagent may have had a link from what went
            self._reports.clear()

    def recall(self) -> Earlier:
        items = [item for _, item in self._items]
        return Earlier(
            remembered=[item for item in items if isinstance(item, Call)],
            messages=[item for item in items if isinstance(item, str)],
            used_web=self._used_web,
            witnessed_reports=frozenset(self._reports),
        )
