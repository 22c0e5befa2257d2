"""The plugin's settings, under `plugins.snow-search` in Hermes's config.yaml."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from hermes_search_core import (
    ArgumentError,
    LoadedSettings,
    load_settings,
    parse_arguments,
    read_owners,
)

from .names import EARLIER_PLUGIN_ID, PLUGIN_ID


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True)

    deep_search_load_mode: Literal["startup", "ondemand", "off"] = Field(
        "startup",
        description="When to warm up and start the index: in the background at `startup`, or "
        "`ondemand` at the first search. With `off`, message bodies are neither searched nor "
        "indexed.",
    )
    index: Literal["auto", "off"] = Field(
        "auto",
        description="`auto` keeps a search index in the plugin's data folder. `off` searches "
        "Hermes's own FTS5 tables.",
    )
    meaning: Literal["auto", "off"] = Field(
        "auto",
        description="`auto` also searches by meaning, once `snow-search setup` has prepared the "
        "models. `off` searches by words alone.",
    )
    meaning_models: Literal["multilingual", "english"] = Field(
        "multilingual",
        description="The pair of models that search by meaning. The `english` pair is smaller "
        "and faster.",
    )
    embedding_model: str | None = Field(
        None,
        description="In place of the pair's embedding model: a Hugging Face id or a folder. With "
        "`embedding_url`, the name that the endpoint has for its model.",
    )
    reranker_model: str | None = Field(
        None,
        description="In place of the pair's reranker: a Hugging Face id, a folder, or `off`.",
    )
    embedding_url: str | None = Field(
        None,
        description="An OpenAI-compatible endpoint to get embeddings from, such as "
        "`http://localhost:11434/v1`. It is sent your history, with secrets masked. Its key, if "
        "it needs one, is `SNOW_SEARCH_EMBEDDING_KEY` in `.env`.",
    )
    scope: Literal["auto", "all"] = Field(
        "auto",
        description="`auto` keeps guests to their own chats. `all` shows everyone "
        "everything but imported chats.",
    )
    owners: tuple[str, ...] | None = Field(
        None,
        description="Callers who see everything, each as `platform` or `platform:user_id`.",
    )
    mask_secrets: bool = Field(
        True, description="Whether passwords, keys and tokens are masked and left unsearchable."
    )
    clear_old_results: bool = Field(
        True, description="Whether earlier turns' results are left out of requests to the model."
    )
    include_work: bool = Field(
        True,
        description="Whether tool calls and their output are searched and read. If not, output "
        "needs `role_filter: tool`.",
    )
    concise_results: bool = Field(
        True,
        description="Whether weak hits and repeated text are left out. If not, every hit is "
        "listed with all its context.",
    )
    recall_before_turn: bool = Field(
        False,
        description="Whether up to three excerpts of earlier chats are added to a message that "
        "they clearly bear on. They cost tokens, and Hermes stores them.",
    )
    exclude_sources: tuple[str, ...] = Field(
        (), description="Sources whose conversations are never searched, such as `cron`."
    )
    exclude_chats: tuple[str, ...] = Field(
        (),
        description="Chats that are never searched, each as a session id, a chat id or "
        "`platform:chat_id`. `*` matches anything.",
    )
    exclude_tools: tuple[str, ...] = Field(
        (),
        description="Tools whose calls and output are never searched, each as a name or a "
        "pattern such as `mcp__mail__*`.",
    )
    timeout_seconds: float = Field(
        5,
        gt=0,
        le=600,
        description="How long a search may take before it answers with what it has, and warns.",
    )
    include_skills: bool = Field(
        True, description="Whether skills are searched when a call does not say."
    )
    memory_limit_mb: float = Field(
        500,
        gt=0,
        allow_inf_nan=False,
        description="The most text, in megabytes, that one small store (facts, memory, soul, "
        "skills) may hold. The newest items are kept.",
    )
    session_max: int = Field(
        7000, ge=0, description="How many of the newest conversations have their titles searched."
    )
    fact_max: int = Field(10000, ge=0, description="How many of the newest facts are searched.")
    memory_max: int = Field(
        100, ge=0, description="How many of the newest entries of each memory file are searched."
    )

    @field_validator("owners", mode="before")
    @classmethod
    def _read_owners(cls, value: object) -> object:
        return read_owners(value)

    @field_validator("embedding_model", "reranker_model", "embedding_url", mode="before")
    @classmethod
    def _read_name(cls, value: object) -> object:
        if value is False:
            return "off"  # as YAML reads a bare off
        return value.strip() or None if isinstance(value, str) else value

    @field_validator("exclude_sources", "exclude_chats", "exclude_tools", mode="before")
    @classmethod
    def _read_names(cls, value: object) -> object:
        """As generously as `owners`: falling back to the default would show what is excluded."""
        items = value if isinstance(value, list | tuple) else [value]
        if any(isinstance(item, int) for item in items):  # as YAML reads a bare chat id
            value = [str(item) if isinstance(item, int) else item for item in items]
        return read_owners(value)

    @property
    def reads_messages(self) -> bool:
        return self.deep_search_load_mode != "off"

    @property
    def uses_index(self) -> bool:
        return self.reads_messages and self.index != "off"


def current_settings() -> LoadedSettings[Settings]:
    return load_settings(
        Settings, PLUGIN_ID, f"plugins.{PLUGIN_ID}", f"plugins.{EARLIER_PLUGIN_ID}"
    )


def settings_from(given: Settings | Mapping[str, Any]) -> Settings:
    """Raises ArgumentError, naming the setting."""
    if isinstance(given, Settings):
        return given
    if unknown := given.keys() - Settings.model_fields.keys():
        raise ArgumentError(f"{min(unknown)}: is not a setting.")
    return parse_arguments(Settings, dict(given))
