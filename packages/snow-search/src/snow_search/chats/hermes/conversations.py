"""Every conversation in memory, kept current for much less than a search costs."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from itertools import takewhile
from typing import Any, TypeVar

from hermes_search_core import Caller, StoredChat

from ...forgetting import Forgotten
from ...types import Extent
from ..rules import Rules
from ..values import Kind, Session
from . import clock
from .census import Census
from .edits import Edits
from .sql import SessionRow, Tables, Tally
from .write_log import Span

T = TypeVar("T")

EMPTY = Tally()
_MOST_DERIVED = 32
_KINDS: dict[str, Kind] = {
    "cron": "cron",
    "subagent": "subagent",
    "tool": "internal",
    "kanban": "internal",
}


class Conversations:
    """A message is added with a higher id. A census finds whatever else Hermes has done."""

    def __init__(self, tables: Tables, rules: Rules, forgotten: Forgotten) -> None:
        self.rules, self.forgotten = rules, forgotten
        self.sessions: dict[str, Session] = {}
        self.tallies = tables.sessions.tallies()
        self.cron: set[str] = set()
        self.unsearched: set[str] = set()
        self.rewrites: dict[str, int] = {}
        """How often each conversation was seen to change, other than by growing."""
        self.doubted: set[str] = set()
        """Those in which a row may have been edited."""
        self.redated: dict[str, dict[int, float]] = {}
        """Times that stand in for stamps in the future, by conversation and id."""
        self._ahead: set[str] = set()
        self._edits = Edits()
        self._census = Census(tables, self.tallies)
        self._names: dict[int, str] = {}
        """By rowid."""
        self._children: dict[str, set[str]] = {}
        self._watchers: list[set[str]] = []
        self._newest = tables.messages.newest()
        self._sequence = tables.messages.sequence()
        self._derived: dict[object, Any] = {}
        self._extent: Extent | None = None
        for row in tables.sessions.rows():
            self._put(row)
        self.doubt(self._edits.doubted(tables, self.last_id))
        self._redate(tables, self.tallies)

    def watch(self) -> set[str]:
        """A set that gains the id of each conversation that changes. Its owner empties it."""
        self._watchers.append(changed := set[str]())
        return changed

    def tally(self, session: str) -> Tally:
        return self.tallies.get(session, EMPTY)

    @property
    def last_id(self) -> int:
        return self._newest[0]

    def extent(self, among: Collection[str] | None = None) -> Extent:
        """Of the conversations that are searched."""
        if among is None:
            self._extent = self._extent or self.extent(self.sessions.keys() - self.unsearched)
            return self._extent
        tallies = [self.tallies[name] for name in among if name in self.tallies]
        return Extent(
            len(among),
            sum([tally.rows for tally in tallies]),
            min([tally.first_at for tally in tallies], default=None),
            max([tally.last_at for tally in tallies], default=None),
        )

    def refresh(self, tables: Tables, spans: set[Span] | None) -> bool:
        """Take in what was written. False if this is another history, such as a backup."""
        last_id, last_at = self._newest
        sequence, self._sequence = self._sequence, tables.messages.sequence()
        if self._sequence < sequence or tables.messages.timestamp_of(last_id) not in (
            None,
            last_at,
        ):
            return False
        self._newest = tables.messages.newest()
        written = tables.sessions.written_after(last_id)
        self.doubt(self._edits.doubted(tables, last_id))
        self.doubt({s for s in written if not self._edits.watches(self.tally(s).last_id or 2**62)})
        self._reread(tables, written)
        changed = self._census.recounted(tables, spans)
        if rowids := self._census.relabelled(tables, spans):
            changed |= tables.sessions.names_of(rowids) | {self._names.pop(n, "") for n in rowids}
        self._reread(tables, changed - {""})
        self._redate(tables, written | self._ahead)
        return True

    def doubt(self, names: set[str]) -> None:
        self.doubted |= names
        self._rewritten(names)

    def _rewritten(self, names: set[str]) -> None:
        for name in names:
            self.rewrites[name] = self.rewrites.get(name, 0) + 1
        for watcher in self._watchers:
            watcher |= names

    def _redate(self, tables: Tables, names: Iterable[str]) -> None:
        future = clock.future()
        self._ahead |= {name for name in names if self.tally(name).last_at > future}
        if not self._ahead:
            return
        before, self.redated = self.redated, clock.redate(tables, self._ahead)
        self._rewritten(
            {name for name in self._ahead if before.get(name) != self.redated.get(name)}
        )
        self._ahead &= self.tallies.keys()
        for name in self._ahead:
            times = (dict(tables.messages.stamps(name)) | self.redated.get(name, {})).values()
            self.tallies[name] = self.tally(name)._replace(first_at=min(times), last_at=max(times))
        self._extent = None

    def _reread(self, tables: Tables, names: set[str]) -> None:
        if not names:
            return
        names = self._with_children(names)
        before = self.extent({n for n in names if n in self.sessions} - self.unsearched)
        has_only_grown, known = True, list(map(self.sessions.get, names))
        for name in names:
            self._drop(name)
            old = self.tallies.pop(name, EMPTY)
            self.tallies.update(tables.sessions.tallies(name))
            if old.rows and old not in (
                self.tally(name),
                tables.sessions.tallies(name, old.last_id).get(name),
            ):
                self.rewrites[name] = self.rewrites.get(name, 0) + 1
                has_only_grown = False
        for row in tables.sessions.rows(names):
            self._put(row)
        self._census.note(names)
        if known != list(map(self.sessions.get, names)):
            self._derived.clear()
        after = self.extent({n for n in names if n in self.sessions} - self.unsearched)
        self._extent = _grown(self._extent, before, after) if has_only_grown else None
        # A child may have changed too, and with it what its own children repeat.
        names = self._with_children(names)
        for watcher in self._watchers:
            watcher |= names

    def _with_children(self, names: set[str]) -> set[str]:
        return names.union(*(self._children.get(name, ()) for name in names))

    def _put(self, row: SessionRow) -> None:
        name, parent = row.id, row.parent_id
        kind: Kind = "subagent" if row.is_delegated else _KINDS.get(row.source, "chat")
        inherits = bool(parent and row.is_continued and kind != "subagent")
        owner = _owner(row.source, row.user_id, row.chat_id, row.chat_type, row.thread_id, row.key)
        # Parents come first. A continuation holds copies, so it is hidden with its parent.
        before = self.sessions.get(parent) if inherits else None
        is_hidden = name in self.forgotten.sessions or self.rules.excludes(name, owner)
        self.sessions[name] = session = Session(
            id=name,
            owner=owner,
            parent_id=parent,
            kind=kind,
            inherits=inherits,
            title=_title(row.title),
            started_at=row.started_at,
            is_hidden=is_hidden or bool(before and before.is_hidden),
        )
        self._names[row.rowid] = name
        if not session.is_searched:
            self.unsearched.add(name)
        elif kind == "cron":
            self.cron.add(name)
        if inherits:
            self._children.setdefault(parent, set()).add(name)

    def _drop(self, name: str) -> None:
        if session := self.sessions.pop(name, None):
            children = self._children.get(session.parent_id, set())
            for group in (self.cron, self.unsearched, children):
                group.discard(name)

    def derived(self, key: object, derive: Callable[[], T]) -> T:
        """Something that follows from `sessions` alone, kept until one of them changes."""
        if key not in self._derived:
            if len(self._derived) >= _MOST_DERIVED:
                self._derived.clear()
            self._derived[key] = derive()
        value: T = self._derived[key]
        return value

    # Owners

    def lineage(self, name: str) -> Iterable[Session]:
        """The conversation, then its ancestors."""
        seen = set()
        while name not in seen and (session := self.sessions.get(name)):
            yield session
            seen.add(name)
            name = session.parent_id

    def with_owner(self, session: Session) -> Session:
        """A continuation or a branch that names nobody belongs to whoever began it."""
        for each in self.lineage(session.id):
            if each.owner.platform != session.owner.platform:
                break
            if each.owner.user_id or each.owner.chat_id:
                return session._replace(owner=each.owner)
        return session

    def forgotten_in(self, name: str) -> frozenset[str]:
        """The digests of the forgotten messages that a conversation may hold, or hold copies of."""
        if not (digests := self.forgotten.digests):
            return frozenset()
        return frozenset().union(*(digests.get(each.id, ()) for each in self.lineage(name)))

    def title_of(self, name: str) -> str:
        """Empty if it may tell of a forgotten message."""
        hidden = self.forgotten.titles
        is_hidden = hidden and any(each.id in hidden for each in self.lineage(name))
        return "" if is_hidden else self.sessions[name].title

    def family(self, name: str) -> list[str]:
        """The conversations that may hold copies of this one's messages, and itself."""
        root = name
        for each in takewhile(lambda each: each.inherits, self.lineage(name)):
            root = each.parent_id  # which may be gone, and still join its branches
        return [each for each in self.descendants(root) if each in self.sessions]

    def descendants(self, name: str) -> list[str]:
        found = [name]
        for each in found:
            found += self._children.get(each, set()).difference(found)
        return found

    def stored_lineage(self, name: str) -> list[StoredChat]:
        return [
            StoredChat(session.id, self.with_owner(session).owner, session.kind == "subagent")
            for session in self.lineage(name)
        ]

    def seen_by(self, may_see: Callable[[str, Caller], bool]) -> frozenset[str]:
        return frozenset(
            name
            for name, session in self.sessions.items()
            if session.is_searched and may_see(name, self.with_owner(session).owner)
        )

    def writers(self) -> frozenset[Caller]:
        owners = (s.owner for s in self.sessions.values() if s.kind == "chat")
        return self.derived("writers", lambda: frozenset(owners))


def _grown(whole: Extent | None, before: Extent, after: Extent) -> Extent | None:
    """The whole extent, once a part of it has grown."""
    if whole is None or whole.first is None or whole.last is None:
        return None
    return Extent(
        whole.sessions + after.sessions - before.sessions,
        whole.messages + after.messages - before.messages,
        min(whole.first, after.first or whole.first),
        max(whole.last, after.last or whole.last),
    )


def _title(stored: bytes | None) -> str:
    return stored.decode(errors="replace") if stored else ""


@lru_cache(maxsize=1024)  # many conversations share one
def _owner(*parts: object) -> Caller:
    return Caller(*map(str, parts)).with_chat_type()
