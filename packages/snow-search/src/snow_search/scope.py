"""Who sees what. One person is remembered on every device, and a guest only in their own chats."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from hermes_search_core import Caller, StoreError, current_caller

from .history import Session, Viewer
from .settings import Settings

_DIRECT_TYPES = ("", "dm", "direct", "private")

DirectUsers = Callable[[], Mapping[str, set[str]]]
"""Gives each platform's direct-chat users. May raise StoreError."""


class Access(NamedTuple):
    caller: Caller
    viewer: Viewer
    warning: str | None = None
    """Set for a guest."""

    @property
    def is_guest(self) -> bool:
        return self.warning is not None


def tool_caller(row: Session | None) -> Caller:
    """The owner of the asking conversation, else whoever the gateway names, else a local user."""
    if row is None:
        return current_caller()
    stored = _owner(row)
    if stored.is_local or (context := current_caller()).platform != stored.platform:
        return stored
    # The gateway fills in a new row's chat only after the turn has begun.
    return Caller(*(known or told for known, told in zip(stored, context, strict=True)))


def access_for(caller: Caller, session_id: str, users: DirectUsers, settings: Settings) -> Access:
    if settings.scope == "all" or caller.is_local or _is_owner(caller, users, settings):
        return Access(caller, Viewer(session_id))
    has_own_chats = _is_direct(caller) and bool(caller.user_id)
    name = f"{caller.platform}:{caller.user_id}" if has_own_chats else caller.platform
    seen = "this user's direct chats" if has_own_chats else "this chat"
    return Access(
        caller,
        Viewer(session_id, partial(_may_see, caller, session_id)),
        f"This caller ({name}) sees only {seen}, and no facts or memory files. The setting "
        "`owners` lists who sees everything.",
    )


def _owner(session: Session) -> Caller:
    return Caller(
        session.source,
        session.user_id,
        session.chat_id,
        session.chat_type,
        session.thread_id,
        session.session_key,
    )


def _is_direct(caller: Caller) -> bool:
    return caller.chat_type in _DIRECT_TYPES and not caller.platform.endswith("webhook")


def _is_owner(caller: Caller, direct_users: DirectUsers, settings: Settings) -> bool:
    if settings.owners is not None:
        return any(
            platform.strip().lower() == caller.platform
            and (not colon or (bool(caller.user_id) and user.strip() == caller.user_id))
            for platform, colon, user in (owner.partition(":") for owner in settings.owners)
        )
    if not _is_direct(caller):
        return False
    try:
        users = direct_users()
    except StoreError:
        return False  # nothing shows that the home is one person's
    # A newcomer's first message may have no row yet.
    is_newcomer = caller.user_id and users.get(caller.platform, set()) - {caller.user_id}
    return not is_newcomer and all(len(ids) < 2 for ids in users.values())


def _may_see(caller: Caller, session_id: str, session: Session) -> bool:
    if session.id == session_id:
        return True
    if session.source != caller.platform:
        return False
    is_direct = _is_direct(_owner(session))
    if _is_direct(caller) and caller.user_id:
        return is_direct and session.user_id == caller.user_id
    if caller.chat_id and session.chat_id:
        return session.chat_id == caller.chat_id and is_direct == _is_direct(caller)
    return bool(caller.session_key) and session.session_key == caller.session_key
