"""Who has written to a home, and which of its chats are one person's."""

from collections.abc import Iterable
from functools import cached_property

from ._callers import Caller

_DIRECT_TYPES = frozenset({"dm", "direct", "private"})
# Hermes types Slack's group DMs as dm. Their ids begin as channels' do.
_SLACK_GROUPS = ("C", "G")
# Hermes itself writes under these, as after /handoff.
_STAND_INS = ("system:handoff", "system:cron")


class People:
    def __init__(self, writers: Iterable[Caller]) -> None:
        named = (w._replace(user_id="") if w.user_id in _STAND_INS else w for w in writers)
        self._writers = [w for w in named if not w.is_local and (w.user_id or w.chat_id)]
        self._by_chat: dict[tuple[str, str], list[Caller]] = {}
        for writer in self._writers:
            if writer.chat_id:
                self._by_chat.setdefault((writer.platform, writer.chat_id), []).append(writer)

    def writers_in(self, chat: Caller) -> list[Caller]:
        return self._by_chat.get((chat.platform, chat.chat_id), [])

    def is_direct(self, caller: Caller) -> bool:
        """Whether the caller is known to be alone in their chat."""
        is_typed_so = caller.chat_type.lower() in _DIRECT_TYPES or (
            not caller.chat_type and caller.chat_id in ("", caller.user_id)
        )
        is_slack_group = caller.platform == "slack" and caller.chat_id.startswith(_SLACK_GROUPS)
        return (
            is_typed_so
            and bool(caller.user_id)
            and not (caller.is_program or is_slack_group)
            and all(other.user_id in ("", caller.user_id) for other in self.writers_in(caller))
        )

    def is_the_one_person(self, caller: Caller) -> bool:
        """Whether no platform has two direct-chat users, were the caller one of them."""
        users = self._direct_users
        return (
            self.is_direct(caller)
            and users.get(caller.platform, set()) <= {caller.user_id}
            and all(len(ids) == 1 for ids in users.values())
        )

    @cached_property
    def has_guests(self) -> bool:
        users = self._direct_users
        named = (writer for writer in self._writers if writer.user_id)
        return any(users.get(writer.platform) != {writer.user_id} for writer in named)

    @cached_property
    def _direct_users(self) -> dict[str, set[str]]:
        users: dict[str, set[str]] = {}
        for writer in filter(self.is_direct, self._writers):
            users.setdefault(writer.platform, set()).add(writer.user_id)
        return users
