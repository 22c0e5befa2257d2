"""Every conversation in memory, kept current for much less than a search costs."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from hermes_search_core import Caller, StoredChat

from ...forgetting import Forgotten
from ...types import Extent
from ..rules import Rules
from ..values import Kind, Session
from . import clock
from .edits import Edits
from .sql import SessionRow, Tables, Tally

EMPTY = Tally()
_KINDS: dict[str, Kind] = {
    "cron": "cron",
    "subagent": "subagent",
    "tool": "internal",
    "kanban": "internal",
}


class Conversations:
    """A message is added with a higher id. Anything else that Hermes does to one moves a counter
    of its conversation, but for undoing a rewind, which revives the last inactive row.
    """

    def __init__(self, tables: Tables, rules: Rules, forgotten: Forgotten) -> None:
        self.rules, self.forgotten = rules, forgotten
        self.sessions: dict[str, Session] = {}
        self.tallies = tables.tallies()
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
        self._counters: dict[str, tuple[int, int, int]] = {}
        self._sums = (0, 0, 0)
        self._rewound: set[str] = set()
        self._emptied: set[str] = set()
        """They count no messages but have archived rows, so clearing them moves no counter."""
        self._children: dict[str, set[str]] = {}
        self._watchers: list[set[str]] = []
        self._newest = tables.newest()
        self._sequence = tables.sequence()
        self._titles = hash(tables.session_sums()[3])
        self._owners_are_current = True
        self._fresh: set[str] = set()
        """The conversations whose rows were read since the last write."""
        self._extent: Extent | None = None
        for row in tables.sessions():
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

    def refresh(self, tables: Tables) -> bool:
        """Take in what was written. False if this is another history, such as a backup."""
        last_id, last_at = self._newest
        sequence, self._sequence = self._sequence, tables.sequence()
        if self._sequence < sequence or tables.timestamp_of(last_id) not in (None, last_at):
            return False
        self._newest = tables.newest()
        written = tables.sessions_written_after(last_id)
        self.doubt(self._edits.doubted(tables, last_id))
        self.doubt({s for s in written if not self._edits.watches(self.tally(s).last_id or 2**62)})
        changed = written | self._emptied
        if rewound := [self.tally(session).last_inactive_id for session in self._rewound]:
            changed |= tables.sessions_with_active(rewound)
        self._fresh = changed
        self._reread(tables, changed)
        *sums, titles = tables.session_sums()
        if tuple(sums) != self._sums or hash(titles) != self._titles:
            self._titles = hash(titles)
            self._reread(tables, self._moved(tables))
        self._redate(tables, written | self._ahead)
        self._owners_are_current = False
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
            times = (dict(tables.stamps(name)) | self.redated.get(name, {})).values()
            self.tallies[name] = self.tally(name)._replace(first_at=min(times), last_at=max(times))
        self._extent = None

    def _moved(self, tables: Tables) -> set[str]:
        moved = set(self.sessions)
        for name, rowid, messages, rewinds, title in tables.session_counters():
            is_same = self._counters.get(name) == (rowid, messages, rewinds)
            if is_same and self.sessions[name].title == _title(title):
                moved.discard(name)
            else:
                moved.add(name)
        return moved

    def _reread(self, tables: Tables, names: set[str]) -> None:
        if not names:
            return
        names = self._with_children(names)
        before = self.extent({n for n in names if n in self.sessions} - self.unsearched)
        has_only_grown = True
        for name in names:
            self._drop(name)
            old = self.tallies.pop(name, EMPTY)
            self.tallies.update(tables.tallies(name))
            if old.rows and old not in (
                self.tally(name),
                tables.tallies(name, old.last_id).get(name),
            ):
                self.rewrites[name] = self.rewrites.get(name, 0) + 1
                has_only_grown = False
        for row in tables.sessions(names):
            self._put(row)
        after = self.extent({n for n in names if n in self.sessions} - self.unsearched)
        self._extent = _grown(self._extent, before, after) if has_only_grown else None
        # A child may have changed too, and with it what its own children repeat.
        names = self._with_children(names)
        for watcher in self._watchers:
            watcher |= names

    def _with_children(self, names: set[str]) -> set[str]:
        return names.union(*(self._children.get(name, ()) for name in names))

    def _put(self, row: SessionRow) -> None:
        name, parent, messages, rewinds = row.id, row.parent_id, row.messages, row.rewinds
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
        self._counters[name] = (row.rowid, messages, rewinds)
        self._count(name, 1)
        if not session.is_searched:
            self.unsearched.add(name)
        elif kind == "cron":
            self.cron.add(name)
        if rewinds:
            self._rewound.add(name)
        if not messages and (tally := self.tally(name)).rows and (rewinds or tally.inactive):
            self._emptied.add(name)
        if inherits:
            self._children.setdefault(parent, set()).add(name)

    def _drop(self, name: str) -> None:
        if session := self.sessions.pop(name, None):
            self._count(name, -1)
            del self._counters[name]
            children = self._children.get(session.parent_id, set())
            for group in (self.cron, self.unsearched, self._rewound, self._emptied, children):
                group.discard(name)

    def _count(self, name: str, sign: int) -> None:
        rowid, messages, rewinds = self._counters[name]
        sessions, all_messages, all_rewinds = self._sums
        weight = sign * rowid
        self._sums = (
            sessions + sign,
            all_messages + weight * messages,
            all_rewinds + weight * rewinds,
        )

    # Owners

    def refresh_owners(self, tables: Tables) -> None:
        """A gateway may name a conversation's user at any time, and that moves no counter."""
        if not self._owners_are_current:
            for row in tables.sessions():
                self._drop(row.id)
                self._put(row)
            self._owners_are_current = True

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
        root = next((each.id for each in self.lineage(name) if not each.inherits), name)
        return self.descendants(root)

    def descendants(self, name: str) -> list[str]:
        found = [name]
        for each in found:
            found += self._children.get(each, set()).difference(found)
        return found

    def stored_lineage(self, tables: Tables, name: str) -> list[StoredChat]:
        stale = {session.id for session in self.lineage(name)} - self._fresh
        if stale and not self._owners_are_current:
            self._fresh |= stale
            for row in tables.sessions(stale):
                self._drop(row.id)
                self._put(row)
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
        return frozenset(s.owner for s in self.sessions.values() if s.kind == "chat")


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
