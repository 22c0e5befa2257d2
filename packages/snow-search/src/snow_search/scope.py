"""Who sees what. Core decides; this applies its answer to the chats."""

from collections.abc import Sequence
from dataclasses import replace

from hermes_search_core import Access, Caller, StoredChats, caller_access, turn_access

from .settings import Settings


def access_for(
    caller: Caller | None, session_id: str, chats: StoredChats, settings: Settings
) -> Access:
    """Without a `caller`, that of whoever is speaking in the conversation."""
    if caller is None:
        return turn_access(session_id, settings.owners, chats)
    return caller_access(caller, settings.owners, chats)


def in_company(access: Access) -> Access:
    """Where others read along, the owner sees only what a guest there would."""
    caller = access.caller
    is_alone = caller.is_local or caller.is_program or access.is_direct
    return replace(access, is_owner=False) if access.is_owner and not is_alone else access


def widened(access: Access, settings: Settings) -> Access:
    return Access(access.caller) if settings.scope == "all" else access


def guest_warnings(access: Access) -> Sequence[str]:
    if access.is_owner:
        return ()
    caller = access.caller
    name = f"{caller.platform}:{caller.user_id}" if caller.user_id else caller.platform
    seen = "this user's direct chats" if access.is_direct else "this chat"
    return (
        f"This caller ({name}) sees only {seen}, and no facts or memory files. The setting "
        "`owners` lists who sees everything.",
    )
