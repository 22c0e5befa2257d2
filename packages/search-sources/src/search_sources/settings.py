"""What a user may set under `plugins.search-sources`."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from hermes_search_core import LoadedSettings, load_settings, read_owners, split_list

from .names import PLUGIN_ID


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    include_tools: list[str] = Field(
        default=[],
        description="Tools to record although they are unknown or look private. Each is a name "
        "or a pattern such as `mcp__handbook__*`.",
    )
    exclude_tools: list[str] = Field(
        default=[],
        description="Tools never to record, as names or patterns. It wins over `include_tools`.",
    )
    max_turns: int = Field(
        default=10_000,
        ge=1,
        le=10_000_000,
        description="How many turns to keep. The oldest go when a new one is recorded.",
    )
    link_notes: Literal["chat", "always", "off"] = Field(
        default="chat",
        description="Where a reply with a doubtful link gets a closing note: on messaging "
        "platforms (`chat`), also in the terminal (`always`), or nowhere (`off`).",
    )
    keep_chat_text: bool = Field(
        default=True,
        description="Whether a record keeps the start of the question and the reply's cited "
        "sentences.",
    )
    record_without_pages: bool = Field(
        default=True,
        description="Whether a turn that retrieved no page is checked and recorded, for its links "
        "or a failed fetch.",
    )
    forget_deleted_chats: bool = Field(
        default=True,
        description="Whether deleting a chat deletes its records, where Hermes reports that.",
    )
    owners: tuple[str, ...] | None = Field(
        default=None,
        description="Who may search every chat's sources with `/sources`, each as `platform` or "
        "`platform:user_id`.",
    )
    dates_in_search: bool = Field(
        default=True,
        description="Whether words such as `last week` narrow a search to that time.",
    )

    @field_validator("include_tools", "exclude_tools", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return split_list(value, at_spaces=True)

    @field_validator("link_notes", mode="before")
    @classmethod
    def _read_switch(cls, value: object) -> object:
        # As YAML reads a bare off or on.
        return ("chat" if value else "off") if isinstance(value, bool) else value

    @field_validator("owners", mode="before")
    @classmethod
    def _read_owners(cls, value: object) -> object:
        return read_owners(value)


def load() -> LoadedSettings[Settings]:
    return load_settings(Settings, PLUGIN_ID)
