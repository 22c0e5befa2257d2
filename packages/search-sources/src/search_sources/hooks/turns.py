"""Keep apart the turns of one profile that run at once, and carry pages from subagents."""

import threading
import time
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from hermes_search_core import is_delegation_report, valid_unicode

from ..record.subagents import Fingerprint, LateSubagent, LateSubagents
from ..settings import Settings
from .evidence import Earlier, Evidence, Memory, Turn

K = TypeVar("K")
V = TypeVar("V")

# Hermes does not announce every end, so each collection drops its oldest past a bound.
_MAX_OPEN = 1_000
_MAX_DELEGATIONS = 500
_MAX_ENDED = 5_000
_MAX_CONVERSATIONS = 32


class TurnIds(NamedTuple):
    """What a hook says of its turn. Any part may be empty."""

    session_id: str
    turn_id: str
    task_id: str = ""


@dataclass(slots=True, eq=False)
class _Delegation:
    parent_session: str = ""
    parent_turn: str = ""
    goal: Fingerprint = field(default_factory=Fingerprint)
    settings: Settings | None = None
    summary: Fingerprint = field(default_factory=Fingerprint)
    evidence: Evidence = field(default_factory=Evidence)
    stopped: bool = False
    joined: bool = False


class Turns:
    """Hold `lock` to call any method but `expects_subagent`."""

    def __init__(self, settings: Callable[[], Settings], late: LateSubagents) -> None:
        self.lock = threading.Lock()
        self._settings = settings
        self._late = late
        self._open: dict[tuple[str, str], Turn] = {}
        self._ended: dict[tuple[str, str], None] = {}
        self._delegations: dict[str, _Delegation] = {}
        self._earlier: dict[str, Memory] = {}

    def begin(self, ids: TurnIds, platform: str) -> Turn:
        if platform == "subagent" and ids.session_id not in self._delegations:
            _put(self._delegations, ids.session_id, _Delegation(), _MAX_DELEGATIONS)
        key = (ids.session_id, ids.turn_id)
        self._ended.pop(key, None)
        turn = self._open.get(key) or self._new(ids)
        turn.thread, turn.platform = threading.get_ident(), platform
        return turn

    def find(self, ids: TurnIds) -> Turn | None:
        session_id, turn_id, task_id = ids.session_id, ids.turn_id, ids.task_id
        if turn := self._open.get((session_id, turn_id)):
            return turn
        if not turn_id:
            if session_id:
                return next((t for t in self._newest() if t.session_id == session_id), None)
            # A call made from inside execute_code names only its task.
            return next((t for t in self._newest() if task_id and t.task_id == task_id), None)
        if (session_id, turn_id) in self._ended or session_id in self._delegations:
            return None
        for turn in self._newest():
            if turn.turn_id == turn_id and turn.thread and task_id in ("", turn.task_id):
                return self._renamed(turn, session_id or turn.session_id)
        return None

    def of_call(self, ids: TurnIds) -> Turn | None:
        """The turn that made a tool call. None if it is over: a slow tool can outlive it."""
        if turn := self.find(ids):
            return turn
        if not ids.session_id or (ids.session_id, ids.turn_id) in self._ended:
            return None
        return self._new(ids)

    def of_reply(self, session_id: str, turn_id: str, platform: str) -> Turn | None:
        """The turn that a reply ends. Hermes 0.19.0 names none, but stays on the turn's thread."""
        if turn_id:
            return self.find(TurnIds(session_id, turn_id))
        thread = threading.get_ident()
        in_session = [turn for turn in self._newest() if turn.session_id == session_id]
        if in_session:
            return next((t for t in in_session if t.thread in (thread, None)), in_session[0])
        if session_id in self._delegations or any(known == session_id for known, _ in self._ended):
            return None
        # A session that nobody announced: compression has just renamed this thread's.
        turn = next((turn for turn in self._newest() if turn.thread == thread), None)
        return self._renamed(turn, session_id) if turn and turn.platform == platform else None

    def end(self, turn: Turn) -> None:
        key = (turn.session_id, turn.turn_id)
        self._open.pop(key, None)
        _put(self._ended, key, None, _MAX_ENDED)
        if not turn.is_subagent:
            memory = self._earlier.get(turn.session_id) or Memory()
            memory.add(turn)
            _put(self._earlier, turn.session_id, memory, _MAX_CONVERSATIONS)

    def abandon(self, ids: TurnIds) -> None:
        """End a turn that gave no reply."""
        if turn := self.find(ids._replace(task_id="")):
            self.end(turn)

    def earlier(self, session_id: str) -> Earlier:
        return (self._earlier.get(session_id) or Memory()).recall()

    def expects_subagent(self, session_id: str) -> bool:
        delegation = self._delegations.get(session_id)
        return delegation is not None and not delegation.stopped

    def subagent_started(self, child: str, parent: TurnIds, goal: str) -> None:
        settings = self._settings_for(parent.session_id)
        delegation = _Delegation(
            parent_session=parent.session_id,
            parent_turn=parent.turn_id,
            goal=Fingerprint.of(goal.strip()),
            settings=settings,
        )
        _put(self._delegations, child, delegation, _MAX_DELEGATIONS)

    def subagent_stopped(self, child: str, parent: TurnIds, summary: str) -> None:
        delegation = self._delegations.get(child)
        if delegation is None or delegation.stopped:
            return
        delegation.stopped, delegation.summary = True, Fingerprint.of(summary.strip()[:200])
        delegation.parent_session = parent.session_id or delegation.parent_session
        # The turn named at the start, since by now the parent may be in another.
        turn = self.find(
            TurnIds(delegation.parent_session, delegation.parent_turn or parent.turn_id)
        )
        delegation.evidence.has_subagents = True
        if turn is not None:
            turn.evidence.add(delegation.evidence)
            delegation.joined = True
            # Its results now live with the conversation's.
            delegation.evidence = Evidence.of_pages([*delegation.evidence.pages.by_key.values()])
            delegation.evidence.has_subagents = True
        elif delegation.evidence.pages.by_key:
            self._late.keep(_as_late(child, delegation))

    def take_reported(self, session_id: str, message: str) -> Evidence:
        """What the subagents found whose result `message` brings. They then no longer wait."""
        evidence = Evidence()
        if not is_delegation_report(message):
            return evidence
        waiting = {one.session_id: _restored(one) for one in self._late.of_parent(session_id)}
        waiting |= {
            child: delegation
            for child, delegation in self._delegations.items()
            if delegation.stopped and delegation.parent_session == session_id
        }
        for child in _reported(waiting, valid_unicode(message) + "\n"):
            evidence.add(waiting[child].evidence)
            self._delegations.pop(child, None)
            self._late.remove(child)
        return evidence

    def _new(self, ids: TurnIds) -> Turn:
        session_id = ids.session_id
        turn = Turn(
            session_id=session_id,
            turn_id=ids.turn_id or uuid.uuid4().hex,
            task_id=ids.task_id,
            settings=self._settings_for(session_id),
        )
        if delegation := self._delegations.get(session_id):
            turn.evidence, turn.is_subagent = delegation.evidence, True
        _put(self._open, (session_id, turn.turn_id), turn, _MAX_OPEN)
        return turn

    def _settings_for(self, session_id: str) -> Settings:
        delegation = self._delegations.get(session_id)
        return (delegation and delegation.settings) or self._settings()

    def _renamed(self, turn: Turn, session_id: str) -> Turn:
        """Follow a conversation to the id that compression gave it."""
        old, turn.session_id = turn.session_id, session_id
        self._open[session_id, turn.turn_id] = self._open.pop((old, turn.turn_id))
        if old in self._delegations:
            self._delegations[session_id] = self._delegations.pop(old)
        if old in self._earlier:
            self._earlier[session_id] = self._earlier.pop(old)
        for delegation in self._delegations.values():
            if delegation.parent_session == old:
                delegation.parent_session = session_id
        for one in self._late.of_parent(old) if old != session_id else ():
            self._late.keep(one.model_copy(update={"parent_session": session_id}))
        return turn

    def _newest(self) -> Iterator[Turn]:
        return reversed(self._open.values())


def _as_late(child: str, delegation: _Delegation) -> LateSubagent:
    return LateSubagent(
        session_id=child,
        parent_session=delegation.parent_session,
        stopped_at=time.time(),
        goal=delegation.goal,
        summary=delegation.summary,
        pages=list(delegation.evidence.pages.by_key.values()),
    )


def _restored(late: LateSubagent) -> _Delegation:
    evidence = Evidence.of_pages(late.pages)
    return _Delegation(goal=late.goal, summary=late.summary, evidence=evidence, stopped=True)


def _reported(waiting: dict[str, _Delegation], message: str) -> list[str]:
    """No hook carries a delegation's id, so it is known by what the message quotes of it."""
    named = {
        child: one
        for child, one in waiting.items()
        if one.goal.is_in(message, after=": ", before=("\n", "  ("))
    }
    # Of two with one goal, the summary tells which this is.
    quoted = {c for c, one in named.items() if not one.summary.length or one.summary.is_in(message)}
    settled = {named[child].goal for child in quoted}
    if named:
        return [child for child, one in named.items() if child in quoted or one.goal not in settled]
    late = {child: one for child, one in waiting.items() if not one.joined}
    return (
        [child for child, one in late.items() if one.summary.is_in(message)]
        or [child for child, one in late.items() if one.goal.is_in(message)]
        or list(late)
    )


def _put(mapping: dict[K, V], key: K, value: V, limit: int) -> None:
    mapping.pop(key, None)
    mapping[key] = value
    if len(mapping) > limit:
        del mapping[next(iter(mapping))]
