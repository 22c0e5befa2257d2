"""The settings under `grok_x_search` in Hermes's config."""

from pydantic import BaseModel, ConfigDict, Field, field_validator

from hermes_search_core import LoadedSettings, load_settings

from .names import PLUGIN_ID, TOOL

DEFAULT_MODEL = "grok-4.5"
EFFORTS = ("low", "medium", "high", "xhigh")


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
