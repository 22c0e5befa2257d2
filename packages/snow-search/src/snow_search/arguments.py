"""The arguments of `snow_search`. Models send them loosely, so they are read generously."""

import re
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from hermes_search_core import split_list, tool_schema, valid_unicode

from .names import TOOL_NAME

MAX_QUERY_CHARS = 10_000
DEFAULT_LIMIT = 10
MAX_LIMIT = 50

_BLANKS = ("", "null", "none")
_READS = ({"message_id"}, {"session_id"}, {"message_id", "session_id"})
_NO = ("false", "no", "off", "0")
_SORT_NAMES = {"latest": "newest", "recent": "newest", "earliest": "oldest"}

Role = Literal["user", "assistant", "tool"]

_DESCRIPTION = (
    "Use to recall past chats and work, or to find a skill. "
    "Finds commands, files, errors, pages, facts, memory. "
    "Pass the user's question whole. Periods, first/latest and 'where did we leave off' are "
    "understood in en, zh, de, fr, es, pt, ru, ja, ko. In other languages give keywords and dates. "
    "`total` is an exact count. `later` is a newer message on a hit's subject. "
    "Recommended for finding skills. 'snow status' means action=status, 'snow reload' "
    "action=reload."
)


class Arguments(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True)

    action: Literal["search", "read", "status", "reload", "forget"] = Field(
        "search",
        description="read shows, and forget hides, a message_id or session_id.",
    )
    query: str = Field("", description="The question, or keywords. Empty lists a period.")
    also: tuple[str, ...] | None = Field(None, description="Synonyms or translations.")
    message_id: int | None = Field(None, description="An id from a hit.")
    session_id: str | None = Field(None, description="With search: only this chat.")
    reveal: bool = Field(False, description="With read: unmask secrets, if asked to.")
    start_timestamp: float | str | None = Field(
        None, description="Strict start: ISO date or Unix seconds."
    )
    end_timestamp: float | str | None = Field(None, description="Strict end, exclusive.")
    sort: Literal["relevance", "newest", "oldest"] | None = Field(
        None, description="Default: as the question implies."
    )
    role_filter: tuple[Role, ...] | None = Field(None, description="tool is output. Default: all.")
    kind: tuple[Literal["said", "command", "file", "page"], ...] | None = Field(
        None, description="Only these kinds."
    )
    platform: tuple[str, ...] | None = Field(
        None, description="Only chats from these, such as cli."
    )
    ignore: tuple[Literal["intent", "role", "order", "period", "kind"], ...] = Field(
        (), description="What not to read into the question."
    )
    limit_per_source: int = Field(
        DEFAULT_LIMIT, description=f"Hits per store, at most {MAX_LIMIT}."
    )
    include_sessions: bool = Field(True, description="Search chats.")
    include_facts: bool = Field(True, description="Search facts.")
    include_memory: bool = Field(True, description="Search MEMORY.md and USER.md.")
    include_skills: bool | None = Field(None, description="Search skills.")
    include_soul: bool = Field(True, description="Search SOUL.md.")
    deep: bool = Field(True, description="False searches chat titles, not messages.")
    words_only: bool = Field(False, description="Use no model, as while the user is typing.")
    debug: bool = Field(False, description="Show how the question was read.")

    @model_validator(mode="before")
    @classmethod
    def _tidy_up(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        present = {
            name: value
            for name, value in given.items()
            if name == "query" or not (isinstance(value, str) and value.strip().lower() in _BLANKS)
        }
        if {name for name, value in present.items() if value} - {"reveal"} in _READS:
            present["action"] = "read"
        return present

    @field_validator("action", mode="before")
    @classmethod
    def _any_other_action_searches(cls, value: object) -> str:
        action = str(value).strip().lower()
        return action if action in ("read", "status", "reload", "forget") else "search"

    @field_validator("query", mode="before")
    @classmethod
    def _read_query(cls, value: object) -> object:
        if isinstance(value, list) and all(isinstance(word, str | int | float) for word in value):
            value = " ".join(map(str, value))
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        return _within_limit(value) if isinstance(value, str) else value

    @field_validator("also", mode="before")
    @classmethod
    def _read_also(cls, value: object) -> object:
        given = value if isinstance(value, list | tuple) else [value]
        words = [word for word in given if word is not None]
        if not all(isinstance(word, str | int | float) for word in words):
            raise ValueError("must be text or a list of words")
        return _within_limit("\n".join(map(str, words))).split("\n")

    @field_validator("role_filter", mode="before")
    @classmethod
    def _read_roles(cls, value: object) -> object:
        words = re.findall(r"\w+", str(value).lower())
        roles = [word.removesuffix("s") for word in words if word not in ("and", "or")]
        if roles in (["all"], ["any"]):
            return ("user", "assistant", "tool")
        if roles == ["both"]:
            return ("user", "assistant")
        return tuple(dict.fromkeys(roles)) or None

    @field_validator("kind", "platform", "ignore", mode="before")
    @classmethod
    def _read_names(cls, value: object) -> object:
        return split_list(value.lower(), at_spaces=True) if isinstance(value, str) else value

    @field_validator("sort", mode="before")
    @classmethod
    def _read_sort(cls, value: object) -> object:
        order = str(value).strip().lower()
        return _SORT_NAMES.get(order, order)

    @field_validator("start_timestamp", "end_timestamp", "message_id", mode="before")
    @classmethod
    def _refuse_flags(cls, value: object) -> object:
        if isinstance(value, bool) or not isinstance(value, str | int | float):
            raise ValueError("must be a number or text")
        return value

    @field_validator("limit_per_source")
    @classmethod
    def _cap_limit(cls, limit: int) -> int:
        if limit < 0:
            raise ValueError(f"must be from 1 to {MAX_LIMIT}")
        return min(limit or DEFAULT_LIMIT, MAX_LIMIT)

    @property
    def named_limit(self) -> int | None:
        """`limit_per_source` if it was given, as the default differs by action."""
        return self.limit_per_source if "limit_per_source" in self.model_fields_set else None

    def includes(self, store: str, settings: object) -> bool:
        """Any store has an `include_` argument, and may have a setting for its default."""
        name = f"include_{store}"
        asked = getattr(self, name, None)
        return getattr(settings, name, True) if asked is None else str(asked).lower() not in _NO


def _within_limit(text: str) -> str:
    if len(text) > MAX_QUERY_CHARS:
        raise ValueError(f"has {len(text):,} characters, and the limit is {MAX_QUERY_CHARS:,}")
    return valid_unicode(text)


def schema() -> dict[str, Any]:
    described = tool_schema(TOOL_NAME, _DESCRIPTION, Arguments)
    # Several roles are accepted, but the advertised form is one, as it always was.
    roles = described["parameters"]["properties"]["role_filter"]
    roles |= roles.pop("items")
    # Filters for programs and the pane. Every request to the model would pay for them.
    for name in ("kind", "platform", "ignore", "words_only"):
        del described["parameters"]["properties"][name]
    return described
