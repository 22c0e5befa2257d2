"""Who a call belongs to, in Hermes's terms: a platform, a user and a chat."""

from typing import NamedTuple

_LOCAL_PLATFORMS = frozenset({"", "local", "cli", "tui", "desktop", "acp", "oneshot", "gui"})
_PROGRAMS = frozenset({"a2a", "api_server", "cron", "kanban", "subagent"})


class Caller(NamedTuple):
    """Who a turn or a slash command belongs to. An unknown part is empty."""

    platform: str = ""
    user_id: str = ""
    chat_id: str = ""
    chat_type: str = ""
    thread_id: str = ""
    session_key: str = ""

    @property
    def is_local(self) -> bool:
        """Whether the call comes from this machine's CLI, TUI, editor or Desktop."""
        return self.platform in _LOCAL_PLATFORMS

    @property
    def is_program(self) -> bool:
        """Whether software is calling: an API client, a webhook, another agent or a job."""
        return self.platform in _PROGRAMS or self.platform.endswith("webhook")

    def with_chat_type(self) -> "Caller":
        """Hermes 0.19.0 often has the type only in the key: agent:<profile>:<platform>:<type>."""
        parts = self.session_key.split(":")
        if not self.chat_type and len(parts) > 3 and parts[2] == self.platform:
            return self._replace(chat_type=parts[3])
        return self


UNKNOWN = Caller("unknown caller")
"""No entry of `owners` can name this platform."""
