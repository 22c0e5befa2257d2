"""What a user may set under `plugins.search-sources`."""

from pydantic import BaseModel, ConfigDict, Field, field_validator

from hermes_search_core import LoadedSettings, load_settings, split_list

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
    dates_in_search: bool = Field(
        default=True,
        description="Whether words such as `last week` narrow a search to that time.",
    )

    @field_validator("include_tools", "exclude_tools", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return split_list(value, at_spaces=True)


def load() -> LoadedSettings[Settings]:
    return load_settings(Settings, PLUGIN_ID)
