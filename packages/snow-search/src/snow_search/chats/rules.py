"""What is masked in a history, and what is kept out of it."""

from collections.abc import Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from hermes_search_core import Caller

from ..settings import Settings


class Rules(NamedTuple):
    masks: bool = True
    has_calls: bool = True
    sources: tuple[str, ...] = ()
    chats: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()

    @classmethod
    def of(cls, settings: Settings) -> "Rules":
        return cls(
            masks=settings.mask_secrets,
            has_calls=settings.include_work,
            sources=settings.exclude_sources,
            chats=settings.exclude_chats,
            tools=settings.exclude_tools,
        )

    @classmethod
    def from_json(cls, values: Mapping[str, Any]) -> "Rules":
        plain: dict[str, Any] = {
            k: tuple(v) if isinstance(v, list) else v for k, v in values.items()
        }
        return cls(**plain)

    def excludes(self, session_id: str, owner: Caller) -> bool:
        names = (session_id, owner.chat_id, f"{owner.platform}:{owner.chat_id}")
        return owner.platform.lower() in map(str.lower, self.sources) or any(
            fnmatchcase(name.lower(), pattern.lower()) for pattern in self.chats for name in names
        )

    def keeps_result(self, tool: str) -> bool:
        return not any(fnmatchcase(tool, pattern) for pattern in self.tools)

    def keeps_call(self, tool: str) -> bool:
        return self.has_calls and self.keeps_result(tool)
