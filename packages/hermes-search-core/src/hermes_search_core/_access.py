"""Who sees what: everything is shown only to a caller who is positively known to be the owner."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Protocol

from . import _jobs
from ._callers import UNKNOWN, Caller
from ._errors import StoreError
from ._journal import read_journal
from ._owners import is_listed
from ._people import People
from ._turns import Turn, noted_turn, running_turn

_LOCAL, _CRON = Caller(), Caller("cron")
_NOBODY = People(())
_MOST_NESTED_JOBS = 8
_AUDIENCE = "audience"
"""The type of a chat that a job reports to, and that anyone may be reading."""


class StoredChat(NamedTuple):
    session_id: str
    caller: Caller
    """Whom its row names."""
    is_subagent: bool = False


class StoredChats(Protocol):
    """Hermes's conversations, as a plugin that reads them knows them. Both may raise StoreError."""

    def lineage(self, session_id: str) -> Sequence[StoredChat]:
        """The conversation, then its ancestors. Empty if it has no row."""

    def writers(self) -> frozenset[Caller]:
        """Everyone whom a row names."""


@dataclass(frozen=True)
class Access:
    caller: Caller = _LOCAL
    is_owner: bool = True
    _people: People = _NOBODY

    @cached_property
    def is_direct(self) -> bool:
        """Whether the caller is alone in their chat."""
        return self._people.is_direct(self.caller)

    def may_see(self, chat: Caller) -> bool:
        """A guest sees their own direct chats while alone, and else only the chat they are in."""
        caller = self.caller
        if self.is_owner:
            return True
        if chat.platform != caller.platform:
            return False
        if self.is_direct:
            return chat.user_id == caller.user_id and self._people.is_direct(chat)
        if caller.chat_id and chat.chat_id:
            # A program chooses its own ids, and some platforms number groups and people alike.
            is_same_chat = chat.chat_id == caller.chat_id and (
                chat.chat_type == caller.chat_type or not self._people.is_direct(chat)
            )
            return is_same_chat and (not caller.is_program or chat.user_id == caller.user_id)
        return bool(caller.session_key) and chat.session_key == caller.session_key


def caller_access(
    caller: Caller, owners: Collection[str] | None, chats: StoredChats | None = None
) -> Access:
    """What a known caller may see, such as the one that `command_caller` gives."""
    return _Rule(owners, chats).access([caller])


def turn_access(
    session_id: str, owners: Collection[str] | None, chats: StoredChats | None = None
) -> Access:
    """What whoever is speaking in a conversation may see. Register `watch_callers` first."""
    rule = _Rule(owners, chats)
    lineage = rule.lineage(session_id)
    # A subagent never takes its parent's latest turn, which may be someone else's by now.
    own = [chat.session_id for chat in lineage if chat.is_subagent] or [session_id]
    turn = running_turn(session_id, next(filter(None, map(noted_turn, own)), None))
    return rule.access(rule.speakers(turn))


@lru_cache(maxsize=8)
def _people(stored: frozenset[Caller], noted: frozenset[Caller], more: frozenset[Caller]) -> People:
    return People(stored | noted | more)


def _noted_writers() -> frozenset[Caller]:
    with suppress(StoreError):
        return read_journal().writers
    return frozenset()


class _Rule:
    def __init__(self, owners: Collection[str] | None, chats: StoredChats | None) -> None:
        self._owners, self._chats = owners, chats
        self._lineages: dict[str, Sequence[StoredChat]] = {}
        self._jobs_seen = 0

    def lineage(self, session_id: str) -> Sequence[StoredChat]:
        if session_id not in self._lineages:
            try:
                found = self._chats.lineage(session_id) if self._chats and session_id else ()
            except StoreError:
                found, self._chats = (), None
            self._lineages[session_id] = found
        return self._lineages[session_id]

    @cached_property
    def _writers(self) -> tuple[frozenset[Caller], frozenset[Caller]] | None:
        """None if they cannot be known, and then nothing shows that a home is one person's."""
        try:
            return (self._chats.writers(), read_journal().writers) if self._chats else None
        except StoreError:
            return None

    def _people_with(self, *callers: Caller) -> People:
        stored, noted = self._writers or (frozenset(), _noted_writers())
        return _people(stored, noted, frozenset(callers))

    def access(self, speakers: Sequence[Caller]) -> Access:
        """All who may be speaking, or listening to a job, must be owners."""
        remote = [speaker for speaker in speakers if not speaker.is_local]
        guests = [speaker for speaker in remote if not self._is_owner(speaker, remote)]
        if not guests:
            return Access(speakers[0], True, self._people_with(*remote) if remote else _NOBODY)
        chats = {(guest.platform, guest.chat_id or guest.user_id) for guest in guests}
        caller = guests[0] if len(chats) == 1 else Caller(speakers[0].platform or UNKNOWN.platform)
        return Access(caller, False, self._people_with(*remote))

    def _is_owner(self, speaker: Caller, everyone: Sequence[Caller]) -> bool:
        if self._owners is not None:
            return speaker.chat_type != _AUDIENCE and is_listed(speaker, self._owners)
        if self._writers is None:
            return False
        people = self._people_with(*everyone)
        return not people.has_guests if speaker == _CRON else people.is_the_one_person(speaker)

    def speakers(self, turn: Turn) -> list[Caller]:
        """Whose words a turn acts on. More than one where Hermes's accounts differ."""
        lineage = self.lineage(turn.session_id)
        chat = next((chat for chat in lineage if not chat.is_subagent), None)
        stored = chat.caller if chat else None
        names = (turn.session_id, *(chat.session_id for chat in lineage))
        job_id = next(filter(None, map(_jobs.job_id_of, names)), "")
        told = [each for each in (turn.context, turn.announced) if each]
        if job_id or any(each and each.platform == "cron" for each in (stored, *told)):
            # Someone may have resumed the run in a chat.
            return self._behind_job(job_id) + [each for each in told if each.platform != "cron"]
        is_unsure = turn.is_doubtful or self._owners is not None or bool(lineage)
        return self._in_chat(turn, stored, is_unsure or turn.session_id.startswith("bg_"))

    def _in_chat(self, turn: Turn, stored: Caller | None, is_unsure: bool) -> list[Caller]:
        announced = turn.announced
        if speaker := _told_by_gateway(turn, stored):
            found = [speaker]
            if stored and stored.chat_id not in ("", speaker.chat_id) and not stored.is_local:
                found.append(stored)
        elif stored and not stored.is_local and not _is_labelled_local_run(stored, announced):
            found = [stored if self._has_one_writer(stored) else stored._replace(user_id="")]
        elif announced and not announced.is_local:
            found = [announced._replace(chat_type="unknown")]
        else:
            return [UNKNOWN if is_unsure and not (stored or announced) else _LOCAL]
        # A message that waited in a queue runs with the variables of the turn before it.
        if announced and announced.user_id not in ("", found[0].user_id):
            kind = found[0].chat_type or "unknown"
            sender = found[0]._replace(user_id=announced.user_id, chat_type=kind)
            return [sender, *(each for each in found if each.user_id)]
        return found

    def _has_one_writer(self, row: Caller) -> bool:
        """Hermes gives each member of a group a session, but shares a thread's among all."""
        if self._people_with().is_direct(row):
            return True
        if row.session_key:
            return row.session_key.endswith(f":{row.user_id}")
        return not row.thread_id and row.chat_type != "dm"

    def _behind_job(self, job_id: str) -> list[Caller]:
        """Those who made or changed a job, and those who get its report."""
        self._jobs_seen += 1
        try:
            authors = read_journal().authors.get(job_id, [])
        except StoreError:
            return [UNKNOWN]
        if self._jobs_seen > _MOST_NESTED_JOBS:
            return [UNKNOWN]
        job = _jobs.stored_job(job_id)
        found = [speaker for author in authors for speaker in self.speakers(author.turn)]
        if not any(author.is_creator for author in authors):
            # An origin can show a guest, but its absence shows nothing.
            origin = _jobs.origin_of(job)
            found += [_CRON, *(self._members(origin) if origin else ())]
        return found + [each for chat in _jobs.audience_of(job) for each in self._members(chat)]

    def _members(self, chat: Caller) -> list[Caller]:
        """Who is behind a job's origin or target. In a group that is nobody in particular."""
        people = self._people_with()
        known = people.writers_in(chat)
        alone = [writer for writer in known if writer.user_id]
        if alone and all(map(people.is_direct, alone)) and chat.user_id in ("", alone[0].user_id):
            return alone[:1]
        if not known and chat.user_id in ("", chat.chat_id):
            # On Telegram and others, a direct chat has its user's id.
            person = chat._replace(user_id=chat.chat_id)
            if is_listed(person, [entry for entry in self._owners or () if ":" in entry]):
                return [person]
        return [chat._replace(chat_type="group" if chat.user_id else _AUDIENCE)]


def _told_by_gateway(turn: Turn, stored: Caller | None) -> Caller | None:
    """The session variables or, as /background leaves those empty, the message's sender."""
    context, dispatched = turn.context, turn.dispatched
    if context.is_local:
        is_this_chat = stored is None or (
            stored.platform == dispatched.platform and stored.chat_id in ("", dispatched.chat_id)
        )
        return dispatched if is_this_chat and not dispatched.is_local else None
    for other in (dispatched, stored):
        if other and (other.platform, other.chat_id) == (context.platform, context.chat_id):
            context = context._replace(chat_type=context.chat_type or other.chat_type)
    return context


def _is_labelled_local_run(stored: Caller, announced: Caller | None) -> bool:
    """`hermes chat --source NAME` stores any name."""
    is_anonymous = not (stored.user_id or stored.chat_id or stored.is_program)
    return is_anonymous and announced is not None and announced.is_local
