"""The `/sources` command."""

import re

from hermes_search_core import Access, ArgumentError, SearchError, caller_access, command_caller

from .. import settings, store
from ..record.chats import LOCAL, chat_of
from . import rendering

_BACK = re.compile(r"(?:back|prev|previous|上一个|上一轮) ?([0-9]{1,4})?|-([0-9]{1,4})", re.I)
_HITS = 8
_HELP = (
    "/sources shows the last turn here that used the web, with its links and their passages.\n"
    "/sources back, or back 2, goes to earlier turns.\n"
    "/sources WORDS searches past sources. A date such as last week narrows it."
)
_SET_ASIDE = (
    "A corrupt database was set aside, so older records are missing. "
    "`hermes search-sources doctor` says more."
)


def last_sources(arguments: str = "") -> str:
    caller = command_caller()
    chat = chat_of(caller) if caller else ""
    if caller is None or not chat:
        return "Hermes did not say which chat this is, so no sources can be shown here."
    access = caller_access(caller, settings.load().values.owners)
    try:
        answer = _answer(" ".join(arguments.split()), chat, _sees_every_chat(access))
    except SearchError as error:
        # A store's message may hold a path.
        is_safe = access.is_owner or isinstance(error, ArgumentError)
        return error.message if is_safe else "The sources cannot be read right now."
    return f"{answer}\n\n{_SET_ASIDE}" if access.is_owner and store.set_aside() else answer


def _sees_every_chat(access: Access) -> bool:
    """In a group, everyone reads the answer that an owner gets."""
    return access.is_owner and (access.caller.is_local or access.is_direct)


def _answer(words: str, chat: str, sees_every_chat: bool) -> str:
    if words.lower() in ("help", "?", "--help", "-h"):
        return _HELP
    back = _BACK.fullmatch(words)
    if words and not back:
        found = store.find(words, _HITS, store.Scope(chat=None if sees_every_chat else chat))
        return rendering.hits(found.hits, found.phrase, is_local=chat == LOCAL)
    steps = int(back[1] or back[2] or 1) if back else 0
    record = store.latest_in(chat, steps)
    if record is None:
        nothing = "No turn here has searched or fetched a page yet."
        return "No turn here goes back that far." if steps else nothing
    text = rendering.turn(record, is_local=chat == LOCAL)
    if store.latest_in(chat, steps + 1):
        text += f"\n\nThe turn before: /sources back{f' {steps + 1}' if steps else ''}"
    return text
