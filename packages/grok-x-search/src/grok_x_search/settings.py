"""The settings under `grok_x_search` in Hermes's config."""

import re
from collections.abc import Iterable

from pydantic import BaseModel, ConfigDict, Field, field_validator

from hermes_search_core import LoadedSettings, load_settings

from .errors import InvalidSettingError
from .names import PLUGIN_ID, TOOL

DEFAULT_MODEL = "grok-4.5"
EFFORTS = ("none", "low", "medium", "high", "xhigh")
DEFAULT_MAX_HANDLES = 10


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    base_url: str | None = Field(
        default=None,
        description="Required. The gateway's address, or https://api.x.ai/v1 for xAI itself. "
        "HTTPS, or HTTP on loopback; /responses is added unless it is there.",
    )
    model: str = Field(
        default=DEFAULT_MODEL,
        max_length=200,
        description="The Grok model that searches, as the gateway names it.",
    )
    reasoning_effort: str | None = Field(
        default=None,
        json_schema_extra={"enum": list(EFFORTS)},
        description="How hard the model thinks. Unset, it is not sent, as some models refuse it.",
    )
    max_turns: int | None = Field(
        default=None,
        ge=1,
        description="The most rounds of searching in one call, which limits its cost. "
        "Unset, xAI decides.",
    )
    daily_limit_usd: float | None = Field(
        default=None,
        ge=0,
        allow_inf_nan=False,
        description="Once a day's calls have cost this many US dollars, further calls are "
        "refused. It counts only costs that the gateway reports.",
    )
    daily_limit_calls: int | None = Field(
        default=None, ge=0, description="After this many calls in a day, further calls are refused."
    )
    report_cost: bool = Field(
        default=True, description="Whether a result tells the model what it cost."
    )
    max_handles: int = Field(
        default=DEFAULT_MAX_HANDLES,
        ge=1,
        le=20,
        description="The most accounts in one filter. xAI documents 20, and used to take 10.",
    )
    timeout_seconds: float = Field(
        default=180,
        ge=30,
        le=600,
        description="The time allowed for a whole call, retries and waits included.",
    )
    retries: int = Field(
        default=1, ge=0, le=5, description="Further attempts after a transient failure."
    )
    retry_base_seconds: float = Field(
        default=1.5,
        ge=0,
        le=10,
        description="The wait before a retry is this times the number of attempts so far, "
        "unless the gateway sends Retry-After.",
    )
    max_retry_after_seconds: float = Field(
        default=30, ge=0, le=60, description="The longest wait before a retry."
    )
    max_response_bytes: int = Field(
        default=4_194_304,
        ge=1024,
        le=16_777_216,
        description="The largest reply that is read, measured after decompression.",
    )

    @property
    def has_daily_limit(self) -> bool:
        return self.daily_limit_usd is not None or self.daily_limit_calls is not None

    @field_validator("base_url", "reasoning_effort", mode="before")
    @classmethod
    def _as_text(cls, value: object) -> str | None:
        # A wrong value must fail the call by name, so it may not fall back to the default here.
        return None if value is None else str(value).strip() or None

    @field_validator("model")
    @classmethod
    def _default_if_blank(cls, value: str) -> str:
        return value or DEFAULT_MODEL


def load() -> LoadedSettings[Settings]:
    return load_settings(Settings, PLUGIN_ID, TOOL, clamp=True)


def settings_for_call() -> Settings:
    """Other wrong settings take their defaults, but that of a limit is to spend without one."""
    loaded = load()
    if refusal := refusal_for(loaded.warnings):
        raise InvalidSettingError(refusal)
    return loaded.values


def refusal_for(warnings: Iterable[str]) -> str:
    warning = next(filter(is_about_a_limit, warnings), "")
    cause = re.sub("; using .*", ".", warning)
    return cause and f"Nothing is sent until the daily limit is mended: {cause}"


def is_about_a_limit(warning: str) -> bool:
    return ".daily_limit" in warning or "mean daily_limit" in warning
